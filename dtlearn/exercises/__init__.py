"""Exercises and quizzes. Learners use `check`, `hint`, `solution` and `quiz`; the rest is for writing lessons."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
