from . import impurity as impurity
from . import widgets as widgets
from .data import datasets as datasets
from .data.reading import read_table as read_table
from .display import explain as explain
from .display import plots as plots
from .display.source import show_source as show_source
from .display.tree_picture import plot_tree as plot_tree
