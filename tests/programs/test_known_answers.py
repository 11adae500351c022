"""The default catalog against answers known from elsewhere, read with plain SQL."""
import filecmp
import json
from pathlib import Path

from support import DATA, ROOT, Case, catalog, reference


class KnownAnswers(Case):
    def ask(self, statement, *values):
        return self.sql(statement, *values, db=catalog())

    def test_the_line_die_has_8_classes_and_its_burnside_table(self):
        self.assertEqual(
            self.ask("SELECT orbit_size, parallel_pairs FROM dice_markings WHERE style = 'line'"
                     " ORDER BY 2 DESC, 1"),
            [(2, 3), (6, 3), (6, 2), (6, 2), (12, 2), (24, 1), (4, 0), (4, 0)])
        self.assertEqual(self.ask("SELECT rotations, fixed FROM dice_burnside WHERE style = 'line'"),
                         [(1, 64), (6, 0), (3, 16), (8, 4), (6, 8)])
        self.assertEqual(self.ask("SELECT count(*), count(DISTINCT label) FROM dice_line_markings"),
                         [(64, 8)])

    def test_each_regular_solid_has_its_rotations(self):
        self.assertEqual(dict(self.ask("SELECT solid, count(*) FROM dice_rotations GROUP BY 1")),
                         {"d4": 12, "d6": 24, "d8": 24, "d12": 60, "d20": 60})

    def test_the_best_balanced_dice(self):
        least = ("SELECT round(imbalance, 9), count(*) FROM dice_markings"
                 " WHERE solid = ? AND style = ? GROUP BY imbalance LIMIT 1")
        self.assertEqual(self.ask(least, "d6", "numbers")[0][0], 1.732050808)
        self.assertEqual(self.ask(least, "d8", "numbers"), [(0, 6)])
        self.assertEqual(self.ask(least, "d12", "standard"), [(0.823241199, 2)])
        self.assertEqual(self.ask("SELECT sum(opposite_sum) FROM dice_markings WHERE style='pips'"),
                         [(16,)])

    def test_a_deck_for_every_prime_power_up_to_32(self):
        orders = self.ask("SELECT plane_order FROM dobble_decks WHERE plane = 'desarguesian'")
        self.assertEqual([order for order, in orders],
                         [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27, 29, 31, 32])
        cards = [set(json.loads(symbols)) for symbols,
                 in self.ask("SELECT symbols FROM dobble_cards WHERE deck = 'deck_009'")]
        self.assertEqual(set().union(*cards), set(range(1, 92)))
        self.assertEqual({len(a & b) for a in cards for b in cards if a is not b}, {1})

    def test_four_colours_give_68_cubes_of_which_12_are_unfit(self):
        counts = [self.ask("SELECT count(*) FROM cube_colorings WHERE palette <= ?", n)[0][0]
                  for n in range(1, 7)]
        self.assertEqual(counts, [1, 10, 57, 240, 800, 2226])
        self.assertEqual(self.ask("SELECT count(*), sum(NOT fit) FROM cube_colorings"
                                  " WHERE palette = 4 AND colors = 4"), [(68, 12)])

    def test_the_1073_puzzles(self):
        labels = ["asm_" + line.replace(" ", "_")
                  for line in (DATA / "cube-puzzles.txt").read_text().splitlines()]
        self.assertEqual([label for label, in self.ask("SELECT label FROM cube_puzzles")], labels)
        self.assertEqual(self.ask("SELECT count(DISTINCT min(label, mirror)),"
                                  " count(DISTINCT pairs_class) FROM cube_puzzles"), [(547, 222)])
        self.assertEqual(self.ask("SELECT subgraphs, count(*) FROM cube_puzzles GROUP BY 1"),
                         [(2, 100), (3, 366), (4, 427), (5, 180)])
        self.assertEqual(self.ask("SELECT count(*) FROM cube_puzzle_sets"), [(25524,)])
        self.assertEqual(self.ask("SELECT position, cube FROM cube_members WHERE assembly = ?",
                                  labels[0]),
                         [(i, f"cube_{cube}") for i, cube in enumerate(labels[0].split("_")) if i])

    def test_the_6395_puzzles_when_a_cube_may_lack_a_colour(self):
        self.assertEqual(self.ask("SELECT fewest_colors, count(*), sum(orbit_size) FROM cube_all_puzzles"
                                  " GROUP BY 1"), [(3, 5322, 152520 - 25524), (4, 1073, 25524)])
        shared = "SELECT label, subgraphs, orbit_size, mirror, solution FROM"
        self.assertEqual(self.ask(f"{shared} cube_all_puzzles WHERE fewest_colors = 4"),
                         self.ask(f"{shared} cube_puzzles"))

    def test_assemblies_of_every_size_match_the_histogram(self):
        self.ludex("generate cube --sizes 3,4,5,6")
        self.assertEqual(self.sql("SELECT size, solutions, count(*) FROM cube_assemblies"
                                  " GROUP BY 1, 2"),
                         [tuple(map(int, row.values())) for row in reference("cube-histogram.csv")])

    def test_boards_match_exact_fractions(self):
        compared = 0
        for known in reference("horse.csv"):
            steps = [int(n) for n in known["board"].split()]
            key = "board_" + "_".join(f"{n:02}" for n in steps[:6]), known["scratches"]
            lanes = self.ask("SELECT steps, win FROM horse_lanes WHERE label = ? AND scratches = ?"
                             " AND scratch_by = ?", *key, known["scratch_by"])
            if [lane[0] for lane in lanes] != steps:
                continue
            self.assertClose([lane[1] for lane in lanes], known["win"].split(), 1e-13)
            names = ["l1", "l2", "kl", "expected_moves", "expected_rolls"]
            stored, = self.ask(f"SELECT {', '.join(names)} FROM horse_boards"
                               " WHERE label = ? AND scratches = ?", *key)
            self.assertClose(stored, [known[name] for name in names], 1e-12)
            compared += 1
        self.assertEqual(compared, 32)

    def test_the_fairest_boards_and_the_frontier(self):
        def top(scratches, measure):
            return [" ".join(str(int(n)) for n in label.split("_")[1:]) for label, in self.ask(
                f"SELECT label FROM horse_boards WHERE scratches = ? AND rank_{measure} <= 3"
                f" ORDER BY rank_{measure}", scratches)]
        self.assertEqual(top(0, "l1"), ["2 3 4 5 6 7", "4 6 8 10 12 14", "4 7 9 11 14 16"])
        self.assertEqual(top(4, "l1"), ["4 7 9 11 13 15", "4 6 8 10 12 13", "4 6 8 10 11 13"])
        for measure in ("l2", "kl"):
            self.assertEqual(top(0, measure), ["2 3 4 5 6 7", "4 6 8 10 12 14", "4 7 9 12 14 16"])
            self.assertEqual(top(4, measure),
                             ["4 6 8 10 12 13", "4 6 8 10 12 14", "4 7 9 11 13 15"])
        self.assertEqual(self.ask("SELECT scratches, count(*) FROM horse_frontier GROUP BY 1"),
                         [(0, 10), (4, 7)])
        self.assertEqual(self.ask("SELECT rank_l1_k0, rank_l1_k4 FROM horse_comparison"
                                  " WHERE label = 'board_04_06_08_10_12_14'"), [(2, 5)])

    def test_every_view_reads_and_every_column_has_a_description(self):
        views = self.ask("SELECT name FROM sqlite_master WHERE type = 'view'")
        self.assertCountEqual(views, self.ask("SELECT view_name FROM catalog_views"))
        for view, in views:
            self.assertEqual(len(self.ask(f"SELECT * FROM {view} LIMIT 1")), 1, view)
            self.assertEqual(self.ask("SELECT name FROM pragma_table_info(?)", view),
                             self.ask("SELECT column_name FROM catalog_columns"
                                      " WHERE view_name = ? AND length(description) > 5", view))

    def test_look_ups_use_an_index(self):
        for query in ["horse_boards WHERE label = 'x'", "horse_boards WHERE id = 'x'",
                      "horse_frontier", "horse_lanes WHERE label = 'x'",
                      "horse_comparison WHERE label = 'x'", "cube_assemblies WHERE label = 'x'",
                      "cube_members WHERE assembly = 'x'", "dice_markings WHERE label = 'x'"]:
            plan = " ".join(row[3] for row in self.ask(f"EXPLAIN QUERY PLAN SELECT * FROM {query}"))
            self.assertRegex(plan, "USING (COVERING INDEX|INDEX|PRIMARY KEY)", query)

    def test_exported_reals_have_the_digits_of_printf(self):
        stored = self.sql("SELECT win_2, win_7, l2, kl, expected_rolls FROM horse_boards", db=catalog())
        printed = self.ludex("query horse_boards --columns win_2,win_7,l2,kl,expected_rolls --db",
                             catalog())
        self.assertEqual(len(stored), 149226)
        for row, line in zip(stored, printed.splitlines()[1:], strict=True):
            self.assertEqual(line, ",".join("%.15g" % value for value in row))

    def test_the_samples_in_git_are_what_ludex_writes(self):
        self.shell(f"'{ROOT}/scripts/samples.sh' ludex samples")
        kept = sorted((ROOT / "exports" / "samples").iterdir())
        self.assertEqual([path.name for path in kept],
                         sorted(path.name for path in Path("samples").iterdir()))
        for path in kept:
            self.assertTrue(filecmp.cmp(path, Path("samples", path.name), shallow=False), path.name)
