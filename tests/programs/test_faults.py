"""What the programs survive: kills, crowds, read-only places and foreign locales.

tests/unit/test_faults.c has the failing disk."""
import contextlib
import os
import platform
import random
import shutil
import sqlite3
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import children
from support import BUILD, SMALL, USUAL, Case, start, wait_for_journal
from test_sql_functions import HOSTS
from test_sql_functions import start as start_host

NUMBERS = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n{}) SELECT {} FROM n"
STATE = ("SELECT (SELECT group_concat(digest) FROM catalog_families), (SELECT count(*) FROM horse_boards),"
         " (SELECT group_concat(note) FROM mine), count(*), total(length(text)) FROM big")


class Kills(Case):
    options = SMALL

    def kill_at_many_moments(self, line):
        """Each of these writes more than SQLite's cache holds, so pages reach the file early."""
        self.ludex("import - --into mine", stdin="note\nkeep me\nand me")
        self.ludex("sql --into big", NUMBERS.format(" LIMIT 900", "i, printf('%.900c', 'o') AS text"))
        shutil.copy("ludex.db", "before.db")
        old = self.values("sql", STATE)
        process = start(line)
        wait_for_journal(process)
        began = time.monotonic()
        process.communicate()
        duration, new = time.monotonic() - began, self.values("sql", STATE)
        self.assertNotEqual(old, new)
        chance, torn, moments = random.Random(line), 0, 16
        for moment in range(moments):
            Path("ludex.db-journal").unlink(missing_ok=True)
            shutil.copy("before.db", "ludex.db")
            process = start(line)
            wait_for_journal(process)
            time.sleep(duration * (moment + chance.random()) / moments)
            # Whatever the machine's speed, one kill comes when the file is half written.
            while moment == 0 and os.stat("ludex.db").st_size == os.stat("before.db").st_size:
                self.assertIsNone(process.poll())
            process.kill()
            process.communicate()
            changed = Path("ludex.db").read_bytes() != Path("before.db").read_bytes()
            state = self.values("sql", STATE)
            self.assertIn(state, [old, new])
            self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])
            torn += changed and state == old
        self.assertGreater(torn, 0)

    def test_generate(self):
        self.kill_at_many_moments("generate horse dobble")

    def test_import(self):
        Path("big.csv").write_text("i,text\n" + f"1,{'n' * 900}\n" * 50_000)
        self.kill_at_many_moments("import big.csv --into big --replace")

    def test_into(self):
        Path("big.sql").write_text(NUMBERS.format(" LIMIT 50000", "i, printf('%.900c', 'n') AS text"))
        self.kill_at_many_moments("sql big.sql --into big --append")


class Crowd(Case):
    options = SMALL

    def test_many_readers_and_two_writers_see_no_mixed_state_and_no_lock(self):
        question = ("SELECT (SELECT options FROM catalog_families WHERE family = 'horse'),"
                    " (SELECT count(*) FROM horse_boards), count(*) % 500, count(*) / 500 FROM mine")
        self.ludex("sql --into mine", NUMBERS.format(" LIMIT 500", "i"))

        def run(*words):
            done = children.run(["ludex", *words], text=True)
            self.assertEqual(done.returncode, 0, done.stderr)
            return done.stdout

        def write(lengths):
            for turn in range(12):
                run("generate", "horse", "--max-steps", lengths[turn % 2])
                run("sql", NUMBERS.format(" LIMIT 500", "i"), "--into", "mine", "--append")

        def read(writers):
            seen = []
            while not all(writer.done() for writer in writers):
                seen.append(run("sql", question, "--raw").splitlines()[1].split(","))
            return seen

        with ThreadPoolExecutor(10) as pool:
            writers = [pool.submit(write, lengths) for lengths in ("56", "78")]
            readers = [pool.submit(read, writers) for _ in range(8)]
            seen = [answer for reader in readers for answer in reader.result()]
            [writer.result() for writer in writers]
        self.assertLessEqual({(answer[0].split()[1], *answer[-3:-1]) for answer in seen},
                             {("5", "420", "0"), ("6", "924", "0"), ("7", "1848", "0"), ("8", "3432", "0")})
        self.assertGreater(len({answer[-1] for answer in seen}), 1)
        self.assertEqual(self.ludex("query mine --count"), f"{25 * 500}\n")
        self.ludex("verify horse")


