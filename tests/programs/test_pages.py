"""What every page keeps to: its form holds what the user chose, it leads on, and it speaks plainly."""
import os
import re
import urllib.parse
from pathlib import Path

from serving import SLOW_TOOL, ServedCase, forms
from support import USUAL, catalog

INSANITY = "asm_000123_002313_011323_012123"
PUZZLE = ".2..........6....3.74.8.........3..2.8..4..1.6..5.........1.78.5....9..........4."
OBJECTS = [USUAL, f"{USUAL}_k0", "board_07_12_17_21_25_29", "board_2d4_02_03_04_04", INSANITY, "cube_001231",
           "cube_012345", "asm_000001_001122_001122", "deck_002", "deck_011", "die_d6_line_001101",
           "die_d6_standard_126534", "rot_032154", "sudoku_bbdf8fe67cb0ae98"]


def fields_of(path):
    return sorted(urllib.parse.parse_qsl(urllib.parse.urlsplit(path).query))


def steps_of(page):
    return [link["href"] for steps in page.all(kind="steps") for link in steps.all("a")]


class Pages(ServedCase):
    def setUp(self):
        super().setUp()
        os.symlink(catalog(), "ludex.db")

    def answered_forms(self):
        """Each tool and picture, with its example in its form."""
        for path in sorted(set(forms()) - {SLOW_TOOL} | {"/draw", "/draw/plot"}):
            page = self.get(path)
            has_example = "Put it in the form" in page.texts("a")
            yield self.get(page.link("Put it in the form")) if has_example else page

    def printed(self, path):
        Path("got.pdf").write_bytes(self.get(path).body)
        return self.shell("pdftotext -raw got.pdf -")


class Forms(Pages):
    def test_a_form_sends_back_its_page_with_just_what_was_changed(self):
        others = ["/view/horse_boards?is.scratches=4&max.expected_rolls=45+&rank-by=l2&limit=10&sort=kl+desc",
                  "/view/horse_frontier?as=plot&x=l1&y=l2", "/view/dice_markings?as=gallery&columns=label",
                  "/sql?sql=@fairest_under_rolls&param=rolls%3D40", f"/show/{USUAL}?scratches=2&paper=letter",
                  "/tool/sudoku/new?level=easy,medium&seed=1", "/tool/horse/design?as=gallery&top=2"]
        for page in [*self.answered_forms(), *map(self.get, others)]:
            path, fields = page.form()
            again = self.get(path, fields)
            self.assertEqual(fields_of(again.path), fields_of(page.path))
            self.assertEqual(again.texts("td"), page.texts("td"))
            for name, value in (("paper", "letter"), ("limit", "1"), ("param.rolls", "30")):
                if name not in dict(fields):
                    continue
                changed = [(key, value if key == name else text) for key, text in fields]
                new = ("param", "rolls=30") if name == "param.rolls" else (name, value)
                kept = [field for field in fields_of(page.path) if field[0] != new[0]]
                self.assertEqual(fields_of(self.get(path, changed).path), sorted([*kept, new]))

    def test_no_value_of_an_example_reaches_the_question(self):
        for path in sorted(set(forms()) - {SLOW_TOOL}):
            page = self.get(path)
            self.assertLessEqual({name for name, value in page.form()[1] if value}, {"example", "seed"}, path)
        page = self.get(self.get("/tool/horse/odds").press("Run", argument="1,2,3,4,5,6"))
        self.assertEqual(page.path, "/tool/horse/odds?argument=1,2,3,4,5,6")

    def test_a_download_is_of_what_the_form_shows(self):
        board = self.printed(self.get("/draw/board").press("PDF to print", argument="2,3,4,5,6,7"))
        self.assertIn("board_02_03_04_05_06_07", board)
        view = self.get("/view/dobble_decks").press("CSV", **{"max.cards": "13"})
        self.assertEqual(len(self.get(view).text.splitlines()), 3)
        self.assertEqual(self.get(self.get("/sql?sql=SELECT+1").press("CSV", sql="SELECT 2 AS a")).text,
                         "a\n2\n")
        self.assertIn("no picture",
                      self.get("/tool/cube/coloring?argument=RRGGBB&format=pdf", status=400).error)

    def test_other_sql_lets_go_of_a_saved_querys_parameters(self):
        page = self.get(self.get("/sql?sql=@fairest_under_rolls&param=rolls%3D40").press("Run",
                                                                                         sql="SELECT 7"))
        self.assertEqual((page.rows, page.form()[1]), ([["7"]], [("sql", "SELECT 7")]))
        self.assertCommandGivesDownload(page)

    def test_a_wrong_range_stays_in_its_box_and_a_plot_keeps_its_axes(self):
        page = self.get("/view/horse_frontier?as=plot&x=l1&y=kl&max.expected_rolls=44,5", status=400)
        self.assertIn("expected_rolls takes numbers", page.error)
        mended = self.get(page.press("Apply", **{"max.expected_rolls": "50"}))
        self.assertEqual(fields_of(mended.path), fields_of("?as=plot&x=l1&y=kl&max.expected_rolls=50"))

    def test_a_header_sorts_the_same_rows_by_its_name(self):
        ten = self.get("/view/horse_boards?is.scratches=4&rank-by=l2&limit=10")
        page = self.get(ten.link("expected_rolls"))
        self.assertEqual(page.rows, sorted(ten.rows, key=lambda row: float(row[5])))
        self.assertCommandGivesDownload(page)
        page = self.get(self.get("/view/dobble_decks?columns=label,0-cards").link("0-cards"))
        self.assertEqual(self.get(page.press("Apply", columns="0-cards,label")).rows[0],
                         ["-1057", "deck_032"])
        unsorted = self.get(page.press("Apply", columns="label,cards"))
        self.assertEqual(unsorted.rows[0], ["deck_002", "7"])
        self.assertIn("not sorted by '0-cards'", unsorted.texts(kind="note")[0])
        self.refuses("query dobble_decks --sort card", "--sort", "did you mean cards?")


