"""Input past each limit of docs/limits.md is refused, within 256 MB and a little work."""
import re
import sqlite3

from support import ROOT, SMALL, USUAL, Case, sanitizer

PUZZLE = ".2..........6....3.74.8.........3..2.8..4..1.6..5.........1.78.5....9..........4."
ENDLESS_LINE = "tr '\\0' 1 < /dev/zero |"
NUMBERS = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"

# A command, and the limit as both its message and the page give it.
PAST_A_LIMIT = [
    ("ludex generate dice --extra d20:arrow", "10,000,000"),
    ("ludex generate dobble --max-order 129", "128"),
    ("ludex generate cube --sizes 7", "3 to 6"),
    ("ludex generate horse --max-steps 100", "99"),
    ("ludex generate horse --max-steps 40", "memory"),
    ("ludex generate sudoku --puzzles 1000001", "1,000,000"),
    ("command ludex list --threads 257", "256"),
    ("ludex horse odds 1,2,3,4,5,100", "99"),
    ("ludex horse odds 1,2,3 --dice 5d6", "4"),
    (f"ludex horse exact --dice 2d12 --scratches 11 {'40,' * 11}40", "half a minute"),
    ("ludex horse design --top 10001", "10,000"),
    (f"ludex horse simulate {USUAL} --games 1000000001", "1,000,000,000"),
    ("yes 1 | ludex horse odds -", "30"),
    (f"ludex cube solve {'RGBYRG ' * 11}", "10"),
    ("yes RGBYRG | ludex cube solve -", "10"),
    ("yes 1 | ludex dice identify - --solid d6 --style standard", "100 rows"),
    ("ludex dobble deck --per-card 130", "129"),
    ("ludex dobble deck --symbols 100001", "100,000"),
    ("seq inf | sed s/^/name/ | ludex dobble deck --names -", "100,000"),
    ("yes a,b,c | ludex dobble check -", "20,000"),
    ("yes $(seq -s, 5000) | ludex dobble check -", "8,000,000"),
    ("seq -f 'a,%09000.0f' inf | ludex dobble check -", "32 MB"),
    ("seq -f '%09000.0f' inf | ludex dobble deck --names -", "32 MB"),
    ("(echo [; yes '[1,2],') | ludex dobble check -", "32 MB"),
    ("yes a$(seq -s, 9000 | tr -d 0-9) | ludex cube solve -", "32 MB"),
    ("ludex dobble deck --plane-order 127 --cards 16000 -q | ludex dobble complete -", "6,000"),
    (f"{ENDLESS_LINE} ludex sudoku solve -", "1 MB"),
    (f"ludex sudoku solve {PUZZLE} --max-solutions 100000001", "100,000,000"),
    (f"yes {PUZZLE} | ludex draw sudoku - -o out.pdf", "1,000"),
    ("seq -f w%g 307 | ludex draw deck --names - --per-card 18 --card-size 180mm --backs -o out.pdf", "500"),
    ("ludex draw $(yes cube_001231 | head -16000) -o out.pdf", "500"),
    ("ludex draw no_such_label $(yes cube_001231 | head -500) --edge 20mm -o out.pdf", "500"),
    (f"yes {'.' * 81} | head -600 | ludex draw sudoku - --per-page 1 -o out.pdf", "500"),
    (f"ludex draw odds {(USUAL + ' ') * 9} -o out.pdf", "8"),
    ("ludex draw dice --solid d12 --style arrow -o out.pdf", "2,000"),
    ("ludex draw deck --per-card 8 --dpi 1200 -o out.png", "32,000"),
    ("ludex draw plot endless --x i --y i -o out.pdf", "5,000,000"),
    (f"{ENDLESS_LINE} ludex import - --into t", "16 MB"),
    ("(echo 'a,\"'; yes) | ludex import - --into t", "16 MB"),
    ("tr '\\0' , < /dev/zero | ludex import - --into t", "20,000"),
    ("seq -s, 2001 | ludex import - --into t --no-header", "2,000"),
    ("ludex query endless -o out.xlsx", "1,048,576"),
    ("ludex sql \"SELECT printf('%.32768c', 'x')\" -o out.xlsx", "32,767"),
    ("yes | ludex sql -", "16 MB"),
]


class Limits(Case):
    options = SMALL

    def test_input_past_a_limit_is_refused_and_the_page_has_that_limit(self):
        # Older versions of SQLite work a view like this one out whole before they give a row.
        end = "" if sqlite3.sqlite_version_info >= (3, 40) else "LIMIT 5000001"
        self.sql(f"CREATE VIEW endless AS {NUMBERS.replace(') SELECT', f' {end}) SELECT')}")
        page = (ROOT / "docs/limits.md").read_text()
        # AddressSanitizer reserves terabytes, so it cannot run under a cap.
        sanitized = sanitizer() is not None
        for command, limit in PAST_A_LIMIT:
            if sanitized and limit == "memory":
                continue
            with self.subTest(command[:70]):
                self.shell(f"set +o pipefail; {'' if sanitized else 'ulimit -d 250000 -t 30;'}"
                           f" ludex() {{ command ludex \"$@\" --threads 2; }}; {command}", status=2)
                for text in (self.notes.splitlines()[-1], page):
                    self.assertRegex(text, rf"\b{re.escape(limit)}\b")
                self.assertNotIn("out of memory", self.notes)
