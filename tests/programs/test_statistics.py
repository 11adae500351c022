"""The SQL functions that are not tools, `summarize`, and what `list` and `describe` say of functions."""
import collections
import contextlib
import math
import os
import random
import sqlite3
import statistics
import sys
from fractions import Fraction

from support import SMALL, Case, commands
from test_sql_functions import HOSTS, PYTHON, start

NUMBERS = {
    "small integers": lambda r: r.randint(-3, 3),
    "a large offset": lambda r: 1e9 + r.random() / 100,
    "huge integers": lambda r: r.choice([2**63 - 1 - r.randrange(9), -2**63]),
    "outliers": lambda r: r.choice([1e150, -1e18, 5e-324, 0.0, 7]) if r.random() < 0.2 else r.random(),
}
MIXED = [None, 2, 2.0, -2.5, -2, -3, 2**53, 2**53 + 1, 2.0**53, 2**63 - 1, 2.0**63, -2**63, -1e300,
         "", "2", "a", "ab", "é"]
CALLS = ["median(y)", "percentile(y, 15)", "percentile_cont(y, 0.9)", "percentile_disc(y, 0.4)",
         "variance(y)", "var_pop(y)", "stddev(y)", "stddev_pop(y)", "corr(y, x)", "regr_slope(y, x)",
         "regr_intercept(y, x)", "mode(y)"]
FRAMES = [(3, 0), (0, 0), (1000, 0), (2, 1000), (4, -2), (-1, 3)]  # rows before and after


def quantile(values, fraction, discrete=False):
    ordered = sorted(map(float, values))
    share, place = math.modf(fraction * (len(values) - 1))
    below = ordered[int(place)]
    return below if discrete or not share else below + (ordered[int(place) + 1] - below) * share


def mode(values):
    counts = collections.Counter(value for value in values if value is not None)
    return min(counts, key=lambda value: (-counts[value], isinstance(value, str), value), default=None)


def fit(pairs):
    if not pairs:
        return [None] * 3
    y, x = map(statistics.mean, zip(*pairs))
    yy, xx = sum((a - y) ** 2 for a, _ in pairs), sum((b - x) ** 2 for _, b in pairs)
    xy = sum((a - y) * (b - x) for a, b in pairs)
    corr = math.sqrt(xy**2 / xx / yy) * (-1 if xy < 0 else 1) if xx and yy else None
    return [corr, xy / xx, y - x * xy / xx] if xx else [None] * 3


def expected(rows):
    ys = [Fraction(y) for y, _ in rows if y is not None]
    if not ys:
        return [None] * len(CALLS)
    several = len(ys) > 1
    return [quantile(ys, 0.5), quantile(ys, 0.15), quantile(ys, 0.9), quantile(ys, 0.4, True),
            statistics.variance(ys) if several else None, statistics.pvariance(ys),
            statistics.stdev(ys) if several else None, statistics.pstdev(ys),
            *fit([tuple(map(Fraction, row)) for row in rows if None not in row]), mode(ys)]


def frame(before, after):
    ends = [f"{abs(n)} {'PRECEDING' if n < 0 else 'FOLLOWING'}" for n in (-before, after)]
    return f"WINDOW w AS (ORDER BY rowid ROWS BETWEEN {ends[0]} AND {ends[1]})"


class Tables(Case):
    options = SMALL

    def store(self, columns, rows):
        with contextlib.closing(sqlite3.connect("ludex.db")) as db, db:
            db.executescript(f"DROP TABLE IF EXISTS t; CREATE TABLE t ({columns})")
            db.executemany(f"INSERT INTO t VALUES (?{', ?' * columns.count(',')})", rows)

    def ask(self, statement):
        return self.values("sql", statement)


class KnownAnswers(Case):
    options = ""

    def test_the_boards_give_what_duckdb_gives(self):
        (row,) = self.values("sql", "SELECT median(l2), stddev(l2), corr(l1, l2) FROM horse_boards"
                                    " WHERE scratches = 4")
        self.assertClose(row, [0.279303563682321, 0.12455551170197, 0.97808038808205], 1e-13)
        summary = self.values("summarize horse_boards --where 'scratches = :k' --param k=4"
                              " --columns column,median,stddev")
        self.assertIn(("l2", *row[:2]), summary)


