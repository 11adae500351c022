"""Writing loses nothing: not a file, a catalog, an index or a character."""
import os
import re
import shutil
import struct
import time
import zipfile
import zlib
from pathlib import Path

import workbook
from support import DATA, SMALL, USUAL, Case, start


class Files(Case):
    options = SMALL

    def test_a_file_that_was_read_is_kept_before_it_is_replaced(self):
        original = (DATA / "dobble" / "words.csv").read_text()
        os.symlink("deck.csv", "link.csv")
        for line, copy in [("deck.csv -o deck.csv", "deck.original.csv"),
                           ("link.csv -o ./deck.csv", "deck.original-2.csv"),
                           ("- -o link.csv < deck.csv", "deck.original-3.csv")]:
            Path("deck.csv").write_text(original)
            self.shell(f"ludex dobble complete {line}")
            self.assertIn(copy, self.notes)
            self.assertEqual(Path(copy).read_text(), original)
            self.assertEqual(len(Path("deck.csv").read_text().splitlines()), 2)
        before = os.listdir()
        self.ludex("list -o deck.csv")
        self.assertCountEqual(os.listdir(), before)

    def test_rows_are_the_same_from_the_second_thread_and_its_failure_is_told(self):
        self.ludex("query dobble_symbols -o two.csv --threads 2")
        self.assertEqual(Path("two.csv").read_text(), self.ludex("query dobble_symbols --threads 1"))
        self.refuses("query dobble_symbols -o /dev/full --format csv --threads 2", "No space left")

    def test_no_catalog_is_replaced(self):
        shutil.copy("ludex.db", "other.db")
        os.symlink("ludex.db", "link.svg")
        os.mkdir("exports")
        os.link("other.db", "exports/dobble_decks.csv")
        before = Path("ludex.db").read_bytes()
        for line in ("list --format csv -o other.db", f"draw {USUAL} -o link.svg", "export dobble_decks"):
            self.refuses(line, "never replaces")
        for name in ("ludex.db", "other.db", "exports/dobble_decks.csv"):
            self.assertEqual(Path(name).read_bytes(), before)

    def test_a_descriptor_that_appends_goes_on_appending(self):
        for name, redirect in [("/dev/stdout", ">>"), ("/dev/fd/1", ">>"), ("/dev/stderr", "2>>"),
                               ("/dev/fd/7", "7>>")]:
            Path("log").write_text("earlier\n")
            self.shell(f"ludex sql 'SELECT 1 AS n' -o {name} {redirect} log")
            self.assertEqual(Path("log").read_text(), "earlier\nn\n1\n", name)

    def test_a_link_is_followed_though_it_leads_to_nothing_yet(self):
        os.mkdir("there")
        os.symlink("new.csv", "there/second.csv")
        os.symlink("there/second.csv", "first.csv")
        self.ludex("sql 'SELECT 1 AS n' -o first.csv")
        self.assertEqual((os.path.islink("first.csv"), Path("there/new.csv").read_text()), (True, "n\n1\n"))
        os.symlink("loop.csv", "loop.csv")
        self.refuses("list -o loop.csv", "symbolic links")

    def test_a_killed_drawing_leaves_nothing(self):
        try:
            os.close(os.open(".", os.O_TMPFILE | os.O_WRONLY))
        except (AttributeError, OSError):
            self.skipTest("this disk has no nameless files")
        os.mkfifo("deck")
        process = start("draw deck deck -o cards.pdf")
        with open("deck", "w"):  # by now its output is open
            time.sleep(0.05)
            process.kill()
            process.communicate()
        self.assertCountEqual(os.listdir(), ["ludex.db", "deck"])


