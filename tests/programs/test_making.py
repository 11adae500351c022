"""What makers take to the workshop: a board and its stakes, a balanced die, cards and sheets."""
import collections
import itertools
import json
import random
import re
import statistics
import unicodedata
import zlib
from pathlib import Path
from xml.etree import ElementTree

from support import Case, catalog, png, reference

SVG = "{http://www.w3.org/2000/svg}"
PLANK = "4,6,8,10,12,13 --length 24in --width 11in --drill 1/4in"
HORSES = range(2, 13)


def play_for_chips(steps, fees, chance, repeats_pay):
    """One game by its rules: what a card of each horse gains, and the pot."""
    def roll():
        return chance.randint(1, 6) + chance.randint(1, 6)
    scratched, pot, left = {}, 4 * sum(fees), dict(zip(HORSES, steps))
    while len(scratched) < len(fees):
        horse = roll()
        if repeats_pay:
            pot += scratched.get(horse, 0)
        scratched.setdefault(horse, fees[len(scratched)])
    while all(left.values()):
        horse = roll()
        if horse in scratched:
            pot += scratched[horse]
        else:
            left[horse] -= 1
    return [(left[horse] == 0) * pot / 4 - scratched.get(horse, 0) for horse in HORSES] + [pot]


def png_row(data, wanted):
    """The red of each pixel in one row of an RGB PNG."""
    width, packed, at = int.from_bytes(data[16:20], "big") * 3, b"", 8
    while at < len(data):
        size = int.from_bytes(data[at:at + 4], "big")
        packed += data[at + 8:at + 8 + size] * (data[at + 4:at + 8] == b"IDAT")
        at += size + 12
    rows, row = zlib.decompress(packed), [0] * (width // 3)
    for start in range(0, (wanted + 1) * (width + 1), width + 1):
        above, row = row, []
        for x, red in enumerate(rows[start + 1:start + 1 + width:3]):
            a, b, c = row[-1] if x else 0, above[x], above[x - 1] if x else 0
            nearest = min((a, b, c), key=lambda value: abs(a + b - c - value))
            row.append((red + (0, a, b, (a + b) // 2, nearest)[rows[start]]) % 256)
    return row


class Boards(Case):
    def test_stakes_match_the_known_answers(self):
        for known in reference("horse-stakes.csv"):
            rows = self.rows(f"horse stakes '{known['board']}' --fees '{known['fees']}'"
                             f" --scratch-by {known['scratch_by']} --scratches {len(known['fees'].split())}")
            self.assertClose([row["worth"] for row in rows], known["worth"].split(), 1e-9)
            self.assertClose([row["expected_pot"] for row in rows], [known["expected_pot"]] * 11, 1e-9)
            self.assertClose([row["payout"] - row["fee"] for row in rows], known["worth"].split(), 1e-9)

    def test_stakes_match_the_game_as_it_is_played(self):
        steps, fees, chance = [1, 2, 2, 3, 4, 4, 3, 3, 2, 2, 2], [1, 7, 3], random.Random(5)
        for rule in ("", "--repeats-pay"):
            games = [play_for_chips(steps, fees, chance, rule) for _ in range(30000)]
            rows = self.rows(f"horse stakes '{steps}' --fees 1,7,3 --scratches 3 {rule}")
            computed = [row["worth"] for row in rows] + [rows[0]["expected_pot"]]
            for chips, played in zip(computed, zip(*games)):
                error = statistics.pstdev(played) / len(games) ** 0.5
                self.assertAlmostEqual(chips, statistics.fmean(played), delta=4 * error)

    def test_repeats_add_the_same_to_the_pot_of_any_board(self):
        for board in ("3,6,8,11,14,17", "1,2,2,3,5,4,1,6,3,2,2"):
            free, paid = (self.column("expected_pot", f"horse stakes {board} --fees 5,10,15,20 {rule}")[0]
                          for rule in ("", "--repeats-pay"))
            self.assertAlmostEqual(paid - free, 7.898027337783, delta=1e-10)
        self.ludex("horse stakes 2,3,4,5,6,7 --repeats-pay --scratch-by cards")
        self.assertIn("--scratch-by dice", self.notes)

    def test_a_design_has_the_longest_lanes_that_the_template_can_fit(self):
        for plank, steps in (("--length 24in --pitch 1in --drill 1/4in", 13), ("--length 300mm", 9),
                             ("--length 300mm --pitch 2mm --drill 9mm --scratches 0", 23)):
            best = self.rows(f"horse design {plank}")
            self.assertIn(f"lanes of {steps} steps", self.notes)
            rules = "--scratches 0" * ("scratches" in plank)
            self.assertEqual(best, self.rows(f"horse design --max-steps {steps} {rules}"))
            plank += " --pitch 15mm" * ("pitch" not in plank)
            self.ludex(f"horse holes 1,1,1,1,1,{steps} {plank}")
            self.refuses(f"horse holes 1,1,1,1,1,{steps + 1} {plank}", "needs a --length of")
        self.ludex("horse design --length 2in", status=1)

    def test_minutes_are_rolls(self):
        for flags, rolls in (("--minutes 7.5", 45), ("--minutes 5 --seconds-per-roll 15", 20)):
            best = self.rows(f"horse design {flags}")
            self.assertIn(f"time for {rolls} rolls", self.notes)
            self.assertEqual(best, self.rows(f"horse design --max-rolls {rolls}"))

    def test_a_template_has_its_rules_and_a_ruler_in_the_makers_units(self):
        for flags, ruler in ((PLANK, "4 inches"), ("4,6,8,10,12,13 --length 60cm", "100 mm")):
            self.ludex(f"draw board {flags} --scratches 2 -o board.pdf")
            text = self.shell("pdftotext board.pdf -")
            self.assertIn(f"must measure {ruler}", text)
            self.assertIn("board_04_06_08_10_12_13, 2 scratched by dice", text)

    def test_the_fair_line_shares_among_the_horses_that_can_win(self):
        for flags, fair in (("", "9.1%"), ("--scratched 4,6,7,10", "14.3%")):
            self.ludex(f"draw odds 3,6,8,11,14,17 {flags} -o odds.pdf")
            self.assertIn(f"fair, {fair}", self.shell("pdftotext odds.pdf -"))

    def test_fees_are_1_to_k_unless_one_is_given_for_each_scratch(self):
        self.assertEqual(self.rows("horse stakes 2,3,4,5,6,7 --scratches 2"),
                         self.rows("horse stakes 2,3,4,5,6,7 --scratches 2 --fees 1,2"))
        self.assertEqual(set(self.column("worth", "horse stakes 2,3,4,5,6,7 --scratches 0")), {0})
        self.refuses("horse stakes 2,3,4,5,6,7 --fees 1,2,3", "3 fees", "--scratches is 4")
        self.refuses("horse stakes 2,3,4,5,6,7 --fees 1,2,3,-4", "'-4'")

    def test_the_cutting_file_has_the_holes_of_the_table_and_keeps_notes_off_the_wood(self):
        self.ludex(f"draw board {PLANK} --fees 5,10,15,25 -o board.svg")
        root = ElementTree.parse("board.svg").getroot()
        cut, engrave = root
        self.assertEqual((root.get("width"), root.get("height")), ("609.600mm", "279.400mm"))
        holes, circles = self.rows(f"horse holes {PLANK}"), list(cut.iter(SVG + "circle"))
        self.assertEqual([circle.get("class") for circle in circles], [hole["kind"] for hole in holes])
        for axis in "xy":
            self.assertClose([hole[f"{axis}_mm"] for hole in holes],
                             [circle.get(f"c{axis}") for circle in circles], 1e-4)
        self.assertEqual([hole["step"] for hole in holes if hole["kind"] == "finish"],
                         [4, 6, 8, 10, 12, 13, 12, 10, 8, 6, 4])
        self.assertNotIn(cut[0].get("stroke"), {circle.get("stroke") for circle in circles})
        self.assertEqual({part.tag for part in engrave}, {SVG + "path"})
        self.assertEqual([part.get("aria-label") for part in engrave][-4:], ["5", "10", "15", "25"])
        for part in engrave:
            self.assertIsNone(part.get("stroke"))
            self.assertRegex(part.get("d"), r"Z\s*(M[-\d. ]+)?$")

    def test_a_png_is_true_to_scale_from_end_to_end(self):
        self.ludex(f"draw board {PLANK} --dpi 60 -o board.png")
        finish = max(self.column("x_mm", f"horse holes {PLANK}")) / 25.4 * 60
        row = png_row(Path("board.png").read_bytes(), 100)  # between two lanes
        self.assertAlmostEqual(max(x for x in range(1300) if row[x] < 250), finish, delta=1.5)

    def test_holes_that_would_run_together_are_refused(self):
        for command in ("horse holes", "draw board -o out.svg"):
            self.refuses(f"{command} 4,6,8,10,12,13 --width 3in --drill 1/4in", "a --width of 96mm")
            self.refuses(f"{command} 4,6,8,10,12,13 --length 6in --drill 1/4in", "run into each other")
        self.ludex("horse holes 4,6,8,10,12,13 --width 96mm --drill 1/4in")

    def test_the_tools_are_functions_in_sql(self):
        for function, command in (("horse_stakes('2 3 4 5 6 7', '1 1 2 2')", "stakes --fees 1,1,2,2"),
                                  ("horse_holes('2 3 4 5 6 7') WHERE arg_width = '9in'",
                                   "holes --width 9in")):
            self.assertEqual(self.rows("sql", f"SELECT * FROM {function}"),
                             self.rows(f"horse {command} 2,3,4,5,6,7"))


class Dice(Case):
    def test_design_gives_the_known_optima(self):
        for solid, imbalance, spread in (("d8", 5.163977795, 8), ("d12", 0.823241199, 7),
                                         ("d20", 0.068883707, 1)):
            self.assertClose(self.column("imbalance", f"dice design --solid {solid} --top 1"),
                             [imbalance], 1e-9)
            rows = self.rows(f"dice design --solid {solid} --by corners --top 40")
            self.assertEqual(rows[0]["corner_spread"], spread)
        self.assertEqual(sum(row["corner_spread"] == 1 for row in rows), 26)
        self.assertAlmostEqual(rows[0]["imbalance"], 0.518492846, delta=1e-9)
        self.refuses("dice design --solid d10 --by corners", "two kinds")
        self.refuses("dice design --solid d4", "no opposite faces")

    def test_design_gives_what_ranking_every_die_gives(self):
        self.ludex("generate dice --extra d10:standard")
        self.ludex("verify")
        for solid, dice in (("d6", 2), ("d8", 16), ("d10", 384), ("d12", 768)):
            every = self.rows(f"sql \"SELECT * FROM dice_design('{solid}', 'imbalance', 1000)\"")
            self.assertEqual(len(every), dice)
            self.assertEqual(sorted((row["label"], row["imbalance"]) for row in every), sorted(self.sql(
                "SELECT label, imbalance FROM dice_markings WHERE solid = ? AND style = 'standard'", solid)))
            self.assertEqual(self.rows(f"dice design --solid {solid} --top 7"),
                             sorted(every, key=lambda row: row["imbalance"])[:7])
        self.assertEqual(self.rows("dice design --solid d12 --by corners --top 25"),
                         sorted(every, key=lambda row: (row["corner_spread"], row["imbalance"]))[:25])

    def test_a_corner_spread_is_that_of_the_faces_that_meet(self):
        # A d8's face is a corner of a cube, and its corner a face of that cube.
        corners = [(0, 1, 3, 4), (0, 1, 2, 5), (0, 2, 3, 6), (1, 4, 5, 7), (2, 5, 6, 7), (3, 4, 6, 7)]
        for row in self.rows("dice design --solid d8 --top 16"):
            sums = [sum(json.loads(str(row["marks"]))[face] for face in corner) for corner in corners]
            self.assertEqual(row["corner_spread"], max(sums) - min(sums))


class Sheets(Case):
    def pages(self, line, *words):
        """The text of each page."""
        self.ludex(f"draw {line} -o out.pdf", *words)
        return self.shell("pdftotext -raw out.pdf -").split("\f")[:-1]

    def test_a_net_has_the_edge_asked_for(self):
        widths = []
        for edge in ("40mm", "60mm"):
            self.ludex(f"draw die_d6_standard_126534 --edge {edge} --dpi 254 -o out.png")
            widths.append(int.from_bytes(Path("out.png").read_bytes()[20:24], "big"))
        self.assertAlmostEqual(widths[1] - widths[0], 200 * 4.45, delta=2)  # four faces and two tabs tall
        self.refuses("draw die_d6_standard_126534 --edge 10cm -o out.pdf", "does not fit the paper")
        self.refuses("draw cube_001231 --edge 1cm -o out.pdf", "--edge is for dice")

    def test_a_diagram_numbers_every_face(self):
        [page] = self.pages("dice --solid d20 --diagram")
        self.assertLessEqual({str(face) for face in range(20)}, set(page.split()))

    def test_a_worksheet_has_its_answers_after_it(self):
        task, answers, dice = self.pages("dice --worksheet")
        self.assertNotIn("64", task)
        self.assertRegex(answers, r"(?s)identity 1 64 64.*in all 24 192.*number of dice: 8")
        self.assertEqual(dice.count("die_d6_line_"), 8)

    def test_a_worksheet_names_burnside_and_has_a_few_spare_nets_on_any_paper(self):
        for paper in ("a4", "letter"):
            pages = self.pages(f"dice --worksheet --paper {paper}")
            self.assertEqual((len(pages), "Burnside" in pages[0]), (3, True))
            self.shell("pdftocairo -svg -l 1 out.pdf task.svg")
            white_faces = re.findall(r"fill[:=]\"?rgb\(100%, ?100%, ?100%\)", Path("task.svg").read_text())
            self.assertEqual(len(white_faces), 12 * 6)

    def test_a_worksheet_of_colours_has_each_colouring_once_among_its_answers(self):
        for flags, count in (("--colors 2", 10), ("--solid d4 --colors 3", 15),
                             ("--solid d8 --colors 2 --exactly", 21)):
            pages = self.pages(f"dice --worksheet {flags}")
            self.assertIn(f"number of dice: {count}\n", "".join(pages))
            self.assertRegex(pages[-1], rf"(?m)^{count}$")
        dice = self.pages("dice --solid d4 --colors 3")[0].split("d4, up to 3 colours")
        self.assertEqual([re.sub(r"\s", "", "".join(dice)).count(color) for color in "123"],
                         [20 + "".join(map(str, range(1, 16))).count(color) for color in "123"])
        [classes] = self.column("classes", "dice count --solid d20 --colors 100")
        self.assertIn(classes, self.pages("dice --worksheet --solid d20 --colors 100")[-1])
        self.refuses("draw dice --colors 7 --exactly -o out.pdf", "too few faces")
        self.refuses("draw dice --diagram --colors 2 -o out.pdf", "not both")

    def test_many_labels_share_a_page(self):
        labels = [label for (label,) in self.sql(
            "SELECT label FROM cube_colorings WHERE fit AND colors = 4 AND palette = 4", db=catalog())]
        pages = self.pages("", *labels)
        self.assertEqual((len(labels), len(pages)), (56, 2))
        self.assertEqual(sorted(re.findall(r"cube_\d+", "".join(pages))), sorted(labels))

    def test_a_set_with_no_solution_still_has_a_graph(self):
        _, graph = self.pages("cubes BRRRGY RGYGBB RBGRYY GBRYGG --faces ULFRBD --graph")
        edges, blanks = graph.split("subgraph 1")[0], graph.split()
        self.assertEqual([edges.count(cube) for cube in "1234"], [3, 3, 3, 3])
        self.assertEqual([blanks.count(color) for color in "RGBY"], [3, 3, 3, 3])
        self.assertIn("The goal is to put the cubes in a row", graph)

    def test_players_alone_means_connect_at_six_cards_a_page(self):
        self.assertEqual(len(self.pages("deck --players 4")), 16)

    def test_a_word_and_its_translation_share_each_card_and_each_symbol(self):
        for per_card in (4, 5):
            symbols = range(per_card * (per_card - 1) + 1)
            Path("words.csv").write_text("en,de\n" + "".join(f"e{n:02}e,d{n:02}d\n" for n in symbols))
            *cards, key = (re.findall(r"([de])(\d\d)\1", page) for page in self.pages(
                "deck --names words.csv --column en --with de --upright --key --card-size 180mm"))
            self.assertEqual(len(set(key)), 2 * len(symbols))
            for a, b in itertools.combinations(cards, 2):
                self.assertEqual(len({symbol for _, symbol in a} & {symbol for _, symbol in b}), 1)
            forms = [collections.Counter(form for form, _ in card) for card in cards]
            halves = {per_card // 2, (per_card + 1) // 2}
            self.assertEqual({count for card in forms for count in card.values()}, halves)
            self.assertEqual(set(collections.Counter(itertools.chain(*cards)).values()), halves)

    def test_a_heading_over_translations_is_never_printed_as_a_word(self):
        Path("words.csv").write_text("English,French\n" + "".join(f"en{n},fr{n}\n" for n in range(7)))
        self.assertNotIn("English", self.pages("deck --names words.csv --with French --key")[-1])
        self.ludex("draw deck words.csv -o out.pdf")
        self.assertIn("give it after --names", self.notes)
        Path("words.csv").write_text("Animal,bête\n" + "".join(f"en{n},fr{n}\n" for n in range(7)))
        self.refuses("draw deck --names words.csv --column 1 --with 2 -o out.pdf", "line 1", "--header")

    def test_a_word_is_paired_with_the_picture_of_its_name(self):
        words = "ant bee cat dog eel fox élan".split()
        Path("in").mkdir()
        for number, word in enumerate(words):
            Path(unicodedata.normalize("NFD", f"in/{word.title()}.png")).write_bytes(png(30, 20, 30 * number))
        Path("words.txt").write_text("\n".join(words))
        deck = "deck --names words.txt --no-header --images in --upright"
        shown = re.sub(r"cards \d to \d of 7", "", "".join(self.pages(deck))).split()
        pictures = self.shell("pdfimages -list out.pdf").splitlines()[2:]
        self.assertEqual((set(shown), len(shown) + len(pictures)), (set(words), 21))
        self.assertEqual(len({use.split()[10] for use in pictures}), 7)
        Path("in/Eel.png").unlink()
        self.refuses(f"draw {deck} -o out.pdf", "no picture", "eel")

    def test_black_ink_leaves_no_colour(self):
        for ink, colorful in (("color", True), ("black", False)):
            self.ludex(f"draw deck --per-card 3 --ink {ink} -o out.svg")
            paints = re.findall(r"rgb\(([\d.]+)%, ?([\d.]+)%, ?([\d.]+)%\)", Path("out.svg").read_text())
            self.assertEqual(any(max(map(float, rgb)) - min(map(float, rgb)) > 10 for rgb in paints),
                             colorful)
