"""The pages of `ludex serve`, over HTTP. test_serve_safety.py has its guards and limits."""
import collections
import os
import re
import shlex
import shutil
import time
import urllib.parse
import zipfile
from pathlib import Path

from serving import SLOW_TOOL, ServedCase, Server, forms
from support import SMALL, USUAL, Case, catalog, example_of

INSANITY = "asm_000123_002313_011323_012123"
SHORT = "board_01_02_03_04_05_05"


def sheets(path):
    """All of a workbook but the time when it was made."""
    with zipfile.ZipFile(path) as workbook:
        return [workbook.read(name) for name in workbook.namelist() if name.startswith("xl/")]


class AnyCatalog(ServedCase):
    options = SMALL

    def test_links_from_the_home_page_lead_to_sound_pages(self):
        waiting, seen, tried = collections.deque(["/"]), {"/"}, collections.Counter()
        # The tests of Tools see that each form is sound. This one has pages and a picture to lead to.
        checked_elsewhere = set(forms()) - {"/tool/horse/holes"}
        while waiting:
            for link in self.sound_links(self.get(waiting.popleft())):
                # Every bare view and tool; but of the endless rest, one for each kind of address.
                parts = urllib.parse.urlsplit(link)
                path = re.sub(r"(?<=^/show/)([a-z]+).*|(?<=^/picture/)([a-z]+)[^.]*", r"\1\2", parts.path)
                fields = urllib.parse.parse_qs(parts.query)
                kind = (path.split("/")[1:2] if fields else [path]) + [*fields][-1:] + fields.get("as", [])
                if link[0] == "/" and link not in seen and not tried[str(kind)]:
                    tried[str(kind)] += 1
                    seen.add(link)
                    if link not in checked_elsewhere:  # and 7 cards are drawn sooner than 57
                        waiting.append(link.replace("/picture/deck_007", "/picture/deck_002"))
        paths = {link.split("?")[0] for link in seen}
        self.assertLessEqual({f"/view/{name}" for name in self.column("view", "list")}, paths)
        self.assertLessEqual({"/sql", "/tools", "/limits", "/style.css", "/draw/plot", *forms()}, paths)
        self.assertEqual({path.split("_")[0] for path in paths if path.startswith("/show/")},
                         {f"/show/{kind}" for kind in "die rot deck cube asm board sudoku".split()})

    def test_a_download_is_the_output_of_the_command(self):
        for path, line in (
                ("/view/horse_boards?rank-by=l2&digits=5", "query horse_boards --rank-by l2 --digits 5"),
                ("/sql?sql=%40hardest_puzzles&param=top%3D15", "sql @hardest_puzzles --param top=15"),
                (f"/show/{SHORT}?limit=40", f"show {SHORT} --limit 40"),
                ("/tool/dobble/deck?per-card=9&seed=3", "dobble deck --per-card 9 --seed 3")):
            for form in "csv", "tsv", "json", "jsonl", "markdown":
                page = self.get(f"{path}&format={form}")
                self.assertEqual(page.text, self.ludex(f"{line} --format {form}"))
            self.assertIn("attachment", page.headers["Content-Disposition"])
            Path("got.xlsx").write_bytes(self.get(f"{path}&format=xlsx").body)
            self.ludex(f"{line} -o wanted.xlsx")
            self.assertEqual(sheets("got.xlsx"), sheets("wanted.xlsx"))
        self.assertEqual(self.get("/view/cube_members?format=csv&excel").body.decode(),
                         self.ludex("query cube_members --excel"))

    def test_bad_input_gets_the_message_of_the_command_line_and_keeps_the_form(self):
        for path, fields, line, status in (
                ("/view/horse_boards", {"where": "l3 < 1"}, "query horse_boards", 400),
                ("/view/horse_boards", {"where": "l3 < 1", "format": "csv"}, "query horse_boards", 400),
                ("/view/horse_boards", {"limit": "many"}, "query horse_boards", 400),
                ("/view/horse_boards", {"columns": "lable"}, "query horse_boards", 400),
                ("/view/hores_boards", {}, "query hores_boards", 404),
                ("/show/cube_12", {}, "show cube_12", 404),
                ("/picture/die_d7.svg", {}, "draw die_d7 -o x.svg", 404),
                ("/sql", {"sql": "SELECT 1,\n  l3 FROM horse_boards"}, "sql", 400),
                ("/tool/horse/odds", {"argument": "3,6,x"}, "horse odds", 400),
                ("/tool/horse/odds", {"argument": "1 2 3 4 5 6", "scratch-by": "luck"}, "horse odds", 400),
                ("/draw/board", {"argument": "1,2,3,4,5,6", "pitch": "3"}, "draw board -o x.pdf", 400)):
            words = [value if name in ("sql", "argument") else f"--{name}={value}"
                     for name, value in fields.items()]
            self.ludex(line, *words, status=2)
            page = self.get(path, fields, status=status)
            # The page has its own words for flags, and for the catalog.
            said = re.escape(self.notes.removeprefix("ludex: ").strip())
            self.assertRegex(page.error,
                             re.sub(r"\\-\\-[a-z\\-]*[a-z]|ludex\\.db", "(“.*”|the catalog)", said))
            for name, value in fields.items():
                self.assertTrue(name == "format" or (name, value.replace("\n", "\r\n")) in page.form()[1],
                                path)
        self.assertIn("did you mean rank-by?", self.get("/view/horse_boards?rankby=l2", status=400).error)
        self.assertEqual(self.get("/tool/horse/odds?scratches=2", status=400).error, "fill in “Board”")
        self.assertIn("did you mean horse odds?", self.get("/tool/horse/odd", status=404).error)
        for path in "/nothing", "/draw/nothing", "/picture/cube_001231.gif", "/view/":
            self.get(path, status=404)
        for path in "/sql?sql=1&sql=2", "/view/dobble_decks?page=0", "/draw/dice?format=gif", "/find":
            self.get(path, status=400)


