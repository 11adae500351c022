"""import, --into, drop, workbooks and saved queries."""
import os
import re
import shutil
import zipfile
from pathlib import Path

import workbook
from support import DATA, SMALL, USUAL, Case, catalog

BOARDS = [("Grandad's", "3 6 8 11 14 17", 600, 12.5, "007", "oak, oiled"),
          ("Crème pine", "4 6 8 10 12 14", 450, 8.25, "012", 'the "fair" one'),
          ("Travel", "2 3 4 5 6 7", 180, 3, "100", None)]


class Importing(Case):
    def imported(self, text, flags=""):
        self.ludex(f"import - --into t --replace {flags}", stdin=text)
        return self.rows("query t")

    def test_it_makes_the_catalog_and_says_what_it_stored(self):
        shutil.copy(DATA / "reader" / "boards.csv", ".")
        self.ludex("import boards.csv --into mine")
        self.assertIn("stored 3 rows in mine (name TEXT, lanes TEXT, length_mm INTEGER, price REAL,"
                      " code TEXT, note TEXT)", self.notes)
        self.assertEqual(self.sql("SELECT * FROM mine"), BOARDS)
        self.assertIn(("mine", None, 3, "Your own table"), self.values("list"))
        self.assertIn(("price", "REAL", None), self.values("describe mine"))
        self.ludex("generate dice")
        self.ludex("verify")
        self.ludex("drop mine")
        self.refuses("query mine", "no such view or table")

    def test_every_encoding_gives_the_same_rows(self):
        text = (DATA / "reader" / "boards.csv").read_text()
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"):
            self.assertEqual([tuple(row.values()) for row in self.imported(text.encode(encoding))],
                             BOARDS, encoding)
        self.assertEqual(self.imported("a\nÅsa".encode("cp850"), "--encoding cp850"),
                         [{"a": "Åsa"}])

    def test_a_column_of_money_stays_text_with_a_note(self):
        self.assertEqual(self.imported("price,rate,wood\n$80.00,12%,$oak\n$9,5 %,ash")[0],
                         {"price": "$80.00", "rate": "12%", "wood": "$oak"})
        self.ludex("import - --into other", stdin="price,rate,wood\n$80.00,12%,$oak\n$9,5 %,ash")
        self.assertEqual(re.findall(r'column "(\w+)" stays text .* without the sign', self.notes),
                         ["price", "rate"])

    def test_odd_headers_become_usable_names(self):
        row, = self.imported('Price (€),,NAME,name,Order,2024,Größe,"x""); DROP TABLE t; --",key\n'
                             + ",".join("123456789"))
        self.assertEqual(list(row), ["price", "column_2", "name", "name_2", "order_", "column_2024",
                                     "größe", "x_drop_table_t", "key"])
        self.assertEqual(self.values("sql", f"SELECT {' + '.join(row)} FROM t"), [(45,)])

    def test_flags_settle_what_the_file_leaves_open(self):
        self.assertEqual(self.imported("1,2\n3,4", "--header"), [{"column_1": 3, "column_2": 4}])
        self.assertEqual(len(self.imported("1,2\n3,4", "--no-header")), 2)
        self.assertEqual(self.imported("a,b;c\nd,e;f", "--delimiter ';'"), [{"a_b": "d,e", "c": "f"}])
        self.assertEqual(self.imported("a,\"b\nx,y\n1,2", "--skip 1"), [{"x": 1, "y": 2}])
        self.assertEqual(self.imported("a\tb\n1,250\tx", "--decimal comma")[0]["a"], 1.25)

    def test_whatever_might_surprise_is_said(self):
        self.assertEqual(len(self.imported("```csv\nitem,n\na,1\nb,n/a\nc,2\nTotal,3\n```")), 4)
        self.ludex("import - --into u", stdin="My list\nitem,n\na,1\nb,n/a\nc,2\nd\nTotal,3")
        for words in ['("My list") as a title', 'line 4: the column "n" stays text because of "n/a"',
                      "ended early, first on line 6", "line 7: the last row looks like a total"]:
            self.assertIn(words, self.notes)

    def test_a_refused_file_stores_nothing_and_creates_nothing(self):
        self.refuses("import - --into t", "standard input, line 5,002",
                     stdin="a,b\n" + "x,1\n" * 5000 + "x,1,2\n")
        self.refuses("import absent.csv --into t", "cannot read absent.csv")
        self.refuses("import -", "--into TABLE")
        self.refuses("sql 'SELECT json(1, 2)' --into t")
        self.assertEqual(os.listdir(), [])

    def test_an_empty_column_takes_numbers_later_and_a_table_its_own_export(self):
        self.imported("name,qty\nOak,")
        self.ludex("import - --into t --append", stdin="name,qty\nPine,10\nElm,9")
        self.assertEqual(self.ludex("query t --where 'qty > 9' --count"), "1\n")
        self.ludex("sql 'SELECT count(*) FROM t' --into u")
        self.shell("ludex query u | ludex import - --into u --append")
        self.assertEqual(self.sql("SELECT * FROM u"), [(3,), (3,)])

    def test_appending_never_changes_a_value(self):
        self.imported("code,n\nabc,1")
        self.ludex("import - --into t --append", stdin="N,Code\n2,1.50")
        self.ludex("sql 'SELECT 0.1 + 0.2 AS code' --into t --append")
        self.refuses("import - --into t --append", "line 3", "holds numbers", stdin="n\n3\n007")
        self.refuses("sql \"SELECT '007' AS n\" --into t --append", "holds numbers")
        self.refuses("import - --into t --append", "did you mean code?", stdin="cod\nx")
        self.assertEqual(self.sql("SELECT * FROM t"),
                         [("abc", 1), ("1.50", 2), ("0.30000000000000004", None)])


