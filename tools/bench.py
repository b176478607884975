"""Run the benchmarks in tests/benchmarks, each in its own process on one thread, and help them time and print.

Usage: python tools/bench.py [NAME ...]    (`fit` runs bench_fit.py; all of them by default)
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "tests" / "benchmarks"
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def best_time(work: Callable[[], object], repeats: int = 5, budget: float = 2.0) -> float:
    """The least processor time, in seconds, of several runs. Stops repeating once the budget is spent."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < budget:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, ready for docs/performance.md."""
    lines = [[str(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    print(f"\n{title}\n")
    for line in lines:
        print("| " + " | ".join(map(str.ljust, line, widths)) + " |", flush=True)


def main(names: list[str]) -> int | str:
    benchmarks = {path.stem.removeprefix("bench_"): path for path in sorted(FOLDER.glob("bench_*.py"))}
    if unknown := [name for name in names if name not in benchmarks]:
        return f"There is no benchmark {unknown[0]}. Choose from: {', '.join(benchmarks)}"
    failed = []
    for name in names or benchmarks:
        print(f"\n## {name}", flush=True)
        if subprocess.run([sys.executable, benchmarks[name]], env=os.environ | ONE_THREAD).returncode:
            failed.append(name)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
