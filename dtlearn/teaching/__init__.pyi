from .homework.marking import mark as mark
from .homework.setting import make_sheets as make_sheets
