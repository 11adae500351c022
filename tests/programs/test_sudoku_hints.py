"""Explaining hard sudoku, helping with one in progress, and printing a booklet."""
import collections
import re
from pathlib import Path

from reasoning import BEYOND, CELLS, after, candidates_of, check_explanation
from support import DATA, Case

EXAMPLE = ".2..........6....3.74.8.........3..2.8..4..1.6..5.........1.78.5....9..........4."
# It is known as Easter Monster.
HARDEST = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"


class Explanations(Case):
    def steps(self, puzzle):
        return self.values(f"sudoku explain {puzzle} --columns technique,action,reason")

    def test_every_link_of_every_reason_holds_and_each_chain_is_the_shortest(self):
        used = collections.Counter()
        for level, count in ("expert", 40), ("extreme", 12):
            puzzles = self.column("puzzle", f"sudoku new --level {level} --puzzles {count} --seed 3")
            for puzzle, rated, hardest, length in self.values("sudoku rate", *puzzles):
                steps = self.steps(puzzle)
                check_explanation(puzzle, steps)
                techniques = [step[0] for step in steps]
                self.assertEqual((rated, length, hardest in techniques), (level, len(steps), True))
                self.assertEqual("forcing_net" in techniques, level == "extreme")
                used.update(techniques)
        self.assertLessEqual(BEYOND, set(used))

    def test_the_checker_finds_a_false_link(self):
        [puzzle] = self.column("puzzle", "sudoku new --level extreme --seed 3")
        steps = self.steps(puzzle)
        for number, (technique, action, reason) in enumerate(steps):
            if technique in BEYOND and number < 25:
                wrong = re.sub(r"(Then r\dc\d is (?:not )?)(\d)", lambda m: f"{m[1]}{int(m[2]) % 9 + 1}",
                               reason, count=1)
                with self.assertRaises(AssertionError):
                    check_explanation(puzzle,
                                      [*steps[:number], (technique, action, wrong), *steps[number + 1:]])
                tried = True
        self.assertTrue(tried)

    def test_ordinary_puzzles_need_no_guess_and_the_hardest_known_does(self):
        hardest = self.values("sql", "SELECT DISTINCT r.hardest FROM sudoku_new n, sudoku_rate(n.puzzle) r"
                                     " WHERE n.arg_puzzles = 3000 AND n.arg_seed = 9")
        self.assertIn(("forcing_net",), hardest)
        self.assertNotIn(("guess",), hardest)
        self.assertIn("guess", [step[0] for step in self.steps(HARDEST)])
        self.assertIn("goes on by a guess", self.notes)

    def test_the_levels_divide_the_grades(self):
        path = str(DATA / "sudoku-graded.csv")
        for graded, rated in zip(self.rows("sudoku grade", path, status=1),
                                 self.rows("sudoku rate", path, status=1)):
            rank = graded["grade_rank"]
            levels = ["easy"] * 2 + ["medium"] * 5 + ["hard"] * 7 + ["expert extreme"]
            self.assertIn(rated["level"], levels[rank - 1].split() if rank else [graded["grade"]])
            self.assertTrue(rank in (None, 15) or rated["hardest"] == graded["grade"])


