"""verify passes what ludex wrote, and nothing else."""
import contextlib
import itertools
import json
import lzma
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from children import run
from support import DATA, SMALL, Case, catalog
from tampering import Table, all_that_shows, columns_of, tamper

# These compare the file with what was noted when it was written, so a faulty generator passes them.
DIGEST = "the rows have the digest that was stored with them"
SEAL = "the views, descriptions and options are as they were stored"
COUNTS = "each view has as many rows as the catalog says"

# Tables and columns that only the digest or the seal can vouch for, and why.
EXEMPT = {
    "catalog_family_rows": "prose, and the record of what was asked for",
    "catalog_object_rows": "prose, and names copied from the schema",
    "catalog_column_rows": "prose, and names copied from the schema",
    "dice_burnside_rows.place": "the kinds of rotation may come in any order",
    "dobble_best_rows.method": "prose",
    "dobble_order_rows.reason": "prose",
    "horse_named_board_rows.note": "prose",
    "sudoku_puzzle_rows.place": "a sample may come in any order",
}

# The small catalog in which to spoil a column, a table or a family; the first that is listed holds.
CATALOGS = {
    "scratch_by": "horse --max-steps 3 --scratches 0,1 --scratch-by dice,cards",
    "unscratched": "horse --max-steps 5",
    "horse_scratch_set_rows": "horse --max-steps 1",
    "cube_puzzle_set_rows": "cube --sizes 4",
    "cube_all_puzzle_rows": "cube --sizes 4",
    "catalog": "dice dobble --max-order 3",
    "dobble": "dobble --max-order 9",
    "cube": "cube --sizes 3",
    "horse": "horse --max-steps 5 --scratches 0,1",
    "sudoku": "sudoku --puzzles 20",
}

# A change to one row, and the words of the independent check that must catch it.
FAULTS = [
    ("UPDATE dice_marking_rows SET orbit_size = 12 WHERE label LIKE '%line_000101'", "in space"),
    ("UPDATE dice_marking_rows SET mirror = upper(mirror) WHERE label LIKE '%line_001101'", "in space"),
    ("UPDATE dice_marking_rows SET imbalance = imbalance + 1e-6 WHERE solid = 'd4'", "in space"),
    ("DELETE FROM dice_marking_rows WHERE label LIKE '%line_000101'", "Burnside"),
    ("UPDATE dice_burnside_rows SET fixed = 17 WHERE style = 'line' AND fixed = 16", "Burnside"),
    ("UPDATE dice_rotation_rows SET label = 'rot_042513' WHERE label = 'rot_042531'", "rigid"),
    ("UPDATE dice_line_marking_rows SET label = 'die_d6_line_000001' WHERE rowid = 1", "64 line"),
    ("UPDATE dobble_card_rows SET symbols = '[1,2,4]' WHERE symbols = '[1,2,3]'", "two cards"),
    ("DELETE FROM dobble_card_rows WHERE deck_id = 2 AND card = 13", "full size"),
    ("DELETE FROM dobble_slot_rows WHERE deck_id = 1 AND card = 2 AND symbol = 1", "same cards"),
    ("UPDATE dobble_deck_rows SET polynomial = 'x^2 + x + 2' WHERE label = 'deck_009'", "span"),
    ("UPDATE dobble_order_rows SET status = 'open' WHERE plane_order = 14", "prime factors"),
    ("UPDATE dobble_deck_rows SET plane = 'moulton' WHERE plane = 'hughes'", "quadrangles"),
    ("UPDATE dobble_best_rows SET optimal = 1", "its bound"),
    ("UPDATE dobble_best_rows SET deck = replace(deck, '[1,2,3]', '[1,2,4]')", "best deck every"),
    ("UPDATE cube_rotation_rows SET turns = 'x' WHERE turns = 'X'", "its turns"),
    ("UPDATE cube_coloring_rows SET fit = 1 - fit WHERE label = 'cube_001231'", "fitness"),
    ("DELETE FROM cube_coloring_rows WHERE label = 'cube_001231'", "Burnside"),
    ("UPDATE cube_assembly_rows SET solutions = 16 WHERE solutions = 8", "rotations counted"),
    ("UPDATE cube_assembly_rows SET subgraphs = subgraphs + 1 WHERE rowid = 9", "rotations counted"),
    ("UPDATE cube_assembly_rows SET solution = replace(substr(label, 5), '_', ' ')"
     " WHERE solutions = 8", "solved"),
    ("UPDATE cube_assembly_rows SET pairs_class = label", "pairs class"),
    ("DELETE FROM cube_assembly_rows WHERE rowid = 9", "every multiset"),
    ("UPDATE cube_named_set_rows SET faces = 'DFUBLR' WHERE rowid = 1", "named set"),
    ("DELETE FROM horse_board_rows WHERE rowid = 9", "there once"),
    ("UPDATE horse_board_rows SET win_7 = win_7 + 1e-9 WHERE rowid = 9", "sum to 1"),
    ("UPDATE horse_board_rows SET kl = kl + 1e-9 WHERE rowid = 9", "measures follow"),
    ("UPDATE horse_board_rows SET rank_l1 = 2 WHERE rank_l1 = 1", "ranks follow"),
    ("UPDATE horse_board_rows SET on_frontier = 1 WHERE rowid = 99", "frontier"),
    ("UPDATE horse_board_rows SET win_2 = win_2 + 1e-11, win_3 = win_3 - 1e-11"
     " WHERE rank_l2 = 1", "exact fractions"),
    ("UPDATE sudoku_puzzle_rows SET solution = replace(solution, '12', '21')", "plain solver"),
    ("UPDATE sudoku_puzzle_rows SET grade = 'search', grade_rank = 15 WHERE rowid = 1", "disguise"),
    ("DELETE FROM sudoku_puzzle_rows WHERE grade = 'jellyfish'", "every grade"),
    ("UPDATE horse_named_board_rows SET kl = kl + 1e-9 WHERE name = 'sold'", "boards in use"),
    ("DELETE FROM horse_named_board_rows", "boards in use"),
    ("UPDATE horse_board_rows SET expected_moves = -5 WHERE rowid = 300", "second integration"),
    ("UPDATE horse_board_rows SET expected_rolls = expected_rolls * (1 + 1e-12) WHERE rowid = 300",
     "second integration"),
    ("UPDATE horse_board_rows SET unscratched = NULL WHERE rowid = 300", "horse_comparison"),
    ("UPDATE horse_scratch_set_rows SET chance = chance + 1e-9 WHERE rowid = 9", "scratches sum to 1"),
    ("INSERT INTO horse_rule_rows VALUES (3, 'dice')", "asked for"),
    ("DELETE FROM horse_rule_rows WHERE scratches = 1", "foreign key"),
    ("DELETE FROM dobble_best_rows", "has a best deck"),
    ("DELETE FROM dobble_best_rows WHERE per_card = 7 AND symbols = 62", "has a best deck"),
    ("; ".join(f"DELETE FROM dobble_{name}_rows WHERE deck_id > 7"
               for name in ("slot", "symbol", "card", "deck")), "every plane"),
    ("UPDATE dobble_order_rows SET reason = x'00' WHERE plane_order = 6", "type of its column"),
    ("UPDATE horse_board_rows SET rank_kl = 'first' WHERE rowid = 9", "type of its column"),
    ("UPDATE catalog_column_rows SET position = 1.5 WHERE column_name = 'marks'", "type of its column"),
    ("DELETE FROM cube_named_set_rows", "named sets are all there"),
    ("UPDATE dice_rotation_rows SET cycles = '(0)(1 2 3)' WHERE label = 'rot_d4_0231'", "cycles"),
    ("UPDATE sudoku_puzzle_rows SET grade = 'x_wing', grade_rank = 8 WHERE rowid = 1", "plain grader"),
    ("DELETE FROM cube_puzzle_set_rows WHERE cube_4 = 'cube_010323'", "repaintings"),
    ("DELETE FROM cube_all_puzzle_rows WHERE place = (SELECT min(place) FROM cube_all_puzzle_rows"
     " WHERE mirror = label)", "every four cubes"),
    ("UPDATE cube_coloring_rows SET pairs = '02_01_13' WHERE label = 'cube_001231'", "pairs of its label"),
]


