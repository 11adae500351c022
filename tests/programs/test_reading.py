"""Users' files: none is misread, no row vanishes, and ludex reads what it writes."""
import csv
import io
import json
import random
import re
from pathlib import Path

from children import run
from support import DATA, USUAL, Case, catalog

AWKWARD = DATA / "awkward"
OTHER = "board_04_06_08_10_12_14"


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


class Boards(Case):
    def boards(self, text, flags=""):
        return self.column("label", f"horse rate - {flags}", stdin=text)

    def test_the_awkward_files(self):
        for name, labels in [("lanes-7-to-12", [USUAL]), ("lanes-paired", [USUAL]), ("holes", [USUAL]),
                             ("lane-a-row", ["board_02_04_05_07_09_11"]), ("first-row", [USUAL, OTHER]),
                             ("jack-queen", ["board_03_05_08_10_13_15"])]:
            self.assertEqual(self.boards((AWKWARD / f"board-{name}.csv").read_text()), labels, name)
        self.assertEqual(self.column("scratch_by", f"horse rate '{AWKWARD}/board-scratch-by.csv'"), ["cards"])
        self.refuses(f"horse rate '{AWKWARD}/board-label-and-lanes.csv'", "line 2", "disagree")
        self.refuses(f"horse rate '{AWKWARD}/board-first-row-short.csv'", "line 1", "2 lanes")

    def test_a_header_is_obeyed(self):
        for text in ["name,7,8,9,10,11,12\nOak,17,14,11,8,6,3", "name,12,11,10,9,8,7\nOak,3,6,8,11,14,17",
                     ",7,6,5,4,3,2\nOak,17,14,11,8,6,3", "2 & 12,3 & 11,4 & 10,5 & 9,6 & 8,7\n3,6,8,11,14,17",
                     "Holes 7,Holes 6,Holes 5,Holes 4,Holes 3,Holes 2\n16,13,10,7,5,2",
                     "name,Lanes (holes)\nOak,2 5 7 10 13 16",
                     "lane 1,lane 2,lane 3,lane 4,lane 5,lane 6\n3,6,8,11,14,17",
                     "Horse;Holes\n7;16\n6/8;13\n5/9;10\n4/10;7\n3/11;5\n2/12;2",
                     'name,Steps (holes + 1)\nOak,"3,6,8,11,14,17"', "name,Whole board\nOak,3 6 8 11 14 17",
                     "name,lane 2,lane 3,lane 4,lane 5,lane 6,lane 7,Hole size 1/4\nOak,3,6,8,11,14,17,yes",
                     "name,#7,#8,#9,#10,#11,#12\nOak,17,14,11,8,6,3", "L7,L6,L5,L4,L3,L2\n17,14,11,8,6,3",
                     "Board name,2,3,4,5,6,7,Notes\nOak,3,6,8,11,14,17,good\nBoard name,2,3,4,5,6,7,Notes",
                     "Horse,2,3,4,5,6,7\nHoles,2,5,7,10,13,16",
                     ",Holes,,,,,\nname,2,3,4,5,6,7\nOak,2,5,7,10,13,16",
                     "Oak: 3, 6, 8, 11, 14, 17", "Lane 1 test;3;6;8;11;14;17;24 in",
                     f"label,holes\n{USUAL},2 5 7 10 13 16",
                     '[{"name": "Oak", "steps": [3, 6, 8, 11, 14, 17]}]']:
            self.assertEqual(self.boards(text), [USUAL], text)
        self.assertEqual(self.values("horse rate - --columns scratches,scratch_by",
                                     stdin=f"Board;SCRATCHES;Scratch-By\n{USUAL};2;Cards"), [(2, "cards")])

    def test_lanes_may_follow_their_horses_and_two_horses_are_court_cards(self):
        self.assertEqual(self.boards((AWKWARD / "board-lane-colon.txt").read_text()),
                         ["board_02_04_06_08_10_12"])
        pairs = "Q: 3, J: 6, 10: 8, 9: 11, 8: 14, 7: 17"
        for text in [pairs, "Lane 2 = 3 steps\n3 = 5 holes\n4 = 8\n5 = 11\n6 = 14\n7 = 17",
                     "Oak\nhorse: holes\n2/Q: 2\n3/J: 5\n4/10: 7\n5/9: 10\n6/8: 13\n7: 16",
                     "7,8,9,10,Jack,Queen\n17,14,11,8,6,3", "2: 3, 6, 8, 11, 14, 17",
                     "Jack,3,6,8,11,14,17"]:
            self.assertEqual(self.boards(text), [USUAL], text)
        self.assertEqual(self.column("label", f"horse rate {pairs}"), [USUAL])
        self.refuses("horse rate -", "line 2", "2: 3", stdin="2: 3\n3: x\n4: 8")
        self.assertEqual(self.values(f"horse odds {USUAL} --scratched 4,j,Q"),
                         self.values(f"horse odds {USUAL} --scratched 4,11,12"))

    def test_lengths_as_people_write_them(self):
        for length, size in [("24 inches", 609.6), ("24\xa0in", 609.6),
                             ("2ft", 609.6), ("2' 6\"", 762), ("2 ft. 6 in.", 762),
                             ("23-1/2in", 596.9), ("23½”", 596.9), ("61,5 cm", 615), ("0.6 metres", 600)]:
            self.ludex(f"horse holes {USUAL} --length", length)
            self.assertIn(f"the board is {size:.1f} x", self.notes)
        for length in ("1,500mm", "2ft 6", "24in 2in"):
            self.refuses(f"horse holes {USUAL} --length '{length}'", "a length with its unit")

    def test_what_could_be_read_two_ways_is_refused(self):
        for text, words in [("7,8,9,10,11,12\n17,14,11,8,6,3", "--no-header or --header"),
                            (f"label,steps\n{USUAL},4 6 8 10 12 14", "disagree"),
                            (f"{USUAL},4,6,8,10,12,14", "disagree"),
                            (f"label,horse,steps\n{USUAL},2,4", "disagree"),
                            ("horse,steps\n2,3\n2,4", "a lane already"),
                            ("horse,steps\n2,3\n3,4", "no lane for horse 4"),
                            ("name,lanes\nOak,none", "no board in this row"),
                            ("7 8 9 10 11 12\n17 14 11 8 6 3", "--delimiter space"),
                            ("horse,steps,holes\n2,3,3", "disagree"),
                            ("name,2,3,4,5,6,7\nOak,3,6,8,11,14,17,14,11,8,6,4", "more lanes"),
                            ("3 6 8 11 14 17 grandpa\n4 6 8 10 12 14", "line 1"),
                            ("horse,a,b,c,d,e\n2,3,4,5,6,7", "a lane on each row")]:
            self.refuses("horse rate -", words, stdin=text)


