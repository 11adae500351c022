"""What `ludex serve` refuses, and its limits."""
import contextlib
import http.client
import os
import select
import socket
import time
import urllib.parse
from pathlib import Path

from serving import Page, ServedCase, address
from support import SMALL, catalog, from_proc, sanitizer

COUNTING = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) "
ENDLESS = address("/sql", {"sql": COUNTING + "SELECT count(*) FROM n"})
ENDLESS_DOWNLOAD = address("/sql", {"sql": COUNTING + "SELECT i FROM n", "format": "csv"})


def wait_until(condition):
    while not condition():  # the test's own deadline ends this
        time.sleep(0.01)


class Guards(ServedCase):
    options = SMALL

    def test_it_listens_on_loopback_alone_and_answers_only_to_its_own_name(self):
        port = self.server.port
        sockets = [line.split() for line in from_proc("net/tcp").splitlines()]
        self.assertEqual([local for _, local, _, state, *_ in sockets
                          if state == "0A" and local.endswith(f":{port:04X}")],
                         [f"0100007F:{port:04X}"])
        for host in f"LOCALHOST:{port}", "localhost:8080", "127.0.0.1", "127.0.0.1:1", "[::1]:8080":
            self.get("/", headers={"Host": host})
        for host in (f"ludex.test:{port}", f"localhost:{port}.test", "localhost.test", "my.localhost:80",
                     "127.0.0.1.test", "127a0a0a1", "localhost:80@ludex.test", "[::2]", "\xff", ""):
            page = self.get("/view/horse_boards", headers={"Host": host}, status=403)
            self.assertNotIn("board_", page.text)
        self.assertEqual(self.get("/sql", method="POST", body="sql=1", status=405).headers["Allow"],
                         "GET, HEAD")
        self.assertEqual(self.get("/", method="HEAD").body, b"")

    def test_no_sql_writes(self):
        self.sql("CREATE TABLE mine (a)")
        before = Path("ludex.db").read_bytes()
        for sql in ("INSERT INTO mine VALUES (1)", "DROP TABLE mine", "CREATE TABLE more (a)",
                    "VACUUM INTO 'copy.db'",
                    "ATTACH 'other.db' AS other", "PRAGMA user_version = 9", "SELECT load_extension('x')"):
            self.get("/sql", {"sql": f"{sql}; SELECT 1"}, status=400)
            self.get("/view/mine", {"where": f"1); {sql}; SELECT (1"}, status=400)
        for flag in "write", "into", "output", "db", "attach":
            self.assertIn("has no field", self.get("/sql", {"sql": "SELECT 1", flag: "x"}, status=400).error)
        self.assertEqual(self.get("/sql", {"sql": "CREATE TEMP TABLE t AS SELECT 7; SELECT * FROM t"}).rows,
                         [["7"]])
        self.assertEqual((os.listdir(), Path("ludex.db").read_bytes()), (["ludex.db"], before))

    def test_no_request_names_a_file(self):
        """The command line reads each of these files, and no page does."""
        files = {"boards": "9,8,7,6,5,4", "deck": "a,b\nb,c\na,c", "cubes": "RRGGRG\nRGRGRG",
                 "query.sql": "SELECT 1",
                 "marks": "1 2 3 4 5 6", "sudoku_x": self.column("puzzle", "query sudoku_puzzles")[0]}
        for name, text in files.items():
            Path(name).write_text(text + "\n")
        for command, name in (("horse rate", "boards"), ("dobble check", "deck"), ("cube identify", "cubes"),
                              ("sudoku solve", "sudoku_x"), ("draw deck", "deck"), ("draw", "sudoku_x")):
            self.ludex(f"{command} {name} -o out.{'pdf' if 'draw' in command else 'csv'}")
            path = ("/" if "draw" in command else "/tool/") + command.replace(" ", "/")
            for word in name, os.path.abspath(name), "-":
                self.get(path, {"argument": word}, status=400)
        self.get("/tool/dice/identify?solid=d6&style=numbers&argument=marks", status=400)
        self.get("/picture/sudoku_x.svg", status=404)
        self.get("/sql?sql=query.sql", status=400)
        self.get("/sql?sql=@../query", status=404)
        self.ludex("draw plot --sql query.sql --x 1 --y 1 -o out.pdf")
        self.assertIn("no file is read here", self.get("/draw/plot?sql=query.sql&x=1&y=1", status=400).error)
        self.assertIn("from the pasted text", self.get("/tool/dobble/deck?names=deck", status=400).text)
        self.assertIn("only the command line", self.get("/draw/deck?images=.", status=400).error)

    def test_users_text_stays_text(self):
        name = "a\"b'<i>x</i>&{{title}}/?#$(touch ran)\r\nSet-Cookie: é"
        cells = ["<i>x</i>", "' onclick='x", "\" onclick=\"x", "</textarea><i>", "=1+1", "{{>top}}", "-x",
                 "a\tb"]
        quoted = '"' + name.replace('"', '""') + '"'
        self.sql(f"CREATE TABLE {quoted} (\"<i>'\" TEXT, \"select\" INTEGER, \"x,y\" REAL)")
        for number, cell in enumerate(cells[:-1] * 2):
            self.sql(f"INSERT INTO {quoted} VALUES (?, ?, ?)", cell, number, number / 4)
        path = next(link["href"] for link in self.get("/").all("a") if link.text == name)
        view = self.get(path)
        self.assertEqual([row[0] for row in view.rows], cells[:-1] * 2)
        pages = [view, self.get("/"), self.get("/sql"), self.get(view.link("<i>'")),
                 self.get(view.link("x,y")),
                 self.get(f"{path}?as=plot"), self.get("/find?name=%3Ci%3E")]
        for option in view.all("select")[0].all("option")[1:]:
            pages.append(self.get(path, {view.all("select")[0]["name"]: option["value"]}))
            self.assertEqual({row[0] + " (2)" for row in pages[-1].rows}, {option.text})
            self.assertCommandGivesDownload(pages[-1])
        for cell in cells:
            pages.append(self.get("/sql", {"sql": "-- a comment\nSELECT :a", "param": f"a={cell}"}))
            self.assertCommandGivesDownload(pages[-1])
            pages.append(self.get("/tool/cube/solve", {"argument": cell, "faces": cell}, status=400))
            pages.append(self.get("/show/" + urllib.parse.quote(cell), status=404))
        for page in pages:
            self.assertFalse(page.all("i") + [element for element in page.all() if element["onclick"]],
                             page.path)
        download = self.get(view.press("CSV"))
        self.assertIn("\n'=1+1,", download.text)
        self.assertIsNone(download.headers["Set-Cookie"])
        self.assertIn(f"UTF-8''{urllib.parse.quote(name, safe='')}.csv",
                      download.headers["Content-Disposition"])
        self.assertNotIn("<i>", self.get("/draw/deck", {"names": "\n".join(cells[:-1]), "quote": "none",
                                                        "format": "svg"}).text)
        self.assertFalse(Path("ran").exists())

    def test_bytes_that_are_no_text_are_refused_in_a_request_and_spelt_out_in_a_cell(self):
        self.assertIn("NUL", self.get("/view/dobble_decks%00x", status=400).error)
        self.assertIn("UTF-8", self.get("/sql?sql=SELECT+%27%FF%27", status=400).error)
        page = self.get("/sql", {"sql": "SELECT CAST(x'61ff001b' AS TEXT), x'00ff', char(8238)"})
        self.assertEqual(page.rows, [["a\\xff\\x00\\x1b", "x'00ff'", "\\u202e"]])

    def test_a_request_past_the_size_limit_gets_the_page_of_limits(self):
        start = "/sql?sql=SELECT+1+--"
        self.assertEqual(self.get(start.ljust(100000, "x")).rows, [["1"]])
        for size in 100001, 2000000:
            page = self.get(start.ljust(size, "x"), status=414)
            self.assertIn(f"{size:,} bytes, past the limit of 100,000", page.error)
            self.assertEqual(page.texts("dt"), self.get("/limits").texts("dt"))

    def test_an_address_within_the_limit_leads_to_none_past_it(self):
        view = "/view/cube_colorings?min.colors=1&limit=70&columns=label&where=1+--"
        for start, filler in (view, "+x"), (view, "(x"), ("/sql?limit=&sql=SELECT+1+AS+a+--", "+x"):
            page = self.get((start + filler * 50000)[:100000])
            self.assertEqual(len(self.get(page.press("CSV")).text.split()), 71 if start == view else 2)
            if start == view:
                sorted_page = self.get(page.link("label"))
                self.assertEqual(len(self.get(sorted_page.link("Next")).rows), 10)
        names = "/tool/dobble/deck?names=" + "%0D%0A".join("abcdefg") + "%0A%23"
        self.assertEqual(self.get(self.get(names.ljust(100000, "(")).press("PDF to print")).body[:4], b"%PDF")
        self.assertEqual(self.get("/sql?limit=&sql=SELECT+2*3+--+a").path, "/sql?sql=SELECT+2*3+--+a")
        self.assertIn("x x '", self.get("/find?name=" + "x+" * 40000, status=404).error[-5:])
        self.assertIn("limit of 400,000", self.get(f"/sql?sql={'x' * 400000}&long-link", status=414).error)

    def test_a_page_has_the_start_of_a_long_text_and_the_size_of_a_blob(self):
        text, reals = "a" + "é" * 50000, f"[{'0.5,' * 25000}1]"
        self.sql("CREATE TABLE big AS SELECT label, ? AS text, ? AS reals, zeroblob(100000) AS blob"
                 " FROM cube_colorings LIMIT 4", text, reals)
        shown = [text[:501] + "… (100,001 bytes in all)", reals[:1000] + "… (100,003 bytes in all)",
                 "(a blob of 100,000 bytes)"]
        for path in "/view/big", "/sql?sql=SELECT+*+FROM+big":
            page = self.get(path)
            self.assertEqual([cell[-len(end):] for cell, end in zip(page.rows[0][1:], shown)], shown)
            self.assertNotIn("é" * 501, page.text)
            self.assertNotIn("0.5," * 251, page.text)
            self.assertEqual(self.get(page.press("CSV")).text, self.ludex("query big --format csv"))
        for path in "/view/big", "/view/big?as=gallery":
            self.assertLess(len(self.get(path).body), 20000)
        mixed = self.get("/sql", {"sql": "SELECT label FROM big UNION SELECT text FROM big", "as": "gallery"})
        self.assertIn(shown[0], mixed.all(kind="gallery")[0].text)

    def test_a_download_that_fails_halfway_is_not_taken_for_whole(self):
        sql = COUNTING + "SELECT CASE WHEN i < 100000 THEN i ELSE json('no') END FROM n"
        with self.assertRaises(http.client.IncompleteRead):
            self.get("/sql", {"sql": sql, "format": "csv"})


