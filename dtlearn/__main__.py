"""Lets `python -m dtlearn` stand for the `dtlearn` command."""

import sys

from dtlearn.cli import main

sys.exit(main())