class Storing(Case):
    options = SMALL

    def test_any_view_comes_back_from_csv_with_the_same_values(self):
        for view in self.column("view", "list"):
            for style in ("", "--excel --decimal-comma"):
                self.shell(f"ludex query {view} --digits 17 {style}"
                           " | ludex import - --into back --replace")
                self.assertEqual(self.sql("SELECT * FROM back"), self.sql(f"SELECT * FROM {view}"))

    def test_every_command_that_gives_rows_takes_into(self):
        for command in ["list --queries", "describe dice", "query dobble_decks", "verify dice",
                        "show deck_007", "sql @dice_counted_twice"]:
            self.ludex(f"{command} --into kept --replace")
            self.assertEqual(self.rows("query kept"), self.rows(command))
        self.ludex("export dobble_orders --into kept --replace")
        self.ludex("query kept --where 'plane_order < 4' --columns status --into kept --replace")
        self.assertEqual(self.sql("SELECT * FROM kept"), [("exists",), ("exists",)])

    def test_into_keeps_mixed_values_and_odd_names(self):
        self.ludex("sql \"SELECT 1 AS a, 2 AS a UNION ALL SELECT '01', 2.5\" --into", 'a "b"; --')
        self.assertEqual(self.rows("query", 'a "b"; --'), [{"a": 1, "a_2": 2}, {"a": "01", "a_2": 2.5}])

    def test_dropping_or_replacing_a_table_names_what_it_breaks_and_deletes_no_other_row(self):
        for command in ("drop P", "sql 'SELECT 5 AS other' --into p --replace"):
            with self.subTest(command):
                self.ludex("sql --write", """
                    CREATE TABLE p(id INTEGER PRIMARY KEY); INSERT INTO p VALUES (1);
                    CREATE TABLE child(id REFERENCES p ON DELETE CASCADE); INSERT INTO child VALUES (1);
                    CREATE TABLE logged(x);
                    CREATE TRIGGER log AFTER INSERT ON LOGGED BEGIN INSERT INTO p(id) VALUES (new.x); END;
                    CREATE VIEW ids AS SELECT id FROM p; CREATE VIEW further AS SELECT * FROM ids;
                    CREATE TABLE apart(p); CREATE VIEW spare AS SELECT p FROM apart""")
                self.sql("CREATE VIEW broken_before AS SELECT p FROM gone")
                self.ludex(command)
                self.assertCountEqual(re.findall(r"your (\w+ \w+) .*cannot be", self.notes),
                                      ["table child", "table logged", "view ids", "view further"])
                self.assertEqual(self.sql("SELECT * FROM child"), [(1,)])
                os.remove("ludex.db")

    def test_nothing_is_overwritten_unasked(self):
        self.ludex("sql 'SELECT 1' --into t")
        self.sql("CREATE VIEW v AS SELECT 1")
        self.refuses("sql 'SELECT 2' --into T", "--replace or --append")
        self.refuses("sql 'SELECT 2' --into v --replace", "is a view")
        self.refuses("sql 'SELECT 2' --into Horse_boards --replace", "belong to ludex")
        self.refuses("sql 'SELECT 2' --into t -o t.csv", "does not go with")
        self.refuses("sql 'SELECT 2' --replace", "goes with --into")
        self.refuses("drop horse_board_rows", "only your own")
        self.assertEqual(self.sql("SELECT * FROM t"), [(1,)])