class Ways(Pages):
    def test_every_step_works_and_no_page_speaks_of_the_command_line(self):
        pages = [*self.answered_forms(), *(self.get(f"/show/{label}") for label in OBJECTS)]
        pages += [self.get("/tool/horse/design?holes=1&max-steps=6&dice=2d4&scratches=1"),
                  self.get("/tool/horse/odds?argument=2,3,4,5,6,7&holes=1&scratches=0"),
                  self.get("/tool/dobble/check", {"argument": "a,b,c\na,d,e\nb,d,e"})]
        pages += map(self.get, sorted({link for page in pages for link in steps_of(page)}))
        for page in [*pages, self.get("/tools"), self.get("/sql?sql=CREATE+TABLE+a(b)", status=400)]:
            words = [text for tag in ("p", "small", "dd", "li") for text in page.texts(tag)]
            self.assertNotRegex("\n".join(words), r"--[a-z]|\bexits?\b|ludex\.db", page.path)

    def test_a_designed_board_keeps_its_rules_and_its_plank(self):
        found = self.get("/tool/horse/design?length=30in&scratches=0")
        label = found.column("label")[0]
        own = self.get(found.link(label))
        self.assertIn("With no horse scratched", own.texts(kind="sentences")[0])
        self.assertIn(f"{label}, 0 scratched", self.printed(own.press("PDF to print")))
        template = self.get(found.link("Make a drilling template to your size"))
        self.assertEqual(fields_of(template.path), fields_of(f"?argument={label}&length=30in&scratches=0"))
        for path in ("/view/horse_frontier?is.scratches=0&columns=label", "/view/horse_frontier?limit=1",
                     "/sql?sql=@fairest_under_rolls&param=rolls%3D40&param=scratches%3D0"):
            self.assertIn("?scratches=0", self.get(path).all("tbody")[0].all("a")[0]["href"], path)

    def test_a_stored_boards_steps_have_the_rules_that_its_page_speaks_of(self):
        for page, rules in ((USUAL, "4 scratched"), (f"{USUAL}?scratches=2", "2 scratched"),
                            (f"{USUAL}_k0", "0 scratched"), (f"{USUAL}_k0?scratches=4", "4 scratched")):
            template = self.get(self.get(f"/show/{page}").link("Make a drilling template to your size"))
            self.assertIn(rules, self.printed(template.press("PDF to print")))

    def test_any_number_of_new_puzzles_make_a_booklet(self):
        booklet = self.printed(self.get("/tool/sudoku/new?puzzles=61&seed=1").press("PDF to print"))
        self.assertEqual(set(re.findall(r"sudoku_\w+", booklet)),
                         set(self.column("label", "sudoku new --puzzles 61 --seed 1")))

    def test_the_largest_deck_has_a_png(self):
        self.assertEqual(self.get(self.get("/show/deck_032").press("PNG")).body[1:4], b"PNG")

    def test_an_object_opens_with_what_matters(self):
        for label, words in ((USUAL, ("horse 2 wins 20.2%", "horse 7 wins 2.5%", "14,671st of 74,613")),
                             (f"{USUAL}_k0", ("no horse scratched", "horse 2 wins 19.3%")),
                             ("board_07_12_17_21_25_29", ("would rank 1st",)),
                             (INSANITY, ("Instant Insanity", "one solution")),
                             ("cube_001231", ("4 colours", "mirror image")), ("rot_032154",
                                                                              ("quarter turns",)),
                             ("deck_009_hall", ("91 cards", "No renaming")),
                             ("die_d6_standard_126534", ("one of 2 such dice", "imbalance")),
                             ("sudoku_bbdf8fe67cb0ae98", ("hard sudoku with 19 clues", "xy wing"))):
            page = self.get(f"/show/{label}")
            for part in words:
                self.assertIn(part, page.texts("h1")[0] + page.texts(kind="sentences")[0])
        self.assertEqual(len(page.all(kind="grid")), 2)
        self.assertIn("“Horses scratched” may be", self.get(f"/show/{USUAL}?scratches=11", status=400).error)

    def test_only_the_mirror_image_is_called_mirror(self):
        label = "asm_000123_001203_001213_011323"
        kin = self.get(f"/show/{label}").all(kind="gallery")[0].all("li")
        self.assertEqual([item.all(kind="label")[0].text for item in kin if "mirror" in item.text],
                         self.column("mirror", f"query cube_puzzles --where \"label = '{label}'\""))

    def test_a_gallery_is_of_the_rows_own_objects(self):
        for view in "dobble_cards", "dice_line_markings":
            self.assertFalse(self.get(f"/view/{view}?as=gallery").all("img"))

    def test_the_answer_is_in_the_first_columns_and_the_usual_plot(self):
        self.assertEqual(self.get("/view/horse_boards?rank-by=kl").texts("th")[:4],
                         ["rank", "label", "kl", "l2"])
        self.assertIn("--x expected_rolls --y l2", self.get("/view/horse_frontier?as=plot").texts("pre")[0])
        computed = self.get("/view/horse_frontier", {"as": "plot", "columns": "label, l1 / l2 AS ratio"})
        self.assertIn("ratio", self.printed(computed.press("PDF to print", y="ratio")))
        self.assertIn("fair", self.get("/tool/horse/design").texts("dd")[1])

    def test_a_mistake_after_a_dot_is_marked(self):
        page = self.get("/sql?sql=SELECT+p.subgrahps+FROM+cube_puzzles+p", status=400)
        self.assertRegex(page.texts("mark")[0], r"^(p\.)?subgrahps$")  # SQLite 3.37 gives no offset


