"""The catalog as a database: its keys and links, the work of its joins, and what it says of itself."""
import contextlib
import itertools
import json
import lzma
import math
import sqlite3
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import joins
from children import spawn
from serving import Server
from support import DATA, ROOT, SMALL, USUAL, Case, catalog, sanitizer

sys.path.append(str(ROOT / "bench"))
import questions  # noqa: E402


class Schema(Case):
    options = SMALL

    def test_every_table_has_a_key_and_nothing_that_an_old_sqlite_refuses(self):
        tables = self.sql("SELECT name, strict FROM pragma_table_list "
                          "WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        self.assertGreater(len(tables), 20)
        for table, strict in tables:
            key = self.sql("SELECT name FROM pragma_table_info(?) WHERE pk", table)
            unique = self.sql('SELECT 1 FROM pragma_index_list(?) WHERE "unique"', table)
            self.assertTrue(key and (key != [("place",)] or unique), table)
            generated = self.sql("SELECT name FROM pragma_table_xinfo(?) WHERE hidden", table)
            self.assertFalse(strict or generated, table)
        by_rowid = "SELECT name FROM sqlite_master WHERE type = 'view' AND sql LIKE '%rowid%'"
        self.assertEqual(self.sql(by_rowid), [])
        self.assertEqual(self.sql("PRAGMA foreign_key_check"), [])

    def test_every_link_finds_its_rows(self):
        partial = {"cube_named_sets", "horse_named_boards"}  # they may be larger than what is stored
        with contextlib.closing(sqlite3.connect(catalog())) as db:
            keys = joins.linked_keys(db)
            self.assertGreater(len(keys), 25)
            for ours, theirs in keys:
                found, = db.execute(joins.Join(ours, theirs, "IN").sql()).fetchone()
                rows, = db.execute(f"SELECT count(*) FROM {ours.view}").fetchone()
                self.assertGreaterEqual(found, 1 if ours.view in partial | {"catalog_views"} else rows, ours)

    def test_describe_and_show_follow_the_links(self):
        self.assertIn("joins cube_colorings.label", self.ludex("describe cube_members"))
        self.assertIn(("cube_puzzle_sets", None, "rows_by_cube_1", 1), [
            (*row[:3], row[3] > 0) for row in self.values(f"show cube_000123 --db '{catalog()}'")
            if row[1] is None])

    def test_list_gives_the_real_counts(self):
        self.ludex("import - --into mine", stdin="a\n1")
        for view, rows in self.values("list --columns view,rows"):
            self.assertEqual([(rows,)], self.sql(f"SELECT count(*) FROM {view}"), view)


class Joins(Case):
    def steps(self, db, statement, most):
        """Thousands of SQLite's steps, or just past `most`."""
        counter = itertools.count(1)
        db.set_progress_handler(lambda: next(counter) > most, 1000)
        with contextlib.suppress(sqlite3.OperationalError):
            db.execute(statement).fetchall()
        return next(counter) - 1

    def test_no_join_does_more_than_read_each_view_a_few_times(self):
        """A join that lacks an index reads one view for every row of the other."""
        self.ludex("generate --max-steps 7 --max-order 13 --sizes 4 --puzzles 20")
        rows = dict(self.values("list --columns view,rows"))
        # A view that is part of another may be read through the whole of that.
        rows.update(cube_puzzles=rows["cube_assemblies"])
        with contextlib.closing(sqlite3.connect("ludex.db")) as db:
            every = list(joins.all_joins(db))
            self.assertGreater(len(every), 400)
            for join in every:
                made = 0
                if "JOIN" in join.kind and "catalog" not in join.outer.view:
                    made = {"dobble_symbols": 15, "dice_burnside": 5,
                            "dice_markings": 5}.get(join.inner.view, 1) * rows[join.outer.view]
                most = 100 + (rows[join.outer.view] + rows[join.inner.view] + made) * 120 // 1000
                with self.subTest(join.sql()):
                    self.assertLessEqual(self.steps(db, join.sql(), most), most)

    def test_the_joins_that_people_try_first_use_their_indexes(self):
        with contextlib.closing(sqlite3.connect(catalog())) as db:
            for statement, most in [
                    ("SELECT c.label, count(*) FROM cube_colorings c "
                     "JOIN cube_members m ON m.cube = c.label GROUP BY 1", 5000),
                    ("SELECT count(*) FROM dobble_symbols a JOIN dobble_symbols b ON a.deck = b.deck"
                     " AND a.symbol = b.symbol AND a.card < b.card WHERE a.deck = 'deck_032'", 9000),
                    ("SELECT * FROM horse_frontier f LEFT JOIN horse_boards b USING (id)", 9),
                    ("SELECT * FROM horse_named_boards LEFT JOIN horse_comparison USING (label)", 9),
                    ("SELECT * FROM horse_named_boards JOIN horse_lanes USING (label, scratches)", 20)]:
                self.assertLessEqual(self.steps(db, statement, most), most, statement)

    def test_no_ordinary_question_reads_a_large_view_again_for_each_row(self):
        with contextlib.closing(sqlite3.connect(catalog())) as db:
            for question, statement in questions.read("questions.sql").items():
                self.assertLessEqual(self.steps(db, statement, 40_000), 40_000, question)


class SlowQuestions(Case):
    def first_note(self, statement):
        process = spawn(["ludex", "sql", "--db", catalog(), statement], text=True,
                        stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        note = process.stderr.readline()
        self.assertIsNone(process.poll())
        process.terminate()
        self.assertEqual(process.communicate()[1], "")
        return note

    def test_the_view_that_is_read_again_for_each_row_is_named_while_it_goes_on(self):
        for view, statement in [
                ("horse_boards", "SELECT count(*) FROM horse_boards a WHERE l2 < "
                                 "(SELECT avg(l2) FROM horse_boards b WHERE b.scratches = a.scratches)"),
                ("cube_assemblies", "SELECT label FROM cube_assemblies a WHERE solutions > (SELECT "
                                    "avg(solutions) FROM cube_assemblies b WHERE b.size = a.size)"),
                ("horse_lanes", "SELECT (SELECT l2 FROM horse_boards b WHERE b.id = c.label || '_k4'), "
                                "(SELECT count(*) FROM horse_lanes WHERE win < l2_k4) "
                                "FROM horse_comparison c")]:
            self.assertRegex(self.first_note(statement), f"reads {view} again .*window function.*--within")

    def test_work_that_is_long_for_another_reason_gets_no_such_note(self):
        self.shell(f"ludex sql --db '{catalog()}' 'SELECT (SELECT l2 FROM horse_boards b WHERE b.label ="
                   " l.label) FROM horse_lanes l LIMIT 400000' | (sleep 2.2; wc -l)")
        self.assertEqual(self.notes, "")

    def test_the_page_of_a_request_that_ran_out_of_time_says_the_same(self):
        with Server(f"--db {catalog()} --time-limit 2") as server:
            page = server.get("/sql", {"sql": "SELECT count(*) FROM horse_boards a WHERE l2 < (SELECT "
                                              "avg(l2) FROM horse_boards b WHERE b.steps_7 = a.steps_7)"})
        self.assertEqual(page.status, 503)
        self.assertRegex(page.text, "(?s)time limit.*reads horse_boards again for each row")


class Ranking(Case):
    options = SMALL

    def test_the_first_rows_have_the_ranks_and_order_that_they_have_among_all(self):
        for view, keys in [("horse_boards", "l2"), ("horse_boards", "steps_7 DESC, scratches"),
                           ("cube_assemblies", "solution desc"),
                           ("dice_markings", "imbalance nulls first"),
                           ("dice_markings", "upper(style) collate nocase")]:
            line = f"query {view} --rank-by '{keys}'"
            self.assertEqual(self.values(f"{line} --limit 40"), self.values(line)[:40], keys)

    def test_within_and_top_give_what_a_window_gives(self):
        for view, keys, groups, top in [("horse_boards", "l2", "steps_7", 1),
                                        ("horse_boards", "steps_2 DESC", "scratches DESC, steps_7 % 2", 8),
                                        ("dice_markings", "imbalance NULLS LAST", "solid, opposite_sum", 2)]:
            window = f"rank() OVER (PARTITION BY {groups.replace(' DESC', '')} ORDER BY {keys})"
            expected = self.sql(f"SELECT rank, label FROM (SELECT *, {window} AS rank FROM (SELECT *, "
                                f"row_number() OVER () AS place FROM {view})) ORDER BY {groups}, rank, place")
            line = f"query {view} --rank-by '{keys}' --within '{groups}' --columns label"
            best = [row for row in expected if row[0] <= top]
            self.assertEqual(self.values(line), expected)
            self.assertEqual(self.values(f"{line} --limit 30"), expected[:30])
            self.assertEqual(self.values(f"{line} --top {top}"), best)
            self.assertEqual(self.values(f"{line} --top {top} --limit 3"), best[:3])
            self.assertEqual(self.values(f"{line} --top {top} --count"), [(len(best),)])
            self.assertEqual(self.column("label", f"{line} --top {top} --order-by 'label DESC'"),
                             sorted((label for _, label in best), reverse=True))

    def test_the_best_board_of_each_length_in_query_export_and_the_page(self):
        flags = (f"horse_boards --db '{catalog()}' --where 'scratches = 4' "
                 "--rank-by l2 --within steps_7 --top 1")
        rows = self.rows(f"query {flags}")
        self.assertEqual([(row["rank"], row["steps_7"]) for row in rows], [(1, n) for n in range(1, 18)])
        self.assertEqual(rows[12]["label"], "board_04_06_08_10_12_13")
        self.assertEqual(self.ludex(f"export {flags} -o -"), self.ludex(f"query {flags}"))
        with Server(f"--db {catalog()}") as server:
            page = server.get("/view/horse_boards?where=scratches%3D4&rank-by=l2&within=steps_7&top=1")
        self.assertIn("17 rows", page.text)

    def test_top_alone_keeps_ties_and_neither_flag_goes_without_a_ranking(self):
        self.assertEqual(self.column("rank", "query dobble_decks --rank-by 'cards desc' --top 2"), [1] * 4)
        self.refuses("query dobble_decks --top 2", "--top goes with --rank-by")
        self.refuses("query dobble_decks --within plane", "--within goes with --rank-by")
        self.refuses("query dobble_decks --rank-by cards --within plain", "--within", "did you mean plane?")
        self.refuses("query dobble_decks --rank-by cards --within 1", "the same for every row")
        self.refuses("export --all --top 1", "--top is for one view")

    def test_a_key_may_be_a_rowid_and_a_window_follows_the_ranks(self):
        self.ludex("import - --into t", stdin="x,rank\n3,10\n1,20\n1,30\n2,40")
        self.assertEqual(self.values("query t --rank-by 'x, rowid\xa0desc' --columns 'rank + 0'"),
                         [(1, 30), (2, 20), (3, 40), (4, 10)])
        self.assertEqual(self.values("query t --rank-by x --limit 3 "
                                     "--columns 'sum(rank) OVER (ROWS UNBOUNDED PRECEDING)'"),
                         [(1, 20), (1, 50), (3, 90)])
        self.assertEqual(self.values("query t --rank-by x --columns 'x, count(*) AS n'")[0][2], 4)
        self.assertEqual(self.ludex("query t --rank-by x --within 'rowid % 2' --top 1"),
                         "rank,x,rank\n1,1,20\n1,1,30\n")

    def test_a_key_may_use_any_name_that_order_by_takes(self):
        for columns, key in [('label, -cards AS "c2"', "c2"), ("label, -cards AS c2", "c2 + 1"),
                             ('label, -cards "c 2"', '"c 2"'), ('label, -cards AS "cards"', "cards"),
                             ("label, -cards AS cards", '"cards"'), ("label, -cards AS cards", "cards + 0")]:
            line = f"query dobble_decks --columns '{columns}'"
            self.assertEqual([row[1:] for row in self.values(f"{line} --rank-by '{key}'")],
                             self.values(f"{line} --order-by '{key}'"), key)


class HorseRules(Case):
    def test_scratch_sets_have_the_chances_of_all_their_orders(self):
        self.ludex("generate horse --max-steps 2 --scratches 0,4,10 --scratch-by cards,dice")
        sets = self.values("query horse_scratch_sets --where 'scratches = 4'")
        for scratches, rule, horses, chance, numerator, denominator in sets:
            exact = Fraction(1, 330) if rule == "cards" else sum(
                math.prod(Fraction(ways, 36 - sum(order[:n])) for n, ways in enumerate(order))
                for order in itertools.permutations(6 - abs(horse - 7) for horse in json.loads(horses)))
            self.assertEqual((numerator, denominator, chance),
                             (exact.numerator, exact.denominator, float(exact)))
        self.assertEqual(self.sql("SELECT scratches, count(*), round(sum(chance), 12) "
                                  "FROM horse_scratch_sets GROUP BY 1"),
                         [(0, 2, 2), (4, 660, 2), (10, 22, 2)])

    def test_both_rules_in_one_catalog_are_what_each_is_alone(self):
        for rules in ("dice", "cards", "dice,cards"):
            self.ludex(f"generate horse --max-steps 6 --scratch-by {rules} --db {rules}.db")
        for rule in ("dice", "cards"):
            for view in ("boards", "frontier", "lanes", "comparison", "named_boards", "scratch_sets"):
                self.assertEqual(self.values(f"query horse_{view} --db dice,cards.db "
                                             f"--where \"scratch_by = '{rule}'\""),
                                 self.values(f"query horse_{view} --db {rule}.db"), view)
            for query in ("@fair_both_ways", "@fairest_that_fits --param steps=5",
                          "@fairest_under_rolls --param rolls=20",
                          "@how_unfair --param board=board_01_02_03_04_05_06",
                          "@best_single_change --param board=board_01_02_03_04_05_06"):
                chosen = "" if rule == "dice" else "--param scratch_by=cards"
                self.assertEqual(self.values(f"sql {query} {chosen} --db dice,cards.db"),
                                 self.values(f"sql {query} --db {rule}.db"))
        self.refuses("generate horse --scratch-by dice,coins", "dice|cards")


class Honesty(Case):
    def test_it_says_which_option_left_rows_out(self):
        self.ludex("generate --max-order 5 --sizes 3 --max-steps 4 --scratches 1,4 --puzzles 20")
        self.assertNotIn("order 9", self.ludex("describe dobble"))
        for line, option in [("query cube_puzzles", "--sizes 3"), ("query cube_puzzles --count", "--sizes 3"),
                             ("export horse_comparison", "--scratches 1,4"),
                             ("sql @hardest_puzzles", "--sizes 3"),
                             ("sql @most_useful_cubes", "--sizes 3"),
                             ("sql 'SELECT count(*) FROM cube_puzzle_sets'", "--sizes 3"),
                             ("sql @buildable_puzzles --param 'cubes=001231 112301 233011 320111'",
                              "--sizes 3")]:
            self.ludex(line)
            self.assertRegex(self.notes, f"is empty, since .*{option}", line)
        for line, option in [("@fair_both_ways", "--scratches 1,4"),
                             ("@where_it_ranks --param scratches=0", "--scratches 1,4"),
                             ("@cards_with_symbol --param symbol=1", "--max-order 5")]:
            self.refuses(f"sql {line}", option)
        for line in ("@how_unfair", "@best_single_change", "@fairest_under_rolls --param rolls=45",
                     "@fairest_that_fits --param steps=9 --param scratches=0"):
            self.assertEqual(self.ludex(f"sql {line}"), self.ludex(f"sql {line} --db '{catalog()}'"), line)
        self.ludex(f"query cube_puzzles --where 0 --db '{catalog()}'")
        self.assertNotIn("is empty", self.notes)

    def test_under_a_cap_on_memory_it_is_refused_at_once_or_finishes(self):
        if sanitizer():
            self.skipTest("the sanitizer needs more addresses than any cap allows")
        generate = "ludex generate horse --max-steps 19 --threads 2 2>&1"
        told = [self.shell(f"ulimit -v {cap}; {generate}; true").splitlines()[-1]
                for cap in (100000, 135000, 160000, 262144)]
        for line in told:
            self.assertRegex(line, "wrote horse|MB of memory, and ludex may use")
        self.assertIn("of memory", told[0])
        self.assertIn("wrote horse", told[-1])


class Upgrade(Case):
    def test_a_catalog_of_1_1_keeps_every_row_and_then_opens_in_any_sqlite(self):
        Path("ludex.db").write_bytes(lzma.decompress((DATA / "release-1.1.0.db.xz").read_bytes()))
        strict = "SELECT name FROM pragma_table_list WHERE strict"
        self.assertGreater(len(self.sql(strict)), 20)
        views = [view for view, family in self.values("list --columns view,family") if family != "catalog"]
        # The last bits of a chance depend on the machine that wrote the file.
        before = [self.ludex(f"query {view} --decimals 8") for view in views]
        for line in ("verify", "generate cube", "verify", "generate --like was.db", "verify"):
            Path("was.db").write_bytes(lzma.decompress((DATA / "release-1.1.0.db.xz").read_bytes()))
            self.ludex(line)
        self.assertEqual(self.sql(strict), [])
        for view, rows in zip(views, before):
            self.assertEqual(self.ludex(f"query {view} --decimals 8"), rows, view)

    def test_an_earlier_catalog_says_what_it_lacks_and_like_brings_it_up_to_date(self):
        Path("ludex.db").write_bytes(lzma.decompress((DATA / "format-1.db.xz").read_bytes()))
        self.sql("CREATE INDEX my_slots ON dobble_slot_rows (deck_id, symbol)")
        self.sql("CREATE TRIGGER my_guard INSTEAD OF DELETE ON cube_members BEGIN SELECT 1; END")
        mine = "SELECT * FROM sqlite_master WHERE name LIKE 'my%' ORDER BY name"
        objects = [(row[1], row[4]) for row in self.sql(mine)]
        views = [view for view, family in self.values("list --columns view,family") if family != "catalog"]
        before = [self.values(f"query {view} --columns {self.column('column', f'describe {view}')[0]}")
                  for view in views]
        for view in ("catalog_links", "horse_scratch_sets"):
            self.refuses(f"query {view}", "an earlier ludex", "generate --like ludex.db")
        self.ludex(f"sql @how_unfair --param board={self.column('label', 'query horse_boards --limit 1')[0]}")
        for line in ("generate dice", "verify", "generate --like ludex.db", "verify"):
            self.ludex(line)
        self.assertEqual([(row[1], row[4]) for row in self.sql(mine)], objects)
        after = [self.values(f"query {view} --columns {self.column('column', f'describe {view}')[0]}")
                 for view in views]
        self.assertEqual(after, before)
        self.assertEqual(self.column("view", "list"), self.column("view", f"list --db '{catalog(SMALL)}'")
                         + ["my_boards", "my_fairest"])
        self.assertIn(USUAL, self.ludex("query horse_named_boards"))
