"""Tables: the bundled ones, a file of your own, and their encoding for the trees."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submodules=["datasets"])