class Aggregates(Tables):
    def agree(self, row, rows):
        for call, value, wanted in zip(CALLS, row, expected(rows)):
            if value is None or wanted is None:
                self.assertIs(value, wanted, (call, rows))
            else:
                self.assertTrue(math.isclose(value, wanted, rel_tol=4e-16, abs_tol=1e-150),
                                (call, value, float(wanted), rows))

    def test_groups_and_windows_agree_with_exact_fractions(self):
        r = random.Random(1)
        for name, draw in NUMBERS.items():
            rows = [(None if r.random() < 0.1 else draw(r),
                     r.choice([None, 1, 1e9 + r.random(), -r.random()])) for _ in range(40)]
            self.store("y, x", rows)
            for count in (0, 1, 2, 7, 40):
                (row,) = self.ask(f"SELECT {', '.join(CALLS)} FROM t WHERE rowid <= {count}")
                self.agree(row, rows[:count])
            for before, after in FRAMES:
                found = self.ask(f"SELECT {' OVER w, '.join(CALLS)} OVER w FROM t {frame(before, after)}")
                self.assertEqual(len(found), len(rows), name)
                for i, row in enumerate(found):
                    self.agree(row, rows[max(0, i - before):max(0, i + after + 1)])

    def test_the_ends_of_the_reals_do_not_overflow_on_the_way(self):
        self.store("y", [(sys.float_info.max,), (-sys.float_info.max,)])
        self.assertEqual(self.ask("SELECT median(y), stddev_pop(y), corr(y, -y), variance(y) = 9e999 FROM t"),
                         [(0, sys.float_info.max, -1, 1)])

    def test_mode_takes_any_type_and_gives_the_least_of_a_tie(self):
        values = random.Random(2).choices(MIXED, k=300)
        self.store("y", [(value,) for value in values])
        for before, after in FRAMES:
            self.assertEqual(self.ask(f"SELECT mode(y) OVER w FROM t {frame(before, after)}"),
                             [(mode(values[max(0, i - before):max(0, i + after + 1)]),) for i in range(300)])
        self.assertEqual(self.ask("SELECT typeof(mode(2.0)), quote(mode(x'00ff')), quote(mode(x''))"),
                         [("real", "X'00FF'", "X''")])

    def test_what_is_no_number_is_refused(self):
        for call in CALLS[:-1]:
            for value, words in (("'7'", "the text '7'"), ("x'00'", "a blob"), ("9e999", "infinity")):
                self.refuses(f'sql "SELECT {call} FROM (SELECT {value} AS y, 1 AS x)"',
                             call.split("(")[0] + ": Y must be a number", words)
        for call, words in (("percentile(1, 101)", "0 to 100"), ("percentile_cont(1, 50)", "0 to 1"),
                            ("percentile_disc(1, NULL)", "0 to 1"), ("percentile(1, value)", "the same")):
            self.refuses(f"sql 'SELECT {call} FROM generate_series(1, 2)'", words)


class Others(Tables):
    def series(self, arguments):
        return self.column("value", "sql", f"SELECT value FROM generate_series({arguments})")

    def test_a_series_counts_up_and_down_to_the_ends_of_the_integers(self):
        top = 2**63 - 1
        for first, last, step in [(1, 5, 1), (0, 10, 5), (5, 1, -2), (4, 3, 1), (4, 6, -5), (top - 3, top, 2),
                                  (-top - 1, top, top), (top, -top - 1, -top - 1)]:
            self.assertEqual(self.series(f"{first}, {last}, {step}"),
                             list(range(first, last + (1 if step > 0 else -1), step)))
        self.assertEqual([self.series(words) for words in ("4294967295", "1, 2e0, 0", "1, NULL")],
                         [[4294967295], [1, 2], []])
        self.assertEqual(self.ask("SELECT count(*) FROM generate_series(1, a.value),"
                                  " generate_series(1, 4) AS a"), [(10,)])
        self.assertEqual(self.ask("SELECT count(*) FROM generate_series(1, 9) WHERE value = 2 OR value > 7"),
                         [(3,)])
        self.refuses("sql 'SELECT * FROM generate_series'", "start is missing")
        self.refuses("sql 'SELECT * FROM generate_series(0, 1, 0.1)'", "step must be")

    def test_regexp_searches_unicode_text(self):
        self.assertEqual(self.ask(r"SELECT 'Éa' REGEXP '(?i)^é\w$', 'abc' REGEXP '(?<=a)c', 120 REGEXP '2\d',"
                                  " NULL REGEXP 'a', x'ff61' REGEXP 'a', '' REGEXP ''"),
                         [(1, 0, 1, None, 1, 1)])
        self.assertEqual(self.ask("SELECT sum(13 REGEXP value) FROM generate_series(1, 20)"), [(3,)])
        self.refuses("sql \"SELECT 'a' REGEXP 'a(b'\"", "regexp: the pattern 'a(b'", "parenthesis")

    def test_every_host_has_them(self):
        for host in HOSTS:
            printed, _ = start(host, "SELECT median(value) + variance(value) + mode(value) + ('a' REGEXP 'a')"
                                     " FROM generate_series(1, 5)").communicate()
            self.assertEqual(float(printed.splitlines()[-1]), 7.5, host)

    def test_the_extension_leaves_alone_what_its_host_has(self):
        own = PYTHON.replace("db.enable", "db.create_function('MEDIAN', 1, lambda y: 'mine'); db.enable")
        printed, _ = start([sys.executable, "-c", own], "SELECT median(1), var_pop(1)").communicate()
        self.assertEqual(printed, "mine 0.0\n")
        printed, _ = start(HOSTS[2], "SELECT max(value) FROM generate_series(1, 2.5)").communicate()
        self.assertEqual(printed, "2\n")


