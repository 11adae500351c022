"""generate: what it replaces, what it keeps, and what it survives."""
import contextlib
import os
import resource
import signal
import sqlite3
from pathlib import Path

from support import SMALL, Case, start, wait_for_journal


class Regenerating(Case):
    options = SMALL

    def test_the_digest_depends_on_the_options_alone(self):
        for threads in (1, 5):
            self.ludex(f"generate {SMALL} --threads {threads} --db {threads}.db")
            self.assertEqual(self.digests(f"{threads}.db"), self.digests())
        self.shell("ludex-gen-dobble --max-order 8 --db 1.db")
        self.assertEqual([family for family, digest in self.digests("1.db").items()
                          if digest != self.digests()[family]], ["dobble"])

    def test_dropped_options_are_named_and_like_keeps_them(self):
        before = self.digests()
        self.ludex("generate --like ludex.db")
        self.assertNotIn("dropped", self.notes)
        self.ludex("generate horse --like ludex.db --scratches 2 --db other.db")
        self.assertEqual(self.values("query catalog_families --columns options --db other.db"),
                         [("--max-steps 5 --scratches 2 --scratch-by dice",)])
        self.assertEqual(self.digests(), before)
        self.ludex("generate dobble")
        self.assertIn("dropped the earlier options of dobble (--max-order 9)", self.notes)
        self.refuses("generate dice --like other.db", "does not hold the family dice")

    def test_the_users_own_objects_survive(self):
        for statement in ["CREATE TABLE mine AS SELECT 'deck_007' AS label",
                          "CREATE TABLE horse_notes AS SELECT 'kept' AS note",
                          "CREATE VIEW joined AS SELECT cards FROM mine JOIN dobble_decks USING(label)",
                          "CREATE INDEX my_index ON horse_board_rows (l1)",
                          "CREATE TRIGGER my_trigger INSTEAD OF DELETE ON dobble_decks"
                          " BEGIN DELETE FROM mine; END"]:
            self.sql(statement)
        everything = "SELECT name, sql FROM sqlite_master ORDER BY name"
        before = self.sql(everything)
        self.ludex("generate --like ludex.db")
        self.assertEqual(self.sql(everything), before)
        self.assertEqual(self.values("sql 'SELECT * FROM joined, horse_notes'"), [(57, "kept")])
        self.ludex("verify")

    def test_a_full_disk_changes_nothing(self):
        before = self.digests()

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (5_000_000, 5_000_000))
        self.refuses("generate horse", "cannot write ludex.db", preexec_fn=limit)
        self.assertEqual(self.digests(), before)
        self.ludex("verify")
        self.refuses("generate horse --db new.db", "cannot write new.db", preexec_fn=limit)
        self.assertEqual(os.listdir(), ["ludex.db"])

    def test_ctrl_c_undoes_the_work(self):
        before = self.digests()
        process = start("generate horse --max-steps 24")
        wait_for_journal(process)
        process.send_signal(signal.SIGINT)
        process.communicate()
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual(os.listdir(), ["ludex.db"])
        self.assertEqual(self.digests(), before)

    def test_readers_and_a_second_generator_wait_their_turn(self):
        first = start("generate horse")
        wait_for_journal(first)
        others = [start("generate dobble --max-order 3"), start("query horse_boards --count")]
        outputs = [process.communicate()[0] for process in [first, *others]]
        self.assertEqual([process.returncode for process in [first, *others]], [0, 0, 0])
        self.assertEqual(outputs[2], "149226\n")
        self.assertEqual(self.ludex("query dobble_decks --count"), "2\n")

    def test_a_wait_is_announced_and_bounded(self):
        with contextlib.closing(sqlite3.connect("ludex.db", isolation_level=None)) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            for command in ("list", "generate dice"):
                self.refuses(f"{command} --wait 0.4", "still using ludex.db after 0.4 s")
                self.assertIn("waiting up to 0.4 s", self.notes)

    def test_a_newer_format_is_refused(self):
        self.sql("PRAGMA user_version = 2")
        for command in ("list", "generate dice"):
            self.refuses(command, "has format 2", "newer ludex")

    def test_a_truncated_catalog_is_called_damaged(self):
        os.truncate("ludex.db", 100_000)
        self.refuses("query horse_boards", "damaged or cut short")


