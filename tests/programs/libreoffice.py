"""`make spreadsheets`: each kind of file is opened in LibreOffice, and every cell compared.

The CSV import is set to its most eager: special numbers are detected and formulas are run.
"""
import os
from pathlib import Path
from xml.etree import ElementTree

from support import SMALL, Case

TEXTS = ["001231", "1234567890" * 8 + "1", "1/6", "2,100,200", "12e3", "1.125", "=1+1", "+1", "-1",
         "@SUM(1)", "'quoted", "2026-12-25", "12:30", "50%", "$5", "TRUE", "Dec 25", "1 1/2",
         "d6_001231", "3_6_8", "[3,6,8]", "3 6 8", 'a "b", c; d', "crème 馬", "<r>x</r>", "_x0041_"]
ENGLISH, GERMAN = 1033, 1031


def attribute(element, name):
    return next((value for key, value in element.items() if key.endswith("}" + name)), None)


class LibreOffice(Case):
    options = SMALL

    def opened(self, path, separator=None, language=None):
        settings = f"{ord(separator)},34,76,1,,{language},false,true,,,,,true" if separator else ""
        self.shell(f"soffice -env:UserInstallation=file://{os.getcwd()}/profile --headless"
                   f" {f'--infilter=CSV:{settings}' if separator else ''} --convert-to fods {path}")
        rows = []
        for row in ElementTree.parse(Path(path).with_suffix(".fods")).findall(".//{*}table-row"):
            rows.append([])
            for cell in row:
                self.assertIsNone(attribute(cell, "formula"))
                kind = attribute(cell, "value-type")
                value = (float(attribute(cell, "value")) if kind == "float" else
                         "".join(cell.find("{*}p").itertext()) if kind == "string" else kind)
                rows[-1] += [value] * min(int(attribute(cell, "number-columns-repeated") or 1), 99)
        return rows[1:]

    def damage(self, view, path, flags="", *how):
        """The stored values that the spreadsheet does not show as they are."""
        self.ludex(f"export {view} -o {path} {flags}")
        stored, shown = self.sql(f"SELECT * FROM {view}"), self.opened(path, *how)
        self.assertGreaterEqual(len(shown), len(stored))
        return [(want, got) for wanted, row in zip(stored, shown) for want, got in zip(wanted, row)
                if not (got == want or isinstance(want, str) and how and got == "'" + want
                        or isinstance(want, float) and isinstance(got, float)
                        and abs(got - want) <= 1e-14 * abs(want))]

    def setUp(self):
        super().setUp()
        self.sql("CREATE TABLE traps (text TEXT, real REAL, whole INTEGER)")
        for n, text in enumerate(TEXTS):
            self.sql("INSERT INTO traps VALUES (?, ?, ?)", text, (-1.125) ** n / 1e6, 1 - 1000 * n)

    def test_no_value_is_damaged_and_no_formula_runs(self):
        for view in ("traps", "horse_boards", "cube_assemblies", "dice_markings"):
            self.assertEqual(self.damage(view, "plain.csv", "", ",", ENGLISH), [])
            self.assertEqual(self.damage(view, "excel.csv", "--excel", ",", ENGLISH), [])
            self.assertEqual(self.damage(view, "de.csv", "--excel --decimal-comma", ";", GERMAN), [])
            self.assertEqual(self.damage(view, "book.xlsx"), [])

    def test_without_the_guard_there_would_be_damage(self):
        self.sql("DELETE FROM traps WHERE text LIKE '=%'")
        self.assertIn(("001231", 1231), self.damage("traps", "raw.csv", "--raw", ",", ENGLISH))
