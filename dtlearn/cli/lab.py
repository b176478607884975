"""Copy the lessons to a folder of your own and open them in JupyterLab.

A file that is already there is never overwritten. Any other option, such as --port 9000, goes to JupyterLab.
"""

import argparse
from pathlib import Path

from dtlearn.lessons import FIRST_LESSON, lessons_folder

OWN_OPTIONS = {"--no-launch", "--help", "-h"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", nargs="?", default="my-lessons", help="default: %(default)s")
    parser.add_argument("--no-launch", action="store_true", help="only copy the lessons")


def run(arguments: argparse.Namespace) -> None:
    options = arguments.jupyter_options
    if stray := [word for word in options if not word.startswith("-")]:
        raise ValueError(f"Give one folder, but {stray[0]!r} is a second. Put quotes round a name that has spaces.")
    folder = Path(arguments.folder).expanduser().resolve()
    copied, kept = copy_lessons(folder)
    print(f"Your lessons are in {folder} ({copied} copied, {kept} already there and left alone).", flush=True)
    if not arguments.no_launch:
        launch(folder, options)


def copy_lessons(folder: Path) -> tuple[int, int]:
    """Copy each file of the course that the folder lacks. Returns how many were copied and how many kept."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    source = lessons_folder()
    copied = kept = 0
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source)
        if path.is_dir() or any(part.startswith(".") for part in name.parts):
            continue
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(folder / name, "xb") as copy:  # "x" refuses to replace anything
                copy.write(path.read_bytes())
            copied += 1
        except FileExistsError:
            kept += 1
    return copied, kept


def launch(folder: Path, options: list[str]) -> None:
    """Run JupyterLab until it is shut down. Its token and loopback defaults are left as they are."""
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}", *options, str(folder)])


def join_jupyter_options(words: list[str]) -> list[str]:
    """Turn `--port 9000` into `--port=9000`, so that 9000 is not taken for the folder."""
    joined: list[str] = []
    for word in words:
        if joined and not word.startswith("-") and takes_value(joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def takes_value(word: str) -> bool:
    if not word.startswith("--") or "=" in word or word in OWN_OPTIONS:
        return False
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    return word.removeprefix("--") not in {*flags, *LabApp.flags}
