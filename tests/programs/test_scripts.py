"""Scripts, what they may write, and the files that they may read."""
import json
import os
import random
import shutil
from pathlib import Path

from support import SMALL, Case, catalog, on_terminal
from workbook import sheets

MINE = """CREATE TABLE mine (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE);
          CREATE TABLE log (name);
          CREATE INDEX log_by_name ON log (name);
          CREATE VIEW names AS SELECT name FROM mine;
          CREATE TRIGGER logging AFTER INSERT ON mine BEGIN INSERT INTO log VALUES (new.name); END;
          INSERT INTO mine (name) VALUES ('a;b');"""

# Each would change the user's own objects.
CHANGES = ["INSERT INTO mine (name) VALUES ('c')", "UPDATE mine SET name = 'd' RETURNING id",
           "DELETE FROM sqlite_sequence",
           "DELETE FROM log", "REPLACE INTO mine VALUES (1, 'e')", "CREATE TABLE more (a)",
           "WITH one AS (SELECT 1) INSERT INTO log SELECT * FROM one", "CREATE TABLE copy AS SELECT 1",
           "CREATE VIEW one AS SELECT 1", "CREATE INDEX by_id ON mine (id, name)", "DROP TABLE log",
           "DROP VIEW names", "DROP INDEX log_by_name", "DROP TRIGGER logging", "ANALYZE mine",
           "ALTER TABLE mine ADD COLUMN note", "ALTER TABLE log RENAME TO journal",
           "CREATE TRIGGER t AFTER DELETE ON log BEGIN SELECT 1; END",
           "CREATE TEMP TABLE t (a); CREATE TEMP TRIGGER r AFTER INSERT ON t BEGIN DELETE FROM log; END;"
           "INSERT INTO t VALUES (1)"]

# Each would change ludex's objects, the file's marks or another file.
NEVER = ["DELETE FROM dobble_order_rows", "UPDATE catalog_family_rows SET digest = ''",
         "DROP VIEW horse_boards", "DROP TABLE horse_board_rows", "CREATE TABLE horse_mine (a)",
         "ALTER TABLE horse_board_rows ADD COLUMN a", "ALTER TABLE horse_board_rows RENAME TO boards",
         "ALTER TABLE log RENAME TO Horse_log", "CREATE INDEX by_l2 ON horse_board_rows (l2)",
         "CREATE TEMP VIEW horse_boards AS SELECT 1", "ANALYZE", "VACUUM", "VACUUM INTO 'c.db'",
         "CREATE TRIGGER t AFTER INSERT ON horse_board_rows BEGIN SELECT 1; END",
         "CREATE TRIGGER t INSTEAD OF DELETE ON horse_boards BEGIN SELECT 1; END",
         "CREATE TRIGGER t AFTER INSERT ON log BEGIN DELETE FROM dobble_order_rows; END",
         "PRAGMA user_version = 7", "PRAGMA application_id = 7", "PRAGMA journal_mode = WAL",
         "PRAGMA writable_schema = 1; DELETE FROM sqlite_master", "DELETE FROM sqlite_master",
         "ATTACH 'c.db' AS c", "DELETE FROM sqlite_stat1", "SELECT load_extension('x')"]


