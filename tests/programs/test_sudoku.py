"""The sudoku tools on the command line."""
import functools
import os
import re
from pathlib import Path

from reasoning import BEYOND
from support import DATA, SMALL, Case, catalog, reference

EXAMPLE = ".2..........6....3.74.8.........3..2.8..4..1.6..5.........1.78.5....9..........4."
PUZZLE = (DATA / "sudoku" / "line_dots.txt").read_text().strip()


def label_of(puzzle):
    return "sudoku_%016x" % functools.reduce(
        lambda hashed, byte: (hashed ^ byte) * 0x100000001B3 % 2**64, puzzle.encode(),
        0xCBF29CE484222325)


def as_grid(puzzle, blank=".", between=""):
    return "".join(between.join(puzzle[i:i + 9]).replace(".", blank) + "\n" for i in range(0, 81, 9))


class Sudoku(Case):
    def test_all_seventeen_grades_match_the_known_ones(self):
        rows = self.rows("sudoku grade", str(DATA / "sudoku-graded.csv"), status=1)
        self.assertEqual([(row["puzzle"], row["solution"] or "", row["grade"]) for row in rows],
                         [tuple(known.values()) for known in reference("sudoku-graded.csv")])
        self.assertEqual(rows[0]["label"], label_of(rows[0]["puzzle"]))

    def test_every_shape_of_file_holds_the_same_puzzle_once_or_many_times(self):
        for path in (DATA / "sudoku").iterdir():
            self.assertEqual(self.column("puzzle", "sudoku solve", str(path)), [PUZZLE], path.name)
            thrice = "\n".join([path.read_text()] * 3).replace("\n", "\r\n").encode("utf-16")
            self.assertEqual(self.column("puzzle", "sudoku solve -", stdin=thrice), [PUZZLE] * 3)
        empty_row = "." * 9 + EXAMPLE[9:]
        for blank, between in [("-", ""), ("_", " "), ("x", ""), ("*", ""), ("", ";"), ("", "\t")]:
            self.assertEqual(self.column("puzzle", "sudoku solve -", status=1,
                                         stdin=as_grid(empty_row, blank, between)), [empty_row])

    def test_many_puzzles_come_back_in_order_whatever_the_threads(self):
        puzzles = [EXAMPLE, PUZZLE, PUZZLE] * 12000
        for threads in (1, 3):
            printed = self.ludex(f"sudoku solve - --columns puzzle --threads {threads}",
                                 stdin="\n".join(puzzles))
            self.assertTrue(printed.split()[1:] == puzzles)

    def test_improper_puzzles_are_counted_and_clashes_named(self):
        self.assertEqual([row[1:] for row in self.values(
            "sudoku solve --max-solutions 500", "." * 81, "11" + "." * 79, status=1)],
            [(500, None), (0, None)])
        self.assertIn("puzzle 2 has no solution: the givens r1c1 and r1c2 clash", self.notes)

    def test_a_bad_line_is_named_and_nothing_is_stored(self):
        for bad, words in [(PUZZLE[:80], "80 cells"), (PUZZLE + "1", "82 cells"),
                           (PUZZLE.replace("9", "g", 1), "'g' at column 8"),
                           (PUZZLE.replace(".", "·"), "'·' at column 1"),
                           (PUZZLE.replace(".", "o"), "'o' at column 1"),
                           (f"{PUZZLE} {PUZZLE}", "2 puzzles"),
                           (f"7.92E+74,{'123456789' * 9}", "a solution but no puzzle")]:
            text = f"{EXAMPLE}\n{bad}\n{PUZZLE}\n"
            self.refuses("sudoku grade - --into t", "standard input, line 2", words, stdin=text)
            self.assertEqual(len(self.rows("sudoku grade - --skip-bad", stdin=text)), 2)
            self.assertIn("skipped 1 bad puzzle", self.notes)
        self.refuses("sudoku solve -", "8 rows", stdin=as_grid(PUZZLE)[10:] + PUZZLE)
        self.refuses("sudoku solve -", "line 1", "8 cells", stdin=as_grid(PUZZLE)[1:])
        self.refuses("sudoku solve absent.txt", "no file absent.txt")
        self.assertEqual(os.listdir(), [])

    def test_rows_of_different_grids_are_never_joined(self):
        cells = (DATA / "sudoku" / "grid_blanks.csv").read_text()
        self.assertEqual(self.column("puzzle", "sudoku solve -", stdin=f"{cells},,,,,,,,\n" * 9),
                         [PUZZLE] * 9)
        text = f"{as_grid(EXAMPLE)[10:]}\n{as_grid(PUZZLE)}"
        self.refuses("sudoku solve -", "line 9", "8 rows", stdin=text)
        self.assertEqual(self.column("puzzle", "sudoku solve - --skip-bad", stdin=text), [PUZZLE])
        self.assertEqual(self.column("puzzle", "sudoku solve -", stdin=as_grid(PUZZLE).replace("\n", "\n\n")),
                         [PUZZLE])

    def test_the_worked_example_starts_with_a_hidden_single(self):
        self.assertEqual(self.values(f"sudoku explain {EXAMPLE} --limit 1"),
                         [(1, "hidden_single", "r1c3=6", "In box 1, 6 can go only in r1c3.")])
        candidates = dict(self.values(f"sudoku candidates {EXAMPLE}"))
        self.assertEqual([candidates[cell] for cell in "r1c1 r1c3 r2c1 r2c2 r2c3 r3c1".split()],
                         [1389, 135689, 189, 159, 1589, 139])

    def test_an_explanation_fills_the_grid_and_uses_its_grade(self):
        for known in reference("sudoku-graded.csv")[:60:4]:
            grid, steps = list(known["puzzle"]), self.rows(f"sudoku explain {known['puzzle']}")
            for step in steps:
                self.assertRegex(step["action"], r"^(r\dc\d=\d|(r\dc\d-\d ?)+)$")
                for row, column, digit in re.findall(r"r(\d)c(\d)=(\d)", step["action"]):
                    grid[9 * int(row) + int(column) - 10] = digit
            self.assertEqual("".join(grid), known["solution"])
            techniques = {step["technique"] for step in steps}
            self.assertTrue(techniques & BEYOND if known["grade"] == "search"
                            else known["grade"] in techniques)

    def test_new_puzzles_differ_and_depend_on_the_seed_alone(self):
        for flags in ("--puzzles 300", "--grade hidden_quad --puzzles 30",
                      "--grade jellyfish --symmetric --puzzles 30"):
            rows = self.rows(f"sudoku new {flags} --seed 5 --threads 1")
            self.assertEqual(rows, self.rows(f"sudoku new {flags} --seed 5 --threads 3"))
            self.assertEqual(rows, self.rows("sudoku grade", *(row["puzzle"] for row in rows)))
            self.assertEqual(len({row["puzzle"] for row in rows}), int(flags.split()[-1]))

    def test_a_seed_gives_the_puzzles_that_it_always_has(self):
        for flags, label in (("", "sudoku_4a33abe84539a697"), ("--symmetric", "sudoku_fae77118d79f5eaf"),
                             ("--grade swordfish", "sudoku_90fe03c33259ea32")):
            self.assertEqual(self.column("label", f"sudoku new --seed 1 --puzzles 70 {flags}")[-1], label)

    def test_new_puzzles_have_the_level_and_the_clues_asked_for(self):
        for level, clues, flags in (("easy", 36, ""), ("easy", 45, "--symmetric"),
                                    ("medium", 30, "--symmetric"),
                                    ("hard", 30, "--grade x_wing"), ("expert", 23, ""), ("extreme", 26, "")):
            puzzles = self.column("puzzle",
                                  f"sudoku new --level {level} --clues {clues} {flags} --puzzles 4 --seed 2")
            self.assertEqual(self.column("level", "sudoku rate", *puzzles), [level] * 4)
            self.assertEqual([81 - puzzle.count(".") for puzzle in puzzles], [clues] * 4)
        self.refuses("sudoku new --level easy --grade x_wing", "is of the level hard")

    def test_canonical_forms_match_the_known_ones_and_are_read_back(self):
        known = [(row["puzzle"], row["canonical"], int(row["symmetries"]))
                 for row in reference("sudoku-canonical.csv")]
        self.assertEqual([row[:3] for row in self.values("sudoku identify",
                                                         str(DATA / "sudoku-canonical.csv"))], known)
        self.assertEqual(self.column("symmetries", "sudoku identify", "." * 81), [2 * 6 ** 8])
        for flags in "", "--format jsonl", "--columns canonical,puzzle":
            written = self.ludex(f"sudoku identify {EXAMPLE} {flags}")
            self.assertEqual(self.column("puzzle", "sudoku solve -", stdin=written), [EXAMPLE])

    def test_a_repeat_points_to_the_first_of_its_kind(self):
        puzzles = [PUZZLE, EXAMPLE, EXAMPLE[::-1], PUZZLE.translate(str.maketrans("123", "231"))] * 200
        self.assertEqual(self.column("same_as", "sudoku identify -", stdin="\n".join(puzzles)),
                         [None, None, 2, 1] + [1, 2, 2, 1] * 199)

    def test_the_stored_levels_are_those_of_rate(self):
        db = f"--db '{catalog()}'"
        self.assertEqual(self.values(f"sql {db}",
                                     "SELECT level, count(*) FROM sudoku_levels JOIN sudoku_puzzles p"
                                     " USING (label) JOIN sudoku_rate(p.puzzle) USING (level, hardest, steps)"
                                     " GROUP BY level ORDER BY min(grade_rank), level"),
                         [("easy", 793), ("medium", 411), ("hard", 133), ("expert", 592), ("extreme", 71)])
        shown = self.rows(f"show {label_of(EXAMPLE)} {db}")
        self.assertEqual({row["field"]: row["value"] for row in shown if row["view"] == "sudoku_levels"},
                         {"label": label_of(EXAMPLE), "level": "hard", "hardest": "xy_wing",
                          "steps": len(self.rows(f"sudoku explain {EXAMPLE}"))})

    def test_the_catalog_has_a_sample_and_resolves_labels(self):
        counts = self.sql("SELECT count(*) FROM sudoku_puzzles GROUP BY grade", db=catalog())
        self.assertEqual((len(counts), min(counts)[0] >= 5, sum(n for n, in counts)), (15, True, 2000))
        self.assertEqual(self.column("grade", f"sudoku grade {label_of(EXAMPLE)} --db '{catalog()}'"),
                         ["xy_wing"])
        self.refuses(f"sudoku solve {label_of(EXAMPLE)}", "no catalog")
        self.assertEqual(self.values(f"sql --db '{catalog()}'",
                                     "SELECT count(*) FROM sudoku_puzzles p, sudoku_solve(p.puzzle) s"
                                     " WHERE s.solution = p.solution"), [(2000,)])