class Browsing(ServedCase):
    """The default catalog. It is linked, since the server remembers no counts of a fresh copy."""

    def setUp(self):
        super().setUp()
        os.symlink(catalog(), "ludex.db")

    def test_the_pages_of_a_view_are_the_rows_of_its_query(self):
        for flags in ({}, {"where": "chiral = 0", "order-by": "orbit_size desc"}, {"rank-by": "orbit_size"},
                      {"rank-by": "symmetries desc", "limit": 130}, {"limit": 120}, {"limit": 0}):
            fields = {"where": "solid = 'd6' AND style != 'corner'",
                      "columns": "label,orbit_size"}
            every = [*fields.items(), *flags.items(), ("where", "label < 'die_d6_pips'")]
            expected = self.table("query dice_markings", *(f"--{name}={value}" for name, value in every))
            page = self.get("/view/dice_markings", every)
            rows = page.rows
            while "Next" in page.texts("a"):
                page = self.get(page.link("Next"))
                rows += page.rows
            self.assertCountEqual(rows, expected)  # ties may come in another order
            self.assertEqual([row[-1] for row in rows], [row[-1] for row in expected])
            self.assertRegex(page.texts(kind="total")[0], rf"(^|of ){len(expected)}( rows)?$")
            self.assertCommandGivesDownload(page)

    def test_the_total_counts_what_the_query_gives(self):
        for fields, total in (({}, "Rows 1 to 60 of 149,226"), ({"limit": 61}, "Rows 1 to 60 of 61"),
                              ({"where": "scratches = :k", "param": "k=4"}, "Rows 1 to 60 of 74,613"),
                              ({"columns": "DISTINCT(total_steps)"}, "Rows 1 to 60 of 172"),
                              ({"columns": "count(*)"}, "1 row"), ({"count": 1}, "1 row")):
            self.assertEqual(self.get("/view/horse_boards", fields).texts(kind="total"), [total])
        last = self.get(self.get("/view/horse_boards").link("Last"))
        self.assertEqual(last.texts(kind="total"), ["Rows 149,221 to 149,226 of 149,226"])
        self.assertIn("149,226 rows", self.get("/view/horse_boards?page=2489", status=404).error)

    def test_the_form_offers_counted_choices_and_ranges_and_keeps_them(self):
        page = self.get("/view/sudoku_puzzles", {"min.grade_rank": "3", "max.grade_rank": "", "where": ""})
        self.assertEqual(page.path, "/view/sudoku_puzzles?min.grade_rank=3")
        self.assertEqual(page.rows, self.get("/view/sudoku_puzzles?where=grade_rank+%3E%3D+3").rows)
        counts = self.sql("SELECT grade, count(*) FROM sudoku_puzzles WHERE grade_rank >= 3 GROUP BY 1")
        grades = next(select for select in page.all("select") if select["name"] == "is.grade")
        self.assertEqual([option.text for option in grades.all("option")[1:]],
                         [f"{grade} ({count})" for grade, count in counts])
        fields = [("where", "clues = 24"), ("where", "grade_rank <= 12.5"), ("where", "label > 'sudoku_8'"),
                  ("rank-by", "grade_rank desc"), ("limit", "7"), ("columns", "label,grade"), ("digits", "3")]
        controls = [("is.clues", "24"), ("is.grade", "'no such'"), ("max.grade_rank", "12.5"),
                    ("max.grade_rank", "11")]
        for fields in (fields, controls, [("columns", "grade, clues + 1 AS more")],
                       [("columns", "grade,label")],
                       [("where", "clues > 25 -- many\nAND clues < 27"),
                        ("order-by", "clues -- few\n, label")]):
            page = self.get("/view/sudoku_puzzles", fields)
            again = self.get(*page.form())
            self.assertCountEqual(urllib.parse.parse_qsl(again.path.split("?")[1]), fields)
            self.assertEqual(again.rows, page.rows)

    def test_the_field_of_a_choice_or_a_range_is_a_condition(self):
        page = self.get("/view/dice_markings", {"is.solid": "'d6'", "min.orbit_size": "24", "limit": 5})
        self.assertIn("""--where "solid = 'd6'" --where 'orbit_size >= 24'""", page.texts(kind="command")[0])
        self.assertEqual([one["value"] for one in page.all("option") if "selected" in one.attributes],
                         ["'d6'"])
        self.assertCommandGivesDownload(page)
        page = self.get("/view/dice_markings?is.solid=NULL")
        self.assertIn("--where 'solid IS NULL'", page.texts(kind="command")[0])
        self.assertEqual(self.get("/draw/plot?argument=dobble_decks&x=cards&histogram=1&min.cards=9").path,
                         "/draw/plot?argument=dobble_decks&x=cards&histogram=1&where=cards+%3E%3D+9")

    def test_a_header_sorts_up_and_then_down(self):
        page = self.get("/view/dobble_decks?columns=cards")
        for expected in ("7", "1057", "7"):
            page = self.get(page.link("cards"))
            self.assertEqual(page.rows[0], [expected])
        page = self.get(self.get("/view/dobble_decks?columns=label,0+-+cards").link("0 - cards"))
        self.assertEqual(page.rows[0], ["deck_032", "-1057"])

    def test_reals_are_rounded_in_line_and_exact_at_hand(self):
        page = self.get("/sql", {"sql": "VALUES (0.5, 1234.5678, 1e-20), (0.012345678, 2.0, 1.5)"})
        self.assertEqual(page.rows, [["0.5000", "1234.57", "1e-20"], ["0.0123", "2.00", "1.5"]])
        self.assertEqual(page.all("td")[3]["title"], "0.012345678")
        self.assertEqual(self.get("/sql", {"sql": "SELECT 1 / 3.0", "decimals": 2}).rows, [["0.33"]])
        page = self.get("/sql", {"sql": "VALUES ('[0.123456,2]', '[1,2]'), (2, 3)", "limit": 1})
        self.assertEqual(self.get(*page.form()).rows, [["[0.1235, 2]", "[1,2]"]])

    def test_only_labels_are_links(self):
        cells = [USUAL, "rot_032154", "board_03_06_08_11_14_40", "cube_puzzles", "cube_1", "deck_007 "]
        page = self.get("/sql", {"sql": "SELECT " + ", ".join(f"'{cell}'" for cell in cells)})
        self.assertEqual([link["href"] for link in page.all("tbody")[0].all("a")],
                         [f"/show/{USUAL}", "/show/rot_032154", f"/show/{cells[2]}"])

    def test_an_object_has_its_facts_picture_and_relatives(self):
        page = self.get(f"/show/{INSANITY.upper()}")
        self.assertEqual([row[0] for row in page.rows],
                         self.table(f"query cube_puzzles --where \"label = '{INSANITY}'\"")[0])
        kin = page.all(kind="gallery")[0]
        self.assertEqual([label.text for label in kin.all(kind="label")],
                         ["asm_000123_002312_011223_013123", *(f"cube_{d}" for d in INSANITY.split("_")[1:])])
        self.assertCommandGivesDownload(page)
        self.assertIn("See all 24 rows", page.texts("a"))
        self.assertEqual(self.get(page.press("PDF to print")).body[:4], b"%PDF")
        self.assertIn("is another way to write", self.get("/show/cube_112301").texts(kind="note")[0])

    def test_a_picture_is_that_of_the_command(self):
        for label in USUAL, "sudoku_bbdf8fe67cb0ae98", "deck_002":
            for extension, kind in ("svg", "image/svg+xml"), ("png", "image/png"), ("pdf", "application/pdf"):
                self.ludex(f"draw {label} --dpi 20 -o wanted.{extension}")
                page = self.get(f"/picture/{label}.{extension}?dpi=20")
                self.assertEqual(page.headers["Content-Type"], kind)
                self.assertEqual(page.body, Path(f"wanted.{extension}").read_bytes())

    def test_a_gallery_pictures_each_row_and_a_plot_obeys_the_filter(self):
        for view in "dice_markings", "cube_colorings", "cube_assemblies", "sudoku_puzzles", "dobble_decks":
            page = self.get(self.get(f"/view/{view}?order-by=label+desc&limit=3").link("gallery"))
            self.assertEqual([picture["src"] for picture in page.all("img")],
                             [f"/picture/{label}.svg?preview=1"
                              for label in self.column("label",
                                                       f"query {view} --order-by 'label desc' --limit 3")])
            self.assertIn("<svg", self.get(page.all("img")[0]["src"]).text)
        page = self.get("/view/horse_frontier?as=plot&x=expected_rolls&y=l2&where=scratches+%3D+4")
        self.shell(page.texts(kind="command")[0])
        self.assertEqual(self.get(page.press("PDF to print")).body, Path("plot.pdf").read_bytes())
        self.assertIn("scratches = 4 (", self.shell("pdftotext plot.pdf -"))

    def test_the_box_takes_any_label_or_name(self):
        os.remove("ludex.db")
        shutil.copy(catalog(), "ludex.db")
        self.sql('CREATE TABLE "My Games" (a)')
        for typed, path in (("Horse boards", "/view/horse_boards"), ("my games", "/view/My%20Games"),
                            ("instant insanity", f"/show/{INSANITY}"), ("usual", f"/show/{USUAL}"),
                            ("cube_solve", "/tool/cube/solve"), ("@how_unfair", "/sql?sql=@how_unfair"),
                            (" deck_007 ", "/show/deck_007"), ("3,6,8,11,14,17", f"/show/{USUAL}")):
            self.assertEqual(self.get("/find", {"name": typed}).path, path)
        self.assertIn("dice_burnside", self.get("/find?name=burnside").texts("a"))
        self.assertIn("My Games", self.get("/").texts("a"))

    def test_the_sql_box_marks_a_mistake_and_asks_for_parameters(self):
        page = self.get("/sql", {"sql": "SELECT 'é',\r\n l3 FROM horse_boards"}, status=400)
        self.assertEqual(page.all(kind="mistake")[0].children[0], "SELECT 'é',\n ")
        self.assertEqual(page.texts("mark"), ["l3"])
        self.assertIn("horse_boards", page.texts("summary"))
        path, fields = self.get("/sql", {"sql": "SELECT :n + 1"}, status=400).form()
        self.assertEqual(self.get(path, {**dict(fields), "param.n": "41"}).rows, [["42"]])
        endless = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"
        page = self.get("/sql", {"sql": endless, "page": 3})
        self.assertEqual((page.rows[0], page.texts(kind="total")),
                         (["121"], ["Rows 121 to 180 of more than 10,120"]))

    def test_every_saved_query_is_a_form_that_runs(self):
        home = self.get("/sql")
        needed = {"param.cubes": "cube_000123 cube_000213 cube_001203 cube_010323", "param.symbol": "3",
                  "param.pictures": "60", "param.steps": "9", "param.rolls": "40", "param.first": "1",
                  "param.second": "9"}
        saved = [home.form(number) for number in range(2, len(home.all("form")))]
        self.assertEqual([dict(fields)["sql"][1:] for _, fields in saved],
                         self.column("query", "list --queries"))
        for path, fields in saved:
            page = self.get(path, [(name, needed.get(name, value)) for name, value in fields])
            self.assertTrue(page.rows, page.path)
            self.assertCommandGivesDownload(page)