class Patience(ServedCase):
    """The limits are far off, so that only leaving can end a request."""

    options = SMALL
    flags = "--time-limit 86400 --workers 5"

    def test_slow_requests_hold_up_no_other_and_end_when_they_are_left(self):
        with contextlib.ExitStack() as stack:
            for path in ENDLESS, ENDLESS, ENDLESS_DOWNLOAD.replace("csv", "xlsx"), ENDLESS_DOWNLOAD:
                connection = stack.enter_context(contextlib.closing(self.server.send(path)))
            with connection.getresponse() as streaming:
                self.assertEqual(streaming.read(8), b"i\n1\n2\n3\n")
                half = stack.enter_context(socket.create_connection(("127.0.0.1", self.server.port)))
                half.sendall(b"GET / HTTP/1.1\r\nHo")
                self.assertEqual(len(self.get("/view/dobble_decks").rows), 10)
                self.refuses("generate dice --wait 0", "another program")
        wait_until(lambda: self.server.workers() == 0)
        self.ludex("generate dice --wait 0")

    def test_ctrl_c_stops_it_with_requests_under_way(self):
        connections = [self.server.send(path) for path in (ENDLESS, ENDLESS_DOWNLOAD)]
        wait_until(lambda: self.server.workers() == 2)
        self.doCleanups()  # which checks how it ends
        with self.assertRaises(ConnectionError):
            connections[0].getresponse()
        for connection in connections:
            connection.close()