class Workbooks(Case):
    options = SMALL

    def test_text_is_text_and_numbers_are_numbers(self):
        texts = ["=1+1", "007", "<r><t>x</t></r>", "_x0041_", "a\x1bb & c", " wide 馬 "]
        selected = ", ".join(f"'{text}'" for text in texts)
        self.ludex("sql -o t.xlsx", f"SELECT 0.25 AS r, NULL, 9007199254740993, {selected}")
        sheet, = workbook.sheets("t.xlsx").values()
        values = [value for place, value in workbook.cells(sheet).items() if place[1] == "2"]
        self.assertEqual(values, [0.25, "9007199254740993", *texts])
        self.assertIsNone(sheet.find(".//{*}f"))
        self.assertEqual(sheet.find(".//{*}pane").get("state"), "frozen")
        self.assertEqual(sheet.find(".//{*}autoFilter").get("ref"), "A1:I2")
        self.assertGreater(float(sheet.findall(".//{*}col")[2].get("width")), 16)
        with zipfile.ZipFile("t.xlsx") as book:
            self.assertIn(b"<b/>", book.read("xl/styles.xml"))

    def test_export_all_gives_a_sheet_a_view_and_then_the_columns(self):
        self.ludex("sql 'SELECT 1' --into 'what/ever: a name too long for a sheet'")
        self.ludex("export --all -o catalog.xlsx")
        sheets = workbook.sheets("catalog.xlsx")
        self.assertEqual(len(sheets), len(self.rows("list")) + 1)
        self.assertEqual(list(sheets)[-3:-1], ["what_ever_ a name too long for ", "catalog_columns"])
        self.assertEqual(workbook.cells(sheets["dobble_decks"])["A2"], "deck_002")

    def test_too_many_rows_refuse_a_workbook_and_warn_of_csv(self):
        many = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {}) SELECT i FROM n"
        self.refuses(f"sql '{many.format(1048576)}' -o t.xlsx", "1,048,576 rows")
        self.assertFalse(Path("t.xlsx").exists())
        for rows, warned in ((1048575, False), (1048576, True)):
            self.ludex(f"sql '{many.format(rows)}' -o t.csv")
            self.assertEqual("spreadsheet" in self.notes, warned)


EIGHT_CUBES = "001231 112301 233011 320111 001233 123300 230121 312000"

# For each saved query: its parameters, how many rows it gives, and how the first of them starts.
ANSWERS = {
    "balanced_dice": ({"solid": "d12", "top": 2}, 2, ()),
    "best_single_change": ({"board": "board_04_06_08_10_12_14"}, 1, ("board_04_06_08_10_12_13",)),
    "buildable_puzzles": ({"cubes": EIGHT_CUBES}, 12, ()),
    "cards_with_symbol": ({"symbol": 1}, 8, (1, "[1,2,3,4,5,6,7,8]")),
    "decks_for_pictures": ({"pictures": 60}, 5, ("deck_007", 8, 57, 3)),
    "dice_counted_twice": ({}, 15, ("d4", "arrow", 9, 9, 6)),
    "fair_both_ways": ({}, 5, ("board_04_06_08_10_12_14",)),
    "fairest_that_fits": ({"steps": 7, "scratches": 0}, 5, ("board_02_03_04_05_06_07",)),
    "fairest_under_rolls": ({"rolls": 45}, 5, ("board_03_05_06_08_09_10",)),
    "hardest_puzzles": ({"top": 1}, 1, ()),
    "how_unfair": ({}, 11, (2, 3)),
    "most_useful_cubes": ({"top": 99}, 56, ()),
    "shared_symbol": ({"deck": "deck_002", "first": 4, "second": 7}, 1, (6,)),
    "where_it_ranks": ({}, 1, (USUAL,)),
}