class Tools(ServedCase):
    """With no catalog."""

    def test_the_home_page_says_how_to_make_a_catalog_and_then_shows_it(self):
        home = self.get("/")
        self.assertIn("make one with 'ludex generate'", home.texts(kind="notice")[0])
        for element in home.all("img") + home.all(kind="families")[0].all("a"):
            self.get(element["src"] or element["href"])
        self.assertIn("ludex generate", self.get("/view/horse_boards", status=404).error)
        self.assertEqual(self.get("/sql", {"sql": "SELECT count(*) FROM horse_odds('1 2 3 4 5 6')"}).rows,
                         [["11"]])
        self.assertEqual(os.listdir(), [])
        self.ludex(f"generate {SMALL}")
        self.assertIn("horse_boards", self.get("/").texts("a"))

    def test_each_example_is_that_of_the_help(self):
        for path, command in forms().items():
            page = self.get(path) if path != SLOW_TOOL else None
            if not page or "Put it in the form" not in page.texts("a"):
                continue
            self.sound_links(page)
            example = example_of(command)
            for page in page, self.get(page.link("Put it in the form")):
                if command.startswith("draw"):
                    self.shell(re.sub(r"-o \S+", "-o wanted.pdf", example))
                    self.assertEqual(self.get(page.press("PDF to print")).body,
                                     Path("wanted.pdf").read_bytes())
                else:
                    download = self.assertCommandGivesDownload(page)
                    self.assertEqual(download, self.shell(f"{example}; true"), command)

    def test_a_form_with_nothing_filled_in_runs_its_tool(self):
        page = self.get(SLOW_TOOL)
        self.sound_links(page)
        self.assertEqual({value for _, value in page.form()[1]}, {""})
        self.assertEqual(page.texts(kind="command")[0], example_of("cube kit"))
        self.assertEqual(page.rows, self.table("cube kit"))

    def test_each_start_in_the_help_of_a_family_is_a_link_that_gives_the_same(self):
        os.symlink(catalog(), "ludex.db")
        home = self.get("/")
        for family in "dice", "dobble", "cube", "horse", "sudoku":
            starts = re.findall(r"^  (\S.*):\n    (.*)", self.ludex(f"{family} --help"), re.M)
            self.assertGreater(len(starts), 1)
            for question, line in starts:
                page = self.get(home.link(question))
                if page.path == "/tool/horse/design":  # which needs no example
                    line = "ludex horse design"
                seed = "".join(re.findall(r"seed=\d+", page.path))
                self.assertEqual(self.get(page.press("CSV")).text,
                                 self.shell(line + f" --{seed}" * bool(seed)))

    def test_pasted_words_give_cards(self):
        words = "cat\r\ndog\r\nEND\r\nthe $HOME's\r\nÄpfel\r\n`id`\r\n<b>"
        page = self.get("/tool/dobble/deck", {"names": words})
        self.assertEqual({word for row in page.rows for word in row[1:]}, set(words.split("\r\n")))
        self.assertIn("read 7 names from the pasted text", page.texts(kind="note")[0])
        self.assertCommandGivesDownload(page)
        self.shell(page.texts(kind="command")[0])
        self.assertEqual(self.get(page.press("PDF to print")).body, Path("deck.pdf").read_bytes())
        self.assertIn("Äpfel", "".join(self.shell("pdftotext -raw deck.pdf -").split()))

    def test_a_box_takes_a_line_or_a_file(self):
        cubes = "BRRRGY RGYGBB RBGRYY GBRYGY"
        pages = [self.get("/tool/cube/solve", {"argument": text, "faces": "ULFRBD"})
                 for text in (cubes, f" {cubes}\r\n", cubes.replace(" ", "\r\n"))]
        self.assertEqual([page.column("turns") for page in pages],
                         [self.column("turns", f"cube solve {cubes} --faces ULFRBD")] * 3)
        self.assertTrue(all(page.all("figure") for page in pages))
        groups = "53..7.... 6..195... .98....6. 8...6...3 4..8.3..1 7...2...6 .6....28. ...419..5 ....8..79"
        self.assertIn("534678912", self.get("/tool/sudoku/solve", {"argument": groups}).text)
        self.assertIn("the pasted text, line 2", self.get(
            "/tool/horse/rate", {"argument": "1,2,3,4,5,6\n1,2,3,x,5,6"}, status=400).error)

    def test_a_picture_obeys_the_flags_of_its_tool(self):
        for path, flag in (("/tool/cube/new?seed=3&faces=ULFRBD", "--faces ULFRBD"),
                           (f"/tool/horse/odds?argument={USUAL}&scratched=4,6", "--scratched 4,6")):
            self.assertIn(flag, self.get(path).all("figure")[0].text)
        self.assertTrue(self.get("/tool/dice/count?solid=d6&style=line").all("figure"))
        d8 = "die_d8_standard_15673248"
        self.assertIn(f"ludex draw {d8}", self.get(f"/tool/dice/identify?argument={d8}").text)
        self.assertIn("--colors 3", self.get("/tool/dice/count?solid=d6&colors=3").all("figure")[0].text)

    def test_a_fresh_seed_is_in_the_address(self):
        page = self.get("/tool/sudoku/new?puzzles=2")
        self.assertEqual(self.get(page.path).rows, page.rows)
        self.assertIn(page.column("puzzle")[1], self.get(page.press("JSON")).text)
        self.assertIn(page.column("puzzle")[1], page.all("figure")[0].text)
        self.assertCommandGivesDownload(page)
        self.assertNotEqual(self.get(page.link("Make others")).rows, page.rows)


