"""The user's own keys, views and names: what breaks them is told, and nothing unseen enters them."""
from support import DATA, SMALL, Case


class Keys(Case):
    options = SMALL

    def write(self, script, **how):
        return self.ludex("sql --write", script, **how)

    def test_generate_names_the_rows_that_it_leaves_dangling(self):
        self.write("CREATE TABLE mine (deck REFERENCES dobble_deck_rows (label));"
                   "INSERT INTO mine VALUES ('deck_002'), ('deck_007'), ('deck_009')")
        self.ludex("generate dobble --max-order 9")
        self.assertNotIn("mine", self.notes)
        self.ludex("generate dobble --max-order 5")
        self.assertIn("mine keeps 2 rows whose foreign key finds nothing in dobble_deck_rows", self.notes)
        self.assertEqual(self.sql("SELECT count(*) FROM mine"), [(3,)])

    def test_replacing_a_table_does_too(self):
        self.write("CREATE TABLE games (name); CREATE UNIQUE INDEX by_name ON games (name);"
                   "CREATE TABLE plays (game REFERENCES games (name));"
                   "INSERT INTO games VALUES ('go'); INSERT INTO plays VALUES ('go')")
        self.ludex("import - --into games --replace", stdin="name\nchess")
        self.assertIn("plays keeps 1 row whose foreign key finds nothing in games", self.notes)

    def test_a_key_to_a_view_is_refused_at_once(self):
        self.write("CREATE TABLE plain (a)")
        for script in ("CREATE TABLE t (deck REFERENCES Dobble_Decks (label))",
                       "ALTER TABLE plain ADD deck REFERENCES dobble_decks"):
            self.refuses(f"sql --write '{script}'", "cannot refer to a view, and dobble_decks is one")
        self.assertEqual(self.sql("SELECT 1 FROM sqlite_master WHERE sql LIKE '%deck REFERENCES%'"), [])
        self.write("PRAGMA foreign_keys = OFF; CREATE TABLE t (deck REFERENCES dobble_decks (label))")
        self.assertIn("cannot refer to a view", self.notes)

    def test_a_view_that_comes_after_the_key_gets_a_note(self):
        self.write("CREATE TABLE t (a REFERENCES later (id)); CREATE VIEW later AS SELECT 1 AS id")
        self.assertIn("cannot refer to a view, and later is one", self.notes)

    def test_drop_in_sql_counts_the_rows_that_go_with_the_table(self):
        self.write("CREATE TABLE p (id INTEGER PRIMARY KEY); INSERT INTO p VALUES (1), (2), (3);"
                   "CREATE TABLE c (id REFERENCES p ON DELETE CASCADE); INSERT INTO c VALUES (1), (2)")
        self.write("DROP TABLE p")
        self.assertIn("deleted or changed 2 rows", self.notes)
        self.assertNotIn("keeps", self.notes)

    def test_drop_in_sql_names_what_it_leaves_broken(self):
        self.write("CREATE TABLE t (a); CREATE VIEW v AS SELECT a FROM t; CREATE VIEW w AS SELECT * FROM v")
        self.write("DROP TABLE t; CREATE TABLE t (a, b)")
        self.assertEqual(self.notes, "")
        self.ludex("shell --write", stdin="DROP VIEW w; CREATE TEMP VIEW w AS SELECT b FROM t; DROP TABLE t;")
        self.assertRegex(self.notes, "view v cannot be read now.*\n.*view w cannot be read now")
        self.write("CREATE TABLE t (a)")
        self.write("DROP TABLE t")
        self.assertEqual(self.notes, "ludex: your view v cannot be read now: no such table: main.t\n")


class Names(Case):
    options = SMALL

    def test_pasted_spaces_are_spaces_outside_quotes(self):
        self.ludex(f"sql --write {DATA}/awkward/sql-no-break-indent.sql")
        self.assertEqual(self.column("column", "describe t"), ["id", "game"])
        self.assertEqual(self.values(f"sql {DATA}/awkward/sql-zero-width.sql"), [("deck_002",)])
        pasted = "SELECT\u2003'a\xa0''\u200b' AS\xa0\ufeffb -- it's\n,\u202f1 \"c\xa0\""
        self.assertEqual(self.rows("sql", pasted), [{"b": "a\xa0'\u200b", "c\xa0": 1}])
        self.assertEqual(self.values("query dobble_decks --columns label --where", "cards\xa0<\u200b10"),
                         [("deck_002",)])

    def test_a_name_that_only_looks_right_says_why_it_is_not(self):
        for line in ("sql 'SELECT \"\u200bcards\" FROM dobble_decks'",
                     "query dobble_decks --columns \u200bcards", "query dobble_decks\u200b"):
            self.refuses(line, "U+200B", "did you mean")

    def test_the_shadow_tables_of_a_full_text_table_are_not_listed(self):
        self.ludex("sql --write 'CREATE VIRTUAL TABLE notes USING fts5 (text); CREATE TABLE notes_2 (a)'")
        self.assertEqual([view for view, family in self.values("list --columns view,family") if not family],
                         ["notes", "notes_2"])

    def test_a_table_of_an_attached_file_is_summarized(self):
        self.sql("CREATE TABLE t AS SELECT 'b' AS word UNION SELECT 'a'", db="o.db")
        self.assertEqual(self.values("summarize o.t --attach o=o.db --columns min,max"), [("a", "b")])
