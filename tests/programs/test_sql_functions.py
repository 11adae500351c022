"""The tools as SQL functions: in ludex, in the sqlite3 shell and in Python."""
import os
import random
import re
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

# Calls of tools, each with some of its columns that set no option.
TOOLS = {ODDS: ["horse", "steps", "win"],
         f"horse_holes('{USUAL}')": ["horse", "step", "x_mm", "y_mm"],
         "horse_design WHERE arg_max_steps = 6 AND arg_top = 12": ["total_steps", "l2", "expected_rolls"],
         "dobble_clashes('" + "1,2,3\n" * 6 + "')": ["card_1", "card_2", "shared"],
         "dice_working WHERE arg_solid = 'd6' AND arg_colors = 2": ["rotations", "fixed"],
         "sudoku_new WHERE arg_puzzles = 9 AND arg_seed = 1": ["clues", "grade_rank"]}


def random_query(chance, columns):
    """A query on @, in the shapes that SQLite plans in different ways."""
    def condition():
        a, b, number = chance.choice(columns), chance.choice(columns), chance.randrange(12)
        sign = chance.choice(["<", ">", "=", "<>", ">="])
        return chance.choice([f"{a} {sign} {b}", f"{a} {sign} {b} + {number}", f"{a} {sign} {number}",
                              f"{a} IN ({number}, {b})", f"{a} BETWEEN {number} AND {b}", f"{a} % 2"])

    where = chance.choice(["1", condition(), condition(), f"{condition()} AND {condition()}",
                           f"({condition()} OR {condition()})"])
    column, rows = chance.choice(columns), f"FROM @ WHERE {where}"
    limit = f"LIMIT {chance.randrange(5)} OFFSET {chance.choice([0, 0, 2])}"
    return chance.choice([f"SELECT {column} {rows} {limit}", f"SELECT * {rows} {limit}",
                          f"SELECT EXISTS (SELECT 1 {rows}) AS found",
                          f"SELECT (SELECT {column} {rows}) AS first",
                          f"SELECT count(*) AS rows FROM (SELECT 1 {rows} {limit})",
                          f"SELECT DISTINCT {column} {rows} ORDER BY 1 DESC {limit}",
                          f"SELECT {column} {rows} UNION ALL SELECT {column} {rows} {limit}"])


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

    def test_a_condition_on_a_column_sets_its_option(self):
        rate = f"SELECT scratches, l2 FROM horse_rate('{USUAL}')"
        none, four = (self.ask(f"{rate} WHERE arg_scratches = {k}") for k in (0, 4))
        self.assertEqual(self.ask(f"{rate} WHERE scratches = 0"), none)
        self.assertEqual(self.ask(f"{rate} WHERE scratches IN (0, 4)"), none + four)
        self.assertEqual(self.ask(f"{rate} JOIN (SELECT 0 k UNION SELECT 4) ON scratches = k"), none + four)
        self.assertEqual(self.ask(f"{rate} JOIN json_each('[0, 0, null, 0, 4]') ON scratches = value"),
                         none * 3 + four)
        self.assertEqual(self.ask("SELECT classes FROM dice_count WHERE solid = 'd4' AND colors = 2"), [(5,)])
        self.assertEqual(self.ask("SELECT count(*) FROM dice_count WHERE style IN ('line', 'arrow')"), [(2,)])
        self.assertEqual(self.ask("SELECT grade FROM sudoku_new WHERE grade = 'x_wing'"), [("x_wing",)])

    def test_it_only_filters_when_something_else_sets_the_option(self):
        for source in (f"horse_rate('{USUAL}_k0') WHERE", f"horse_rate('{USUAL}') WHERE arg_scratches=0 AND"):
            self.assertEqual(self.ask(f"SELECT scratches FROM {source} scratches = 4"), [])
            self.assertEqual(self.ask(f"SELECT scratches FROM {source} scratches IN (0, 1, 4)"), [(0,)])
        sample = "SELECT grade, label FROM sudoku_new WHERE arg_seed = 1"
        for source in (sample, f"{sample} AND arg_puzzles = 20"):
            rows = self.ask(source)
            self.assertEqual(self.ask(f"{source} AND grade = '{rows[0][0]}'"),
                             [row for row in rows if row[0] == rows[0][0]])
        self.assertEqual(self.ask("SELECT card FROM dobble_deck WHERE arg_per_card = 3 AND symbols = 7"), [])

    def test_a_join_on_other_columns_too_looks_the_row_up(self):
        self.ludex("import - --into mine", stdin=f"label,scratches\n{USUAL},0\n{USUAL},4")
        self.assertEqual(self.ask(f"SELECT scratches FROM horse_rate('{USUAL}')"
                                  " JOIN mine USING (label, scratches)"), [(4,)])

    def test_a_value_that_the_tool_refuses_matches_no_row(self):
        rate = "SELECT scratches FROM horse_rate('3 6 8 11 14 17')"
        for condition in ("scratches IN (-1, 4, 99, 'x', NULL)", "dice IN ('2d6', '2D6', '3d6', 'x')"):
            self.assertEqual(self.ask(f"{rate} WHERE {condition}"), [(4,)])
        self.assertEqual(self.ask(f"{rate} WHERE scratches = 99"), [])
        self.assertIn("leave no horse", self.notes)

    def test_a_limit_gives_the_same_rows_as_cutting_the_whole(self):
        clashes = "dobble_clashes('" + "1,2,3\n" * 6 + "')"
        for select in (f"SELECT * FROM {clashes}", f"SELECT * FROM {clashes} WHERE card_1 > 2",
                       f"SELECT * FROM {clashes} WHERE card_1 + 0 > 2",
                       f"SELECT * FROM {clashes} WHERE card_1 > 3 OR card_2 = 6",
                       f"SELECT * FROM {clashes} ORDER BY card_2 DESC, card_1",
                       f"SELECT DISTINCT card_1 FROM {clashes}", f"SELECT count(*) OVER () FROM {clashes}"):
            rows = self.ask(select)
            for limit, part in (("0", []), ("3", rows[:3]), ("2 OFFSET 2", rows[2:4]),
                                ("-1 OFFSET 2", rows[2:]), ("2 OFFSET -1", rows[:2])):
                self.assertEqual(self.ask(f"{select} LIMIT {limit}"), part, select)

    def test_a_condition_that_sqlite_hides_loses_no_row_under_a_limit(self):
        odds = "horse_odds('3 6 8 11 14 17')"
        self.assertEqual(self.ask(f"SELECT horse FROM {odds} WHERE horse > steps LIMIT 2"), [(10,), (11,)])
        self.assertEqual(self.ask(f"SELECT EXISTS (SELECT 1 FROM {odds} WHERE horse > steps),"
                                  f" (SELECT horse FROM {odds} WHERE horse > steps)"), [(1, 10)])

    def test_the_later_rows_of_a_tool_that_drew_a_seed_belong_with_the_first(self):
        select = "SELECT label FROM sudoku_new WHERE arg_puzzles = 40 AND grade_rank > clues % 4"
        rows = self.ask(f"{select} LIMIT 12")
        seed, = re.findall(r"--seed (\d+)", self.notes)
        self.assertEqual(rows, self.ask(f"{select} AND arg_seed = {seed}")[:12])

    def test_any_query_on_a_tool_gives_the_rows_of_the_same_query_on_a_table(self):
        chance = random.Random(24)
        for source, columns in TOOLS.items():
            queries = [random_query(chance, columns) for _ in range(40)]
            script = "".join(f"SELECT 0 AS query; {query};\n" for query in queries)
            found = [self.ludex("shell --format jsonl --digits 17", stdin=text).split('{"query"')[1:]
                     for text in (script.replace("@", f"(SELECT * FROM {source})"),
                                  f"CREATE TEMP TABLE t AS SELECT * FROM {source};"
                                  + script.replace("@", "t"))]
            for query, ours, plain in zip(queries, *found, strict=True):
                self.assertEqual(ours, plain, f"{query}, where @ is {source}")

    def test_less_work_changes_no_value_order_or_verdict(self):
        boards = "".join(f"{1 + n % 5},{1 + n % 7},{1 + n % 9},5,6,7\n" for n in range(300))
        whole = self.values("horse rate - --threads 1", stdin=boards)
        self.assertEqual(self.values("horse rate - --threads 3", stdin=boards), whole)
        self.assertEqual(self.values("horse rate - --limit 5 --columns p90_rolls,wins,l2", stdin=boards),
                         [(row[15], row[5], row[10]) for row in whole[:5]])
        self.assertEqual(self.ask(f"SELECT label FROM horse_rate('{whole[0][0]}')"
                                  f" WHERE median_rolls = {whole[0][14]}"), [whole[0][:1]])
        self.refuses("horse rate - --limit 1 -o out.csv", "line 301", stdin=boards + "1,2,0,4,5,6")
        puzzles = "\n".join(self.column("puzzle", "sudoku new --puzzles 2") * 600 + ["." * 81])
        self.ludex("sudoku grade - --limit 1", stdin=puzzles, status=1)

    def test_a_long_answer_comes_back_whole(self):
        deck = "1,2,3\n" * 500
        self.assertEqual(self.ask(f"SELECT count(*), min(symbols) FROM dobble_clashes('{deck}')"),
                         [(124750, "[1,2,3]")])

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
        self.refuses("sql \"SELECT * FROM horse_odds('--scratches')\"", "'--scratches'")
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