class Finding(Pages):
    def test_an_object_may_be_typed_in_any_way(self):
        for typed, path in (("[3,6,8,11,14,17]", USUAL), ("3-6-8-11-14-17", USUAL), (USUAL.upper(), USUAL),
                            ("3\t6\t8\t11\t14\t17", USUAL), ("3 6 8 11 14 17 14 11 8 6 3", USUAL),
                            (PUZZLE, "sudoku_bbdf8fe67cb0ae98"), ("deck 7", "deck_007"), ("7 deck",
                                                                                          "deck_007"),
                            ("000123 002313 011323 012123", INSANITY), ("cube_001231", "cube_001231")):
            self.assertEqual(self.get("/find", {"name": typed}).path, f"/show/{path}", typed)
        self.assertEqual(self.get("/find", {"name": PUZZLE[::-1]}).column("grade"), ["xy_wing"])

    def test_words_may_come_in_any_order(self):
        for typed, path in (("hughes", "/show/deck_009_hughes"), ("Spot It", "/tool/dobble/deck"),
                            ("race horse", "/view/horse_boards"), ("hint", "/tool/sudoku/explain")):
            self.assertIn(path, self.sound_links(self.get("/find", {"name": typed})))

    def test_a_miss_keeps_the_text_and_gives_a_reason_or_a_link(self):
        page = self.get("/find?name=3,6,8,11,14,0", status=404)
        self.assertEqual(page.form(0)[1], [("name", "3,6,8,11,14,0")])
        self.get("/find?name=3.5+6+8+11+14", status=404)
        self.assertIn("has 0 steps", "".join(page.texts("li")))
        for path, name, meant in (("/find?name=deckk_031", "deck_031", "/show/deck_031"),
                                  ("/find?name=hores_boards", "horse_boards", "/view/horse_boards"),
                                  ("/view/hores_boards", "horse_boards", "/view/horse_boards")):
            self.assertEqual(self.get(self.get(path, status=404).link(f"Go to {name}")).path, meant)