class Tables(Case):
    def setUp(self):
        super().setUp()
        self.ludex("import - --into t", stdin="a,b\n1,x")

    def make(self, *statements):
        for statement in statements:
            self.sql(statement)

    def test_replacing_keeps_indexes_and_triggers_or_names_them(self):
        self.make("CREATE TABLE log (a)", "CREATE INDEX by_a ON t (a)", 'CREATE INDEX by_b ON t ("b")',
                  "CREATE UNIQUE INDEX one_a ON t (a)", "CREATE VIEW just_b AS SELECT b FROM t",
                  "CREATE TRIGGER log_a AFTER INSERT ON t BEGIN INSERT INTO log VALUES (new.a); END",
                  "CREATE TRIGGER log_b AFTER DELETE ON t BEGIN INSERT INTO log VALUES (old.b); END")
        self.ludex("import - --into t --replace", stdin="a,c\n1,x\n1,y")
        self.assertCountEqual(re.findall(r"(\w+) could not be kept .* It was: CREATE", self.notes),
                              ["by_b", "one_a", "log_b"])
        self.assertCountEqual(self.sql("SELECT name FROM sqlite_master WHERE tbl_name = 't'"),
                              [("t",), ("by_a",), ("log_a",)])
        self.assertEqual(self.sql("SELECT * FROM log"), [])
        self.assertIn("your view just_b cannot be read", self.notes)

    def test_replacing_names_lost_constraints_and_cascades_nowhere(self):
        self.make("CREATE TABLE wood (name TEXT PRIMARY KEY)", "INSERT INTO wood VALUES ('oak')",
                  "CREATE TABLE peg (wood REFERENCES wood ON DELETE CASCADE)",
                  "INSERT INTO peg VALUES ('oak')")
        self.ludex("import - --into wood --replace", stdin="name\noak")
        self.assertIn("name TEXT PRIMARY KEY", self.notes)
        self.assertEqual(self.sql("SELECT * FROM peg"), [("oak",)])

    def test_appending_obeys_foreign_keys(self):
        self.make("CREATE TABLE tree (id INTEGER PRIMARY KEY, parent INTEGER REFERENCES tree)")
        self.ludex("import - --into tree --append", stdin="id,parent\n1,2\n2,")
        self.refuses("import - --into tree --append", "row 2", "FOREIGN KEY", stdin="id,parent\n3,1\n4,9")
        self.assertEqual(self.sql("SELECT count(*) FROM tree"), [(2,)])
        self.make("CREATE TABLE notes (view REFERENCES catalog_views (view_name))")
        self.ludex("import - --into notes --append", stdin="view\nx")
        self.assertIn("cannot be checked", self.notes)

    def test_appending_obeys_conflict_clauses_and_counts_what_was_added(self):
        self.make("CREATE TABLE u (a UNIQUE ON CONFLICT IGNORE, b UNIQUE ON CONFLICT REPLACE, "
                  "c CHECK (c > 0))",
                  "CREATE TRIGGER no_nine BEFORE INSERT ON u WHEN new.a = 9 BEGIN SELECT RAISE(IGNORE); END")
        self.ludex("import - --into u --append", stdin="a,b\n1,1\n1,2\n2,1\n9,9")
        self.assertEqual(self.sql("SELECT a, b FROM u"), [(2, 1)])
        self.assertRegex(self.notes, "(?s)added 2 rows.*ignored 2 rows.*the place of 1 row")
        self.refuses("import - --into u --append", "row 2", "CHECK", stdin="c\n1\n0")


