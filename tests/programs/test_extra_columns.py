"""The columns that a tool gives only when they are named."""
from pathlib import Path

from serving import Server
from support import USUAL, Case

MY_D20 = "1,7,19,13,15,17,3,9,11,5,12,10,16,6,4,18,2,8,14,20"


class Extras(Case):
    def test_they_come_only_when_named(self):
        for line, function, extras in [
                (f"horse rate {USUAL}", f"horse_rate('{USUAL}')", ["name"]),
                (f"horse holes {USUAL}", f"horse_holes('{USUAL}')", ["x_in", "y_in"]),
                ("sudoku new --seed 1", "sudoku_new WHERE arg_seed = 1", ["level"]),
                ("dice identify die_d4_numbers_1234", "dice_identify('die_d4_numbers_1234')",
                 ["corner_spread"])]:
            usual = list(self.rows(line)[0])
            self.assertFalse(set(extras) & set(usual))
            self.assertEqual(list(self.rows(f"{line} --limit 1")[0]), usual)
            self.assertEqual(list(self.rows("sql", f"SELECT * FROM {function}")[0]), usual)
            named = f"{line} --columns *,{','.join(extras)}"
            self.assertEqual(list(self.rows(named)[0]), usual + extras)
            hidden = ", ".join(f"extra_{name}" for name in extras)
            self.assertEqual(self.values("sql", f"SELECT *, {hidden} FROM {function}"), self.values(named))
            self.assertIn(f"  {extras[0]} ", self.ludex(f"{line} --help").split("Extra columns")[1])
            self.assertIn(f"extra_{extras[0]}", self.ludex("describe", "_".join(line.split()[:2])))

    def test_a_page_shows_them_and_its_downloads_do_not(self):
        with Server() as server:
            address = f"/tool/horse/holes?argument={USUAL}"
            self.assertIn("x_in", server.get(address).text)
            self.assertEqual(server.get(f"{address}&format=csv").text, self.ludex(f"horse holes {USUAL}"))

    def test_a_boards_name_is_kept_however_the_file_gives_it(self):
        lanes = "\n".join(f"Old oak,{horse},{horse}" for horse in range(2, 8))
        for text in ["name,lanes\nOld oak,3 6 8 11 14 17", "lanes,price,Name\n3 6 8 11 14 17,5,Old oak",
                     "Old oak,3,6,8,11,14,17", "3,6,8,11,14,17,Old oak", "Old oak: 3 6 8 11 14 17",
                     "Old oak: 3,6,8,11,14,17", f"Old oak,{USUAL}", f"Old oak {USUAL}",
                     "Maker,lanes\nOld oak,3 6 8 11 14 17", f"board,horse,steps\n{lanes}",
                     "board,2,3,4,5,6,7\nOld oak,3,6,8,11,14,17"]:
            Path("boards.csv").write_text(text + "\n")
            self.assertEqual(self.column("name", "horse rate boards.csv --columns name"), ["Old oak"], text)
            self.assertNotIn("left out", self.notes)
            self.ludex("horse rate boards.csv")
            self.assertIn("--columns 'name,*' keeps them", self.notes)

    def test_nothing_else_is_taken_for_a_name(self):
        for text in [USUAL, "3,6,8,11,14,17", "board\n3 6 8 11 14 17", "Holes: 2 5 7 10 13 16",
                     f"scratch_by,label\ncards,{USUAL}", self.ludex(f"horse rate {USUAL}"),
                     self.ludex(f"horse odds {USUAL}")]:
            Path("boards.csv").write_text(text + "\n")
            self.assertEqual(self.values("horse rate boards.csv --columns name"), [(None,)], text)

    def test_names_stay_with_their_boards_through_many_batches(self):
        boards = [(f"no {'x' * (n % 7)}{n}" if n % 3 else None, 6 + n) for n in range(50)]
        text = "".join(f"{name or ''},1 1 1 1 1 {steps}\n" for name, steps in boards)
        self.assertEqual(self.values("horse rate - --columns name,total_steps", stdin=f"name,lanes\n{text}"),
                         [(name, steps + 10) for name, steps in boards])

    def test_a_d20_is_judged_against_the_best(self):
        identify = "dice identify --solid d20 --style numbers --columns corner_spread"
        self.assertEqual(self.values(identify, MY_D20), [(23,)])
        self.assertIn("least imbalance is 0.0689, and the least corner_spread 1", self.notes)
        for label, spread in self.values("dice design --solid d12 --top 20 --columns label,corner_spread"):
            self.assertEqual(self.values(f"dice identify {label} --columns corner_spread"), [(spread,)])

    def test_a_new_puzzles_level_is_its_rating(self):
        puzzles = self.values("sudoku new --puzzles 30 --seed 2 --columns puzzle,level")
        rated = self.values("sudoku rate - --columns level", stdin="\n".join(grid for grid, _ in puzzles))
        self.assertEqual(rated, [(level,) for _, level in puzzles])

    def test_holes_in_inches(self):
        for x, y, x_in, y_in in self.values(f"horse holes {USUAL} --columns x_mm,y_mm,x_in,y_in"):
            self.assertAlmostEqual(x_in * 25.4, x)
            self.assertAlmostEqual(y_in * 25.4, y)