class Queue(ServedCase):
    flags = "--time-limit 86400 --workers 2"

    def send(self, path):
        connection = self.server.send(path)
        self.addCleanup(connection.close)
        self.get("/style.css")  # which never waits; by now the server has read the request
        return connection

    def test_requests_wait_in_order_for_a_place_unless_they_are_left(self):
        running = [self.send(ENDLESS), self.send(ENDLESS)]
        left, first, second, quick = map(self.send, (ENDLESS, ENDLESS_DOWNLOAD, ENDLESS, "/sql?sql=SELECT+7"))
        self.assertEqual(self.server.workers(), 2)
        self.assertLessEqual({"Requests at a time: 2", "Memory: 500 MB each, 1,000 MB in all"},
                             set(self.get("/limits").texts("dt")))
        left.sock.shutdown(socket.SHUT_WR)
        self.assertEqual(left.sock.recv(1), b"")  # dropped, though no place has come free
        running[0].close()
        with first.getresponse() as download:
            self.assertEqual(download.read(4), b"i\n1\n")
            self.assertEqual(select.select([quick.sock], [], [], 0)[0], [])
            second.close()
            running[1].close()
            self.assertEqual(Page("", quick.getresponse()).rows, [["7"]])

    def test_ctrl_c_stops_it_with_requests_waiting(self):
        connections = [self.server.send(ENDLESS) for _ in range(3)]
        self.get("/style.css")
        self.doCleanups()  # which checks how it ends
        for connection in connections:
            with contextlib.closing(connection), self.assertRaises(ConnectionError):
                connection.getresponse()