class Files(Case):
    def test_a_missing_catalog_says_how_to_make_one(self):
        for command in ["list", "query horse_boards", "export --all", "verify", "show deck_007",
                        "describe dice", "sql 'SELECT * FROM horse_boards'",
                        "generate --like ludex.db --db other.db"]:
            self.refuses(command, "no catalog at ludex.db", "ludex generate")
        self.assertEqual(os.listdir(), [])

    def test_bad_options_create_nothing(self):
        self.refuses("generate dobble --max-order 129", "from 2 to 128")
        self.refuses("generate dice --max-order 5", "an option of dobble")
        self.refuses("generate dice --extra d20:arrow", "58,127,868 classes")
        self.refuses("generate horse --max-steps 99 --scratches 0,1,2,3,4,5,6,7,8,9", "GB")
        self.refuses("generate dice --db nowhere/x.db", "folder does not exist")
        self.assertEqual(os.listdir(), [])

    def test_a_file_that_is_no_catalog_is_left_untouched(self):
        Path("text.db").write_text("x")
        self.sql("CREATE TABLE theirs (a)", db="theirs.db")
        self.sql("PRAGMA journal_mode = WAL", db="theirs.db")
        before = {path: path.read_bytes() for path in Path().iterdir()}
        for path in before:
            for command in ("generate dice", "list", "sql 'SELECT 1'"):
                self.refuses(f"{command} --db {path}", "not a ludex catalog")
        self.assertEqual({path: path.read_bytes() for path in Path().iterdir()}, before)

    def test_any_path_is_a_path(self):
        for name in ["file:x.db?mode=memory", ":memory:", "it's a \"name\".db"]:
            self.ludex("generate dice --db", name)
            self.assertTrue(Path(name).is_file())
            self.assertEqual(self.ludex("query dice_line_markings --count",
                                        env={**os.environ, "LUDEX_DB": name}), "64\n")

    def test_a_family_not_yet_made_says_how_to_add_it(self):
        self.ludex("generate dice")
        for command in ("query cube_puzzles", "verify cube", "describe cube", "show cube_001231"):
            self.refuses(command, "ludex generate cube")


class NotStored(Case):
    options = SMALL
    NOTE = "holds only a part of what exists"

    def test_finding_nothing_says_what_is_held_and_what_gives_more(self):
        whole = {"dice_line_markings", "cube_colorings", "cube_rotations"}
        held = dict(self.sql("SELECT family, completeness FROM catalog_families"))
        for view, family in self.sql("SELECT view_name, family FROM catalog_views WHERE family <> 'catalog'"):
            self.ludex(f"query {view} --where 0")
            if view in whole:
                self.assertEqual(self.notes, "")
            elif "is empty, since" not in self.notes:
                self.assertIn(f"{self.NOTE}. {held[family]} ", self.notes, view)

    def test_every_way_of_asking_gets_one_note(self):
        none = "FROM horse_boards WHERE scratches = 2"
        self.sql(f"CREATE VIEW mine AS SELECT * {none}")
        for line in ["query horse_boards --where 'scratches = 2' --count", "query mine --rank-by l2",
                     "export mine -o t.xlsx", "summarize mine", f"sql 'SELECT count(*), median(l2) {none}'",
                     f"sql 'SELECT min(l2) {none}'", "sql 'SELECT * FROM mine, horse_comparison'"]:
            self.ludex(line)
            self.assertEqual(self.notes.count(self.NOTE), 1, line)
            self.assertRegex(self.notes, "up to 5 steps.*--scratches.*horse rate")
        self.ludex("shell", stdin="SELECT * FROM dice_markings WHERE solid = 'd20';\nSELECT 1 WHERE 0;\n")
        self.assertEqual(self.notes.count("--extra"), 1)

    def test_an_answer_gets_no_note(self):
        for line in ["query horse_boards --limit 0", "query horse_boards --count",
                     "sql 'SELECT min(scratches) FROM horse_boards'",
                     "sql 'SELECT scratches FROM horse_boards GROUP BY 1 HAVING count(*) > 1 LIMIT 1'",
                     "sql 'SELECT imbalance FROM dice_markings WHERE imbalance IS NULL LIMIT 1'",
                     "sql 'SELECT count(NULL) FROM horse_boards GROUP BY scratches'",
                     "sql 'CREATE TEMP TABLE t AS SELECT * FROM horse_boards; SELECT 1'",
                     "sql 'WITH horse_boards AS (SELECT 1 WHERE 0) SELECT * FROM horse_boards' --db none.db"]:
            self.ludex(line)
            self.assertNotIn(self.NOTE, self.notes, line)