class Decks(Case):
    def check(self, text):
        valid, cards, _, per_card = self.values("dobble check -", stdin=text)[0][:4]
        return valid, cards, per_card

    def test_the_awkward_files(self):
        for name, cards, per_card in [("number-dash-list.txt", 7, 3), ("label-then-commas.txt", 7, 3),
                                      ("braces.txt", 7, 3), ("cardinal.csv", 7, 3), ("object.json", 7, 3),
                                      ("padded-label.txt", 13, 4), ("sorted-by-symbol.csv", 13, 4),
                                      ("three-cards.txt", 3, 2)]:
            self.assertEqual(self.check((AWKWARD / f"deck-{name}").read_text()), (1, cards, per_card), name)
        self.assertEqual(self.values(f"dobble complete '{AWKWARD}/deck-escapes.json'"),
                         [(7, "café", "pear", "moon")])
        self.refuses(f"dobble check '{AWKWARD}/deck-header-only.csv'", "no cards")
        cards = self.values(f"dobble deck --per-card 3 --names '{AWKWARD}/names-array.json'")
        self.assertEqual({name for card in cards for name in card[1:]},
                         set(json.loads((AWKWARD / "names-array.json").read_text())))

    def names(self, text, flags=""):
        cards = self.values(f"dobble deck --per-card 3 --names - {flags}", stdin=text)
        return {name for card in cards for name in card[1:]}

    def test_a_word_list_loses_its_numbers_and_bullets(self):
        words = "école chat chien maison lune soleil pain".split()
        entries = ["ant, red", "bee", "cat", "dog", "elk", "fox", "hen"]
        for form in ("{}. {}\n", "1.{}\t{}\n"):
            text = "".join(form.format(*item) for item in enumerate(entries, 1))
            self.assertEqual(self.names(text), set(entries), form)
        for name in ("numbered", "bullets", "commas-on-lines"):
            self.assertEqual(self.names((AWKWARD / f"names-{name}.txt").read_text()), set(words), name)
        for form in ("{n}. {word}", "({n})\t{word}", "{n} - {word}", "{letter}) {word}", "- {word}",
                     "\uf0b7\t{word}", "•{word}"):
            lines = [form.format(n=n + 1, letter="abcdefg"[n], word=word) for n, word in enumerate(words)]
            self.assertEqual(self.names("\n".join(["Mots", *lines[:4], "Le ciel :", *lines[4:]])), set(words))
            self.assertIn("Le ciel", self.notes)
        self.assertEqual(self.names("".join(f"•\n{word}\n" for word in words)), set(words))
        self.assertEqual(self.names("\n".join(lines), "--delimiter none"), set(lines))
        for kept in ([f"{initial}. Lee" for initial in "JMBTRKD"], [f"{n}.5" for n in range(1, 8)],
                     [f"{n} - 1" for n in range(1, 8)], [f"o {word}" for word in words]):
            self.assertEqual(self.names("\n".join(kept)), set(kept))
        self.refuses("dobble deck --names -", "one word a line", stdin="a, b, c, d\ne, f, g")
        self.refuses("dobble deck --names -", "not valid JSON", stdin=str(words))

    def test_symbols_may_look_like_labels_or_brackets(self):
        for text in ["1:00,2:00\n1:00,3:00\n2:00,3:00", "[owl (grey), fox]\n[owl (grey), kite]\n[fox, kite]",
                     "(1,2);(3,4)\n(1,2);(5,6)\n(3,4);(5,6)", '[":)", "a"]\n[":)","b"]\n["a","b"]',
                     "(a b)\n(a c)\n(b c)",
                     "(a, b (red))\n(a, c)\n(b (red), c)", "1 [1, 2]\n2 [1, 3]\n3 [2, 3]",
                     "[1] a b\n[2] a c\n[3] b c",
                     '{"1": ["a", "b"], "2": ["a", "c"], "3": ["b", "c"]}',
                     "Card ID,Symbol ID\n1,1\n1,2\n2,1\n2,3\n3,2\n3,3",
                     'Card,Symbols,Count\n1,"a, b",2\n2,"a, c",2\n3,"b, c",2',
                     "Card,Symbols\n1,a|b\n2,a|c\n3,b|c",
                     "Card,Symbol 1,Symbol 2,Printed\n1,a,b,yes\n2,a,c,yes\n3,b,c,yes",
                     "My deck\n\na b\na c\nb c",
                     "deck = [\n [1, 2],\n [1, 3],\n [2, 3],\n];", "[[a,b],[a,c],[b,c],]",
                     "1.a,b\n2.a,c\n3.b,c"]:
            self.assertEqual(self.check(text), (1, 3, 2), text)
        self.refuses("dobble check -", "one word", stdin="ABC\nADE\nAFG\nBDF")

    def test_any_label_and_any_brackets(self):
        numbers = [row[1:] for row in self.values("dobble deck --per-card 3 --seed 2")]
        words = "cardinal cardigan symbolic kite name owl card".split()
        for cards in (numbers, [[words[n - 1] for n in card] for card in numbers]):
            for label in ("", "Card {}: ", "{} - ", "{}. ", "{}) ", "Card {:2} ", "Karte {}:\t", "#{}: ",
                          "Card #{}: ", "Card {} — ", "- "):
                for opener, between, closer in [("", ", ", ""), ("", " ", ""), ("[", ", ", "]"),
                                                ("{", ",", "},"),
                                                ("(", ", ", ")"), ("[", " ", "]"), ("['", "', '", "']"),
                                                ('{"', '", "', '"}')]:
                    text = "".join(f"{label.format(n)}{opener}{between.join(map(str, card))}{closer}\n"
                                   for n, card in enumerate(cards, 1))
                    for title in ("", "Our deck\n\n"):
                        with self.subTest(text=title + text):
                            self.assertEqual(self.check(title + text), (1, 7, 3))


