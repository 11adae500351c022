"""Timing whole processes, and printing each beside its baseline and its target."""
import os
import shlex
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    """A command line to time. `before` runs first, untimed, each time."""

    line: str
    before: Callable[[], object] = lambda: None
    stdin: str = os.devnull
    status: int = 0

    def once(self, prefix: tuple[str, ...] = ()) -> float:
        self.before()
        with open(self.stdin, "rb") as source:
            start = time.perf_counter()
            done = subprocess.run([*prefix, *shlex.split(self.line)], check=False, stdin=source,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
            seconds = time.perf_counter() - start
        if done.returncode != self.status:
            raise SystemExit(f"{self.line}: exit {done.returncode}: {done.stderr.decode()}")
        return seconds

    def seconds(self, times: int = 5) -> float:
        return min(self.once() for _ in range(times))

    def megabytes(self) -> float:
        self.once(("/usr/bin/time", "--quiet", "--format=%M", "--output=memory.txt"))
        return int(Path("memory.txt").read_text()) * 1024 / 1e6


SQLITE_START = Run("sqlite3 ludex.db 'SELECT 1'")


def fresh(path: str) -> Callable[[], None]:
    return lambda: Path(path).unlink(missing_ok=True)


def shown(seconds: float) -> str:
    if seconds < 0.0005:
        return f"{seconds * 1e6:.2f} µs"
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def row(name: str, measured: str, baseline: str, ratio: str, target: str, met: bool) -> None:
    print(f"| {name} | {measured} | {baseline} | {ratio} | {target}{'' if met else ' MISSED'} |",
          flush=True)


def heading() -> None:
    print("| What | Measured | Baseline | Ratio | At most |\n|---|--:|---|--:|--:|")


def ratio(name: str, seconds: float, baseline: str, base_seconds: float, most: float) -> None:
    row(name, shown(seconds), f"{baseline}, {shown(base_seconds)}",
        f"{seconds / base_seconds:#.3g}", f"{most:.3g}", seconds <= most * base_seconds)


def compare(name: str, run: Run, baseline: str, base: Run, most: float, times: int = 5) -> None:
    """Takes turns between the two, so that a busy moment slows both, and keeps the best of each."""
    pairs = [(run.once(), base.once()) for _ in range(times)]
    ratio(name, min(a for a, _ in pairs), baseline, min(b for _, b in pairs), most)


def size(name: str, megabytes: float, most: float) -> None:
    row(name, f"{megabytes:.1f} MB", f"the limit, {most:g} MB", f"{megabytes / most:.2f}", "1",
        megabytes <= most)
