from .working import Working as Working