class ReadOnly(Case):
    options = SMALL

    def setUp(self):
        """Root may write anywhere, so it runs a copy of ludex as nobody, who may not see the tree."""
        super().setUp()
        shutil.copy(BUILD / "ludex", ".")
        self.addCleanup(os.chmod, os.getcwd(), 0o700)
        os.mkdir("counts")  # for a build that measures coverage
        os.chmod("counts", 0o777)
        env = {**os.environ, "LSAN_OPTIONS": "", "GCOV_PREFIX": os.path.abspath("counts")}
        self.how = {"executable": "./ludex", "env": env, **({"user": 65534} if os.geteuid() == 0 else {})}
        self.before = Path("ludex.db").read_bytes()

    def reads_but_cannot_write(self, cause):
        self.assertEqual(self.ludex("query horse_boards --count", **self.how), "420\n")
        self.ludex("verify dice", **self.how)
        for line in ("generate dice", "query dobble_decks --into mine", "import - --into mine"):
            self.refuses(line, "ludex.db", cause, stdin="a\n1", **self.how)
        self.assertEqual(Path("ludex.db").read_bytes(), self.before)

    def test_a_file(self):
        os.chmod(".", 0o777)
        os.chmod("ludex.db", 0o444)
        self.reads_but_cannot_write("the file is read-only")

    def test_a_folder(self):
        os.chmod("ludex.db", 0o666)
        os.chmod(".", 0o555)
        self.reads_but_cannot_write("its folder is read-only")
        self.refuses("generate dice --db new.db", "new.db", "read-only", **self.how)
        self.refuses("export horse_boards", "exports", "Permission denied", **self.how)
        self.refuses("list -o list.csv", "list.csv", "Permission denied", **self.how)

    def test_a_broken_write_that_it_cannot_undo(self):
        with contextlib.closing(sqlite3.connect("ludex.db", isolation_level=None)) as writer:
            writer.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM dice_marking_rows")
            for name in ("ludex.db", "ludex.db-journal"):
                shutil.copy(name, f"torn-{name}")
                os.chmod(f"torn-{name}", 0o444)
        os.chmod(".", 0o555)
        self.refuses("list --db torn-ludex.db", "was interrupted", "right to write", **self.how)


@unittest.skipUnless(platform.libc_ver()[0] == "glibc", "the locale is made with glibc's localedef")
class DecimalCommaLocale(Case):
    def test_numbers_are_read_and_written_the_same(self):
        self.shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8")
        Path("mine.csv").write_text("x\n0.1234567890123456789e-30\n1.5\n")
        script = f"""set -e; ludex generate -q dice horse --max-steps 4
            ludex query catalog_families --columns digest; ludex show board_01_01_02_02_03_04
            ludex horse design --max-rolls 20.5 --top 2 --format table
            ludex import -q mine.csv --into mine --replace; ludex query mine --format json
            ludex draw board {USUAL} --length 600.5mm -o b.svg; ludex draw odds {USUAL} -o o.svg
            grep -hv surface b.svg o.svg"""
        usual = self.shell(script)
        self.addCleanup(os.environ.update, dict(os.environ))
        self.addCleanup(os.environ.clear)
        os.environ.update(LOCPATH=os.getcwd(), LC_ALL="de_DE.UTF-8")
        self.assertEqual(self.shell("locale decimal_point"), ",\n")
        self.assertEqual(self.shell(script), usual)
        # The extension lives in a program that may have taken on the locale.
        python, flag, code = HOSTS[1]
        host = [python, flag, f"import locale; locale.setlocale(locale.LC_ALL, ''); {code}"]
        question = "SELECT label, l2 FROM horse_design WHERE arg_max_rolls = 20.50000000000000355 LIMIT 1"
        answer = start_host(host, question).communicate()
        self.assertRegex(answer[0], r"^board_\w+ 0\.\d+\n")
        self.assertEqual(answer, start_host(HOSTS[1], question).communicate())
