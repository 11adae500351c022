"""bench.py BUILD [PART...]: ludex's speed and memory, each beside a baseline from the same run."""
import os
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import questions
from measure import SQLITE_START, Run, compare, fresh, heading, ratio, size
from reload_floor import reload_seconds
from serving import serving

USUAL = "board_03_06_08_11_14_17"
SHELL_EXPORT = Run("sqlite3 -csv -header ludex.db '.once shell.csv' 'SELECT * FROM horse_boards'",
                   before=fresh("shell.csv"))


def generating(options: str) -> Run:
    return Run(f"ludex generate {options} --db fresh.db", before=fresh("fresh.db"))


def against_floor(options: str, most: float) -> None:
    pairs = [(generating(options).once(), reload_seconds(Path("fresh.db"))) for _ in range(7)]
    ratio(f"`{f'generate {options}'.strip()}`", min(a for a, _ in pairs),
          "reload floor", min(b for _, b in pairs), most)


def catalog() -> None:
    against_floor("horse", 1.3)
    size("its file", Path("fresh.db").stat().st_size / 1e6, 50)
    size("its memory", generating("horse").megabytes(), 200)
    large = generating("horse --max-steps 27")
    compare("`generate horse --max-steps 27`", large, "`generate horse`", generating("horse"), 15, times=3)
    size("its memory", large.megabytes(), 500)
    against_floor("", 1.2)
    size("its file", Path("fresh.db").stat().st_size / 1e6, 100)
    compare("`verify`", Run("ludex verify"), "`generate`", generating(""), 3, times=3)


def queries() -> None:
    lines = {
        "a look-up by label": f"query horse_boards --where \"label = '{USUAL}'\"",
        "`show` of a board": f"show {USUAL}",
    }
    for name, line in lines.items():
        compare(name, Run(f"ludex {line}"), "`sqlite3` running `SELECT 1`", SQLITE_START, 3, 200)
    fairest = Run("ludex query horse_boards --where 'scratches = 4' --order-by rank_l2 --limit 10")
    compare("the ten fairest boards", fairest, "`sqlite3` running `SELECT 1`", SQLITE_START, 15, 50)
    compare("`list`", Run("ludex list"), "`sqlite3` running `SELECT 1`", SQLITE_START, 5, 200)
    first = "ludex query horse_boards --where 'scratches = 4' --limit 3 --columns label,l2"
    compare("`--rank-by l2 --limit 3`", Run(f"{first} --rank-by l2"), "`--order-by`",
            Run(f"{first} --order-by l2"), 1.5, 20)
    export = Run("ludex export horse_boards -o boards.csv", before=fresh("boards.csv"))
    compare("CSV export of `horse_boards`", export, "`sqlite3 -csv`", SHELL_EXPORT, 1 / 3.5, 9)
    size("its memory", export.megabytes(), 30)


def statistics() -> None:
    def over_boards(columns: str) -> Run:
        return Run(f"ludex sql 'SELECT {columns} FROM horse_boards'")

    for ours, plain in (("median(l2)", "avg(l2)"), ("corr(l1, l2)", "avg(l1), avg(l2)")):
        compare(f"`{ours}` over `horse_boards`", over_boards(ours), f"`{plain}`", over_boards(plain), 2, 20)
    compare("`summarize horse_boards`", Run("ludex summarize horse_boards"),
            "`sqlite3 -csv`", SHELL_EXPORT, 3)


def asking() -> None:
    export = SHELL_EXPORT.seconds(3)
    for question, statement in questions.read("questions.sql").items():
        for name, program in (("ludex", "ludex sql --"), ("sqlite3", "sqlite3 -csv ludex.db")):
            seconds = Run(f"{program} {shlex.quote(statement)}").seconds(3)
            ratio(f"{question.rstrip('.')}, in `{name}`", seconds,
                  "`sqlite3 -csv` of `horse_boards`", export, 1.5)
    for columns in ("*", "steps_7, label"):
        best = Run("ludex query horse_boards --where 'scratches = 4' --rank-by l2 --within steps_7 --top 1 "
                   f"--columns '{columns}'")
        window = Run(f"ludex sql 'SELECT * FROM (SELECT {columns}, rank() OVER (PARTITION BY steps_7 "
                     "ORDER BY l2) r FROM horse_boards WHERE scratches = 4) WHERE r = 1'")
        compare(f"`--within steps_7 --top 1` of `{columns}`", best, "the window query", window, 1.5)


