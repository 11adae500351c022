"""The tools as SQL functions: in ludex, in the sqlite3 shell and in Python."""
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from children import spawn
from support import BUILD, USUAL, Case, sanitizer

ODDS = f"horse_odds('{USUAL}')"
LONG = f"SELECT * FROM horse_simulate('{USUAL}') WHERE arg_games = 1000000000"
PYTHON = ("import sqlite3, sys; db = sqlite3.connect(':memory:'); db.enable_load_extension(True);"
          f" db.load_extension('{BUILD}/ludex.so'); print(*db.execute(sys.argv[1]).fetchone())")
HOSTS = [["ludex", "sql", "--format", "csv"], [sys.executable, "-c", PYTHON],
         ["sqlite3", "-cmd", f".load '{BUILD}/ludex'", ":memory:"]]


def start(host, statement):
    """A sanitized extension needs the sanitizer loaded before the program that loads it."""
    preload = {"LD_PRELOAD": sanitizer()} if sanitizer() else {}
    return spawn([*host, statement], text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                 env={**os.environ, **preload, "ASAN_OPTIONS": "detect_leaks=0"})


class SqlFunctions(Case):
    def ask(self, statement):
        return self.values("sql", statement)

    def test_a_function_gives_what_its_command_gives(self):
        self.assertEqual(self.ask(f"SELECT * FROM {ODDS} WHERE arg_scratches = 0"),
                         self.values(f"horse odds {USUAL} --scratches 0"))
        self.assertEqual(self.ask("SELECT * FROM horse_design WHERE arg_max_steps = 9 AND arg_top = 2"
                                  " AND (l2 < 1 OR kl > 5)"),
                         self.values("horse design --max-steps 9 --top 2"))
        self.assertEqual(self.ask("SELECT label FROM horse_rate('2 5 7 10 13 16') WHERE arg_holes = 1"),
                         [(USUAL,)])
        self.assertEqual(os.listdir(), [])

    def test_it_joins_with_a_table_and_takes_in_lists(self):
        self.ludex("import - --into my_boards",
                   stdin="name,lanes,k\nusual,3 6 8 11 14 17,4\nnone,,4\nfair,2 3 4 5 6 7,0")
        self.assertEqual(self.ask("SELECT b.name, r.scratches FROM horse_rate(b.lanes) r, my_boards b"
                                  " WHERE r.arg_scratches = b.k ORDER BY r.l2"),
                         [("fair", 0), ("usual", 4)])
        self.assertEqual(self.ask(f"SELECT arg_scratches, round(win, 4) FROM {ODDS}"
                                  " WHERE arg_scratches IN (0, 4) AND horse = 7 LIMIT 5"),
                         [(0, 0.0279), (4, 0.0249)])

    def test_any_other_condition_on_an_option_is_an_error(self):
        for condition in ["arg_scratches > 2", "arg_scratches <> 4", "arg_scratches + 0 = 4",
                          "arg_scratches BETWEEN 0 AND 4", "arg_scratches NOT IN (0)",
                          "arg_scratches = 0 OR horse = 2", "arg_scratches IS NULL"]:
            self.refuses(f'sql "SELECT win FROM {ODDS} WHERE {condition}"', "with = or IN")

    def test_a_bad_argument_has_the_tools_message_and_no_file_is_read(self):
        Path("b.csv").write_text(USUAL)
        self.refuses("sql \"SELECT * FROM horse_odds('3 6 0 1 1 1')\"", "horse_odds: ", "lane 4")
        self.refuses("sql \"SELECT * FROM horse_odds('b.csv')\"", "SQL reads no files")
        self.refuses(f'sql "SELECT * FROM {ODDS} WHERE arg_scratch_by = 1"', "arg_scratch_by takes")
        self.refuses("sql 'SELECT * FROM horse_odds'", "give it BOARD")
        self.refuses("sql 'SELECT * FROM horse_ods(1)'", "did you mean horse_odds?")
        self.assertEqual(self.ask(f"SELECT * FROM {ODDS} WHERE arg_dice = NULL"), [])

    def test_the_extension_works_in_the_shell_and_in_python(self):
        for host in HOSTS:
            output, notes = start(host, f"SELECT round(win, 6) FROM {ODDS}"
                                        " WHERE horse = 7").communicate()
            self.assertEqual(output.splitlines()[-1:], ["0.024878"], notes)

    def test_ctrl_c_stops_a_long_one_everywhere(self):
        for host in HOSTS:
            process = start(host, LONG)
            time.sleep(1)
            self.assertIsNone(process.poll())
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=20)
            self.assertNotEqual(process.returncode, 0)