class CubesAndSudoku(Case):
    def test_the_awkward_files(self):
        self.assertEqual(self.column("solutions", f"cube identify '{AWKWARD}/cubes-count-line.txt'"), [8])
        self.refuses(f"cube identify '{AWKWARD}/cubes-pair-a-line.txt'", "line 2", "one pair of faces")
        self.assertEqual(self.column("solutions", f"sudoku solve '{AWKWARD}/sudoku-link-among-lines.txt'"),
                         [1] * 3)
        for name in ("among-lines.txt", "one-line.json", "indented.json"):
            self.ludex(f"sudoku solve '{AWKWARD}/sudoku-api-{name}'", status=2)
            self.assertRegex(self.notes, r"line \d: .*JSON")
        for name in ("hodoku-library.txt", "pencil-grid.txt", "progress.sdx", "729.txt"):
            self.assertRegex(self.column("solution", f"sudoku solve '{AWKWARD}/sudoku-{name}'")[0],
                             "^325976814784")

    def test_flagged_pencil_marks_and_a_packed_link(self):
        flagged = (AWKWARD / "sudoku-flagged-marks.txt").read_text()
        steps = self.values("sudoku explain -", stdin=flagged)
        self.assertEqual(steps[0][2], "r3c1=6")
        self.assertEqual(steps, self.values("sudoku explain -", stdin=re.sub("[#@]", "", flagged)))
        self.refuses(f"sudoku solve '{AWKWARD}/sudoku-packed-link.txt'", "line 1", "packed form")

    def test_a_sudoku_may_be_typed_in_groups(self):
        puzzle = (DATA / "sudoku" / "line_dots.txt").read_text().strip()
        for size, between in ((9, " "), (9, ", "), (3, " | "), (1, " ")):
            groups = between.join(puzzle[at:at + size] for at in range(0, 81, size))
            self.assertEqual(self.column("puzzle", f"sudoku solve {groups} {puzzle} {groups}"), [puzzle] * 3)
        self.assertEqual(self.values(f"sudoku candidates {groups}"),
                         self.values(f"sudoku candidates {puzzle}"))
        self.refuses(f"sudoku solve {groups[:-2]}", "80 cells")

    def test_an_edited_cube_is_not_overruled_by_its_faces(self):
        lines = self.ludex("cube new --seed 1 --raw").splitlines()
        lines[1] = re.sub(r",\w{6},", ",RRRRRR,", lines[1])
        self.refuses("cube solve -", "line 2", "disagree", stdin="\n".join(lines))

    def test_sudoku_takes_the_flags_of_the_reader(self):
        puzzle = (DATA / "sudoku" / "line_dots.txt").read_text().strip()
        rows = [puzzle[at:at + 9].replace(".", " ") for at in range(0, 81, 9)]
        for flags, text in [("--skip 2", f"1 2 3\n4\n{puzzle}"), ("--header", f"1,2,3\n{puzzle}"),
                            ("--no-header", puzzle), ("--comment %", f"% 12345\n{puzzle}"),
                            ("--delimiter pipe", "\n".join(map("|".join, rows)))]:
            self.assertEqual(self.column("puzzle", f"sudoku solve - {flags}", stdin=text), [puzzle], flags)
        self.refuses("sudoku grade - --no-header", "line 1", stdin=f"My puzzles\n{puzzle}")