class Summarize(Tables):
    def test_it_agrees_with_sql(self):
        r = random.Random(3)
        for height in (0, 1, 2, 5, 200):
            self.store("a, b, c, d, mixed, absent TEXT",
                       [(*(draw(r) for draw in NUMBERS.values()), r.choice(MIXED), None)
                        for _ in range(height)])
            summary = self.rows("summarize t")
            self.assertEqual([row["column"] for row in summary], "a b c d mixed absent".split())
            for row in summary:
                name = row["column"]
                self.assertEqual([(row["nulls"], row["distinct"], row["min"], row["max"])], self.ask(
                    f"SELECT count(*) - count({name}), count(DISTINCT {name}),"
                    f" min({name}), max({name}) FROM t"))
                values = [value for (value,) in self.sql(f"SELECT {name} FROM t WHERE {name} NOT NULL")]
                wanted = (None, None, None)
                if values and not any(isinstance(value, str) for value in values):
                    wanted = (*self.ask(f"SELECT median({name}), stddev({name}) FROM t")[0],
                              float(statistics.mean(map(Fraction, values))))
                found = tuple(row[key] and float(row[key]) for key in ("median", "stddev", "mean"))
                self.assertEqual(found, wanted)
        self.assertEqual([row["type"] for row in summary], "INTEGER REAL INTEGER REAL ANY TEXT".split())

    def test_text_compares_by_its_columns_collation(self):
        self.store("plain, a COLLATE NOCASE, b COLLATE RTRIM",
                   [(word,) * 3 for word in ("a ", "B", "a", "A", "b", "b ", "_", 1)])
        self.sql("CREATE VIEW v AS SELECT * FROM t")
        self.assertEqual(self.values("summarize v --where 'a <> 1' --columns distinct,min,max"), [
            self.ask(f"SELECT count(DISTINCT {name}), min({name}), max({name}) FROM v WHERE a <> 1")[0]
            for name in ("plain", "a", "b")])

    def test_infinity_leaves_only_a_mean(self):
        self.store("up, both", [(math.inf, math.inf), (1, -math.inf)])
        self.ludex("summarize t --into s")
        self.assertEqual(self.sql("SELECT median, mean, stddev FROM s"),
                         [(None, math.inf, None), (None,) * 3])

    def test_it_takes_2000_columns_and_output_flags_trim_only_the_summary(self):
        self.store(", ".join(f"c{n}" for n in range(2000)), [range(2000), range(2, 2002)])
        self.assertEqual(self.column("median", "summarize t"), list(range(1, 2001)))
        self.assertEqual(self.values("summarize t --limit 1 --columns column,max"), [("c0", 2)])


class Help(Case):
    def test_every_function_is_listed_and_described_without_a_catalog(self):
        listed = self.rows("list --functions")
        tools = [name.replace(" ", "_").replace("-", "_") for name in commands()
                 if " " in name and not name.startswith("draw")]
        self.assertCountEqual([row["function"] for row in listed], [
            *(call.split("(")[0] for call in CALLS), "regexp", "generate_series", "ludex_require",
            "ludex_note", *tools])
        for function in listed:
            name = function["function"]
            call, *rows = self.rows(f"describe {name.upper()}")
            self.assertEqual(call["column"], f"{name}({function['arguments'] or ''})")
            self.assertTrue(all(row["description"] for row in rows), name)
            if function["kind"] == "table":
                self.assertEqual([row["column"] for row in rows],
                                 self.column("name", "sql", f"SELECT name FROM pragma_table_xinfo('{name}')"))
        self.assertEqual(os.listdir(), [])
        self.refuses("describe horse_boards", "ludex generate")
        self.refuses("list --functions --queries", "give one")

    def test_a_table_of_the_users_wins_over_a_function(self):
        self.ludex("import - --into mode", stdin="mine\n1\n")
        self.assertEqual(self.column("column", "describe mode"), ["mine"])