class InProgress(Case):
    def forms(self, entries, live):
        """Each way of writing the example with these digits entered and these candidates left."""
        digits = [entries.get(cell, given) for cell, given in zip(CELLS, EXAMPLE)]
        marks = ["".join(sorted(digit for at, digit in live if at == cell)) for cell in CELLS]

        def grid(between, mine="{}", given="{}"):
            cells = [marks[i] or (mine if CELLS[i] in entries else given).format(digits[i])
                     for i in range(81)]
            return "".join(between.join(cells[i:i + 9]) + "\n" for i in range(0, 81, 9))

        removed = " ".join(digit + cell[1::2] for cell, digit in sorted(candidates_of(digits) - live))
        hodoku = "".join("+" * (cell in entries) + digit for cell, digit in zip(CELLS, digits))
        listed = [f"{cell},{left}\n" for cell, left in zip(CELLS, marks) if left]
        return {"grid": grid("  "), "csv": grid(";"), "sdx": grid(" ", "u{}"),
                "own": grid(" | ", "[{}]", "[{}]"),
                "729": "".join(d if d in (left or digit) else "." for digit, left in zip(digits, marks)
                               for d in "123456789"),
                "hodoku": f":0000:x:{hodoku}:{removed}::", "list": "cell,candidates\n"
                + "".join(reversed(listed))}

    def play(self, count):
        steps = self.values(f"sudoku explain {EXAMPLE} --columns technique,action,reason")
        entries, live = {}, candidates_of(EXAMPLE)
        for _, action, _ in steps[:count]:
            entries.update([action.split("=")] if "=" in action else [])
            live = after(live, action)
        return steps, entries, live

    def test_after_an_elimination_the_next_hint_is_a_new_one(self):
        steps, entries, live = self.play(2)
        [solution] = self.column("solution", f"sudoku solve {EXAMPLE}")
        for form, text in self.forms(entries, live).items():
            self.assertEqual(self.values("sudoku explain - --columns technique,action,reason", stdin=text),
                             steps[2:], form)
            self.assertEqual({(cell, digit) for cell, digits in self.values("sudoku candidates -", stdin=text)
                              for digit in str(digits)}, live, form)
            self.assertEqual(self.column("solution", "sudoku grade -", stdin=text), [solution], form)
            self.assertIn("used only the givens", self.notes)
            self.assertEqual(self.values("sql", "SELECT action FROM sudoku_explain(:t) LIMIT 1", "--param",
                                         f"t={text}"),
                             [steps[2][1:2]], form)

    def test_candidates_are_read_back_in_every_format(self):
        steps, entries, live = self.play(2)
        Path("play.sdx").write_text(self.forms(entries, live)["sdx"])
        for form in "csv", "tsv", "table", "json", "jsonl", "markdown":
            written = self.ludex(f"sudoku candidates play.sdx --format {form}")
            self.assertEqual(self.column("action", "sudoku explain - --limit 1", stdin=written),
                             [steps[2][1]], form)

    def test_a_mistake_is_named_by_its_cell(self):
        _, entries, live = self.play(2)
        wrong_entry = self.forms({**entries, "r1c1": "8"}, after(live, "r1c1=8"))
        for form, text in self.forms(entries, live - {("r1c1", "1")}).items():
            for tool in "explain", "candidates":
                self.ludex(f"sudoku {tool} - --givens {EXAMPLE}", stdin=text, status=1)
                self.assertEqual(re.findall("r\\dc\\d.*", self.notes),
                                 ["r1c1 has lost the candidate 1, which it needs"], form)
            if form != "list":  # which has no entries
                self.assertEqual(self.rows(f"sudoku explain - --givens {EXAMPLE}", stdin=wrong_entry[form],
                                           status=1), [])
                self.assertIn("r1c1 is wrong: it is not 8", self.notes)
        self.ludex("sudoku explain -", stdin=wrong_entry["hodoku"], status=1)
        self.assertIn("r1c1 is wrong", self.notes)
        self.ludex(f"sudoku explain 8{EXAMPLE[1:]}", status=1)
        self.assertIn("--givens PUZZLE names the wrong ones", self.notes)
        self.ludex(f"sudoku explain .9{EXAMPLE[2:]} --givens {EXAMPLE}", status=1)
        self.assertIn("r1c2 is given as 2", self.notes)

    def test_a_list_never_gets_the_right_digit_where_the_player_has_none(self):
        wrong = self.ludex("sudoku candidates", "8" + EXAMPLE[1:])
        self.ludex(f"sudoku explain - --givens {EXAMPLE}", stdin=wrong, status=1)
        self.assertIn("r1c1 has a wrong entry", self.notes)
        short = self.ludex(f"sudoku candidates {EXAMPLE} --limit 61")
        self.ludex(f"sudoku explain - --givens {EXAMPLE}", stdin=short, status=1)
        self.assertIn("r9c9 has a wrong entry, or is missing", self.notes)

    def test_candidates_says_when_it_could_not_check(self):
        self.ludex(f"sudoku candidates {EXAMPLE} --givens .2{'.' * 79}")
        self.ludex(f"sudoku candidates 8{EXAMPLE[1:]} --givens .2{'.' * 79}", status=1)
        self.assertIn("no solution", self.notes)
        self.ludex(f"sudoku candidates 12{'.' * 79} --givens .2{'.' * 79}")
        self.assertIn("was not checked", self.notes)

    def test_a_list_that_does_not_fix_the_filled_cells_gives_hints_but_no_solution(self):
        steps, entries, live = self.play(-3)
        text = self.forms(entries, live)["list"]
        self.assertEqual(self.column("action", "sudoku explain -", stdin=text),
                         [step[1] for step in steps[-3:]])
        self.refuses("sudoku solve -", "two ways", stdin=text)

    def test_bad_marks_are_refused_with_their_line(self):
        forms = self.forms(*self.play(2)[1:])
        for text, words in ((forms["729"].replace("2", "3", 1), "should be 2"),
                            (forms["list"] + "r1c1,13\n", "twice"),
                            (forms["list"] + "r1c2,31\n", "rising order"),
                            (forms["list"] + EXAMPLE, "follows a list"),
                            (forms["hodoku"].replace("::", " 1x3::"), "'1x3'"),
                            (forms["grid"].split("\n", 1)[1], "8 rows"),
                            ("1 2 . . . . . . .\n" + forms["grid"].split("\n", 1)[1], "every cell of row 1")):
            self.refuses("sudoku explain -", "line", words, stdin=text)