class Importing(Case):
    def imported(self, name, flags="", **how):
        self.ludex(f"import {flags} --into t --replace", "-" if how else str(AWKWARD / name), **how)
        self.told = self.notes
        return self.sql("SELECT * FROM t")

    def test_a_flag_reads_what_a_note_asks_it_for(self):
        for name, flags, rows in [
                ("csv-comment-as-header.csv", "--comment '#'", [(1, 20), (2, 35)]),
                ("csv-comment-among-rows.csv", "--comment '#'", [(1, "ash", 20), (2, "yew", 35)]),
                ("csv-null-words.csv", "--null 'NA'", [("Ludo", 8), ("Go", None), ("Race", 70)]),
                ("csv-thousands.csv", "--thousands ,", [("Alby", 12480), ("Brill", 3905), ("Corfe", 870)]),
                ("csv-single-quotes.csv", "--quote \"'\"", [(4, "Larch"), (12, "Elm")]),
                ("tsv-literal-quotes.tsv", "--quote none",
                 [(1, '"Lucky seven'), (2, "Snake eyes"), (3, 'Board of 12"'), (4, "Boxcars")])]:
            self.assertNotEqual(self.imported(name), rows)
            self.assertIn(flags, self.told)
            self.assertEqual(self.imported(name, flags), rows)

    def test_the_other_awkward_files(self):
        self.assertEqual(self.imported("csv-windows-1252.csv"), [("„Spaß“", 1), ("Käse", 2)])
        self.assertEqual(self.imported("csv-single-quotes.csv"), [("'4'", "'Larch'"), ("'12'", "'Elm'")])
        self.assertEqual(len(self.imported("csv-title-over-gappy-header.csv")), 3)
        self.assertIn("took line 3", self.told)
        self.refuses(f"import '{AWKWARD}/csv-backslash-quotes.csv' --into u", "line 2", "backslash")
        self.refuses("import - --into v", "line 3", "not UTF-8", stdin=b"a\n\xc3\xa9\n\xf6\xb8\x8d\x97")
        self.assertEqual(self.imported("", "--encoding windows-1258", stdin=b"word\nMinh"), [("Minh",)])
        self.assertEqual(self.imported("", stdin=b"word\n" + b"plain\n" * 20000 + b"caf\xe9")[-1], ("café",))

    def test_thousands_are_taken_out_of_numbers_alone(self):
        self.assertEqual(self.imported("", "--thousands .",
                                       stdin="a;b;c\n1.234,5;1.234.567;1.234\n7;-1.000;1.5 kg"),
                         [(1234.5, 1234567, "1.234"), (7.0, -1000, "1.5 kg")])
        self.assertEqual(self.imported("", "--thousands space", stdin="a,b\nx,12\u202f480\ny,1 000.5"),
                         [("x", 12480), ("y", 1000.5)])
        self.assertEqual(self.imported("", "--null NA", stdin='"code","n"\n"NA",1\nNA,2'),
                         [("NA", 1), (None, 2)])

    def test_json_keeps_its_types_and_all_its_keys(self):
        rows = [{"a": "007", "b": 1, "c": 2.0}, {"b": None},
                {"a": "", "d": [1, {"x": "é"}], "b": True, "c": 0.1 + 0.2}]
        for text in (json.dumps(rows), json.dumps(rows, indent=1), "\n".join(map(json.dumps, rows))):
            self.assertEqual(self.imported("", stdin=text),
                             [("007", 1, 2.0, None), (None,) * 4, ("", 1, 0.1 + 0.2, '[1,{"x":"é"}]')])
            self.assertIn("c REAL", self.told)
        many = [{"n": n, "text": "é" * (n % 9000)} for n in range(0, 90000, 97)]
        self.assertEqual(self.imported("", stdin=json.dumps(many, ensure_ascii=False)),
                         [tuple(row.values()) for row in many])
        for text, words in [('[{"a": 1},\n{"a": }]', "line 2"), ('{"a": 1}\n3', "not an object"),
                            ('{"a": 1, "a": 2}', "duplicate"), ('[{"a": 1}', "closing ]")]:
            self.refuses("import - --into u", words, stdin=text)

    def test_broken_json_is_not_tried_as_csv(self):
        for name in ("with-comment", "python-quotes"):
            self.refuses(f"import '{AWKWARD}/json-{name}.json' --into u", "line 1", "not valid JSON")
        for text in ("[[1,2],[3,4],]", "[[1,2],[3", "{a: 1}", "const d = [{a: 1}];", '[{"a"', "['a', 'b']"):
            self.refuses("import - --into u", "line 1", "not valid JSON", stdin=text)
        self.assertEqual(self.imported("", stdin="[id],[name]\n1,x"), [(1, "x")])

    def test_json_keeps_every_digit(self):
        wide = "18446744073709551615"
        self.assertEqual(self.imported("json-big-integer.jsonl"), [(1, "7"), (2, wide)])
        self.assertEqual(self.imported("json-arrays-big-integer.json", "--no-header"), [(1, wide), (2, "3")])
        nested = f'{{"x-1":[0.1,0.30000000000000004,"\\"5",{wide},-9e+999]}}'
        self.assertEqual(self.imported("", stdin=f'{{"a": {nested}, "b": 9e+999, "c": 1e400, "d": 12e3}}'),
                         [(nested, float("inf"), "1e400", 12000.0)])

    def test_records_may_stand_under_keys(self):
        for name, flags, rows in [
                ("json-wrapped.json", "--records Games", [("Ludo", 1), ("Halma", 2), ("Go", 3)]),
                ("json-keyed.json", "--records .",
                 [("g1", "Ludo", 8), ("g2", "Halma", 11), ("g3", "Go", 30)])]:
            self.assertEqual(len(self.imported(name)), 1)
            self.assertIn(flags, self.told)
            self.assertEqual(self.imported(name, flags), rows)
        self.assertIn("key TEXT", self.told)
        page = '{"meta": {"n": 2}, "data": {"names": ["a"], "items": [{"a": 1}, {"a": 2}]}}\n'
        self.imported("", stdin=page)
        self.assertIn("--records data.items", self.told)
        self.assertEqual(self.imported("", "--records data.items", stdin=page * 2), [(1,), (2,)] * 2)
        self.assertEqual(self.imported("", "--records .", stdin='{"a": 1, "b": 2}'), [("a", 1), ("b", 2)])
        self.refuses("import - --into u --records items", "no key 'items'", stdin=page)

    def test_a_header_in_doubt_is_named(self):
        self.refuses(f"import '{AWKWARD}/csv-spaces-no-header.txt' --into u", "line 1", "--delimiter space")
        rows = self.imported("csv-spaces-no-header.txt", "--delimiter space --no-header")
        self.assertEqual([row[2] for row in rows], [1.2, 1.9, 2.6, 3.3])
        for text in ("cat\ndog", "cat,chat\ndog,chien", "score\n1\n2", "Go,n/a,5\nLudo,8,6"):
            self.imported("", stdin=text)
            self.assertRegex(self.told, "took line 1 .* --no-header")
        aligned = "name   score\nAnn        5\nBobby     17"
        self.imported("", stdin=aligned)
        self.assertIn("--delimiter space", self.told)
        self.assertEqual(self.imported("", "--delimiter space", stdin=aligned), [("Ann", 5), ("Bobby", 17)])
        self.assertNotIn("took line", self.told)