def one_row(width: int) -> Run:
    Path(f"{width}.csv").write_text(",".join(f"c{n}" for n in range(width)) + "\n" + "1," * (width - 1) + "1")
    return Run(f"ludex import {width}.csv --into wide --db wide.db", before=fresh("wide.db"))


def importing() -> None:
    Run("ludex query horse_lanes --limit 1000000 -o lanes.csv").once()
    ours = Run("ludex import lanes.csv --into lanes --db ours.db", before=fresh("ours.db"))
    shell = Run("sqlite3 shell.db '.import --csv lanes.csv lanes'", before=fresh("shell.db"))
    compare("`import` of a million rows", ours, "`sqlite3`'s `.import`", shell, 2)
    size("its memory", ours.megabytes(), 100)
    compare("`import` of a row of 2,000 columns", one_row(2000), "of 200", one_row(200), 10, 20)


def instant(tool: str, words: str) -> None:
    compare(f"`{tool}`", Run(f"ludex {tool} {words}"), "`--version`", Run("ludex --version"), 10, 99)


def horse() -> None:
    for steps, most in ((30, 1), (60, 15)):
        design = Run(f"ludex horse design --max-steps {steps}")
        compare(f"`{design.line[6:]}`", design, "`generate horse`", generating("horse"), most)
    size("its memory", design.megabytes(), 100)
    instant("horse odds", USUAL)
    instant("horse rate", USUAL)
    Run("ludex query horse_boards --columns label --limit 10000 -o labels.csv").once()
    rate = "ludex horse rate labels.csv"
    one, two = (Run(f"{rate} --threads {n}") for n in (1, 2))
    compare("`horse rate` of 10,000 boards, two threads", two, "one thread", one, 1 / 1.7, 3)
    size("its memory", two.megabytes(), 30)
    for flags, share in (("--columns label,l2", 0.5), ("--limit 1", 0.02)):
        compare(f"with `{flags}`", Run(f"{one.line} {flags}"), "without", one, share, 3)


def dice() -> None:
    for by in ("imbalance", "corners"):
        compare(f"`dice design` of the d20 by {by}", Run(f"ludex dice design --solid d20 --by {by}"),
                "`generate`", generating(""), 5, 3)


def cube() -> None:
    against_floor("cube --sizes 3,4,5,6", 3)
    size("its memory", generating("cube --sizes 3,4,5,6").megabytes(), 300)
    for tool in ("solve", "identify"):
        instant(f"cube {tool}", "OCBGYR OCBRYG OGBYRC OGBCRY OYBRCG ORBYGC --faces ULFRBD")
    compare("`cube kit --prove`", Run("ludex cube kit --prove"), "`generate`", generating(""), 20, times=3)


def dobble() -> None:
    make = Run("ludex dobble deck --plane-order 127 -o deck.csv")
    make.once()
    Run("ludex import deck.csv --into deck --db deck.db --replace").once()
    export = Run("ludex export deck --db deck.db -o again.csv")
    compare("`dobble deck` of order 127", make, "exporting as many cells", export, 3)
    check = Run("ludex dobble check deck.csv")
    compare("`dobble check` of it", check, "making it", make, 20)
    size("its memory", check.megabytes(), 200)
    equal = "replace(hex(zeroblob(3000)), '00', '1,2,3,4,5,6,7,8' || char(10))"
    first, count, verdict = (Run(f'ludex sql "SELECT {rest}"') for rest in (
        f"* FROM dobble_clashes({equal}) LIMIT 1", f"count(*) FROM dobble_clashes({equal})",
        f"valid FROM dobble_check({equal})"))
    compare("`dobble_clashes` of 3,000 equal cards, `LIMIT 1`", first, "`dobble_check`", verdict, 1.5)
    size("its memory", first.megabytes(), 30)
    size("the memory of its `count(*)`", count.megabytes(), 30)


