from . import impurity as impurity
from .data import datasets as datasets
from .display import explain as explain
from .display.source import show_source as show_source