class Changes(ServedCase):
    options = SMALL

    def test_the_next_page_shows_what_another_program_wrote(self):
        def totals():
            return [self.get(f"/view/{view}").texts(kind="total")[0].split()[-1]
                    for view in ("horse_boards", "mine")]

        self.sql("CREATE TABLE mine AS SELECT label FROM horse_boards LIMIT 100")
        self.sql("CREATE VIEW lucky AS SELECT label FROM cube_colorings WHERE random() % 2")
        time.sleep(3.1)  # so that the counts are remembered
        self.assertEqual([totals(), totals()], [["420", "100"]] * 2)
        self.assertGreater(len({self.get("/view/lucky").texts(kind="total")[0] for _ in range(8)}), 1)
        self.sql("DELETE FROM mine WHERE rowid = 1")
        self.assertEqual(totals(), ["420", "99"])
        self.ludex("generate horse --max-steps 6 --wait 5")
        self.assertEqual(totals(), ["924", "99"])


class Starting(Case):
    def test_open_hands_the_address_to_the_desktop(self):
        os.mkfifo("opened")
        Path("xdg-open").write_text('#!/bin/sh\necho "$@" > opened\n')
        os.chmod("xdg-open", 0o755)
        flags = shlex.split(example_of("serve"))[2:]
        with Server(" ".join(flags), PATH=f"{os.getcwd()}:{os.environ['PATH']}") as server:
            self.assertRegex(server.address, r"^http://127\.0\.0\.1:\d+/$")
            self.assertEqual(Path("opened").read_text(), server.address + "\n")

    def test_a_port_in_use_and_a_foreign_file_are_named(self):
        with Server() as server:
            self.refuses(f"serve --port {server.port}", f"port {server.port}", "in use", "--port 0")
        Path("notes.txt").write_text("not a catalog")
        self.refuses("serve --port 0 --db notes.txt", "not a ludex catalog")

    def test_the_command_shown_names_another_catalog(self):
        os.symlink(catalog(SMALL), "it's mine.db")
        with Server('--db "it\'s mine.db"') as server:
            command = server.get("/view/dobble_decks?count=1").texts(kind="command")[0]
        self.assertEqual(self.shell(command), "10\n")
