"""Each view has its released order, whichever columns are read and however they are filtered.

It is tried in the sqlite3 on the path, or in $SQLITE_SHELL.
"""
import os
import random

from children import run
from support import Case
from tampering import literal

# The order of the views that have no ORDER BY, as it was released.
RELEASED = {"horse_boards": "scratches, scratch_by DESC, label",
            "horse_lanes": "scratches, scratch_by DESC, label, horse",
            "horse_comparison": "scratch_by DESC, label",
            "dobble_decks": "plane_order, instr('desarguesian hall dual_hall hughes', plane)"}


class Order(Case):
    options = ("--max-order 11 --sizes 3,6 --max-steps 7 --scratches 0,4,10 --scratch-by dice,cards "
               "--puzzles 20")

    def in_shell(self, script):
        done = run([os.environ.get("SQLITE_SHELL", "sqlite3"), "-list", "-bail", "ludex.db"],
                   input=script, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def conditions(self, view, column):
        values = [value for value, in self.sql(
            f"SELECT DISTINCT {column} FROM {view} WHERE {column} NOT NULL ORDER BY 1")] or [0]
        chance = random.Random(f"{view} {column}")
        start = chance.randrange(len(values))
        low, high = literal(values[start]), literal(values[min(start + 3, len(values) - 1)])
        some = ", ".join(map(literal, chance.choices(values, k=4)))
        return ["1", f"{column} = {low}", f"{column} BETWEEN {low} AND {high}", f"{column} IN ({some})"]

    def test_any_column_alone_and_under_any_simple_condition(self):
        for view, in self.sql("SELECT view_name FROM catalog_views"):
            columns = [name for name, in self.sql("SELECT name FROM pragma_table_info(?)", view)]
            # The first column and the last tell rows apart where the condition's own column cannot.
            questions = [(shown, condition)
                         for column in columns for condition in self.conditions(view, column)
                         for shown in (column, f"{columns[0]}, {columns[-1]}")]
            order = f"ORDER BY {RELEASED[view]}" if view in RELEASED else ""
            expected = self.in_shell(f"CREATE TEMP TABLE copy AS SELECT * FROM {view} {order};\n" + "".join(
                f"SELECT {shown} FROM copy WHERE {where} ORDER BY rowid;\n" for shown, where in questions))
            found = self.in_shell("".join(
                f"SELECT {shown} FROM {view} WHERE {where};\n" for shown, where in questions))
            self.assertTrue(found == expected, view)
            self.assertTrue(found or view.startswith(("cube_puzzle", "cube_all_puzzle")), view)

    def test_the_views_with_no_order_by_are_just_those(self):
        unordered = self.sql("SELECT name FROM sqlite_master WHERE type = 'view' "
                             "AND sql NOT GLOB '*ORDER BY [a-z]*'")
        self.assertEqual({name for name, in unordered}, set(RELEASED))

    def assertQueryKeepsOrder(self, view, condition, columns="*"):
        order = RELEASED[view]
        self.assertEqual(self.values(f"query {view} --columns '{columns}' --where", condition),
                         self.sql(f"SELECT {columns} FROM {view} WHERE {condition} ORDER BY {order}"))

    def test_query_keeps_the_order_where_sqlite_would_fetch_rows_in_pieces(self):
        late, early = "board_05_05_05_06_06_07", "board_01_01_02_02_03_03"
        either = f"label = '{late}' OR id = '{early}_k0'"
        self.assertEqual(self.sql(f"SELECT label FROM horse_boards WHERE {either}")[0], (late,))
        self.assertQueryKeepsOrder("horse_boards", either)
        self.assertQueryKeepsOrder("horse_boards", "(steps_2, steps_4) IN (VALUES (1, 6), (1, 7)) "
                                                   "AND steps_3 IN (2, 3)")
        self.assertQueryKeepsOrder("horse_lanes", f"(label = '{late}' or label < '{early}') AND "
                                                  "(horse > 10 OR horse < 4)")
        self.assertQueryKeepsOrder("horse_comparison", f"label = '{late}' OR label < '{early}'")

    def test_query_keeps_the_order_though_the_user_has_indexed_the_boards(self):
        self.sql("CREATE INDEX my_index ON horse_board_rows (l1)")
        for condition in ("1", "l1 < 0.2"):
            self.assertQueryKeepsOrder("horse_boards", condition, "l1")
        self.assertQueryKeepsOrder("horse_comparison", "l1_k4 < 0.2")
        self.assertEqual(self.ludex("query o.horse_boards --attach o=ludex.db --columns l1"),
                         self.ludex("query horse_boards --columns l1"))
        self.ludex("verify horse")
