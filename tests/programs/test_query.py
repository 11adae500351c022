"""list, describe, query, export, sql and show, as people type them and mistype them."""
import csv
import json
import os
import resource
from pathlib import Path

from support import SMALL, USUAL, Case, catalog


class WholeCatalog(Case):
    def setUp(self):
        super().setUp()
        os.symlink(catalog(), "ludex.db")

    def test_the_fairest_boards_come_ranked(self):
        lines = self.ludex("query horse_boards --where 'scratches = 4' --rank-by l2 --limit 2"
                           " --columns label,l2,expected_rolls --digits 4").splitlines()
        self.assertEqual(lines, ["rank,label,l2,expected_rolls",
                                 "1,board_04_06_08_10_12_13,0.02857,56.13",
                                 "2,board_04_06_08_10_12_14,0.03193,56.58"])

    def test_a_count_stands_alone(self):
        self.assertEqual(self.ludex("query cube_puzzles --count"), "1073\n")
        self.assertEqual(self.rows("query cube_puzzles --count --limit 5"), [{"count": 5}])

    def test_show_gives_every_field_and_counts_the_mentions(self):
        facts = {(row["view"], row["item"], row["field"]): row["value"]
                 for row in self.rows(f"show {USUAL.upper()}")}
        self.assertAlmostEqual(facts["horse_boards", 2, "win_7"], 0.024878, places=6)
        self.assertEqual(facts["horse_lanes", None, "rows"], 22)
        self.assertIn("total_steps     101", self.ludex(f"show {USUAL}_k4 --format table"))
        for label in ["deck_007", "cube_001231", "rot_042531", "die_d6_line_000101",
                      "asm_000123_001203_002312_010323"]:
            self.assertIn(label, self.column("value", f"show {label}"))
        self.refuses("show dekc_007", "did you mean deck_007?")

    def test_export_all_names_what_it_leaves_out(self):
        self.ludex("export --all")
        self.assertIn("left out horse_lanes, whose 1,641,486 rows", self.notes)
        views = set(self.column("view", "list")) - {"horse_lanes"}
        self.assertEqual({path.stem for path in Path("exports").iterdir()}, views)

    def test_a_closed_pipe_ends_quietly(self):
        self.assertEqual(self.shell("ludex query horse_lanes --columns horse | head -2"),
                         "horse\n2\n")
        self.assertEqual(self.notes, "")