def options_for(table, column=None):
    family = table.split("_")[0]
    return next((CATALOGS[name] for name in (column, table, family) if name in CATALOGS), family)


def is_exempt(table, column=None):
    return table in EXEMPT or f"{table}.{column}" in EXEMPT


def label_of(puzzle):
    """sudoku_ and the FNV-1a hash."""
    value = 0xcbf29ce484222325
    for byte in puzzle.encode():
        value = (value ^ byte) * 0x100000001b3 % 2 ** 64
    return f"sudoku_{value:016x}"


class Verifying(Case):
    options = SMALL
    copies = itertools.count()

    def failures_after(self, script, options=SMALL, family=""):
        """The checks that fail on a copy. None if no view shows the change and the digest alone fails."""
        path = f"copy{next(self.copies)}.db"
        shutil.copy(catalog(options), path)
        tamper(path, script)
        done = run(["ludex", "verify", *family.split(), "--db", path, "--format", "json"], text=True)
        self.assertEqual(done.returncode, 1, f"{script}: {done.stderr}")
        failed = {row["check"] for row in json.loads(done.stdout) if not row["passed"]}
        unseen = failed == {DIGEST} and all_that_shows(path) == all_that_shows(catalog(options))
        os.remove(path)
        return None if unseen else failed

    def try_all(self, trials):
        """Each trial is a table, a column or None, and SQL. Gives each with the checks that failed."""
        def attempt(trial):
            table, column, script = trial
            family = "" if table.startswith("catalog_") else table.split("_")[0]
            return *trial, self.failures_after(script, options_for(table, column), family)

        for table, column, _ in trials:
            catalog(options_for(table, column))  # made here, and not by two threads at once
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(attempt, trials))

    def trials_on(self, places, scripts):
        trials = []
        for table, column in places:
            with contextlib.closing(Table(catalog(options_for(table, column)), table)) as rows:
                trials += [(table, column, script) for script in scripts(rows, column)]
        return self.try_all(trials)

    def assertCaught(self, results):
        """Each change that shows fails a check that a faulty generator would, and each column has one."""
        missed, caught = [], set()
        for table, column, script, failed in results:
            blind = {DIGEST, SEAL} | (set() if table == "catalog_count_rows" else {COUNTS})
            if failed is not None and failed - blind:
                caught.add((table, column))
            elif failed is not None:
                missed.append(f"{table}.{column}: {script:.400}")
        self.assertEqual(missed, [])
        self.assertEqual({result[:2] for result in results} - caught, set())

    def test_the_default_catalog_passes_every_check(self):
        checks = self.rows(f"verify --db '{catalog()}'")
        self.assertEqual({row["family"] for row in checks} - {"catalog"}, set(self.digests()))
        self.assertTrue(all(row["passed"] == 1 and row["items"] > 0 for row in checks))

    def test_other_rules_pass_too(self):
        self.ludex("generate horse --max-steps 4 --scratches 1,7,10 --scratch-by cards")
        self.assertEqual(self.column("id", "query horse_boards --limit 1"),
                         ["board_01_01_01_01_01_01_k1_cards"])
        self.ludex("verify horse")

    def test_both_ways_of_scratching_pass_together(self):
        self.ludex("generate horse --max-steps 3 --scratches 0,2,4 --scratch-by dice,cards")
        items = dict(self.values("verify horse --columns check,items"))
        self.assertGreater(items["horse_comparison sets each board beside itself"], 2 * 28)

    def test_a_catalog_of_the_first_release_gets_the_checks_that_apply_to_it(self):
        Path("ludex.db").write_bytes(lzma.decompress((DATA / "format-1.db.xz").read_bytes()))
        checks = " / ".join(self.column("check", "verify"))
        for words in ("second integration", "plain grader", "cube_members", "every plane", "cycles"):
            self.assertIn(words, checks)

    def test_the_users_own_foreign_keys_are_not_checked(self):
        tamper("ludex.db", "CREATE TABLE mine (die REFERENCES dice_marking_rows (label));"
                           " INSERT INTO mine VALUES ('none')")
        self.assertNotEqual(self.sql("PRAGMA foreign_key_check"), [])
        self.ludex("verify")

    def test_each_independent_check_can_fail(self):
        trials = [(*re.search(r"(\w+_rows)(?: SET (\w+))?", script).groups(), script)
                  for script, _ in FAULTS]
        for (script, words), result in zip(FAULTS, self.try_all(trials)):
            self.assertIn(words, " / ".join(result[-1] or []), script)

    def test_a_sudoku_with_80_clues_fails_though_all_else_about_it_is_right(self):
        (solution,), = self.sql("SELECT solution FROM sudoku_puzzle_rows WHERE place = 2")
        puzzle = "." + solution[1:]
        failed = self.failures_after(
            f"INSERT OR REPLACE INTO sudoku_puzzle_rows VALUES"
            f" (2, '{label_of(puzzle)}', '{puzzle}', '{solution}', 80, 'naked_single', 1,"
            " 'easy', 'naked_single', 1)", family="sudoku")
        self.assertEqual(failed, {DIGEST, "every clue of each puzzle is needed"})

    def test_a_slip_in_any_column_fails_a_check_other_than_the_digest(self):
        columns = [place for place in columns_of("ludex.db") if not is_exempt(*place)]
        self.assertCaught(self.trials_on(columns, lambda table, column: [
            table.changing(column, number) for number in table.choose(column, 2, column)]))

    def test_a_row_missing_from_any_table_fails_a_check_other_than_the_digest(self):
        tables = sorted({(table, None) for table, _ in columns_of("ludex.db") if not is_exempt(table)})
        self.assertCaught(self.trials_on(tables, lambda table, _: [
            table.deleting(number) for number in {*table.choose("delete", 1), len(table.rows) - 1}]))

    def test_junk_in_any_column_is_noticed_and_does_no_harm(self):
        results = self.trials_on(columns_of("ludex.db"), lambda table, column: [
            table.wrecking(column, number) for number in table.choose("junk", 1, column)])
        self.assertLessEqual(set(EXEMPT), {name for table, column, *_ in results
                                           for name in (table, f"{table}.{column}")})

    def test_whatever_is_deleted_is_missed(self):
        for statement in ["DELETE FROM catalog_family_rows WHERE family = 'dice'",
                          "DELETE FROM catalog_column_rows WHERE column_name = 'l2'",
                          "DELETE FROM horse_number_rows WHERE horse = 7", "DROP VIEW cube_members",
                          "DROP VIEW horse_boards", "DROP TABLE dobble_slot_rows",
                          "DROP TABLE catalog_count_rows", "DROP TABLE catalog_object_rows"]:
            self.sql(statement)
            self.ludex("verify", status=1)
            self.ludex(f"generate {SMALL}")
            self.ludex("verify")
