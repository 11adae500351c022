"""Every ```console block of the README and docs/ is run, and must print what it shows.

A line of three dots stands for any lines. Commands print as on a terminal 100 columns wide, notes
and all. The blocks of one page share a folder, which starts with the default catalog.
"""
import os
import re
import shutil
from pathlib import Path

from support import ROOT, Case, catalog, commands, example_of, on_terminal


def examples(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.S | re.M):
        yield from re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M)


class Docs(Case):
    def test_every_example_prints_what_it_shows(self):
        tried = 0
        for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
            os.mkdir(page.stem)
            os.chdir(page.stem)
            for command, shown in examples(page):
                if not Path("ludex.db").exists():
                    shutil.copy(catalog(), "ludex.db")
                pattern = "".join(r"(.*\n)*" if line == "..." else re.escape(line) + r"\n"
                                  for line in shown.splitlines())
                printed = on_terminal(command)
                if not re.fullmatch(pattern, printed):
                    self.assertEqual(printed, shown, f"{page.name}: {command}")
                tried += 1
            os.chdir("..")
        self.assertGreater(tried, 5)

    def test_the_example_in_each_help_runs(self):
        shutil.copy(catalog(), "ludex.db")
        Path("boards.csv").write_text("name,lanes\nusual,3 6 8 11 14 17\n")
        # `drop` removes what `import` made, and `generate` shrinks what the others read.
        for command in sorted(commands(), key=lambda name: name in ("drop", "generate")):
            example = example_of(command)
            self.assertIn(f"ludex {command}", example)
            if command != "serve":  # which has no end; test_serve.py runs its example
                self.shell(example)

    def test_the_readme_counts_the_rows_of_the_catalog(self):
        counted = re.findall(r"^\|.*\| ([\d,]+) \| `(\w+)` \|$", (ROOT / "README.md").read_text(), re.M)
        self.assertEqual(len(counted), 5)
        for rows, view in counted:
            self.assertEqual(f"{self.sql(f'SELECT count(*) FROM {view}', db=catalog())[0][0]:,}", rows)

    def test_the_schema_page_is_what_the_catalog_says(self):
        self.assertEqual((ROOT / "docs/schema.md").read_text(),
                         self.shell(f"'{ROOT}/scripts/schema.sh' ludex"), "run make docs")

    def test_every_page_is_in_the_readme_and_every_link_leads_somewhere(self):
        pages = sorted((ROOT / "docs").glob("*.md"))
        for page in pages:
            self.assertIn(f"(docs/{page.name})", (ROOT / "README.md").read_text())
        for page in [ROOT / "README.md", *pages]:
            for target in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
