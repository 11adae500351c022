"""The two promises: old catalogs open, and old names keep working.

tests/data/format-N.db.xz was written by the first release of format N, and is never rewritten.
tests/data/interface.txt is only ever added to.
"""
import lzma
import re
from pathlib import Path

from serving import Server
from support import DATA, SMALL, Case, commands, example_of

FLAG = r"^  ((?:-\w, )?--\S+(?: \S+\|\S+)?)"  # in a help, with its choices
MY_BOARDS = [("Grandpa's", "3 6 8 11 14 17", 12.5), ("=Ünïcode", "1 1 2 2 3 3", None)]


def recorded():
    lines = (DATA / "interface.txt").read_text().splitlines()
    return {name: words.split() for name, words in (line.split(":") for line in lines if line[0] != "#")}


class FormatOne(Case):
    """As 1.0.0 wrote it."""

    file, counts = "format-1.db.xz", [3768, 20, 897, 56, 3, 2]

    def setUp(self):
        super().setUp()
        self.stored = lzma.decompress((DATA / self.file).read_bytes())
        Path("ludex.db").write_bytes(self.stored)
        self.assertEqual(self.sql("PRAGMA user_version"), [(1,)])

    def test_it_opens_whole_and_reading_leaves_it_as_it_is(self):
        rows = dict(self.values("list --columns view,rows"))
        for (view,) in self.sql("SELECT name FROM sqlite_master WHERE type = 'view'"):
            self.assertEqual(self.values(f"query {view}"), self.sql(f"SELECT * FROM {view}"), view)
        self.assertEqual([rows[view] for view in ("dice_markings", "dobble_cards", "cube_assemblies",
                                                  "horse_boards", "sudoku_puzzles", "my_fairest")],
                         self.counts)
        self.assertEqual(self.values("query my_boards"), MY_BOARDS)
        self.assertIn("deck_003", self.ludex("show deck_003"))
        self.ludex("verify")
        self.assertEqual(Path("ludex.db").read_bytes(), self.stored)

    def test_it_takes_new_rows_and_regenerates_with_the_same_labels(self):
        views = ["dice_markings", "dobble_decks", "cube_colorings", "cube_assemblies", "horse_boards",
                 "sudoku_puzzles", "my_fairest"]
        before = [self.column("label", f"query {view}") for view in views]
        self.ludex("import - --into my_boards --append", stdin="name,lanes,price\nnew,x,1.5")
        self.ludex("generate --like ludex.db")
        self.assertEqual([self.column("label", f"query {view}") for view in views], before)
        self.assertEqual(self.values("query my_boards"), [*MY_BOARDS, ("new", "x", 1.5)])
        self.assertEqual(self.sql("SELECT type FROM sqlite_master WHERE name = 'my_index'"), [("index",)])

    def test_what_is_the_users_comes_whole_through_every_command_and_a_regeneration(self):
        def mine():
            return (self.sql("SELECT type, name, tbl_name, sql FROM sqlite_master WHERE name GLOB 'my_*'"
                             " ORDER BY name"), self.sql("SELECT * FROM my_boards"))
        self.sql("CREATE TRIGGER my_price AFTER INSERT ON my_boards"
                 " BEGIN UPDATE my_boards SET price = 9 WHERE rowid = new.rowid; END")
        before = mine()
        self.assertEqual(sorted(kind for kind, *_ in before[0]), ["index", "table", "trigger", "view"])
        Path("boards.csv").write_text("name,lanes\nusual,3 6 8 11 14 17\n")
        for command in sorted(commands(), key=lambda name: (name == "generate", name == "drop")):
            if command == "serve":
                with Server() as server:
                    self.assertIn("=Ünïcode", server.get("/view/my_boards").text)
                    server.get(f"/show/{self.column('label', 'query my_fairest')[0]}")
            else:
                self.shell(example_of(command).replace("my_boards", "other"))
            self.assertEqual(mine(), before, command)
        self.ludex("generate")
        self.ludex("verify")
        self.assertEqual(mine(), before)
        self.assertEqual(sorted(self.values("query my_fairest")),
                         [("board_02_03_04_05_06_07",), ("board_04_06_08_10_12_13",)])
        self.ludex("import boards.csv --into my_boards --append")
        self.assertEqual(self.column("price", "query my_boards"), [12.5, None, 9])


class OneOne(FormatOne):
    """The same format as 1.1.0 wrote it, with more views."""

    file, counts = "release-1.1.0.db.xz", [3768, 566, 3880, 336, 20, 4]


class Interface(Case):
    options = SMALL

    def present(self):
        names = {}
        explained = {re.search(r"--\S+", line)[0]: line
                     for line in re.findall(FLAG, self.ludex("--help"), re.M)}
        for command in [*commands(), "complete", "manual"]:
            text = self.ludex(f"{command} --help")
            own, _, common = text.partition("Common flags, which 'ludex --help' explains:")
            lines = re.findall(FLAG, own,
                               re.M) + [explained[name] for name in re.findall(r" (--\S+)", common)]
            names[f"flags of {command}"] = [flag for line in lines for flag in re.split(r", |[ |]", line)]
            for function in re.findall(r"in SQL it is the function (\w+)", text):
                columns = self.values(f"sql \"SELECT name, hidden FROM pragma_table_xinfo('{function}')\"")
                names[f"columns of {function}"] = [name for name, hidden in columns if not hidden]
                names[f"arguments of {function}"] = [name for name, hidden in columns if hidden]
        for view, column in self.values("query catalog_columns --columns view_name,column_name"):
            names.setdefault(f"columns of {view}", []).append(column)
        for command in ("list", "list --queries", "describe dice", "describe dice_markings", "verify dice",
                        "list --functions", "describe median", "summarize dice_markings"):
            names[f"columns of {command}"] = list(self.rows(command)[0])
        for query, parameters in self.values("list --queries --columns query,parameters"):
            names[f"parameters of @{query}"] = (parameters or "").split()
        return names

    def test_nothing_is_removed_or_moved_and_whatever_is_new_is_recorded(self):
        present, promised = self.present(), recorded()
        for name, words in promised.items():
            now = present[name][:len(words)] if name.startswith("columns") else [
                word for word in words if word in present[name]]
            self.assertEqual(now, words, f"programs rely on the {name}")
        new = [f"{name}: {' '.join(words)}" for name, words in present.items()
               if name not in promised or set(words) - set(promised[name])]
        self.assertFalse(new, "\nadd to interface.txt:\n" + "\n".join(new))