class SavedQueries(Case):
    def setUp(self):
        super().setUp()
        os.symlink(catalog(), "ludex.db")

    def answer(self, name, **changes):
        parameters = {**ANSWERS[name][0], **changes}
        return self.values(f"sql @{name}", *(f"--param={k}={v}" for k, v in parameters.items()))

    def test_each_gives_its_answer(self):
        self.assertEqual(self.column("query", "list --queries --db none.db"), list(ANSWERS))
        for name, (_, count, start) in ANSWERS.items():
            rows = self.answer(name)
            self.assertEqual((len(rows), rows[0][:len(start)]), (count, start), name)
        self.assertClose([row[2] for row in self.answer("balanced_dice")], [0.823241199] * 2, 1e-9)
        self.assertEqual(self.answer("hardest_puzzles")[0][1], 3)
        self.assertAlmostEqual(self.answer("how_unfair")[0][3], 11 * 0.2024795366778876)

    def test_boards_past_the_catalogs_longest_lane_are_found(self):
        best = "board_05_08_11_14_16_19"
        self.assertEqual(self.answer("fairest_that_fits", steps=25, scratches=4)[0][0], best)
        self.assertEqual(self.answer("fairest_under_rolls", rolls=100)[0][0], best)
        self.assertEqual(self.answer("best_single_change", board="5,8,11,14,16,17")[0][0], best)
        self.assertEqual(self.answer("how_unfair", board=best)[5][:2], (7, 19))
        self.answer("fairest_that_fits", steps=120, top=1)
        self.assertIn("up to 99 steps", self.notes)

    def test_any_board_has_a_rank(self):
        for board, rank, out_of, stored in [(USUAL, 14671, 74613, 1), ("5,8,11,14,16,19", 1, 74614, 0)]:
            row, = self.rows(f"sql @where_it_ranks --param board={board}")
            self.assertEqual((row["rank_l2"], row["out_of"], row["stored"]), (rank, out_of, stored))

    def test_cubes_may_be_typed_in_any_colours(self):
        lettered = self.answer("buildable_puzzles",
                               cubes=EIGHT_CUBES.translate(str.maketrans("0123 ", "yrgb,")))
        self.assertEqual(len(lettered), 12)
        built, = self.answer("buildable_puzzles", cubes=EIGHT_CUBES[:27])
        self.assertCountEqual(built, ["asm_000123_001203_002312_010323", *EIGHT_CUBES.split()[:4]])

    def test_a_mistake_is_an_error_not_an_empty_answer(self):
        self.refuses("sql @how_unfar", "did you mean @how_unfair?")
        self.refuses("sql @fairest_under_rolls", "needs --param rolls=VALUE: the most rolls")
        self.refuses("sql @fairest_under_rolls --param rolls=many", "must be a number")
        self.refuses("sql @how_unfair --param board=usual", "the board 'usual'")
        self.refuses("sql @how_unfair --param scratch_by=coins", "one of any|dice|cards")
        for name, parameters in self.values("list --queries --columns query,parameters"):
            given = " ".join(f"'--param={k}={v}'" for k, v in ANSWERS[name][0].items() if k != "top")
            for top in ("ten", "2.5", "") if "top=" in (parameters or "") else ():
                self.refuses(f"sql @{name} {given} --param top={top}", "must be a whole number")
        self.refuses("sql @cards_with_symbol --param symbol=58", "symbol 58")
        self.refuses("sql @buildable_puzzles --param 'cubes=001231 00123'", "six faces")
