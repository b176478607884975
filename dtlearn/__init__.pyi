from . import impurity as impurity
