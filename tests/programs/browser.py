"""make browser: the main jobs in headless Chromium, with JavaScript off.

With SHOTS=DIR it keeps a screenshot of each kind of page there, wide and narrow."""
import csv
import os
import re
import shutil
import statistics
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from serving import ServedCase
from support import USUAL

QUIET = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync --disable-dev-shm-usage --hide-scrollbars")
PAGES = {
    "home": "/",
    "view": "/view/horse_boards?is.scratches=4&rank-by=l2",
    "gallery": "/view/dice_markings?is.solid=%27d6%27&is.style=%27line%27&as=gallery",
    "plot": "/view/horse_frontier?as=plot&x=expected_rolls&y=l2&series=scratches",
    "object": f"/show/{USUAL}",
    "puzzle": "/show/asm_000123_002313_011323_012123",
    "sql": "/sql?sql=%40hardest_puzzles",
    "mistake": "/sql?sql=SELECT+label,+l3+FROM+horse_boards",
    "tools": "/tools",
    "example": "/tool/cube/solve",
    "tool": "/tool/horse/design?length=24in",
    "draw": "/draw/deck",
    "find": "/find?name=fair",
    "limits": "/limits",
    "missing": "/show/cube_12",
}
PUZZLE = ".2..........6....3.74.8.........3..2.8..4..1.6..5.........1.78.5....9..........4."
# Each page, and the part of it that is the answer: a selector, or the name of a column.
ANSWERS = {
    "/view/horse_boards?is.scratches=4&max.steps_7=12&where=l1%3E0&rank-by=l2&columns=label,l2": "l2",
    "/view/horse_boards?is.scratches=4&rank-by=l2": "l2",
    "/view/horse_boards?max.steps_7=12&where=l3%3E0&rank-by=l2": ".error",
    "/view/dice_markings?is.solid=%27d6%27&is.style=%27line%27&as=gallery": ".gallery img",
    "/view/horse_frontier?as=plot": "figure img",
    f"/show/{USUAL}": ".lead img",
    "/sql?sql=%40fairest_under_rolls&param=rolls%3D40": "tbody td",
    "/tool/horse/design?length=24in&minutes=10": "l2",
    "/tool/horse/odds?argument=3,x": ".error",
    "/tool/cube/solve?argument=YG/RB/RY+RY/GY/BY+GB/RG/YY+GR/YY/YB": "turns",
    f"/tool/sudoku/grade?argument={PUZZLE}": "grade",
    "/tool/sudoku/new?puzzles=6": "figure img",
    "/draw/board?argument=2,3,4,5,6,7": "figure img",
}
SCREENS = (1280, 800), (390, 720)
POINTS_PER_MM = 72 / 25.4


def wait_for(found):
    while not (result := found()):  # the test's own deadline ends this
        time.sleep(0.05)
    return result