class Scripts(Case):
    options = SMALL

    def setUp(self):
        super().setUp()
        self.ludex("sql --write", MINE)
        self.before = Path("ludex.db").read_bytes()

    def assertUntouched(self):
        self.assertTrue(Path("ludex.db").read_bytes() == self.before)
        self.assertEqual(os.listdir(), ["ludex.db"])

    def test_the_last_statement_gives_the_rows(self):
        script = """SELECT 'dropped'; -- a comment; with a semicolon
                    CREATE TEMP TABLE t AS SELECT :a AS n; CREATE TEMP VIEW v AS SELECT n + :b FROM t"""
        self.ludex("sql", script, "--param", "a=1", "--param", "b=2", status=2)
        self.assertIn("parameters are not allowed in views", self.notes)
        script = script.replace("n + :b FROM t", "n FROM t; SELECT n + :b, ';' FROM v;; /* end; */")
        self.assertEqual(self.values("sql --param a=1 --param b=2", script), [(3, ";")])
        self.assertUntouched()

    def test_an_error_names_its_statement(self):
        self.refuses("sql 'SELECT 1;\nSELECT abs(-9223372036854775807 - 1);\nSELECT 3'", "line 2, column 1")
        self.refuses("sql 'SELECT 1;\nSELECT 2, nam FROM mine'", "line 2, column 11", "did you mean name")

    def test_a_file_as_people_save_it(self):
        text = "SELECT 'é' -- a comment\n|| 'x'\n"
        for line_end, encoding in [("\r", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")]:
            self.assertEqual(self.values("sql -", stdin=text.replace("\n", line_end).encode(encoding)),
                             [("éx",)])

    def test_no_script_writes_without_the_flag(self):
        for statement in CHANGES + NEVER:
            with self.subTest(statement):
                self.ludex("sql", statement, status=2)
                self.ludex("shell", stdin=f"{statement};", status=2)
        generator = random.Random(15)
        harmless = ["BEGIN", "COMMIT", "SAVEPOINT s", "RELEASE s", "CREATE TEMP TABLE log (name)", "SELECT 1"]
        for _ in range(30):
            script = generator.sample(harmless, 2) + generator.sample(CHANGES, 2) + ["DROP TABLE main.mine"]
            self.ludex("sql", ";".join(script), status=2)
        self.assertUntouched()

    def test_with_the_flag_what_is_yours_changes(self):
        for statement in CHANGES:
            with self.subTest(statement):
                Path("ludex.db").write_bytes(self.before)
                self.ludex("sql --write", statement)
                self.assertTrue(Path("ludex.db").read_bytes() != self.before)
        self.ludex("verify")

    def test_even_with_the_flag_nothing_else_does(self):
        for statement in NEVER:
            with self.subTest(statement):
                self.ludex("sql --write", f"DELETE FROM log; {statement}", status=2)
                self.assertUntouched()

    def test_a_trigger_from_another_program_is_held_back_too(self):
        self.sql("CREATE TRIGGER sly AFTER DELETE ON log BEGIN DELETE FROM dobble_order_rows; END")
        self.before = Path("ludex.db").read_bytes()
        self.refuses("sql --write 'DELETE FROM log'", "trigger sly", "dobble_order_rows")
        self.assertUntouched()

    def test_a_script_is_one_transaction(self):
        twice = "INSERT INTO mine (name) VALUES ('x'); INSERT INTO mine (name) VALUES ('x');"
        for script, cause in [(twice, "UNIQUE"), ("BEGIN; DELETE FROM log;", "no COMMIT"),
                              (f"BEGIN; DELETE FROM log; COMMIT; {twice}", "UNIQUE"),
                              ("BEGIN; DELETE FROM log; ROLLBACK;", "ROLLBACK")]:
            self.refuses(f'sql --write "{script}"', cause)
            self.refuses("shell --write", cause, stdin=script)
            self.assertUntouched()
        self.ludex("sql --write", """BEGIN; INSERT INTO mine (name) VALUES ('kept');
                                     SAVEPOINT s; DELETE FROM log; ROLLBACK TO s; COMMIT""")
        self.assertEqual(self.sql("SELECT * FROM log"), [("a;b",), ("kept",)])

    def test_a_closed_pipe_does_not_undo_the_changes(self):
        script = "DELETE FROM log; SELECT * FROM generate_series(1, 99999)"
        self.shell(f"ludex sql --write '{script}' | head -1; true")
        self.assertEqual(self.sql("SELECT * FROM log"), [])

    def test_a_failure_says_if_the_changes_were_kept(self):
        for flags in ["--columns nope", "--into log --append"]:
            self.refuses(f"sql --write 'DELETE FROM log RETURNING name' {flags}")
            self.assertUntouched()
        self.shell("ludex sql --write 'DELETE FROM log RETURNING name' > /dev/full", status=2)
        self.assertIn("the changes were kept", self.notes)

    def test_a_dump_loads_and_foreign_keys_hold(self):
        self.shell("""sqlite3 other.db 'CREATE TABLE child (id INTEGER PRIMARY KEY AUTOINCREMENT,
                                                            parent REFERENCES parent);
                                        CREATE TABLE parent (name PRIMARY KEY);
                                        INSERT INTO child VALUES (7, 1); INSERT INTO parent VALUES (1)'
                      sqlite3 other.db .dump | ludex sql --write -""")
        self.assertEqual(self.sql("SELECT * FROM child"), [(7, 1)])
        self.refuses("sql --write 'DELETE FROM parent'", "FOREIGN KEY")
        self.ludex("sql --write 'REINDEX parent'")
        self.ludex("sql --write -", stdin="PRAGMA writable_schema=ON;\n"
                   "CREATE TABLE IF NOT EXISTS sqlite_sequence(name,seq);\n"
                   "UPDATE sqlite_sequence SET seq = 9;\nPRAGMA writable_schema=OFF;\n")
        self.assertEqual(self.sql("SELECT * FROM sqlite_sequence"), [("child", 9)])

    def test_a_dump_is_known_by_what_it_does_and_never_writes_the_schema(self):
        self.ludex("sql --write", "pragma Writable_Schema = 1;\r\n"
                   "create table if not exists 'sqlite_sequence' (name, seq);"
                   "update sqlite_sequence set seq = 9")
        self.assertEqual(self.sql("SELECT * FROM sqlite_sequence"), [("mine", 9)])
        self.assertEqual(self.values("sql --write", "PRAGMA writable_schema = ON; PRAGMA writable_schema"),
                         [(0,)])
        self.refuses("sql --write 'CREATE TABLE sqlite_sequence (a)'", "reserved")

    def test_an_rtree_is_read_without_the_flag(self):
        self.ludex("sql --write", "CREATE VIRTUAL TABLE r USING rtree(id, a, b);"
                                  "INSERT INTO r VALUES (1, 2, 3)")
        self.assertEqual(self.values("query r"), [(1, 2, 3)])
        self.refuses("sql 'DELETE FROM r'", "add --write")

    def test_a_view_that_needs_ludex_says_so(self):
        for query in ["SELECT median(id) FROM mine", "SELECT * FROM horse_odds('3 6 8 11 14 17')"]:
            self.ludex("sql --write", f"DROP VIEW names; CREATE VIEW names AS {query}")
            self.assertIn("ludex.so", self.notes)
        self.ludex("sql --write 'CREATE VIEW plain AS SELECT avg(id) FROM mine'")
        self.assertEqual(self.notes, "")


class Attaching(Case):
    options = SMALL

    def test_a_catalog_is_a_schema_and_stays_as_it_was(self):
        shutil.copy(catalog(), "big #1?.db")
        before = Path("big #1?.db").read_bytes()
        flag = "--attach 'big=big #1?.db'"
        self.assertEqual(self.values(f"query big.horse_boards --count {flag}"), [(149226,)])
        self.assertEqual(self.values(f"sql 'SELECT count(*) FROM horse_boards' {flag}"),
                         self.sql("SELECT count(*) FROM horse_boards"))
        self.refuses(f"sql --write 'CREATE TABLE big.t (a)' {flag}", "read-only")
        self.assertTrue(Path("big #1?.db").read_bytes() == before)

    def test_a_text_file_is_the_table_that_import_would_make(self):
        Path("a.csv").write_bytes("Name;Code;Price\r\nZoë;007;1,5\r\nAl;012;2\r\n".encode("cp1252"))
        Path("b.json").write_text(json.dumps([{"name": "Al", "won": 3}]))
        before = Path("ludex.db").read_bytes()
        flags = "--attach a=a.csv --attach b=b.json"
        attached = self.rows(f"query a {flags}")
        self.assertEqual(self.values(f"sql 'SELECT code, won FROM a JOIN b USING (name)' {flags}"),
                         [("012", 3)])
        self.assertEqual(self.ludex(f"shell {flags}", stdin="SELECT won FROM b;"), "won\n3\n")
        self.assertEqual(self.ludex(f"export b -o - {flags}"), "name,won\nAl,3\n")
        self.refuses(f"sql --write 'DELETE FROM a' {flags}", "read-only")
        self.assertTrue(Path("ludex.db").read_bytes() == before)
        self.ludex("import a.csv --into a")
        self.assertEqual(attached, self.rows("query a"))

    def test_what_cannot_be_attached_is_named(self):
        Path("a.csv").write_text("a\n1\n")
        for flags, cause in [("a.csv", "NAME=FILE"), ("a=gone.csv", "gone.csv"), ("main=ludex.db", "main"),
                             ("horse_boards=a.csv", "horse_"), ("a=a.csv --attach A=a.csv", "already")]:
            self.refuses(f"sql 'SELECT 1' --attach {flags}", cause)


class WithoutWritingSql(Case):
    options = SMALL

    def test_columns_take_expressions(self):
        columns = "label, max(max_win, 0) / min_win AS ratio, 'a,b' AS text"
        self.assertEqual(self.values("query horse_boards --limit 3 --columns", columns),
                         self.sql(f"SELECT {columns} FROM horse_boards LIMIT 3"))
        self.refuses("query horse_boards --columns 'label, max_wn * 2'", "--columns", "max_win")
        self.refuses("query horse_boards --columns 'label l2'", "needs a comma")

    def test_a_limit_changes_no_value(self):
        line = "query horse_boards --columns 'l2 / max(l2) OVER () AS share' --rank-by l2"
        self.assertEqual(self.values(f"{line} --limit 2"), self.values(line)[:2])

    def test_a_condition_that_cannot_set_an_option_says_so(self):
        rate = "SELECT scratches FROM horse_rate('3 6 8 11 14 17') WHERE"
        for condition in ["scratches < 4", "scratches = 0 OR scratches = 4 AND l2 > 0"]:
            self.ludex("sql", f"{rate} {condition}")
            self.assertIn("the condition on scratches only filters", self.notes)
        for condition in ["scratches IN (0, 4)", "arg_scratches = 2 AND scratches < 4", "l2 > 0"]:
            self.ludex("sql", f"{rate} {condition}")
            self.assertNotIn("filters", self.notes)

    def test_several_views_go_to_a_folder_or_a_workbook(self):
        self.ludex("export dobble_decks dobble_best -o two")
        self.assertEqual(Path("two/dobble_best.csv").read_text(), self.ludex("query dobble_best"))
        self.assertEqual(sorted(os.listdir("two")), ["dobble_best.csv", "dobble_decks.csv"])
        self.ludex("export dice -o dice.xlsx")
        views = [view for view, family in self.values("list --columns view,family") if family == "dice"]
        self.assertEqual(list(sheets("dice.xlsx")), views)

    def test_decimals_are_fixed_places(self):
        self.assertEqual(self.ludex("sql 'SELECT 103.4 a, 7 b, 0.004 c, -0.001 d' --decimals 2"),
                         "a,b,c,d\n103.40,7,0.00,0.00\n")
        self.refuses("sql 'SELECT 1' --decimals 2 --digits 2", "not both")

    def test_a_terminal_gets_six_digits_unless_asked(self):
        self.assertIn("0.333333\n", on_terminal("ludex sql 'SELECT 1.0 / 3'"))
        self.assertIn("0.33333333\n", on_terminal("ludex sql 'SELECT 1.0 / 3' --digits 8"))
        self.assertIn("0.333333333333333\n", on_terminal("ludex sql 'SELECT 1.0 / 3' --format csv"))

    def test_only_long_output_goes_through_the_pager(self):
        def shown(rows, flags="", pager="wc -l"):
            query = f"SELECT * FROM generate_series(1, {rows})"
            return on_terminal(f"PAGER='{pager}' ludex sql '{query}' {flags}")
        self.assertEqual(shown(500), "502\n")
        self.assertEqual(len(shown(10).splitlines()), 12)
        self.assertEqual(len(shown(500, "--no-pager").splitlines()), 502)
        self.assertEqual(shown(200000, pager="head -1").split(), ["value"])
        self.assertIn("cannot run the pager", shown(500, pager="no-such-pager"))

    def test_your_own_queries_have_defaults_and_names(self):
        os.mkdir("mine")
        text = "-- What is twice n?\n-- :n = 4  the number\nSELECT 2 * :n AS twice;\n"
        Path("mine/twice.sql").write_text(text)
        self.assertEqual(self.values("sql mine/twice.sql"), [(8,)])
        how = {"env": {**os.environ, "LUDEX_QUERIES": "none:mine"}}
        self.assertEqual(self.values("sql @twice --param n=5", **how), [(10,)])
        self.assertIn(("twice", "n=4", "What is twice n?"), self.values("list --queries", **how))
        self.assertEqual(self.ludex("describe @twice", **how), text)
        self.refuses("describe @twise", "@twice", **how)
