"""ludex shell, with piped input and through a pseudo-terminal."""
import fcntl
import os
import pty
import re
import struct
import termios
import time
from pathlib import Path

from children import spawn
from support import SMALL, Case, from_proc

PROMPT = r"(ludex\*?|  \.\.\.)> $"
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n;"


class Typist:
    """Someone at a shell, who waits for its prompt before typing on."""

    def __init__(self, case, *flags):
        self.screen, inner = pty.openpty()
        case.addCleanup(os.close, self.screen)
        fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
        self.process = spawn(["ludex", "shell", *flags], stdin=inner, stdout=inner, stderr=inner,
                             env={**os.environ, "NO_COLOR": "1", "TERM": "dumb", "HOME": os.getcwd()},
                             preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(inner)
        self.press("", until=PROMPT)

    def is_editing(self):
        return not termios.tcgetattr(self.screen)[3] & termios.ICANON

    def ticks_worked(self):
        return int(from_proc(f"{self.process.pid}/stat").split()[13])

    def interrupt_statement(self, statement):
        """Ctrl-C waits until the statement has been at work: any sooner, it would only drop the line."""
        before = self.ticks_worked()
        self.press(f"{statement}\n", until=r"\n")
        while self.ticks_worked() < before + 20:
            time.sleep(0.001)
        return self.press("\x03", until=r"\n" + PROMPT)

    def wait_until_asleep(self):
        """libedit notices a signal only while it waits for a key."""
        while from_proc(f"{self.process.pid}/stat").split()[2] != "S":
            time.sleep(0.001)

    def press(self, keys, until):
        os.write(self.screen, keys.encode())
        shown = b""
        while not re.search(until, shown.decode(errors="replace")):
            shown += os.read(self.screen, 65536)
        while until.endswith(PROMPT) and not self.is_editing():
            time.sleep(0.001)
        return shown.decode().replace("\r", "")

    def enter(self, line):
        """What appears between a line and the next prompt, which is left in self.prompt."""
        _, *shown, self.prompt = self.press(f"{line}\n", until=r"\n" + PROMPT).split("\n")
        return "\n".join(shown)

    def interrupt(self):
        self.wait_until_asleep()
        return self.press("\x03", until=r"\n" + PROMPT)

    def finish(self, start, after=""):
        """The line as it stands after Tab, which is then dropped."""
        shown = self.press(f"{start}{after}" + "\x02" * len(after) + "\t#", until="#")
        self.enter("\x01\x0b")  # to the start of the line, and delete from there
        return shown


class Typing(Case):
    options = SMALL

    def test_statements_span_lines_and_come_back_in_the_next_run(self):
        typist = Typist(self)
        self.assertEqual(typist.enter("SELECT 'é;"), "")
        self.assertEqual(typist.enter("' = 'é;' || char(10) AS same;").split(), ["same", "----", "1"])
        typist.enter("SELECT 6 * 7;")
        os.write(typist.screen, b"\x04")
        self.assertEqual(typist.process.wait(), 0)
        self.assertIn("42", Typist(self).enter("\x10"))

    def test_tab_finishes_each_kind_of_word(self):
        typist = Typist(self)
        for start, after, word in [("SELE", "", "SELECT"), ("SELECT * FROM dobble_sy", "", "dobble_symbols"),
                                   ("SELECT expected_ro", " FROM horse_boards", "expected_rolls"),
                                   ("SELECT regr_sl", "", "regr_slope"), ("@how_un", "", "how_unfair"),
                                   (".summ", "", "summarize"), (".describe cube_mem", "", "cube_members")]:
            self.assertIn(word, as_displayed(typist.finish(start, after)))

    def test_ctrl_c_stops_the_statement_and_not_the_shell(self):
        typist = Typist(self)
        typist.enter("CREATE TEMP TABLE kept AS SELECT 42;")
        self.assertIn("interrupted", typist.interrupt_statement(ENDLESS))
        typist.enter("SELECT half a")
        typist.interrupt()
        self.assertIn("42", typist.enter("SELECT * FROM kept;"))

    def test_an_error_points_at_its_place(self):
        typist = Typist(self)
        typist.enter("SELECT label,")
        message, line, caret = typist.enter("'é', cardz FROM dobble_decks;").split("\n")
        self.assertIn("did you mean cards", message)
        self.assertEqual(caret.index("^"), line.index("cardz"))
        self.assertIn(".help", typist.enter(".indexes"))
        self.assertIn("dobble_decks", typist.enter(".list"))

    def test_a_long_result_shows_its_ends_and_exports_whole(self):
        typist = Typist(self)
        shown = typist.enter("SELECT value, random() AS luck FROM generate_series(1, 5000);")
        self.assertLess(len(shown.split("\n")), 50)
        self.assertIn("5,000 rows", shown)
        typist.enter(".export all.csv")
        lines = Path("all.csv").read_text().split()
        self.assertEqual(len(lines), 5001)
        for line in lines[1], lines[-1]:  # the same rows, and not those of a second run
            self.assertRegex(shown, line.replace(",", " +"))

    def test_an_idle_shell_holds_no_lock_and_sees_a_new_catalog(self):
        for flags, order in [([], 5), (["--write"], 7)]:
            typist = Typist(self, *flags)
            largest = "SELECT max(plane_order) FROM dobble_decks;"
            self.assertNotEqual(typist.enter(largest).split()[-1], str(order))
            self.ludex(f"generate dobble --max-order {order} --wait 0")
            self.assertEqual(typist.enter(largest).split()[-1], str(order))

    def test_each_entry_is_kept_or_undone_whole(self):
        typist = Typist(self, "--write")
        typist.enter("CREATE TABLE t (a UNIQUE); INSERT INTO t VALUES (1);")
        self.assertRegex(typist.enter("INSERT INTO t VALUES (2); INSERT INTO t VALUES (1);"),
                         "(?s)rolled back too.*UNIQUE")
        for lines in [["BEGIN;", "DELETE FROM t;", "INSERT INTO t SELECT nope;", "ROLLBACK;"],
                      ["begin;", "DELETE FROM t;", "rollback;"],
                      ["SAVEPOINT s;", "DELETE FROM t;", "ROLLBACK TO s;", "RELEASE s;"]]:
            for line in lines:
                typist.enter(line)
                self.assertEqual(self.sql("SELECT * FROM t"), [(1,)])
        for line in ["BEGIN;", "CREATE TRIGGER r AFTER DELETE ON t BEGIN SELECT 1; END;", "DELETE FROM t;"]:
            typist.enter(line)
        self.assertEqual(self.sql("SELECT * FROM t"), [(1,)])
        typist.enter("COMMIT;")
        self.assertEqual(self.sql("SELECT * FROM t"), [])

    def with_table(self):
        typist = Typist(self, "--write")
        typist.enter("CREATE TABLE t (a UNIQUE); INSERT INTO t VALUES (1);")
        return typist

    def test_ctrl_c_while_typing_leaves_the_transaction_open(self):
        typist = self.with_table()
        typist.enter("BEGIN;")
        typist.enter("SELECT half a")
        self.assertTrue(typist.interrupt().endswith("ludex*> "))
        typist.finish("SELE")
        typist.enter("DELETE FROM t;")
        self.assertEqual(typist.enter("SELECT count(*) FROM t;").split()[-1], "0")
        self.assertIn("dobble_decks", typist.enter(".list"))
        self.assertEqual((typist.enter("ROLLBACK;"), typist.prompt), ("", "ludex> "))
        self.assertEqual(self.sql("SELECT * FROM t"), [(1,)])
        self.assertIn("no transaction is active", typist.enter("ROLLBACK;"))

    def test_the_prompt_and_the_lock_follow_what_sqlite_says(self):
        typist = self.with_table()
        for line, is_open, rows in [("SAVEPOINT a; SAVEPOINT b; INSERT INTO t VALUES (2);", True, 1),
                                    ("RELEASE a;", False, 2),
                                    ("INSERT INTO t VALUES (3); BEGIN IMMEDIATE; DELETE FROM t;", True, 3),
                                    ("ALTER TABLE t RENAME TO horse_t;", True, 3),
                                    ("INSERT INTO t VALUES (4), (4);", True, 3),
                                    ("COMMIT; INSERT INTO t VALUES (5);", False, 1)]:
            typist.enter(line)
            self.assertEqual(typist.prompt, "ludex*> " if is_open else "ludex> ", line)
            self.assertEqual(self.sql("SELECT count(*) FROM t"), [(rows,)], line)
            self.ludex("generate dice --wait 0", status=2 if is_open else 0)

    def test_a_rollback_that_was_not_typed_gets_a_note(self):
        typist = self.with_table()
        typist.enter("BEGIN; INSERT INTO t VALUES (2);")
        self.assertIn("rolled back the whole", typist.enter("INSERT OR ROLLBACK INTO t VALUES (1);"))
        self.assertEqual(typist.prompt, "ludex> ")
        typist.enter("BEGIN; DELETE FROM t;")
        shown = typist.interrupt_statement(f"INSERT INTO t {ENDLESS}")
        self.assertRegex(shown, r"(?s)rolled back the whole.*\nludex> $")
        typist.enter("BEGIN; DELETE FROM t;")
        typist.press("\x04", until="no COMMIT, and was rolled back")
        self.assertEqual(typist.process.wait(), 0)
        self.assertEqual(self.sql("SELECT * FROM t"), [(1,)])

    def test_a_read_only_shell_has_transactions_for_its_temporary_tables(self):
        typist = Typist(self)
        typist.enter("CREATE TEMP TABLE t AS SELECT 1; BEGIN; DELETE FROM t;")
        self.assertEqual(typist.enter("ROLLBACK; SELECT count(*) FROM t;").split()[-1], "1")

    def test_two_shells_both_keep_their_history(self):
        first, second = Typist(self), Typist(self)
        for typist, number in [(first, 1), (second, 2), (first, 3)]:
            typist.enter(f"SELECT 100 + {number};")
        third = Typist(self)
        self.assertIn("101", third.enter("\x10" * 3))
        self.assertIn("102", third.enter("\x10" * 3))

    def test_a_tab_that_is_pasted_or_indents_stays_a_tab(self):
        typist = Typist(self)
        self.assertEqual(typist.enter("\tSELECT"), "")
        self.assertIn("610962", typist.enter("\x1b[200~hex('a\tb')\tAS\tbytes;\x1b[201~"))


def as_displayed(printed):
    """The last line of a terminal that knows only backspace."""
    line, column = [], 0
    for character in printed.split("\n")[-1]:
        if character == "\b":
            column -= 1
        else:
            line[column:column + 1] = character
            column += 1
    return "".join(line)


class Piping(Case):
    options = SMALL

    def test_dot_commands_are_the_commands(self):
        for line in ["list", "describe dobble_decks", "show deck_009", "summarize dobble_decks --limit 2",
                     "horse odds '3 6 8 11 14 17' --format json"]:
            self.assertEqual(self.ludex("shell", stdin=f".{line}\n"), self.ludex(line))
        help = self.ludex("shell", stdin=".help\n")
        for name in ".list .describe .show .summarize .quit .export .read .timer".split():
            self.assertIn(name, help)

    def test_tables_and_schema_are_as_in_sqlite3(self):
        self.sql("CREATE TABLE mine (a)")
        self.sql("CREATE INDEX my_index ON mine (a)")
        self.assertEqual(self.ludex("shell", stdin=".tables").split()[1:], self.column("view", "list"))
        self.assertEqual(self.ludex("shell", stdin=".tables %ecks"), "name\ndobble_decks\n")
        self.assertEqual(self.ludex("shell", stdin=".schema MINE"),
                         "CREATE TABLE mine (a);\nCREATE INDEX my_index ON mine (a);\n")
        whole = self.ludex("shell", stdin=".schema")
        self.assertRegex(whole, "(?s)CREATE VIEW horse_boards.*CREATE TABLE mine")
        self.assertNotIn("CREATE TABLE horse_", whole)
        self.refuses("shell", "did you mean mine?", stdin=".schema mien")

    def test_it_stops_at_the_first_error(self):
        self.assertEqual(self.ludex("shell", stdin="SELECT 1 a;\nSELECT b;\nSELECT 3 c;", status=2), "a\n1\n")
        self.assertIn("line 2, column 8", self.notes)
        self.assertEqual(self.ludex("shell", stdin="SELECT 1 a;\n.quit\nSELECT b;"), "a\n1\n")

    def test_files_are_read_and_timed(self):
        Path("my file.sql").write_text("-- :n = 4\nCREATE TEMP TABLE t AS\nSELECT :n AS n;\n")
        script = ".read 'my file.sql'\n.timer on\nSELECT * FROM t;\n"
        self.assertEqual(self.ludex("shell", stdin=script), "n\n4\n")
        self.assertRegex(self.notes, r"^ludex: \d+\.\d+ s\n$")
        Path("loop.sql").write_text(".read loop.sql\n")
        self.refuses("shell", "limit of 16", stdin=".read loop.sql")

    def test_a_dot_inside_a_statement_is_no_command(self):
        self.assertEqual(self.values("shell", stdin="SELECT '\n.quit\n',\n.5;"), [("\n.quit\n", 0.5)])
