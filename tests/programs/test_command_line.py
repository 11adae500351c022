"""What holds across commands: help, mistakes in typing, and one's output as another's input."""
import os

from children import run
from support import SMALL, Case


class Typing(Case):
    options = SMALL

    def test_help_comes_in_many_ways(self):
        self.assertEqual(self.ludex("help horse odds"), self.ludex("horse odds -h"))
        self.assertRegex(self.ludex("horse", status=2), r"(?s)^usage: ludex horse TOOL.*horse design")
        self.assertIn("name one of these tools", self.notes)

    def test_a_mistake_is_named(self):
        for line, words in [
                ("--xyzzy", "no such flag: --xyzzy"), ("list --raw=1", "--raw takes no value"),
                ("horse xyzzy", "horse has no tool xyzzy"), ("generate xyzzy", "there are dice, dobble"),
                ("export", "a view or --all"), ("export --all -o all.csv", "a folder or a workbook"),
                ("import . --into t", "it is a folder"), ("list --into t --replace --append", "not both"),
                ("import - --into t --encoding xyzzy", "'xyzzy' is not known"),
                ("import - --into t --encoding utf-8", "line 2: these bytes are not utf-8"),
                ("horse odds 1,2,3 --dice two", "like 2d6"), ("dobble match deck_002 1 9", "from 1 to 7"),
                ("horse odds 1,2,3,4,5,6 --scratched 2,3 --scratches 4", "names 2 horses"),
                ("dice identify --solid d6 --style standard 1,1,2,3,4,5", "both have the number 1")]:
            self.refuses(line, words, stdin=b"a\n\xff\n")

    def test_a_parameter_is_a_number_unless_quoted(self):
        self.assertEqual(self.values("sql 'SELECT :a, :b, :c' --param a=1.5 --param \"b='7'\" --param c=7"),
                         [(1.5, "7", 7)])

    def test_a_tables_name_cannot_lead_an_export_out_of_its_folder(self):
        self.sql('CREATE TABLE "../up" (a)')
        self.ludex("export ../up")
        self.assertEqual((sorted(os.listdir()), os.listdir("exports")),
                         (["exports", "ludex.db"], ["%2E.%2Fup.csv"]))

    def test_a_missing_temporary_folder_is_named(self):
        self.refuses("sql \"SELECT printf('%.999999c', 'x') FROM dobble_decks\" --into t", "TMPDIR",
                     env={**os.environ, "TMPDIR": "nowhere"})


class Chaining(Case):
    options = SMALL

    def test_output_in_any_format_is_read_rightly_or_refused(self):
        for first, second in [("dobble deck --per-card 3", "dobble check -"),
                              ("cube new --seed 1", "cube identify -"),
                              ("horse design --max-steps 5 --top 2", "horse rate -"),
                              ("query sudoku_puzzles --limit 2", "sudoku grade -"),
                              ("query sudoku_puzzles --limit 2 --columns puzzle", "sudoku solve -"),
                              ("query dobble_decks", "import - --into t --replace && ludex query t")]:
            expected = self.shell(f"ludex {first} | ludex {second}")
            for form in ("tsv", "markdown", "table", "json", "jsonl"):
                done = run(f"ludex {first} --format {form} | ludex {second}", shell=True, text=True)
                refused = done.returncode == 2 and form not in ("tsv", "markdown")
                self.assertEqual(done.stdout, "" if refused else expected, f"{first} as {form}")
