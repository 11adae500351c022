"""make browser: the main jobs in headless Chromium, with JavaScript off.

With SHOTS=DIR it keeps a screenshot of each kind of page there, wide and narrow."""
import csv
import os
import shutil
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
    "tool": "/tool/cube/solve",
    "draw": "/draw/deck",
    "find": "/find?name=fair",
    "limits": "/limits",
    "missing": "/show/cube_12",
}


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
        self.resize(1280)
        self.browser.get(self.server.address)

    def resize(self, width):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 860, "deviceScaleFactor": 1, "mobile": False})

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [element.text for element in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def leave_by(self, action):
        before = self.browser.current_url
        action()
        wait_for(lambda: self.browser.current_url != before)

    def follow(self, text):
        self.leave_by(self.browser.find_element(By.LINK_TEXT, text).click)

    def type(self, name, text):
        self.find(f"main [name='{name}']").clear()
        self.find(f"main [name='{name}']").send_keys(text)

    def submit(self):
        self.leave_by(self.find("main .actions button").click)

    def download(self, text, name):
        self.browser.find_element(By.LINK_TEXT, text).click()
        wait_for(lambda: Path(name).exists() and Path(name).stat().st_size)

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
        Select(self.find("select")).select_by_visible_text("4 (74,613)")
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
        self.download("PDF to print", f"{fairest[0]}.pdf")
        self.assertIn(fairest[0], self.shell(f"pdftotext {fairest[0]}.pdf -"))

    def test_go_from_a_puzzle_to_its_cubes(self):
        self.follow("Every puzzle with just one solution")
        self.follow("Gallery")
        puzzle = self.texts(".gallery .label")[0]
        self.leave_by(self.find(".gallery a").click)
        cubes = [f"cube_{digits}" for digits in puzzle.split("_")[1:]]
        self.assertEqual(self.texts(".gallery .label"), cubes)
        self.assertPicturesShow(5)
        self.follow(cubes[2])
        self.assertEqual(self.texts("h1"), [cubes[2]])

    def test_solve_a_typed_set_by_keyboard(self):
        def press(*keys):
            webdriver.ActionChains(self.browser).send_keys(*keys).perform()

        press(*[Keys.TAB] * 5)  # past the skip link and the three of the site
        self.leave_by(lambda: press("cube solve", Keys.ENTER))
        self.type("argument", "YG/RB/RY\nRY/GY/BY\nGB/RG/YY\nGR/YY/YB")
        self.leave_by(lambda: press(Keys.TAB, Keys.DELETE, Keys.ENTER))
        self.assertEqual(self.texts("thead th")[2], "solved")
        solved = self.texts("tbody td:nth-child(3)")
        self.assertEqual([sorted(cube[side] for cube in solved) for side in range(4)], [sorted("RGBY")] * 4)
        self.assertPicturesShow(1)

    def test_make_cards_from_words(self):
        words = "ant bee cat dog eel fox gnu hen ibis jay koi lark mole".split()
        self.follow("Make cards from your own words")
        self.type("names", "\n".join(words))
        self.submit()
        self.assertEqual(self.texts(".total"), ["13 rows"])
        self.assertPicturesShow(1)
        self.download("PDF to print", "deck.pdf")
        printed = "".join(self.shell("pdftotext -raw deck.pdf -").split())
        self.assertEqual([printed.count(word) for word in words], [4] * 13)

    def test_no_page_is_wider_than_the_screen_or_breaks_its_policy(self):
        for width in 1280, 360:
            self.resize(width)
            for name, path in PAGES.items():
                self.browser.get(self.server.address + path[1:])
                self.assertEqual(self.find("html").get_property("scrollWidth"), width, name)
                if os.environ.get("LUDEX_SHOTS"):
                    time.sleep(1)  # for the lazy pictures
                    Path(os.environ["LUDEX_SHOTS"]).mkdir(exist_ok=True)
                    self.browser.save_screenshot(f"{os.environ['LUDEX_SHOTS']}/{name}-{width}.png")
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["source"] != "network"],
                         [])
