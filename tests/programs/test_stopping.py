"""SIGINT and SIGTERM end every command and leave nothing behind, but spare the shell and a pager."""
import contextlib
import os
import re
import shlex
import signal
import subprocess
import time
from pathlib import Path

from children import run, spawn
from support import SMALL, USUAL, Case, commands, example_of, from_proc
from test_shell import ENDLESS, Typist

# One step of SQLite's that takes many minutes, and in which nothing looks for a signal.
DEAF = "SELECT instr(printf('%.*c', 20000000, 'a'), printf('%.*c', 10000000, 'a') || 'b')"
PAST_THE_GRACE = 1  # seconds; see src/base/stop.c
PATIENCE = 30  # seconds, which is far less than any of this work would take


def wait_until_listening(process):
    while process.poll() is None:
        if int(from_proc(f"{process.pid}/status").split("SigCgt:")[1].split()[0], 16) & 2:
            return
        time.sleep(0.001)


def wait_until_busy(process):
    """For a tenth of a second of its own time, which a loaded machine cannot shorten."""
    def ticks():
        return sum(map(int, from_proc(f"{process.pid}/stat").split()[13:15]))

    enough = ticks() + os.sysconf("SC_CLK_TCK") // 10
    while process.poll() is None and ticks() < enough:
        time.sleep(0.005)


class Stopping(Case):
    options = SMALL

    def begin(self, line, **how):
        words = shlex.split(line.replace("ludex draw", "ludex-draw"))
        how = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, **how}
        process = spawn(words, stderr=subprocess.DEVNULL, env={**os.environ, "TMPDIR": os.getcwd()}, **how)
        wait_until_listening(process)
        return process

    def full_pipe(self):
        reading, writing = os.pipe()
        self.addCleanup(os.close, reading)
        self.addCleanup(os.close, writing)
        os.set_blocking(writing, False)
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(writing, bytes(4096))
        return writing

    def test_each_tool_and_picture_ends_though_nobody_takes_its_output(self):
        stuck = self.full_pipe()
        os.symlink("/dev/stdout", "stuck.pdf")
        tools = [command for command in commands() if " " in command or command == "draw"]
        self.assertGreater(len(tools), 35)
        for turn, command in enumerate(tools):
            number = (signal.SIGINT, signal.SIGTERM)[turn % 2]
            feed, _, line = re.sub(r" -o \S+", "", example_of(command)).rpartition("| ")
            Path("input").write_bytes(run(feed, shell=True).stdout)
            with self.subTest(command), open("input") as given:
                line += " -o stuck.pdf" if command.startswith("draw") else ""
                process = self.begin(line, stdin=given, stdout=stuck)
                time.sleep(0.02)
                process.send_signal(number)
                self.assertEqual(process.wait(PATIENCE), -number)

    def test_long_work_stops_and_leaves_nothing_behind(self):
        Path("endless.sql").write_text(ENDLESS)
        Path("deaf.sql").write_text(f"SELECT 1 UNION ALL {DEAF}")
        Path("out.xlsx").write_text("earlier")
        before = sorted(os.listdir()), Path("ludex.db").read_bytes()
        for line, number in [
                ("ludex sql endless.sql -o out.xlsx", signal.SIGINT),
                ("ludex sql endless.sql --into mine", signal.SIGTERM),
                ("ludex sql deaf.sql -o out.xlsx", signal.SIGTERM),
                ("ludex draw plot --sql deaf.sql --x 1 --y 1 -o out.png", signal.SIGINT),
                ("ludex horse design --max-steps 99 --top 10000 -o out.xlsx", signal.SIGINT),
                (f"ludex horse simulate {USUAL} --games 1000000000", signal.SIGINT),
                ("ludex cube kit", signal.SIGINT),
                ("ludex sudoku new --puzzles 1000000 --grade swordfish --into mine", signal.SIGINT),
                (f"ludex sudoku solve {'.' * 81} --max-solutions 100000000", signal.SIGINT),
                ("ludex-gen-dice --extra d12:arrow", signal.SIGTERM),
                ("ludex generate cube --sizes 5", signal.SIGINT)]:
            with self.subTest(line):
                process = self.begin(line)
                wait_until_busy(process)
                process.send_signal(number)
                self.assertEqual(process.wait(PATIENCE), -number)
                self.assertEqual((sorted(os.listdir()), Path("ludex.db").read_bytes()), before)
                self.assertEqual(Path("out.xlsx").read_text(), "earlier")

    def test_no_ctrl_c_ends_a_shell_but_sigterm_does(self):
        typist = Typist(self)
        os.write(typist.screen, f"{DEAF};\n".encode())
        wait_until_busy(typist.process)
        for _ in range(2):
            os.write(typist.screen, b"\x03")
            time.sleep(PAST_THE_GRACE / 2)
        self.assertIsNone(typist.process.poll())
        typist.process.terminate()
        self.assertEqual(typist.process.wait(PATIENCE), -signal.SIGTERM)
        self.assertFalse(typist.is_editing())

    def test_ctrl_c_in_a_pager_is_left_to_the_pager(self):
        os.mkfifo("quit")
        pager = "trap '' INT; cat >/dev/null; read key <quit"
        screen, inner = os.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, inner)
        process = spawn(["ludex", "query", "horse_boards"], stdout=inner, env={**os.environ, "PAGER": pager})
        with open("quit", "w"):  # this opens once the pager has all the rows
            os.killpg(process.pid, signal.SIGINT)
            time.sleep(PAST_THE_GRACE)
            self.assertIsNone(process.poll())
        self.assertEqual(process.wait(PATIENCE), 0)

    def test_a_long_list_that_is_read_as_two_cards_is_checked_in_little_time(self):
        Path("list.csv").write_text("".join(f"a{n},b{n},c{n}\n" for n in range(1, 20002)))
        self.shell("ulimit -t 20; ludex dobble check list.csv", status=1)
        self.assertIn('"b1" on card 1 should be "c1"', self.notes)
