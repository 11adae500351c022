"""Every ```console block of the README and docs/ is run, and must print what it shows.

A line of three dots stands for any lines. Commands print as on a terminal 100 columns wide, notes
and all. The blocks of one page share a folder, which starts with the default catalog.
"""
import fcntl
import os
import pty
import re
import shutil
import struct
import subprocess
import termios
from pathlib import Path

from support import ROOT, Case, catalog


def on_terminal(command):
    screen, inner = pty.openpty()
    fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", 50, 100, 0, 0))
    process = subprocess.Popen(["bash", "-c", command], stdin=subprocess.DEVNULL, stdout=inner,
                               stderr=inner, env={**os.environ, "NO_COLOR": "1"})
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


def examples(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.S | re.M):
        yield from re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M)


class Docs(Case):
    def test_every_example_prints_what_it_shows(self):
        tried = 0
        for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
            os.mkdir(page.stem)
            os.chdir(page.stem)
            for command, shown in examples(page):
                if not Path("ludex.db").exists():
                    shutil.copy(catalog(), "ludex.db")
                pattern = "".join(r"(.*\n)*" if line == "..." else re.escape(line) + r"\n"
                                  for line in shown.splitlines())
                printed = on_terminal(command)
                if not re.fullmatch(pattern, printed):
                    self.assertEqual(printed, shown, f"{page.name}: {command}")
                tried += 1
            os.chdir("..")
        self.assertGreater(tried, 5)
