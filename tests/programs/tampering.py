"""Wrong rows such as a faulty generator could store, for any table and column of a catalog."""
import contextlib
import random
import sqlite3

JUNK = {"INTEGER": [-1, 2 ** 63 - 1], "REAL": [1e300, -5.0], "TEXT": ["junk", "[99999,0]", " "],
        "": [b"\0", 1e300]}


def connect(path):
    return contextlib.closing(sqlite3.connect(path, isolation_level=None))


def tamper(path, script):
    with connect(path) as db:
        db.executescript(f"PRAGMA synchronous = OFF; PRAGMA ignore_check_constraints = ON; {script}")


def columns_of(path):
    """Every stored column of ludex's, as (table, column)."""
    with connect(path) as db:
        return db.execute("SELECT m.name, c.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c"
                          " WHERE m.type = 'table' AND m.name NOT GLOB 'sqlite_*'").fetchall()


def all_that_shows(path):
    """The rows of every view."""
    with connect(path) as db:
        views = db.execute("SELECT name FROM sqlite_master WHERE type = 'view'").fetchall()
        return [db.execute(f"SELECT * FROM {view}").fetchall() for view, in views]


def literal(value):
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    if isinstance(value, bytes):
        return f"x'{value.hex()}'"
    return "NULL" if value is None else repr(value)


class Table:
    """Gives SQL that spoils one table, having tried it on a copy in memory."""

    def __init__(self, path, name):
        self.name = name
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        with connect(path) as source:
            source.backup(self.db)
        about = self.db.execute("SELECT name, type, pk FROM pragma_table_info(?)", [name]).fetchall()
        self.types = {column: kind for column, kind, _ in about}
        self.key = [column for column, _, place in about if place]
        self.rows = [dict(zip(self.types, row))
                     for row in self.db.execute(f"SELECT {', '.join(self.types)} FROM {name}")]

    def close(self):
        self.db.close()

    def choose(self, seed, count, column=None):
        """Numbers of rows, the first from the middle third. The column is not NULL in that one."""
        chance = random.Random(f"{self.name} {seed}")
        filled = [i for i, row in enumerate(self.rows) if not column or row[column] is not None]
        third = len(filled) // 3
        return [chance.choice(filled[third:len(filled) - third]),
                *(chance.randrange(len(self.rows)) for _ in range(count - 1))]

    def deleting(self, number):
        row = self.rows[number]
        where = " AND ".join(f"{column} = {literal(row[column])}" for column in self.key)
        return f"DELETE FROM {self.name} WHERE {where}"

    def setting(self, column, values):
        """`values` are by the row's number. Rows go out and come back, so that two can swap a key."""
        rows = [{**self.rows[number], column: value} for number, value in values.items()]
        listed = ", ".join(f"({', '.join(map(literal, row.values()))})" for row in rows)
        return [*map(self.deleting, values),
                f"INSERT INTO {self.name} ({', '.join(self.types)}) VALUES {listed}"]

    def slips(self, column, number):
        """Small changes to one value, the likeliest first."""
        value = self.rows[number][column]
        if isinstance(value, float):
            yield {number: value + 1e-9 * max(abs(value), 1e-2)}
        if isinstance(value, int):
            yield {number: value + 1}
            yield {number: value - 1}
        others = [i for i, row in enumerate(self.rows) if row[column] != value]
        nearest = sorted(others, key=lambda i: abs(i - number))[:20]
        yield from ({number: self.rows[i][column]} for i in nearest)
        for i in nearest:
            if {**self.rows[i], column: value} != self.rows[number]:  # or the swap would change nothing
                yield {number: self.rows[i][column], i: value}
        if isinstance(value, str):
            yield {number: value + "0"}
        if isinstance(value, int):
            yield {number: max(row[column] or 0 for row in self.rows) + 1}

    def accepts(self, statements):
        self.db.execute("BEGIN")
        try:
            for statement in statements:
                self.db.execute(statement)
        except sqlite3.IntegrityError:
            return False
        finally:
            self.db.execute("ROLLBACK")
        return True

    def changing(self, column, number):
        """The first slip that breaks no constraint, or else the first that breaks only a CHECK."""
        for ignoring in ("OFF", "ON"):
            self.db.execute(f"PRAGMA ignore_check_constraints = {ignoring}")
            for values in self.slips(column, number):
                statements = self.setting(column, values)
                if self.accepts(statements):
                    return "; ".join(statements)
        raise AssertionError(f"found no way to change {self.name}.{column}")

    def wrecking(self, column, number):
        junk = random.Random(f"{self.name} {column}").choice(JUNK[self.types[column]])
        return "; ".join(self.setting(column, {number: junk}))