class Queries(Case):
    options = SMALL

    def test_ties_share_a_rank_and_null_ranks_last(self):
        self.assertEqual(self.column("rank", "query dice_markings --where \"style = 'line'\""
                                             " --rank-by 'parallel_pairs desc'"),
                         [1, 1, 3, 3, 3, 6, 7, 7])
        self.assertEqual(self.column("imbalance", "query dice_markings --rank-by imbalance"
                                                  " --limit 1"), [0])

    def test_a_ranking_or_a_number_that_would_mislead_is_mended_or_refused(self):
        self.assertEqual(self.column("imbalance", "query dice_markings --limit 1"
                                                  " --rank-by 'min(imbalance, 9), label'"), [0])
        self.refuses("query horse_boards --rank-by '2 desc'", "the same for every row")
        self.refuses("query horse_boards --where 'l2 < :x' --param x=0,05", "decimal point")
        self.refuses("query horse_boards --where 'l2 < 0,05'", "--where", "decimal point")
        self.refuses("query horse_boards --where '(1,2)=(1,2,3)'", "row value")
        self.assertNotIn("decimal", self.notes)
        self.refuses("show deck_006", "one for each prime power")
        self.assertEqual(self.ludex("export dobble_orders --count"), "63\n")

    def test_conditions_combine_and_flags_stand_anywhere(self):
        self.assertEqual(self.values("--columns plane_order --where 'plane_order > 3 -- note' query"
                                     " --where='plane_order < 8 OR 0' dobble_decks"
                                     " --order-by 'cards desc'"), [(7,), (5,), (4,)])

    def test_no_rows_is_a_header_and_success(self):
        query = "query dobble_orders --where 0 --columns status"
        self.assertEqual(self.ludex(query), "status\n")
        self.assertEqual(self.ludex(f"{query} --format json"), "[]\n")

    def test_sql_comes_from_an_argument_a_file_or_standard_input(self):
        statement = "SELECT typeof(:n) AS type, :n AS n; -- done"
        Path("q.sql").write_text(statement, encoding="utf-16")
        self.assertEqual(self.values("sql --param n=4", statement), [("integer", 4)])
        self.assertEqual(self.values("sql q.sql --param n=007"), [("text", "007")])
        self.assertEqual(self.values("sql - --param \"n=a';b\"", stdin=statement), [("text", "a';b")])
        self.refuses("sql q.sql", "needs a value for :n")
        self.refuses("sql q.sql --param n=1 --param m=2", "no parameter :m")
        self.refuses("sql r.sql", "cannot read r.sql")

    def test_a_flag_cannot_add_a_statement(self):
        self.refuses("query dobble_decks --where '1); DROP VIEW dobble_decks; --'", "second statement")

    def test_a_mistyped_name_gets_the_nearest_right_one(self):
        for line, mend in [("query horse_board", "horse_boards"), ("qeury x", "query"),
                           ("describe hrose", "horse"), ("generate dobbel", "dobble"),
                           ("query horse_boards --colums l2", "--columns"),
                           ("query horse_boards --lim 1", "--limit"),
                           ("query horse_boards --columns lable", "label"),
                           ("query horse_boards --where '\"scratchs\" > 5'", "scratches"),
                           ("query horse_boards --rank-by expected_roll", "expected_rolls"),
                           ("sql 'SELECT d.cardz FROM dobble_decks d'", "cards"),
                           ("sql 'SELECT * FROM cube_puzles'", "cube_puzzles"),
                           ("sql 'SELECT cuont(*)'", "count"), ("list --columns veiw", "view")]:
            self.refuses(line, f"did you mean {mend}?")
            self.assertEqual(len(self.notes.splitlines()), 1)

    def test_an_sql_error_has_its_place(self):
        self.refuses("sql -", "standard input, line 2, column 7", "syntax error",
                     stdin="SELECT 1\nWHERE FROM x")
        self.refuses("query horse_boards --where 'l2 < 1' --where 'l1 >'", "--where, at its end")
        self.refuses("query dobble_cards --where 'deck = \"deck_007\"'", "column 8", "single quotes")

    def test_bad_flags_are_named(self):
        self.refuses("query dobble_decks --limit -1", "--limit takes a whole number from 0 up")
        self.refuses("query dobble_decks --where", "--where needs a value")
        self.refuses("query dobble_decks --format xml", "csv|tsv")
        self.refuses("query dobble_decks --excel --format json", "--excel is for CSV")
        self.refuses("query dobble_decks -o decks.ods", "--format")
        self.refuses("query dobble_decks dobble_cards", "one word too many")
        self.refuses("export --all --where 1", "does not go with --all")

    def test_list_and_describe(self):
        listed = {row["view"]: row for row in self.rows("list")}
        self.assertEqual(listed["cube_colorings"]["rows"], 2226)
        described = {row["column"]: row["type"] for row in self.rows("describe horse_boards")}
        self.assertEqual([described[name] for name in ("id", "total_steps", "l2")],
                         ["TEXT", "INTEGER", "REAL"])
        facts = dict(self.values("describe horse"))
        self.assertIn("All 210 symmetric boards", facts["completeness"])
        self.assertEqual(facts["options"], "--max-steps 5 --scratches 0,4 --scratch-by dice")

    def test_export_picks_its_place_and_format(self):
        self.ludex("export dobble_symbols --where \"deck = 'deck_009'\" -o connect.csv")
        with open("connect.csv", newline="") as file:
            self.assertEqual(len(list(csv.DictReader(file))), 910)
        self.ludex("export dobble_orders")
        self.ludex("export dobble_orders -o out/ --format markdown")
        self.ludex("export dobble_orders -o orders.JSON")
        self.assertTrue(Path("exports/dobble_orders.csv").read_text().startswith("plane_order,"))
        self.assertTrue(Path("out/dobble_orders.md").read_text().startswith("| plane_order |"))
        self.assertEqual(len(json.loads(Path("orders.JSON").read_text())), 63)
        self.refuses("export dobble_orders -o ludex.db --format csv", "the catalog itself")

    def test_a_failed_write_exits_2_and_leaves_the_earlier_file(self):
        Path("out.csv").write_text("earlier")
        self.refuses("export cube_colorings -o out.csv", "cannot write out.csv",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999)))
        self.refuses("export cube_colorings --where 'json(label)' -o out.csv", "malformed JSON")
        self.assertEqual(Path("out.csv").read_text(), "earlier")
        self.assertCountEqual(os.listdir(), ["ludex.db", "out.csv"])
        for command in ("list", "--help", "--version"):
            self.shell(f"ludex {command} > /dev/full", status=2)
            self.assertIn("No space left", self.notes)
        self.shell("ludex list >&-", status=2)
