"""A running `ludex serve`, and its pages as a test reads them."""
import contextlib
import csv
import http.client
import io
import os
import shlex
import signal
import subprocess
import tempfile
import urllib.parse
from html.parser import HTMLParser

from children import DEADLINE, spawn
from support import Case, commands

EMPTY_TAGS = {"meta", "link", "input", "img", "br"}
SLOW_TOOL = "/tool/cube/kit"  # each visit searches for seconds, so one test alone makes one


def forms():
    """The command of each form that has an example of its own, by its path."""
    return {("/" if name.startswith("draw") else "/tool/") + name.replace(" ", "/"): name
            for name in commands() if " " in name and name != "draw plot"}


class Element:
    def __init__(self, tag, attributes, parent):
        self.tag, self.attributes, self.parent, self.children = tag, dict(attributes), parent, []

    def __getitem__(self, name):
        return self.attributes.get(name)

    @property
    def text(self):
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    def all(self, tag=None, kind=None):
        """Everything within it that has this tag and this class."""
        found = []
        for child in self.children:
            if isinstance(child, Element):
                if tag in (None, child.tag) and kind in (None, *(child["class"] or "").split()):
                    found.append(child)
                found += child.all(tag, kind)
        return found


class Parser(HTMLParser):
    """Stricter than a browser: every tag must be closed, in order."""

    def __init__(self, text):
        super().__init__()
        self.root = self.open = Element("", [], None)
        self.feed(text)
        assert self.open is self.root, f"<{self.open.tag}> is not closed"

    def handle_starttag(self, tag, attributes):
        self.open.children.append(Element(tag, attributes, self.open))
        if tag not in EMPTY_TAGS:
            self.open = self.open.children[-1]

    def handle_endtag(self, tag):
        assert tag == self.open.tag, f"</{tag}> closes <{self.open.tag}>"
        self.open = self.open.parent

    def handle_data(self, data):
        starts_block = self.open.tag in ("textarea", "pre") and not self.open.children
        self.open.children.append(data.removeprefix("\n") if starts_block else data)


class Page:
    def __init__(self, path, response):
        self.path, self.status, self.headers = path, response.status, response.headers
        self.body = response.read()
        self.text = self.body.decode(errors="replace")
        is_html = self.headers.get_content_type() == "text/html"
        self.all = Parser(self.text if is_html else "").root.all

    def texts(self, tag=None, kind=None):
        return [element.text for element in self.all(tag, kind)]

    @property
    def error(self):
        return "".join(self.texts(kind="error"))

    @property
    def rows(self):
        return [[cell.text for cell in row.all("td")] for row in self.all("tbody")[0].all("tr")]

    def link(self, text):
        return next(link["href"] for link in self.all("a") if link.text == text)

    def press(self, text, **changes):
        """Where a button of the page's form leads, once some of its fields are changed."""
        button = next(button for button in self.all("button") if button.text == text)
        path, fields = self.form()
        fields = [field for field in fields if field[0] not in changes] + list(changes.items())
        return address(path, fields + [(button["name"], button["value"])] * bool(button["name"]))

    def column(self, name):
        headers = [header.text for header in self.all("thead")[0].all("th")]
        return [row[headers.index(name)] for row in self.rows]

    def form(self, number=1):
        """Its path, and the fields that a browser would send. Form 0 is the search box."""
        form, fields = self.all("form")[number], []
        for control in form.all() + [one for one in self.all("input") if one["form"] == (form["id"] or "")]:
            if control.tag == "select":
                options = control.all("option")
                chosen = next((one for one in options if "selected" in one.attributes), options[0])
                fields.append((control["name"], chosen.attributes.get("value", chosen.text)))
            elif control.tag == "textarea":
                fields.append((control["name"], control.text.replace("\n", "\r\n")))
            elif control.tag == "input" and (control["type"] != "checkbox"
                                             or "checked" in control.attributes):
                fields.append((control["name"], control["value"] or ""))
        return form["action"].split("#")[0], fields


def address(path, fields):
    return f"{path}?{urllib.parse.urlencode(fields, doseq=True)}" if fields else path


class Server:
    """On leaving it, Ctrl-C must stop it with no word, and no temporary file left."""

    def __init__(self, flags="", program="ludex", **environment):
        self.folder = tempfile.TemporaryDirectory()
        self.process = spawn([program, "serve", "-q", "--port", "0", *shlex.split(flags)], text=True,
                             env={**os.environ, "TMPDIR": self.folder.name, **environment},
                             stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.address = self.process.stdout.readline().strip()
        self.port = urllib.parse.urlsplit(self.address).port

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        with self.folder:
            self.process.send_signal(signal.SIGINT)
            ending = (*self.process.communicate(timeout=DEADLINE), self.process.returncode)
            assert ending == ("", "", 0), ending
            assert not os.listdir(self.folder.name), os.listdir(self.folder.name)

    def send(self, path, method="GET", **how):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=DEADLINE)
        connection.request(method, path, **how)
        return connection

    def get(self, path, fields=None, **how):
        """Follows a redirection, as a browser does."""
        path = address(path, fields)
        with contextlib.closing(self.send(path, **how)) as connection:
            page = Page(path, connection.getresponse())
        return self.get(page.headers["Location"]) if page.status == 303 else page

    def workers(self):
        """Each has a folder, for as long as its request lasts."""
        return len(os.listdir(self.folder.name))


class ServedCase(Case):
    flags = ""

    def setUp(self):
        super().setUp()
        self.server = Server(self.flags)
        self.addCleanup(self.server.__exit__)

    def get(self, path, fields=None, status=200, **how):
        page = self.server.get(path, fields, **how)
        self.assertEqual(page.status, status, f"{page.path[:200]}: {page.error}")
        return page

    def table(self, line, *words):
        return list(csv.reader(io.StringIO(self.ludex(f"{line} --raw --format csv", *words))))[1:]

    def assertCommandGivesDownload(self, page):
        """The command that the page shows for its rows, run by a shell, writes what the page offers."""
        source = page.all(kind="source")[0]
        script = 'ludex() { command ludex --format csv "$@" || test $? = 1; }\n' + source.all("pre")[0].text
        download = self.get(page.press("CSV")).text
        self.assertEqual(download, self.shell(script), page.path)
        return download

    def sound_links(self, page):
        """Its links, once it is seen to need no script, to name its controls, and to stay on the site."""
        self.assertIn("default-src 'none'", page.headers["Content-Security-Policy"])
        self.assertFalse(page.all("script"))
        for picture in page.all("img"):
            self.assertTrue(picture["alt"], page.path)
        for control in page.all("input") + page.all("select") + page.all("textarea"):
            self.assertTrue(control["type"] == "hidden" or control["aria-label"]
                            or control.parent.tag == "label", page.path)
        links = list(filter(None, (element["href"] or element["src"] for element in page.all())))
        for link in links:
            self.assertRegex(link, r"^(/(?!/)|#|data:)")
        return links