class Booklets(Case):
    options = SMALL

    def test_levels_share_the_puzzles_in_the_order_given(self):
        for flags, levels in (("easy,medium,hard,expert --puzzles 6", "easy easy medium medium hard expert"),
                              ("hard,easy", "hard easy")):
            self.ludex(f"sudoku new --seed 1 --level {flags} -o new.csv")
            self.assertEqual(self.column("level", "sudoku rate new.csv"), levels.split())
        self.refuses("sudoku new --level easy,hard --puzzles 1", "2 or more")
        self.refuses("sudoku new --level easy,hard --grade x_wing", "its own level")

    def test_repeats_are_counted_and_named(self):
        puzzles = self.column("puzzle", "sudoku new --seed 1 --puzzles 3")
        Path("all.txt").write_text("\n".join([*puzzles, puzzles[1][::-1]]))
        self.ludex("sudoku identify all.txt")
        self.assertIn("repeat an earlier one: 1 of 4", self.notes)
        self.ludex("draw sudoku all.txt -o out.pdf")
        self.assertIn("puzzle 4 repeats 2", self.notes)

    def test_no_tool_remarks_on_a_header_that_ludex_wrote(self):
        for maker, reader in (("sudoku new", "sudoku rate"), ("query sudoku_levels", "sudoku solve"),
                              ("query sudoku_puzzles --columns puzzle,grade", "sudoku identify"),
                              ("horse design", "horse rate"), ("horse odds 2,3,4,5,6,7", "horse rate"),
                              ("cube new", "cube solve"), ("dobble deck --per-card 3", "dobble check"),
                              ("dice design --limit 1", "dice identify")):
            text = self.ludex(maker)
            self.ludex(f"{reader} -", stdin=text)
            self.assertNotIn("line 1", self.notes, maker)
            self.ludex(f"{reader} -", stdin=text.replace("\n", ",mine\n", 1))
            self.assertIn("line 1", self.notes, maker)