class Formats(Case):
    def test_guarded_cells_are_told_of_once(self):
        self.ludex("sudoku new --puzzles 3 --seed 1")
        self.assertEqual(len(re.findall(r"apostrophe before 3 cells.*--raw", self.notes)), 1)
        for flags in ("--raw", "--format json", "--columns label"):
            self.ludex(f"sudoku new --puzzles 3 --seed 1 {flags}")
            self.assertEqual(self.notes, "")
        self.ludex(f"generate {SMALL}")
        self.ludex("export --all")
        self.assertEqual(self.notes.count("--raw"), 1)

    def test_markdown_puts_no_backslash_into_a_link(self):
        for text, written in [("https://a.org/~x_/?a=1&b=*2", "https://a.org/~x_/?a=1&b=*2"),
                              ("see www.a.org/_x_y now", "see www.a.org/_x_y now"),
                              ("https://a.org/<b>", r"https\://a.org/\<b\>"),
                              ("*www.a.org/*", r"\*www\.a.org/\*")]:
            self.assertEqual(self.ludex("sql --format markdown", f"SELECT '{text}' AS a").splitlines()[2],
                             f"| {written} |")

    def cell(self, expression, **how):
        self.ludex("sql -o t.xlsx", f"SELECT {expression} AS a", **how)
        sheet = zipfile.ZipFile("t.xlsx").read("xl/worksheets/sheet1.xml").decode()
        spelt = re.findall(r"<t[^>]*>([^<]*)</t>", sheet)[1]
        return re.sub(r"_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)), spelt)

    def test_a_workbook_cell_holds_32767_units_before_escaping(self):
        self.assertEqual(self.cell("'_x0041' || char(1) || '_x0042_x0043_'"), "_x0041\1_x0042_x0043_")
        self.assertEqual(self.cell("replace(printf('%.4681c', 'a'), 'a', '_x0041_')"), "_x0041_" * 4681)
        self.assertEqual(self.cell("replace(printf('%.16383c', 'a'), 'a', '🐴')"), "🐴" * 16383)
        self.refuses("sql -o t.xlsx \"SELECT replace(printf('%.16384c', 'a'), 'a', '🐴')\"", "32,767")

    def test_a_png_has_its_size_on_paper(self):
        self.ludex("draw cube_001231 --dpi 254 -o a.png")
        chunk = Path("a.png").read_bytes()[33:54]
        self.assertEqual(struct.unpack(">I4sIIBI", chunk),
                         (9, b"pHYs", 10000, 10000, 1, zlib.crc32(chunk[4:17])))

    def test_a_view_box_gives_a_picture_its_proportions(self):
        for folder, size in [("sized", 'width="300" height="100"'), ("boxed", "")]:
            os.mkdir(folder)
            for n in range(7):
                Path(folder, f"{n}.svg").write_text(
                    f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 300 100">'
                    f'<rect width="{300 - n}" height="100" fill="#{n}00"/></svg>')
            self.ludex(f"draw deck --per-card 3 --images {folder} --seed 1 --dpi 30 -o {folder}.png")
        self.assertEqual(Path("boxed.png").read_bytes(), Path("sized.png").read_bytes())


class Sheets(Case):
    options = SMALL

    def test_sheets_have_quoted_references_and_names_that_differ_in_more_than_case(self):
        tables = ["q1", "r2d2", "Été", "été", "ΟΔΟΣ", "οδος"]
        for table in tables:
            self.sql(f'CREATE TABLE "{table}" AS SELECT 1 AS n')
        self.ludex("export -o t.xlsx", *tables)
        book = zipfile.ZipFile("t.xlsx").read("xl/workbook.xml").decode()
        names = ["q1", "r2d2", "Été", "été_2", "ΟΔΟΣ", "οδος_2"]
        self.assertEqual(re.findall(r'<sheet name="(.*?)"', book), names)
        self.assertCountEqual(re.findall(r">([^<]*)</definedName>", book),
                              [f"'{name}'!$A$1:$A$2" for name in names])

    def test_the_whole_catalog_opens_on_its_contents(self):
        for table in "contents", "=1+1", "no #2", "a/b" + "c" * 40:
            self.sql(f'CREATE TABLE "{table}" AS SELECT 1 AS n')
        self.sql("CREATE VIEW broken AS SELECT * FROM gone")
        self.sql("CREATE VIEW many AS WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1048576)"
                 " SELECT i FROM n")
        listed = self.rows("list")
        for limit, left_out in ("", {"broken", "many"}), ("--limit 2", {"broken"}):
            self.ludex(f"export --all -o t.xlsx {limit}")
            sheets = workbook.sheets("t.xlsx")
            self.assertIn(f"wrote {len(sheets)} sheets", self.notes)
            self.assertEqual(list(sheets)[-1], "Contents_2")
            self.assertEqual([name for name, sheet in sheets.items()
                              if sheet.find(".//{*}sheetView").get("tabSelected")], ["Contents_2"])
            contents = sheets.pop("Contents_2")
            cells = workbook.cells(contents)
            links = {link.get("ref"): link.get("location") for link in contents.findall(".//{*}hyperlink")}
            self.assertCountEqual(links.values(), [f"'{name}'!A1" for name in sheets])
            for row, view in enumerate(listed, 2):
                self.assertEqual(cells[f"A{row}"], view["view"])
                self.assertEqual(cells.get(f"D{row}"), view["description"])
                self.assertEqual("left out" in cells.get(f"C{row}", ""), view["view"] in left_out)
                if view["view"] not in left_out:
                    name = links[f"A{row}"][1:-len("'!A1")]
                    self.assertEqual(name, view["view"].replace("/", "_")[:31])
                    self.assertEqual(cells[f"B{row}"], len(sheets[name].findall(".//{*}row")) - 1)

    def test_a_view_too_long_for_a_sheet_is_refused_before_its_first_row(self):
        self.sql("CREATE VIEW many AS WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1048576)"
                 " SELECT i, CASE i WHEN 1 THEN zeroblob(20000) END AS too_long FROM n")
        self.refuses("export many -o t.xlsx", "1,048,576 rows")
        self.refuses("export many -o t.xlsx --limit 5", "row 1, column 2")