class Booklets(Case):
    def printed(self, line, **how):
        self.ludex(f"draw sudoku {line} -o out.pdf", **how)
        return [" ".join(page.split()) for page in self.shell("pdftotext -layout out.pdf -").split("\f")[:-1]]

    def test_pages_have_the_title_their_numbers_and_the_captions_asked_for(self):
        self.ludex("sudoku new --grade x_wing --puzzles 5 --seed 1 -o five.csv")
        pages = self.printed("five.csv --per-page 4 --title '<Class> 3b'")
        for number, page in enumerate(pages, 1):
            self.assertRegex(page, f"^<Class> 3b .* page {number} of 3$")
        self.assertEqual([page.count("hard") for page in pages], [4, 1, 0])
        self.assertNotIn("wing", "".join(pages))
        self.assertEqual(self.printed("five.csv --captions grade")[0].count("x wing"), 5)
        self.assertNotRegex(self.printed("five.csv --captions none")[0], "hard|wing")

    def test_titles_above_beside_and_in_a_column_are_kept(self):
        rows = "".join(EXAMPLE[i:i + 9] + "\n" for i in range(0, 81, 9))
        for text in (f"Monday\n{rows}\n{rows}For Zoë, 2\n{rows}",
                     f"Monday,{EXAMPLE}\n17,{EXAMPLE},4.5\nFor Zoë, 2\n{EXAMPLE}",
                     f'puzzle,grade,title\n{EXAMPLE},x,Monday\n{EXAMPLE},x,\n{EXAMPLE},x,"For Zoë, 2"'):
            for page in self.printed("-", stdin=text):
                self.assertRegex(page, r"1\. Monday (hard|answer) 2\. (hard|answer) "
                                       r".*3\. For Zoë, 2 (hard|answer)")
            self.assertNotIn("passed over", self.notes)

    def test_a_header_or_another_column_is_no_title(self):
        for form in ("csv", "tsv", "json", "jsonl", "markdown", "table"):
            made = self.ludex(f"sudoku new --level easy --puzzles 2 --seed 1 --format {form}")
            self.assertRegex(self.printed("- --captions none", stdin=made)[0],
                             r"^([^a-z]|sudoku_\w+)*page 1 of 2$", form)
        for text in (f'Name,Sudoku,Grade\nMum\'s "best" at 3:15,{EXAMPLE},x_wing',
                     f'Mum\'s "best" at 3:15: {EXAMPLE}'):
            self.assertRegex(self.printed("-", stdin=text)[0], '^1. Mum\'s "best" at 3:15 hard')

    def test_a_step_has_its_whole_reason_and_the_numbers_of_the_lines(self):
        [puzzle] = self.column("puzzle", "sudoku new --level extreme --seed 3")
        for step in {row["technique"]: row
                     for row in self.rows(f"sudoku explain {puzzle}") if row["technique"] in BEYOND}.values():
            [page] = self.printed(f"{puzzle} --step {step['step']}")
            self.assertIn(step["reason"], page)
            self.assertIn("c1 c2 c3 c4 c5 c6 c7 c8 c9", page)
