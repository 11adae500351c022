"""Reads the questions of questions.sql, for the benchmark and for a test of their work."""
from pathlib import Path


def read(name: str) -> dict[str, str]:
    """Each statement, under the comment that stands before it."""
    blocks = Path(__file__).with_name(name).read_text().split("\n\n")[1:]
    return {block.splitlines()[0].removeprefix("-- "): block.partition("\n")[2] for block in blocks}