class Crowd(ServedCase):
    def test_fifty_first_visits_at_once_all_succeed(self):
        os.symlink(catalog(), "ludex.db")
        connections = [self.server.send("/view/horse_boards") for _ in range(50)]
        for connection in connections:
            self.addCleanup(connection.close)
            self.assertIn(b"Rows 1 to 60 of 149,226", connection.getresponse().read())
            self.assertLessEqual(self.server.workers(), 4)


class TimeLimit(ServedCase):
    options = SMALL
    flags = "--time-limit 1 --workers 1"

    def test_a_slow_request_is_stopped_even_inside_one_function(self):
        one_call = "SELECT instr(printf('%.*c', 4000000, 'a'), printf('%.*c', 2000000, 'a') || 'b')"
        paths = ENDLESS, address("/sql", {"sql": one_call}), "/view/dobble_decks"
        with contextlib.ExitStack() as stack:
            connections = [stack.enter_context(contextlib.closing(self.server.send(path))) for path in paths]
            *slow, quick = [Page("", connection.getresponse()) for connection in connections]
        for page in slow:
            self.assertEqual(page.status, 503)
            self.assertIn("time limit of 1 s", page.error)
        self.assertEqual(len(quick.rows), 10)  # its wait of two seconds did not count

    def test_a_download_that_nobody_reads_lets_go_of_the_catalog(self):
        with contextlib.closing(self.server.send(ENDLESS_DOWNLOAD)) as connection:
            response = connection.getresponse()
            self.ludex("generate dice")
            with self.assertRaises((http.client.IncompleteRead, ConnectionError)):
                response.read()


class MemoryLimit(ServedCase):
    flags = f"--time-limit 86400 --memory-limit {400 if sanitizer() else 100}"

    def test_a_greedy_request_is_stopped_and_the_next_is_answered(self):
        greedy = COUNTING + "SELECT group_concat(hex(zeroblob(1000))) FROM n"
        page = self.get("/sql", {"sql": greedy}, status=503)
        self.assertRegex(page.error, "memory limit of [14]00 MB")
        self.assertEqual(self.get("/sql?sql=SELECT+7").rows, [["7"]])

    def test_a_page_of_large_cells_is_not_held_whole(self):
        page = self.get("/sql", {"sql": COUNTING + "SELECT zeroblob(2000000 + i) FROM n LIMIT 60"})
        self.assertEqual(page.rows[-1], ["(a blob of 2,000,060 bytes)"])

    def test_open_connections_do_not_count_against_a_request(self):
        for _ in range(60):
            connection = self.server.send("/style.css")
            self.addCleanup(connection.close)
            connection.getresponse().read()
        self.get("/sql", {"sql": COUNTING + "SELECT max(i) FROM (SELECT i FROM n LIMIT 200000)"})
