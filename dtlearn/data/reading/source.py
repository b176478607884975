"""Get a file's bytes, within limits, as UTF-8."""

from codecs import BOM_UTF8
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import IO

Source = str | PathLike[str] | IO[bytes] | IO[str]

MAX_BYTES = 1_000_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 250_000_000

ENCODINGS = ("utf-8", "cp1252", "utf-16", "cp1250", "cp1251", "gbk", "big5", "shift_jis", "cp949")
CURE = (
    'Save it as "CSV UTF-8", or name its encoding with encoding= (--encoding). The usual ones are cp1252 '
    f"(Western Windows), utf-16 (Excel's Unicode Text), {', '.join(ENCODINGS[3:-1])} and {ENCODINGS[-1]}."
)


def read_bytes(source: Source) -> bytes:
    """The content of a path or an open file."""
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if path.is_dir():
            raise ValueError(f"{str(path)!r} is a folder. Name a file inside it.")
        if not path.is_file():
            nearest = get_close_matches(path.name, [other.name for other in path.parent.glob("*")], n=1)
            guess = f" Did you mean {nearest[0]!r}?" if nearest else ""
            raise FileNotFoundError(f"There is no file {path.name!r} in {path.absolute().parent}.{guess}")
        check_bytes(path.stat().st_size, "The file")
        return path.read_bytes()
    if not hasattr(source, "read"):
        raise ValueError(f"read_table needs a file's name or an open file, not a {type(source).__name__}.")
    content = source.read(MAX_BYTES + 1)
    check_bytes(len(content), "The file")
    return content.encode("utf-8") if isinstance(content, str) else content


def to_utf8(content: bytes, encoding: str) -> bytes:
    """The same text in UTF-8, without a byte-order mark."""
    try:
        text = content.decode(encoding)
    except LookupError:
        raise ValueError(f"There is no encoding called {encoding!r}. {CURE}") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(f"The file is not {encoding.upper()} text (see line {line}). {CURE}") from None
    if "\0" in text[:2]:
        raise ValueError(f"The file is not {encoding.upper()} text (see line 1). {CURE}")
    return (content if encoding == "utf-8" else text.encode("utf-8")).removeprefix(BOM_UTF8)


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{what} is larger than the limit of {MAX_BYTES / 1e9:g} GB. Save a sample of its rows.")


def check_shape(n_rows: int, n_columns: int) -> None:
    if n_columns > MAX_COLUMNS:
        raise ValueError(f"The table has {n_columns:,} columns; the limit is {MAX_COLUMNS:,}. Delete some.")
    if n_rows * n_columns > MAX_CELLS:
        raise ValueError(
            f"The table has {n_rows:,} rows of {n_columns:,} columns; the limit is {MAX_CELLS:,} cells. "
            "Save a sample of its rows."
        )
