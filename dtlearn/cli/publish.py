"""Turn the lessons into slides and a static HTML edition.

The files need no network and no Python. They show the outputs that are saved in the notebooks.
"""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="where to write the pages")
    parser.add_argument("--lessons", metavar="FOLDER", help="your own edited lessons (default: the course's)")
    parser.add_argument("--overwrite", action="store_true", help="replace pages that are already there")


def run(arguments: argparse.Namespace) -> None:
    from dtlearn.teaching.publish import publish

    print(f"Open {publish(arguments.folder, arguments.lessons, arguments.overwrite).resolve()} in a browser.")
