"""Every way of joining two views that share a key, for a test of its work."""
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

KINDS = ("JOIN", "LEFT JOIN", "IN", "EXISTS")


@dataclass(frozen=True)
class Key:
    view: str
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Join:
    outer: Key
    inner: Key
    kind: str

    def sql(self) -> str:
        ours, theirs = (", ".join(f"{side}.{column}" for column in key.columns)
                        for side, key in (("a", self.outer), ("b", self.inner)))
        start, other = f"SELECT count(*) FROM {self.outer.view} AS a", f"{self.inner.view} AS b"
        if self.kind == "IN":
            return f"{start} WHERE ({ours}) IN (SELECT {theirs} FROM {other})"
        if self.kind == "EXISTS":
            return f"{start} WHERE EXISTS (SELECT 1 FROM {other} WHERE ({theirs}) = ({ours}))"
        return f"{start} {self.kind} {other} ON ({theirs}) = ({ours})"


def linked_keys(db: sqlite3.Connection) -> list[tuple[Key, Key]]:
    """Links between the same two views make one key, unless they have the same target column."""
    keys: list[tuple[Key, Key]] = []
    for view, column, target, target_column in db.execute("SELECT * FROM catalog_links"):
        same = [n for n, (a, b) in enumerate(keys)
                if (a.view, b.view) == (view, target) and target_column not in b.columns]
        a, b = keys.pop(same[0]) if same else (Key(view, ()), Key(target, ()))
        keys.append((Key(view, (*a.columns, column)), Key(target, (*b.columns, target_column))))
    return keys


def all_joins(db: sqlite3.Connection) -> Iterator[Join]:
    """Besides the links, any two views with the same key of a board or an assembly, and the two
    ways in which a deck's symbols meet themselves."""
    pairs = linked_keys(db)
    boards = [Key(f"horse_{name}", ("label",))
              for name in ("boards", "lanes", "comparison", "frontier", "named_boards")]
    assemblies = [Key("cube_members", ("assembly",)), Key("cube_puzzles", ("label",)),
                  Key("cube_puzzle_sets", ("puzzle",)), Key("cube_named_sets", ("label",))]
    for group in (boards, assemblies):
        pairs += [(a, b) for n, a in enumerate(group) for b in group[n + 1:]]
    pairs += [(Key("horse_frontier", ("id",)), Key("horse_boards", ("id",)))]
    pairs += [(Key("dobble_symbols", ("deck", column)),) * 2 for column in ("card", "symbol")]
    for a, b in dict.fromkeys(pairs + [(b, a) for a, b in pairs]):
        if "horse_scratch_sets" in (a.view, b.view):
            yield from (Join(a, b, kind) for kind in ("IN", "EXISTS"))  # a join has 25 million rows
        else:
            yield from (Join(a, b, kind) for kind in KINDS)