class NoRowVanishes(Case):
    """In a valid file, whatever its names and titles, each record comes out, or a message names its line."""

    NAMES = ["Oak", "Board", "name", "Total", "id", "horse", "lanes", "cube", "top", "card", "symbol",
             "picture",
             "word", "#best", "# 1", "Sum", "Elm 2", "cardinal", "Grandpa's", "No.", "2026", "label", "é"]
    TITLES = ["", "", "My things\n", "My things\n\n", "# kept since 2019\n", "Stock,March\n\n", "Boards\n",
              "4\n"]

    def expect(self, line, title, rows, missing, chance):
        """`missing` takes the output's rows, and counts the records that are not among them."""
        text = title + (rows if isinstance(rows, str) else as_csv(rows, chance.choice(",;\t")))
        done = run(f"ludex {line} --format json", shell=True, input=text, text=True)
        if done.returncode == 2:
            self.assertRegex(done.stderr.splitlines()[-1], r"line \d", text)
            return 0
        named = {number for number in re.findall(r'(\d+) \("', done.stderr)
                 if int(number) > title.count("\n")}
        self.assertLessEqual(missing(json.loads(done.stdout)), len(named), f"\n{text}{done.stderr}")
        return 1

    def try_many(self, make):
        chance = random.Random(self.id())
        read = sum(self.expect(line, chance.choice(self.TITLES), rows, missing, chance)
                   for line, rows, missing in (make(chance) for _ in range(120)))
        self.assertGreater(read, 80)

    def test_boards(self):
        def make(chance):
            boards = [sorted(chance.choices(range(1, 12), k=6)) for _ in range(3)]
            if chance.random() < 0.2:
                boards[0] = [2, 3, 4, 5, 6, 7]
            shape = chance.choice([list, lambda board: [" ".join(map(str, board))]])
            return ("horse rate - --scratches 0",
                    [[name, *shape(board)] for name, board in zip(chance.sample(self.NAMES, 3), boards)],
                    lambda rows: 3 - len(rows))
        self.try_many(make)

    def test_cubes(self):
        def make(chance):
            cubes = ["".join(chance.sample("RRGGBB", 6)) for _ in range(5)]
            shape = chance.choice([list, lambda cube: [cube]])
            return ("cube graph -",
                    [[name, *shape(cube)] for name, cube in zip(chance.sample(self.NAMES, 5), cubes)],
                    lambda rows: 5 - len(rows) // 3)
        self.try_many(make)

    def test_decks(self):
        planes = {size: [row[1:] for row in self.values(f"dobble deck --per-card {size}")] for size in (3, 4)}

        def make(chance):
            plane = planes[chance.choice([3, 4])]
            names = chance.choice([chance.sample(self.NAMES, 13), chance.sample(range(20), 13)])
            cards = [chance.sample([names[n - 1] for n in card], len(card))
                     for card in chance.sample(plane, chance.randint(5, 7))]
            return "dobble check -", cards, lambda rows: len(cards) - rows[0]["cards"]
        self.try_many(make)

    def test_names(self):
        def make(chance):
            names = chance.sample(self.NAMES, 7)
            return ("dobble deck --per-card 3 --names -", [[name] for name in names + ["x1", "x2", "x3"]],
                    lambda rows: len(set(names[:5]) - {str(cell) for row in rows for cell in row.values()}))
        self.try_many(make)

    def test_sudoku(self):
        puzzles = self.column("puzzle", "sudoku new --puzzles 9 --seed 1")
        shapes = ["{1}", "{0},{1}", "{0}: {1}", "https://example.org/play?name={0}&grid={1}",
                  "https://example.org/{1}/print",
                  "https://example.org/play#p={1}", "Puzzle #2: {1}", "#1 {1}",
                  '{{"name": "{0}", "grid": "{1}"}}']

        def make(chance):
            chosen = chance.sample(puzzles, 3)
            return ("sudoku solve -", "".join(chance.choice(shapes).format(chance.choice(self.NAMES), puzzle)
                                              + "\n" for puzzle in chosen),
                    lambda rows: 3 - len(rows))
        self.try_many(make)

    def test_tables(self):
        def make(chance):
            rows = [[name, 100 + n] for n, name in enumerate(chance.sample(self.NAMES, 4))]
            return ("import - --into t --replace && ludex query t",
                    [chance.sample(self.NAMES[:13], 2), *rows],
                    lambda stored: 4 - len(stored))
        self.try_many(make)


class RoundTrips(Case):
    def test_each_tool_reads_its_familys_files_in_any_order_and_format(self):
        chance = random.Random(5)
        db = f"--db '{catalog()}'"
        deck, board = "--where \"deck = 'deck_003'\"", f"--where \"label = '{USUAL}'\""
        deck_tools = ["dobble check -", "dobble match - 3 9", "dobble clashes -"]
        cube_tools = ["cube identify -", "cube graph -", "cube solve -"]
        for writer, readers, same_as in [
                (f"horse odds {USUAL}", ["horse rate -", "horse odds -", "horse exact -"], USUAL),
                ("horse exact 1,2,3,4,5,6,7,8,9,9,9", ["horse rate -"], "1,2,3,4,5,6,7,8,9,9,9"),
                (f"horse simulate {USUAL} --games 9 --seed 1", ["horse rate -"], USUAL),
                (f"horse rate {USUAL} {OTHER}", ["horse rate -"], f"{USUAL} {OTHER}"),
                (f"query horse_lanes {board}", ["horse rate -"], f"{USUAL}_k0 {USUAL}_k4"),
                (f"query horse_boards {board}", ["horse rate -"], f"{USUAL}_k0 {USUAL}_k4"),
                (f"query horse_comparison {board}", ["horse rate -"], USUAL),
                ("dobble deck --per-card 4", deck_tools, "deck_003"),
                (f"query dobble_cards {deck}", deck_tools, "deck_003"),
                (f"query dobble_symbols {deck}", deck_tools, "deck_003"),
                ("query dobble_decks --where 'plane_order = 3'", deck_tools, "deck_003"),
                ("cube solve 001231 112301 233011 320110 --all", cube_tools[:2],
                 "001231 112301 233011 320110"),
                ("cube new --seed 1", cube_tools[:1], " ".join(self.column("cube", "cube new --seed 1"))),
                ("query cube_members --limit 3", cube_tools[:1],
                 self.column("assembly", f"query cube_members --limit 1 {db}")[0]),
                ("query cube_named_sets --limit 1", cube_tools, "BRRRGY RGYGBB RBGRYY GBRYGY --faces ULFRBD"),
                ("query cube_puzzles --limit 1", cube_tools,
                 self.column("label", f"query cube_puzzles --limit 1 {db}")[0]),
                ("sudoku new --puzzles 3 --seed 1", ["sudoku solve -", "sudoku grade -"],
                 " ".join(self.column("puzzle", "sudoku new --puzzles 3 --seed 1")))]:
            for form in ("csv", "tsv", "jsonl", "json"):
                lines = self.ludex(f"{writer} {db} --format {form}").splitlines()
                if form != "json":
                    top = form != "jsonl"
                    lines[top:] = chance.sample(lines[top:], len(lines) - top)
                for reader in readers:
                    with self.subTest(writer=writer, form=form, reader=reader):
                        self.assertCountEqual(self.values(reader, stdin="\n".join(lines)),
                                              self.values(reader.replace(" -", f" {same_as}")))

    def test_rows_of_several_decks_are_not_taken_for_one(self):
        Path("two.csv").write_text(self.ludex(f"query dobble_cards --limit 9 --db '{catalog()}'"))
        self.refuses("dobble check two.csv", "line 9", "one deck at a time")