def sudoku() -> None:
    """Times are for one puzzle. Both programs read the same file, and write their answers."""
    made = subprocess.run(["qqwing", "--generate", "1000", "--one-line"], check=True,
                          capture_output=True).stdout
    Path("some.txt").write_bytes(made * 20)
    Path("million.txt").write_bytes(made * 1000)
    for tool, flags, times in (("solve", "--count-solutions", 35), ("grade", "--stats", 8)):
        theirs = Run(f"qqwing --solve {flags} --one-line", stdin="some.txt").seconds(1)
        ours = Run(f"ludex sudoku {tool} some.txt --threads 1").seconds()
        ratio(f"`sudoku {tool}`, one thread", ours / 20000, "`qqwing`", theirs / 20000, 1 / times)
    one, two = (Run(f"ludex sudoku solve million.txt --threads {n}") for n in (1, 2))
    compare("`sudoku solve` of a million, two threads", two, "one thread", one, 1 / 1.7)
    size("its memory", two.megabytes(), 50)
    ratio("`sudoku new`, one thread",
          Run("ludex sudoku new --puzzles 2000 --seed 1 --threads 1").seconds() / 2000,
          "`qqwing --generate`", Run("qqwing --generate 200").seconds(1) / 200, 1 / 20)
    Run("ludex sudoku new --puzzles 1000000 --seed 1 --columns puzzle -o new.csv").once()
    Path("few.csv").write_bytes(Path("new.csv").read_bytes()[:2_000_000].rpartition(b"\n")[0])
    for tool, most in (("identify", 10), ("rate", 15)):
        compare(f"`sudoku {tool}`, one thread", Run(f"ludex sudoku {tool} few.csv --threads 1"),
                "`sudoku grade`", Run("ludex sudoku grade few.csv --threads 1"), most, 3)
    size("the memory of `identify` of a million", Run("ludex sudoku identify new.csv").megabytes(), 150)
    count = "ludex sudoku solve --threads 1 --max-solutions 1000000 "
    alone, together = (Run(count + " ".join(["123456789" + "." * 72] * n), status=1) for n in (1, 64))
    ratio("counting a million solutions of one grid", alone.seconds(), "a 64th of the time for 64",
          together.seconds(1) / 64, 1.5)
    compare("`generate sudoku`", generating("sudoku"), "`generate horse`", generating("horse"), 2)


def drawing() -> None:
    """The photos are a gradient with grain: 12 million pixels, as from a phone."""
    grain = random.Random(1).randbytes(4032 * 3 * 3024).translate(bytes(range(24)) * 10 + bytes(16))
    rows = (grain[y * 4032 * 3:(y + 1) * 4032 * 3].translate(bytes((v + y // 14) % 256 for v in range(256)))
            for y in range(3024))
    photo = subprocess.run(["cjpeg", "-quality", "90"], input=b"P6 4032 3024 255\n" + b"".join(rows),
                           check=True, capture_output=True).stdout
    Path("photos").mkdir()
    for number in range(57):
        Path(f"photos/{number}.jpg").write_bytes(photo + bytes([number]))  # so that no two are the same
    deck = Run("ludex draw deck --images photos -o cards.pdf")
    decode = Run("find photos -type f -exec djpeg {} ;")
    compare("`draw deck` from 57 photos", deck, "`djpeg` of each", decode, 3, times=1)
    size("its memory", deck.megabytes(), 500)


PARTS: list[Callable[[], None]] = [catalog, queries, statistics, asking, importing, horse, dice, cube,
                                   dobble, sudoku, drawing, serving]


def main(build: str, wanted: list[str]) -> None:
    names = [part.__name__ for part in PARTS]
    if not set(wanted) <= set(names):
        sys.exit(f"the parts are: {' '.join(names)}")
    os.environ["PATH"] = f"{Path(build).resolve()}{os.pathsep}{os.environ['PATH']}"
    os.environ.pop("LUDEX_DB", None)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Run("ludex generate").once()
        heading()
        for part in PARTS:
            if not wanted or part.__name__ in wanted:
                part()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
