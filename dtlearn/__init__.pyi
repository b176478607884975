from . import impurity as impurity
from .display.source import show_source as show_source