class Jobs(ServedCase):
    options = ""

    def setUp(self):
        super().setUp()
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in QUIET.split() + ["--no-sandbox"] * (os.geteuid() == 0):  # it refuses root otherwise
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": os.getcwd(),
                                                  "profile.managed_default_content_settings.javascript": 2})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)
        self.resize(*SCREENS[0])
        self.browser.get(self.server.address)

    def resize(self, width, height):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     dict(width=width, height=height, deviceScaleFactor=1, mobile=False))

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [element.text for element in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def leave_by(self, action):
        before = self.browser.current_url
        action()
        wait_for(lambda: self.browser.current_url != before)

    def follow(self, text):
        self.leave_by(self.browser.find_element(By.PARTIAL_LINK_TEXT, text).click)

    def type(self, name, text):
        self.find(f"main [name='{name}']").clear()
        self.find(f"main [name='{name}']").send_keys(text)

    def submit(self):
        self.leave_by(self.find("main .actions button").click)

    def download(self, text, name):
        self.browser.find_element(By.XPATH, f"//button[.='{text}']").click()
        wait_for(lambda: Path(name).exists() and Path(name).stat().st_size)

    def print_on_letter(self, name):
        """The words of the PDF, once it is seen to be of that paper, either way up."""
        Select(self.find("[name=paper]")).select_by_visible_text("letter")
        self.download("PDF to print", name)
        self.assertRegex(self.shell(f"pdfinfo {name}"), r"Page size: +(612 x 792|792 x 612) pts")
        return self.shell(f"pdftotext -raw {name} -")

    def centres(self, name, word):
        """Where a word stands on the first page, in millimetres."""
        boxes = re.findall(rf'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">{word}<',
                           self.shell(f"pdftotext -bbox -l 1 {name} -"))
        return [((float(left) + float(right)) / 2 / POINTS_PER_MM,
                 (float(top) + float(foot)) / 2 / POINTS_PER_MM)
                for left, top, right, foot in boxes]

    def assertPicturesShow(self, count):
        pictures = self.browser.find_elements(By.TAG_NAME, "img")
        self.assertEqual(len(pictures), count)
        for picture in pictures:
            picture.location_once_scrolled_into_view  # which loads a lazy one
            wait_for(lambda: picture.get_property("complete"))
            self.assertGreater(picture.get_property("naturalWidth"), 0, picture.get_attribute("alt"))

    def test_find_the_fairest_board_and_download_it(self):
        self.assertPicturesShow(5)
        self.find("#horse details:last-of-type summary").click()
        self.follow("horse_boards")
        Select(self.find("[name='is.scratches']")).select_by_visible_text("4 (74,613)")
        self.find(".folds summary").click()
        self.type("max.steps_7", "12")
        self.submit()
        self.follow("l2")
        fairest = self.column("label",
                              "query horse_boards --where 'scratches = 4 AND steps_7 <= 12' --rank-by l2")
        self.download("CSV", "horse_boards.csv")
        with open("horse_boards.csv", newline="") as file:
            self.assertEqual([row["label"] for row in csv.DictReader(file)], fairest)
        self.follow(fairest[0])
        self.assertPicturesShow(1)
        self.assertIn(fairest[0], self.print_on_letter(f"{fairest[0]}.pdf"))

    def test_design_a_board_for_a_plank_and_print_it_true_to_scale(self):
        self.follow("A fair board for your plank")
        self.type("length", "18in")
        self.type("scratches", "0")
        self.submit()
        label = self.texts("tbody td")[0]
        self.follow("Make a drilling template")
        self.type("width", "13in")  # so the lanes are an inch apart; the button alone must take this up
        self.assertIn(f"{label}, 0 scratched", self.print_on_letter("board.pdf"))
        five, six = (min(self.centres("board.pdf", horse)) for horse in "56")
        self.assertAlmostEqual(six[1] - five[1], 25.4, delta=0.01)

    def test_go_from_the_eight_dice_to_a_net(self):
        self.follow("The eight dice")
        label = self.texts(".gallery .label")[3]
        self.follow(label)
        self.follow("Print it at your size")
        self.type("edge", "40mm")
        self.assertRegex(self.print_on_letter("picture.pdf"), f"{label}\nedge 40 mm")

    def test_go_from_a_sudoku_to_its_steps_and_from_new_ones_to_a_booklet(self):
        self.follow("Puzzles that need an X-wing")
        self.leave_by(self.find("tbody a").click)
        self.follow("Solve it step by step")
        self.assertIn("x_wing", self.texts("td"))
        self.follow("ludex")
        self.follow("Make a sheet of new puzzles")
        labels = self.texts("tbody td:nth-child(4)")
        self.assertEqual(re.findall(r"sudoku_\w+", self.print_on_letter("sudoku.pdf")), labels * 2)

    def test_go_from_a_puzzle_to_its_cubes_on_paper(self):
        self.follow("Every four-cube puzzle")
        self.follow("Gallery")
        puzzle = self.texts(".gallery .label")[0]
        self.leave_by(self.find(".gallery a").click)
        self.assertEqual(self.texts("h1 small"), [puzzle])
        self.follow("Print the cubes at your size")
        self.type("cube-size", "20mm")
        self.assertIn(puzzle, self.print_on_letter("cubes.pdf"))
        faces = [place for color in "0123" for place in self.centres("cubes.pdf", color)]
        middle = statistics.mode(round(x) for x, _ in faces)  # of a net, where four faces are in line
        column = sorted(y for x, y in faces if round(x) == middle)
        self.assertAlmostEqual(column[1] - column[0], 20, delta=0.01)

    def test_solve_a_typed_set_by_keyboard(self):
        def press(*keys):
            webdriver.ActionChains(self.browser).send_keys(*keys).perform()

        press(*[Keys.TAB] * 5)  # past the skip link and the three of the site
        self.leave_by(lambda: press("cube solve", Keys.ENTER))
        self.type("argument", "YG/RB/RY\nRY/GY/BY\nGB/RG/YY\nGR/YY/YB")
        self.leave_by(lambda: press(Keys.TAB, Keys.ENTER))
        self.assertEqual(self.texts("thead th")[3], "solved")
        solved = self.texts("tbody td:nth-child(4)")
        self.assertEqual([sorted(cube[side] for cube in solved) for side in range(4)], [sorted("RGBY")] * 4)
        self.assertPicturesShow(1)

    def test_make_cards_from_words(self):
        words = "ant bee cat dog eel fox gnu hen ibis jay koi lark mole".split()
        self.follow("Make cards from your own words")
        self.type("names", "\n".join(words))
        self.submit()
        self.assertEqual(self.texts(".total"), ["13 rows"])
        self.assertPicturesShow(1)
        printed = "".join(self.print_on_letter("deck.pdf").split())
        self.assertEqual([printed.count(word) for word in words], [4] * 13)

    def test_the_answer_is_on_the_first_screen(self):
        for width, height in SCREENS:
            self.resize(width, height)
            for path, part in ANSWERS.items():
                self.browser.get(self.server.address + path[1:])
                if part.isidentifier():
                    headers = self.browser.find_elements(By.CSS_SELECTOR, "thead th")
                    names = [header.get_property("textContent") for header in headers]
                    part = f"tbody td:nth-child({names.index(part) + 1})"
                box = self.find(part).rect
                self.assertLessEqual(box["x"] + box["width"], width, path)
                self.assertLessEqual(box["y"] + min(box["height"], 150), height, path)

    def test_no_page_is_wider_than_the_screen_or_breaks_its_policy(self):
        for width in 1280, 360:
            self.resize(width, 860)
            for name, path in PAGES.items():
                self.browser.get(self.server.address + path[1:])
                self.assertEqual(self.find("html").get_property("scrollWidth"), width, name)
                if os.environ.get("LUDEX_SHOTS"):
                    time.sleep(1)  # for the lazy pictures
                    Path(os.environ["LUDEX_SHOTS"]).mkdir(exist_ok=True)
                    self.browser.save_screenshot(f"{os.environ['LUDEX_SHOTS']}/{name}-{width}.png")
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["source"] != "network"],
                         [])
