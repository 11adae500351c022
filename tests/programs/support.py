"""What the tests of the built programs share."""
import contextlib
import csv
import fcntl
import functools
import json
import os
import pty
import re
import shlex
import shutil
import sqlite3
import struct
import subprocess
import tempfile
import termios
import time
import unittest
import zlib
from pathlib import Path

from children import deadline, run, spawn

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LUDEX_BUILD", ROOT / "build"))
DATA = ROOT / "tests" / "data"
SMALL = "--max-order 9 --sizes 3 --max-steps 5 --puzzles 20"
USUAL = "board_03_06_08_11_14_17"
MAKE = "env -u MAKEFLAGS -u MAKELEVEL -u CFLAGS -u BUILD -u DESTDIR make"  # apart from the make above

os.environ["PATH"] = f"{BUILD}{os.pathsep}{os.environ['PATH']}"
for name in ("LUDEX_DB", "LUDEX_QUERIES", "LUDEX_HISTORY", "PAGER"):
    os.environ.pop(name, None)
# A sanitizer's report must not pass for exit status 1, which means "no".
os.environ["ASAN_OPTIONS"] = os.environ["UBSAN_OPTIONS"] = "exitcode=99"
os.environ["LSAN_OPTIONS"] = f"suppressions='{DATA}/leaks.txt':print_suppressions=0"


@functools.cache
def catalog(options=""):
    """A catalog that is made once for each build of ludex, whichever test asks first, and never changed."""
    folder = BUILD / "tests" / "catalogs" / re.sub(r"\W", "_",
                                                   f"{(BUILD / 'ludex').stat().st_mtime}{options}")
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "ludex.db").exists():
            run(["ludex", "generate", "-q", "--db", "new.db", *options.split()], cwd=folder, check=True)
            os.rename(folder / "new.db", folder / "ludex.db")
    return folder / "ludex.db"


def offered(line):
    """The words that completion offers at the end of a line."""
    printed = run(["ludex", "complete", line], text=True, check=True).stdout
    return re.findall(r"^(.*)\t", printed, re.M)


@functools.cache
def commands():
    """Every command, as the help lists them: "query", "horse odds", "draw deck"."""
    listed = run("ludex --help; ludex draw --help", shell=True, text=True)
    return sorted(set(re.findall(r"^  ((?!ludex)[a-z]+(?: [a-z-]+)?)  ", listed.stdout, re.M)))


def example_of(command):
    text = run(["ludex", *command.split(), "--help"], text=True, check=True).stdout
    return re.search(r"^Example:\n  (.*)", text, re.M)[1]


def start(line):
    return spawn(["ludex", *line.split()], text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def wait_for_journal(process):
    while not Path("ludex.db-journal").exists() and process.poll() is None:
        time.sleep(0.001)


@functools.cache
def sanitizer():
    """The path of AddressSanitizer's library, if the build has it."""
    linked = run(["ldd", BUILD / "ludex.so"], text=True).stdout if shutil.which("ldd") else ""
    return next(iter(re.findall(r"/\S*libasan\S*", linked)), None)


def from_proc(name):
    if not Path("/proc/self").exists():
        raise unittest.SkipTest("this system has no /proc")
    return Path("/proc", name).read_text()


def reference(name):
    with open(DATA / name, newline="") as file:
        return list(csv.DictReader(file))


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width, height, shade=0):
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress((b"\0" + bytes([shade, 9, 99]) * width) * min(height, 40)))
            + chunk(b"IEND", b""))


def on_terminal(command, no_color="1"):
    """What a command shows on a terminal 100 columns wide, without its progress line."""
    screen, inner = pty.openpty()
    fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", 50, 100, 0, 0))
    process = spawn(["bash", "-c", command], stdin=subprocess.DEVNULL, stdout=inner, stderr=inner,
                    env={**os.environ, "NO_COLOR": no_color})
    os.close(inner)
    printed = b""
    try:
        while chunk := os.read(screen, 65536):
            printed += chunk
    except OSError:
        pass  # how Linux says that the other end is closed
    process.wait()
    os.close(screen)
    return re.sub(r"\r[^\r\n]*\x1b\[K", "", printed.decode().replace("\r\n", "\n"))


class Case(unittest.TestCase):
    """Each test runs in a new folder, with a copy of a catalog if the class names its options."""

    options = None
    maxDiff = None

    def run(self, result=None):
        with deadline():
            return super().run(result)

    def setUp(self):
        folder = tempfile.mkdtemp()
        self.addCleanup(shutil.rmtree, folder)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder)
        if self.options is not None:
            shutil.copy(catalog(self.options), "ludex.db")

    def ludex(self, line, *words, status=0, stdin=b"", **how):
        """Runs ludex and gives its output; its notes are left in self.notes."""
        done = run(["ludex", *shlex.split(line), *words],
                   input=stdin.encode() if isinstance(stdin, str) else stdin, **how)
        self.notes = done.stderr.decode()
        self.assertEqual(done.returncode, status, f"{line} {words}: {self.notes}")
        return done.stdout.decode()

    def rows(self, line, *words, **how):
        return json.loads(self.ludex(f"--format json --digits 17 {line}", *words, **how))

    def values(self, line, *words, **how):
        return [tuple(row.values()) for row in self.rows(line, *words, **how)]

    def column(self, name, line, *words, **how):
        return [row[name] for row in self.rows(line, *words, **how)]

    def refuses(self, line, *expected, **how):
        """Exit status 2, no output, and a last line that has all the expected words."""
        self.assertEqual(self.ludex(line, status=2, **how), "")
        for words in expected:
            self.assertIn(words, self.notes.splitlines()[-1])

    def shell(self, script, status=0):
        done = run(["bash", "-o", "pipefail", "-c", script], text=True)
        self.notes = done.stderr
        self.assertEqual(done.returncode, status, f"{script}: {done.stderr}")
        return done.stdout

    def sql(self, statement, *values, db="ludex.db"):
        """Runs SQL as any other program would, through Python's own SQLite."""
        with contextlib.closing(sqlite3.connect(db, isolation_level=None)) as connection:
            return connection.execute(statement, values).fetchall()

    def digests(self, db="ludex.db"):
        return dict(self.values(f"query catalog_families --columns family,digest --db '{db}'"))

    def assertClose(self, values, expected, tolerance):
        self.assertEqual(len(values), len(expected))
        for value, wanted in zip(values, expected):
            self.assertAlmostEqual(value, float(wanted), delta=tolerance)
