"""verify passes what ludex wrote, and nothing else."""
import shutil

from support import SMALL, Case, catalog

# A change to one row, and the words of the independent check that must catch it.
FAULTS = [
    ("UPDATE dice_marking_rows SET orbit_size = 12 WHERE label LIKE '%line_000101'", "in space"),
    ("UPDATE dice_marking_rows SET mirror = label WHERE label LIKE '%line_001101'", "in space"),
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
    ("UPDATE dobble_deck_rows SET plane = 'hall' WHERE plane = 'hughes'", "quadrangles"),
    ("UPDATE dobble_best_rows SET optimal = 1", "its bound"),
    ("UPDATE dobble_best_rows SET deck = replace(deck, '[1,2,3]', '[1,2,4]')", "best deck every"),
    ("UPDATE cube_rotation_rows SET turns = 'x' WHERE turns = 'X'", "its turns"),
    ("UPDATE cube_coloring_rows SET fit = 1 - fit WHERE label = 'cube_001231'", "fitness"),
    ("DELETE FROM cube_coloring_rows WHERE label = 'cube_001231'", "Burnside"),
    ("UPDATE cube_assembly_rows SET solutions = 16 WHERE solutions = 8", "rotations counted"),
    ("UPDATE cube_assembly_rows SET subgraphs = subgraphs + 1 WHERE rowid = 9", "rotations counted"),
    ("UPDATE cube_assembly_rows SET solution = replace(substr(label, 5), '_', ' ')"
     " WHERE solutions = 8", "solved"),
    ("UPDATE cube_assembly_rows SET mirror = label", "pairs class"),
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
]


class Verifying(Case):
    options = SMALL

    def failures_after(self, statement, families="", options=SMALL):
        shutil.copy(catalog(options), "ludex.db")
        self.sql(statement)
        return " / ".join(row["check"] for row in self.rows(f"verify {families}", status=1)
                          if not row["passed"])

    def test_the_default_catalog_passes_every_check(self):
        checks = self.rows(f"verify --db '{catalog()}'")
        self.assertEqual({row["family"] for row in checks} - {"catalog"}, set(self.digests()))
        self.assertTrue(all(row["passed"] == 1 and row["items"] > 0 for row in checks))

    def test_other_rules_pass_too(self):
        self.ludex("generate horse --max-steps 4 --scratches 1,7,10 --scratch-by cards")
        self.assertEqual(self.column("id", "query horse_boards --limit 1"),
                         ["board_01_01_01_01_01_01_k1_cards"])
        self.ludex("verify horse")

    def test_each_independent_check_can_fail(self):
        for statement, words in FAULTS:
            family = statement.replace("FROM ", "").split()[1].split("_")[0]
            self.assertIn(words, self.failures_after(statement, family), statement)
        self.assertIn("repaintings", self.failures_after(
            "DELETE FROM cube_puzzle_set_rows WHERE cube_4 = 'cube_010323'", "cube", "cube"))

    def test_a_change_to_any_column_of_any_table_is_noticed(self):
        junk = ["-1", "9223372036854775807", "'junk'", "x'00'", "1e300", "'[99999,0]'"]
        columns = self.sql("SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c"
                           " WHERE m.type = 'table' AND NOT c.pk")
        for number, (table, column) in enumerate(columns):
            names = ", ".join(name for name, in self.sql(
                "SELECT name FROM pragma_table_info(?) WHERE pk", table)) or "rowid"
            family = "" if table.startswith("catalog_") else table.split("_")[0]
            self.assertRegex(self.failures_after(
                f"UPDATE {table} SET {column} = {junk[number % len(junk)]} WHERE ({names}) ="
                f" (SELECT {names} FROM {table} LIMIT 1 OFFSET 1)", family),
                "digest|as they were stored|there to be read", (table, column))

    def test_whatever_is_deleted_is_missed(self):
        for statement in ["DELETE FROM catalog_family_rows WHERE family = 'dice'",
                          "DELETE FROM catalog_column_rows WHERE column_name = 'l2'",
                          "DELETE FROM horse_number_rows WHERE horse = 7", "DROP VIEW cube_members",
                          "DROP VIEW horse_boards", "DROP TABLE dobble_slot_rows",
                          "DROP TABLE catalog_object_rows"]:
            self.assertNotEqual(self.failures_after(statement), "", statement)
            self.ludex(f"generate {SMALL}")
            self.ludex("verify")
