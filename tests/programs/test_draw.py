import itertools
import os
import re
import shutil
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

from support import BUILD, SMALL, USUAL, Case, chunk, on_terminal, png

SVG = "{http://www.w3.org/2000/svg}"
SEVEN = "draw deck --per-card 3 --images in -o out.pdf"


class Drawing(Case):
    options = SMALL

    def pages(self, line):
        self.ludex(f"draw {line} -o out.pdf")
        return int(re.search(r"Pages: +(\d+)", self.shell("pdfinfo out.pdf"))[1])

    def pictures(self):
        Path("in").mkdir()
        for number in range(7):
            Path(f"in/{number}.png").write_bytes(png(30, 20, 30 * number))

    def photo(self):
        """A JPEG that lies on its side, with an EXIF tag that says so."""
        self.ludex(f"draw odds {USUAL} -o odds.pdf")
        self.shell("pdftoppm -jpeg -singlefile -scale-to-x 1600 -scale-to-y 800 odds.pdf photo")
        exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
        jpeg = Path("photo.jpg").read_bytes()
        return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]

    def test_every_kind_of_label_in_every_format(self):
        views = "dice_markings dice_rotations dobble_decks cube_colorings cube_assemblies"
        labels = [self.sql(f"SELECT label FROM {view} LIMIT 1")[0][0]
                  for view in views.split() + ["horse_boards", "sudoku_puzzles"]]
        for kind, start in (("pdf", b"%PDF"), ("png", b"\x89PNG"), ("svg", b"<?xml")):
            self.ludex(f"draw --dpi 20 -o out.{kind}", *labels)
            self.assertTrue(Path(f"out.{kind}").read_bytes().startswith(start))

    def test_page_counts(self):
        self.ludex("sudoku new --puzzles 7 --seed 1 -o seven.csv")
        for line, pages in (("deck --per-card 8", 10), ("deck --per-card 4 --backs", 6),
                            (f"board {USUAL}", 3), ("sudoku seven.csv --per-page 4", 3),
                            ("dice --solid d6 --style line", 1),
                            ("cubes BRRRGY RGYGBB RBGRYY GBRYGY --faces ULFRBD --solution", 2),
                            ("plot horse_boards --x expected_rolls --y l2", 1)):
            self.assertEqual(self.pages(line), pages, line)

    def text(self, line, **how):
        self.ludex(f"draw {line} -o out.pdf", **how)
        return self.shell("pdftotext -raw out.pdf -")

    def test_a_png_has_the_first_pages_that_fit_and_says_so(self):
        for line, part in (("deck_032 --dpi 300", "54 of 1,057 cards"),
                           ("dice --solid d8 --style numbers --dpi 300", "216 of 1,680 dice")):
            self.ludex(f"draw {line} -o out.png")
            self.assertIn(f"room for only {part}", self.notes)
            height = int.from_bytes(Path("out.png").read_bytes()[20:24], "big")
            self.assertEqual(height, int((9 * 297 + 10) / 25.4 * 300))

    def test_a_preview_says_how_much_it_shows(self):
        for line, part in (("deck_007 --preview 1", "6 of 57 cards"),
                           ("deck deck_007 --backs --preview 3", "12 of 57 cards"),
                           ("deck_002 deck_003 --preview 2", "2 of 5 pages"),
                           ("dice --style arrow --preview 1", "24 of 192 dice")):
            self.assertIn(part, self.text(line))
        self.assertNotIn(" of ", self.text("deck_002 --preview 2"))

    def test_a_sheet_has_its_label_and_a_key_to_its_lines(self):
        self.assertIn("deck_003: cards 7 to 12 of 13", self.text("deck_003"))
        self.assertEqual(self.text("cubes 'Instant Insanity' --graph --solution")
                         .count("asm_000123_002313_011323_012123"), 3)
        for label in ("cube_001231", "die_d6_line_000101"):
            self.assertRegex(self.text(label), rf"(?s){label}.*fold the dashed")
            self.ludex(f"draw {label} -o out.svg")
            # The five folds between faces are drawn from either side, and seven more hold tabs.
            self.assertEqual(Path("out.svg").read_text().count("stroke-dasharray"), 2 * 5 + 7)
        for flags in ("", "--preview 1"):
            self.assertIn("skew to the opposite stroke", self.text(f"die_d6_line_000101 {flags}"))

    def boxes(self, line, words):
        """The text, left, top, right and bottom of each word, page by page."""
        self.text(f"deck --names - --no-header {line}", stdin="\n".join(words))
        return [[(word.text, *(float(word.get(edge)) for edge in ("xMin", "yMin", "xMax", "yMax")))
                 for word in page]
                for page in ElementTree.fromstring(self.shell("pdftotext -bbox out.pdf -")).iterfind(
                    ".//{*}page")]

    def test_words_keep_apart_and_a_phrase_keeps_together(self):
        words = [f"{a}{b}d" for a in "bhlmr" for b in "aeiou"][:21]
        for page in self.boxes("--upright", words):
            for a, b in itertools.permutations([box for box in page if box[0] in words], 2):
                heights = a[4] - a[2], b[4] - b[2]
                if a[1] < b[1] and abs(a[2] + a[4] - b[2] - b[4]) < min(heights):
                    self.assertGreater(b[1] - a[3], 0.3 * sum(heights), (a, b))
        phrases = ["le nez", "la pomme", "ice cream", "le réfrigérateur", "un chat", "the sun", "a b c"]
        lines = self.text("deck --names - --upright", stdin="\n".join(phrases))
        self.assertEqual([lines.count(phrase) for phrase in phrases], [3] * 7)

    def test_the_key_is_a_titled_list_in_one_size_with_the_names_of_pictures(self):
        words = "cat réfrigérateur a dog elephant ox hen".split()
        key = self.boxes("--key", words)[-1]
        self.assertEqual([box[0] for box in key], "The 7 symbols of this deck".split() + words)
        self.assertEqual(len({round(box[4] - box[2], 1) for box in key[-7:]}), 1)
        self.assertRegex(self.text("deck deck_002 --key"), r"of deck_002\s+anchor\s+umbrella\s+star")
        self.pictures()
        os.rename("in/6.png", "in/owl.png")
        self.assertRegex(self.text("deck --images in --key"), r"\sowl\s")

    def test_a_blank_margin_does_not_make_a_picture_smaller(self):
        self.pictures()
        os.remove("in/0.png")
        areas = []
        for box, kind in itertools.product(("0 0 2 2", "-6 -1 10 10"), ("svg", "png")):
            Path("0.svg").write_text(f'<svg xmlns="{SVG[1:-1]}" viewBox="{box}">'
                                     '<rect width="2" height="2" fill="#12ab34"/></svg>')
            side, left, top = (1000, 0, 0) if box[0] == "0" else (200, 600, 100)
            inked = b"\xff" * 3 * left + b"\x12\xab\x34" * side + b"\xff" * 3 * (1000 - left - side)
            rows = b"".join(b"\0" + (inked if top <= y < top + side else b"\xff" * 3000) for y in range(1000))
            Path("0.png").write_bytes(png(1000, 1000)[:33] + chunk(b"IDAT", zlib.compress(rows))
                                      + chunk(b"IEND", b""))
            os.rename(f"0.{kind}", f"in/0.{kind}")
            self.ludex(SEVEN)
            os.remove(f"in/0.{kind}")
            self.shell("pdftoppm -r 100 -singlefile out.pdf page")
            # Scaling may move each part of the colour by a little.
            areas.append(len(re.findall(rb"[\x10-\x14][\xa9-\xad][\x32-\x36]",
                                        Path("page.ppm").read_bytes())))
        self.assertGreater(min(areas), 0.7 * max(areas), areas)

    def test_holes_are_at_true_scale(self):
        for flags, pitch in (("--pitch 5/8in", 15.875), ("--pitch '1 1/4in'", 31.75),
                             ("--length 550mm", 20)):
            self.ludex(f"draw board {USUAL} {flags} --drill 6mm -o out.svg")
            root = ElementTree.parse("out.svg").getroot()
            self.assertEqual([group.get("id") for group in root], ["cut", "engrave"])
            self.assertAlmostEqual(float(root.get("width").removesuffix("mm")), 27.5 * pitch, 2)
            self.assertEqual(root.get("viewBox").split()[2] + "mm", root.get("width"))
            lanes = {}
            for hole in root[0].iter(SVG + "circle"):
                self.assertEqual(float(hole.get("r")), 3)
                if hole.get("class") != "scratch":
                    lanes.setdefault(hole.get("cy"), []).append(float(hole.get("cx")))
            self.assertEqual([len(lane) - 1 for lane in lanes.values()],
                             [3, 6, 8, 11, 14, 17, 14, 11, 8, 6, 3])
            for lane in lanes.values():
                for left, right in zip(lane, lane[1:]):
                    self.assertAlmostEqual(right - left, 17 * pitch / (len(lane) - 1), delta=0.01)

    def test_each_image_is_embedded_once_and_upright(self):
        self.pictures()
        os.remove("in/0.png")
        Path("in/photo.JPG").write_bytes(self.photo())
        self.ludex(SEVEN)
        uses = [line.split() for line in self.shell("pdfimages -list out.pdf").splitlines()[2:]]
        self.assertEqual((len(uses), len({use[10] for use in uses})), (21, 7))
        self.assertEqual({round(int(use[4]) / int(use[3])) for use in uses if use[8] == "jpeg"}, {2})

    def test_a_bad_image_is_named_and_the_old_output_is_kept(self):
        self.pictures()
        os.remove("in/0.png")
        photo = self.photo()
        Path("out.pdf").write_text("old")
        before = sorted(os.listdir())
        for name, content, cause in (("a.heic", b"x", "heif-convert"), ("a.png", b"x", "broken"),
                                     ("a.svg", b"<svg", "broken"), ("a.jpg", b"", "broken"),
                                     ("a.jpg", photo[:len(photo) // 2], "broken"),
                                     ("a.png", png(30, 20)[:50], "broken"),
                                     ("a.png", png(20000, 20000), "limit"),
                                     ("a.png", png(30, 20, 30), "the same picture"),
                                     ("a.svg", f'<svg xmlns="{SVG[1:-1]}"/>'.encode(), "shows nothing")):
            Path("in", name).write_bytes(content)
            self.refuses(SEVEN, name, cause)
            self.assertEqual((Path("out.pdf").read_bytes(), sorted(os.listdir())), (b"old", before))
            os.remove(f"in/{name}")

    def test_words_are_plain_text_and_a_missing_glyph_is_named(self):
        Path("names.txt").write_text("<i>\n&lt;\nЁж\nd\ne\nf\ng\n")
        self.ludex("draw deck --names names.txt --no-header -o out.pdf")
        self.assertLessEqual(set("<i>&lt;Ёж"), set(self.shell("pdftotext out.pdf -")))
        Path("names.txt").write_text("a\nb\nc\nd\ne\nf\nodd\U0010fffd\n")
        self.refuses("draw deck --names names.txt --no-header -o new.pdf", "odd", "font")
        self.assertFalse(Path("new.pdf").exists())

    def test_show_sketches_on_a_terminal_and_in_colour_unless_told(self):
        [(sudoku,)] = self.sql("SELECT label FROM sudoku_puzzles WHERE puzzle LIKE '.2..%6....3.74.8%'")
        for label, sketch, colored in (("cube_001231", "   [1]\n[3][0][1][2]\n   [0]\n", True),
                                       ("board_01_01_01_01_01_01", " 7  11.3% ############|###", True),
                                       (sudoku, "| . 7 4 | . 8 . | . . . |", False)):
            plain = on_terminal(f"ludex show {label}")
            self.assertIn(sketch, plain)
            self.assertNotIn("\x1b", plain)
            self.assertEqual("\x1b[" in on_terminal(f"ludex show {label}", no_color=""), colored)
            self.assertNotIn(sketch, self.ludex(f"show {label} --format table"))

    def test_a_sudoku_sheet_has_the_candidates_and_the_step_that_the_tools_give(self):
        [(label, puzzle)] = self.sql("SELECT label, puzzle FROM sudoku_puzzles LIMIT 1")
        printed = {}
        for flags in ("", "--candidates", "--step 2"):
            self.ludex(f"draw sudoku {puzzle} {flags} -o out.pdf")
            printed[flags] = self.shell("pdftotext -l 1 out.pdf -")
        pencilled = "".join(map(str, self.column("candidates", "sudoku candidates", puzzle)))
        for digit in "123456789":
            self.assertEqual(printed["--candidates"].count(digit) - printed[""].count(digit),
                             pencilled.count(digit))
        self.assertIn(self.column("reason", "sudoku explain", label)[1],
                      " ".join(printed["--step 2"].split()))
        self.refuses(f"draw sudoku {puzzle} --step 999 -o out.pdf", "is solved in")

    def test_an_svg_picture_reaches_the_card(self):
        self.pictures()
        os.remove("in/0.png")
        Path("in/0.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">'
                                    '<rect width="2" height="1" fill="#12ab34"/></svg>')
        self.ludex(f"{SEVEN} --players 2 --bleed 2mm")
        self.shell("pdftoppm -r 40 -singlefile out.pdf page")
        self.assertIn(b"\x12\xab\x34" * 5, Path("page.ppm").read_bytes())

    def test_different_dice_look_different(self):
        for style in ("pips", "corner", "arrow"):
            pictures = set()
            for (label,) in self.sql("SELECT label FROM dice_markings WHERE solid = 'd6' AND style = ?"
                                     " LIMIT 4", style):
                self.ludex(f"draw {label} -o out.svg")
                pictures.add(tuple(re.findall(r"<path (?:fill|style).*", Path("out.svg").read_text())))
            self.assertEqual(len(pictures), 4, style)

    def test_a_plot_says_what_it_cannot_show(self):
        self.refuses("draw plot horse_boards --x label --y l2 -o out.pdf", "--x needs numbers")
        self.ludex("draw plot horse_boards --x 'nullif(scratches, 0)' --y l2 -o out.pdf")
        self.assertIn("left out 210 rows", self.notes)

    def plotted(self, flags, *words):
        self.ludex(f"draw plot -o out.pdf {flags}", *words)
        self.told = self.notes
        return self.shell("pdftotext -raw out.pdf -")

    def test_series_get_a_line_and_a_name_each(self):
        self.assertIn("k = 4", self.plotted("horse_frontier --x expected_rolls --y l2 --line --series",
                                            "'k = ' || scratches"))
        self.plotted("--x column1 --y column2 --series column3 --line --sql",
                     "VALUES (1, 2, 'a'), (1, 3, 'b'), (2, 1, 'a'), (2, 2, NULL)")
        self.assertEqual(self.told, "")

    def test_bars_keep_their_order_and_their_text(self):
        text = self.plotted("--bars --x column1 --y column2 --param n=-2 --sql",
                            "VALUES ('<b>%s&', 1), ('007', :n), ('gone', NULL), ('apple', 3);")
        self.assertRegex(text, r"<b>%s&\s+007\s+apple")
        self.assertIn("left out 1 row ", self.told)

    def test_a_plot_takes_a_saved_query_or_a_file(self):
        self.assertIn("(11 points)", self.plotted("--sql @how_unfair --x horse --y times_fair --param",
                                                  "board=board_01_02_03_04_05_05"))
        with open("mine.sql", "w") as file:
            file.write("-- :least = 2  the first\n"
                       "SELECT * FROM (VALUES (1), (2), (3)) WHERE column1 >= :least;\n")
        self.assertIn("\nmine.sql (2 points)", "\n" + self.plotted("--sql ./mine.sql --x column1 --y 1"))
        self.assertIn("(3 points)", self.plotted("--sql mine.sql --x column1 --y 1 --param least=1"))
        for query, reason in (("@how_unfar", "@how_unfair"), ("gone.sql", "cannot read gone.sql"),
                              ("@fairest_that_fits", "needs --param steps=VALUE"), ("';'", "is empty")):
            self.refuses(f"draw plot --sql {query} --x 1 --y 1 -o out.pdf", reason)

    def test_a_flag_of_a_deck_that_does_nothing_is_named(self):
        for command, note in (("draw deck -o out.pdf --per-card 3 --layout rows", "--layout does nothing"),
                              ("draw deck -o out.pdf deck_002 --column 1", "--column does nothing"),
                              ("dobble deck --per-card 3 --column 1", "--column does nothing"),
                              ("dobble check deck_002 --layout rows", "--layout does nothing")):
            self.ludex(command)
            self.assertIn(note, self.notes)
        self.ludex("draw deck -o out.pdf - --layout rows --no-header", stdin="a,b\na,c\nb,c")
        self.assertNotIn("does nothing", self.notes)

    def test_a_histogram_counts_rows(self):
        self.assertIn("(420 rows)", self.plotted("horse_boards --histogram --x l2 --series scratches"))
        for rows in ("(0)", "(0.5)", "(1e18)", "(-1e100), (1e100)", "(1e-320), (2e-320)", "(1), (1 + 1e-15)"):
            self.plotted("--histogram --x column1 --sql", f"VALUES {rows}")

    def test_a_plot_refuses_what_does_not_go_together(self):
        for flags, reason in (("horse_boards --y l2 --line --bars", "--line does not go with --bars"),
                              ("horse_boards --y l2 --histogram", "does not go with --y"),
                              ("horse_boards --y l2 --sql 'SELECT 1'", "either a VIEW or --sql"),
                              ("--y l2", "either a VIEW or --sql"),
                              ("horse_boards --y l2 --bars", "several rows have x = "),
                              ("horse_boards --y l2 --series label", "limit of 24"),
                              ("--y 1 --sql 'SELECT nope FROM horse_boards'", "--sql, line 1, column 8")):
            self.refuses(f"draw plot --x scratches {flags} -o out.pdf", reason)

    def test_it_says_what_will_not_print_well(self):
        self.ludex("draw plot horse_lanes --x horse --y win --line -o out.pdf")
        self.assertIn("several rows have x = 2", self.notes)
        self.ludex("draw deck --names - --no-header -o out.pdf", stdin="\n".join([*"abcdef", "long" * 20]))
        self.assertIn("prints under 2mm", self.notes)
        self.ludex("draw cubes red,red,red,red,red,taupe red,red,red,red,red,red --solution -o out.pdf",
                   status=1)
        self.assertIn("spare paints: taupe", self.notes)
        self.pictures()
        self.refuses("draw deck --images in -o in/0.png", "among the pictures")
        self.assertEqual(Path("in/0.png").read_bytes(), png(30, 20))

    def test_a_digit_has_one_paint_in_every_cube(self):
        paints = []
        for label in ("cube_000000", "cube_222222", "cube_000222"):
            self.ludex(f"draw {label} -o out.svg")
            paints.append(set(re.findall(r"fill[:=]\"?(rgb\(.*?\))", Path("out.svg").read_text())))
        self.assertNotEqual(paints[0], paints[1])
        self.assertEqual(paints[0] | paints[1], paints[2])

    def test_help_lists_labels_and_kinds(self):
        self.assertRegex(self.ludex("draw --help"), r"(?s)^usage: ludex draw LABEL.*draw plot.*--paper")

    def test_mistakes(self):
        self.refuses(f"draw {USUAL} -o nowhere/out.pdf", "nowhere")
        self.refuses(f"draw {USUAL} -o out.gif", "FILE.pdf")
        self.refuses(f"draw board {USUAL} --pitch 15 -o out.svg", "--pitch", "unit")
        self.refuses(f"draw board {USUAL} --pitch 5mm -o out.svg", "run into each other")

    def test_the_drawing_program_is_found_through_a_link_and_through_the_path(self):
        os.makedirs("links/ludex-draw")
        os.makedirs("decoy/ludex")
        os.symlink(BUILD / "ludex", "links/ludex")
        for start in ("links/ludex", "PATH=decoy:links ludex", "cd links; PATH=/nowhere: ludex"):
            self.assertIn("usage: ludex draw", self.shell(f"{start} draw --help"))

    def test_without_the_drawing_program_it_says_what_to_install(self):
        shutil.copy(BUILD / "ludex", "alone")
        self.shell(f"./alone draw {USUAL} -o out.pdf", status=2)
        self.assertIn("libcairo2-dev", self.notes)
