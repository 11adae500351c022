"""The horse tools on the command line."""
import json
import os
from fractions import Fraction
from pathlib import Path

from support import SMALL, USUAL, Case, catalog, reference


def flags_of(known):
    rules = (f"--scratched '{known['scratched']}'" if known["scratched"] else
             f"--scratches {known['scratches']} --scratch-by {known['scratch_by']}")
    return f"'{known['board']}' --dice {known['dice']} {rules}"


class HorseTools(Case):
    def labels(self, line, **how):
        return self.column("label", f"horse {line}", **how)

    def test_odds_and_ratings_match_every_known_answer_with_no_catalog(self):
        for known in reference("horse.csv"):
            wins = known["win"].split()
            self.assertClose(self.column("win", f"horse odds {flags_of(known)}"), wins, 1e-13)
            if not known["scratched"]:
                row, = self.rows(f"horse rate {flags_of(known)}")
                self.assertClose(json.loads(row["wins"]), wins, 1e-13)
                for name in ("l1", "l2", "kl", "expected_moves", "expected_rolls"):
                    self.assertAlmostEqual(row[name] / float(known[name]), 1, delta=1e-12)
        self.assertEqual(os.listdir(), [])

    def test_exact_fractions_sum_to_1_and_round_to_win(self):
        rows = self.rows(f"horse exact {USUAL}")
        chances = [Fraction(int(row["numerator"]), int(row["denominator"])) for row in rows]
        self.assertEqual(sum(chances), 1)
        self.assertEqual([float(chance) for chance in chances], [row["win"] for row in rows])
        self.assertEqual(self.values("horse exact 1 1 1 1 1 2 --scratches 0")[0][3:], (7, 216))
        self.refuses(f"horse exact --dice 2d12 --scratches 11 {'40,' * 11}40", "times the limit")

    def test_a_board_may_be_typed_in_many_ways(self):
        for typed in ["3 6 8 11 14 17", "3, 6, 8, 11, 14, 17", "'[3,6,8,11,14,17]'", USUAL,
                      "'(3 6 8 11 14 17 14 11 8 6 3)'", "2,5,7,10,13,16 --holes",
                      f"{USUAL} --holes", f"{USUAL}_k4"]:
            self.assertEqual(self.labels(f"rate {typed}"), [USUAL], typed)
        self.assertEqual(self.values("horse rate board_2d4_01_02_03_04_k2_cards")[0][:5],
                         ("board_2d4_01_02_03_04", "2d4", 2, "cards", "[1,2,3,4,3,2,1]"))

    def test_a_file_may_be_laid_out_in_many_ways(self):
        both = [USUAL, "board_02_03_04_05_06_07"]
        for text in ["3 6 8 11 14 17\n# mine\n2,3,4,5,6,7", "[3,6,8,11,14,17]\n[2,3,4,5,6,7]",
                     "Boards 2026\n\nName;Lanes;Year\nOak;3 6 8 11 14 17;1999\nElm;2,3,4,5,6,7;2001",
                     "Oak,3,6,8,11,14,17,oiled\nElm 2,2,3,4,5,6,7,raw",
                     "id,lane 2,lane 3,lane 4,lane 5,lane 6,lane 7,mm\n"
                     "1,3,6,8,11,14,17,600\n2,2,3,4,5,6,7,180",
                     "Grandpa 3 6 8 11 14 17\nMy board 2: 2 3 4 5 6 7",
                     "Name,2,3,4,5,6,7\nOak,3,6,8,11,14,17\nElm,2,3,4,5,6,7",
                     "steps_7,steps_6,steps_5,steps_4,steps_3,steps_2\n"
                     "17.0,14,11,8,6,3\n7,6,5,4,3,2\nTotal,20,16,12,9,5",
                     self.ludex(f"horse rate {' '.join(both)}")]:
            self.assertEqual(self.labels("rate -", stdin=text), both, text)
        saved = self.ludex("horse design --max-steps 6 --scratches 1 --scratch-by cards --top 2")
        self.assertEqual(self.ludex("horse rate -", stdin=saved), saved)
        self.refuses("horse rate -", "no lane 4", stdin="holes_2,holes_3\n2,5")
        self.refuses("horse rate -", "5 lanes", stdin="id,a,b,c,d,e,f\n1,3,6,8,11,14,")
        self.refuses("horse rate -", "2 boards", stdin="3 6 8 11 14 17; 4 6 8 10 12 14")
        Path("one.csv").write_text(USUAL)
        self.assertEqual(self.rows("horse odds one.csv"), self.rows(f"horse odds {USUAL}"))

    def test_a_bad_board_is_named(self):
        for typed, words in [("3 6 0 11 14 17", "lane 4 has 0 steps"), ("3 -6 8 11 14 17", "lane 3"),
                             ("3,6,,11,14,17", "lane 4 is missing"), ("3 6 8 11 14", "5 lanes"),
                             ("3,6,8,11,14,100", "1 to 99"), ("3,6,8.5,11,14,17", "whole number"),
                             (f"{USUAL} --scratches 11", "leave no horse"),
                             (f"{USUAL} --scratched 13", "no horse 13"), ("b.csv", "no file b.csv"),
                             (f"{USUAL} --dice 2d8", "for 2d6"), ("1,2 --dice 9d9", "limits")]:
            self.refuses(f"horse odds {typed}", words)
        self.refuses("horse rate - --into t", "standard input, line 2", "lane 5",
                     stdin="3 6 8 11 14 17\n3 6 8 1x 14 17")
        self.refuses("horse rate -", "line 1", stdin="3 6 8 1x 14 17\n3 6 8 11 14 17")
        self.refuses("horse rate -", "--no-header", stdin="2,3,4,5,6,7,8,9,10,11,12")
        self.refuses("horse odds -", "line 2", "'n/a' is not a horse", stdin="horse,steps\nn/a,3\n3,6\n4,8")
        self.refuses("horse ods", "did you mean odds?")

    def test_design_gives_the_known_optima(self):
        for flags, steps in [("--scratches 0", "06_10_14_18_22_26"), ("", "07_12_17_21_25_29"),
                             ("--max-rolls 45", "03_05_06_08_09_10"),
                             ("--max-steps 60 --scratches 0", "12_21_30_39_48_57"),
                             ("--max-steps 60", "12_21_30_38_46_54")]:
            self.assertEqual(self.labels(f"design --top 1 {flags}"), [f"board_{steps}"])
        self.assertEqual(self.labels("design --max-steps 17 --by l1 --max-total-steps 80 --threads 1"),
                         [label for label, in self.sql(
                             "SELECT label FROM horse_boards WHERE scratches = 4"
                             " AND total_steps <= 80 ORDER BY l1 LIMIT 10", db=catalog())])
        self.assertEqual(self.labels("design --max-total-steps 10", status=1), [])

    def test_a_simulation_depends_on_its_seed_alone(self):
        play = f"horse simulate {USUAL} --games 20000"
        rows = self.rows(f"{play} --seed 5 --threads 1")
        self.assertEqual(rows, self.rows(f"{play} --seed 5 --threads 3"))
        self.assertNotEqual(rows, self.rows(f"{play} --seed 6"))
        for row in rows:
            self.assertLess(abs(row["simulated"] - row["win"]), 4 * row["standard_error"])

    def test_a_board_has_the_same_bits_in_any_catalog_and_from_rate(self):
        figures = "label, scratches, min_win, max_win, l1, l2, kl, expected_moves, expected_rolls"
        self.ludex("generate horse --max-steps 18 --scratches 4")
        for other in (catalog(), catalog(SMALL)):
            self.assertEqual(self.values(
                f"sql 'SELECT {figures} FROM other.horse_boards WHERE scratches = 4"
                f" EXCEPT SELECT {figures} FROM main.horse_boards' --attach 'other={other}'"), [])
        stored = self.values(f"query horse_boards --where 'rank_l2 % 2000 = 3' --columns '{figures}'")
        self.assertTrue(any(label.endswith("_18") for label, *_ in stored))
        labels = [row[0] for row in stored]
        self.assertEqual(self.values(f"horse rate --columns '{figures}'", *labels), stored)

    def test_named_boards_have_ranks_where_the_sweep_holds_them(self):
        ranks = dict(self.sql("SELECT name, rank_l2 FROM horse_named_boards WHERE scratches = 4",
                              db=catalog()))
        self.assertEqual((ranks["builders"], ranks["proportional_tripled"]), (2, None))
