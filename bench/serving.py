"""What `ludex serve` costs: its pages beside the start of sqlite3, and its memory under load."""
import contextlib
import http.client
import sqlite3
import subprocess
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from measure import SQLITE_START, ratio, row, size

REQUESTS, CLIENTS = 10000, 8


def fetch(connection: http.client.HTTPConnection, path: str) -> tuple[float, float]:
    """The seconds until its first byte, and until its last."""
    start = time.perf_counter()
    connection.request("GET", path)
    response = connection.getresponse()
    response.read(1)
    first = time.perf_counter()
    while response.read(1 << 20):
        pass
    if response.status != 200:
        raise SystemExit(f"{path}: status {response.status}")
    return first - start, time.perf_counter() - start


def megabytes(server: int) -> float:
    """Of the server and its workers together, counting a page that they share once."""
    total = 0
    for process in [server, *Path(f"/proc/{server}/task/{server}/children").read_text().split()]:
        with contextlib.suppress(OSError, IndexError):  # a worker may have ended meanwhile
            total += int(Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return total * 1024 / 1e6


def watch(server: int, work: list[Future[None]]) -> list[float]:
    samples = []
    while not all(one.done() for one in work):
        samples.append(megabytes(server))
        time.sleep(0.05)
    for one in work:
        one.result()
    return samples


def objects(catalog: sqlite3.Connection) -> list[str]:
    """The first and last of each kind, and the cube that most rows refer to."""
    homes = ("dice_markings dice_rotations dobble_decks cube_colorings cube_puzzles horse_boards"
             " sudoku_puzzles")
    labels = [label for view in homes.split()
              for label in catalog.execute(f"SELECT min(label), max(label) FROM {view}").fetchone()]
    busiest = "SELECT cube FROM cube_members GROUP BY cube ORDER BY count(*) DESC LIMIT 1"
    return [f"/show/{label}" for label in [*labels, *catalog.execute(busiest).fetchone()]]


def measure(server: int, host: str) -> None:
    def warm(path: str) -> float:
        with contextlib.closing(http.client.HTTPConnection(host)) as connection:
            return min(fetch(connection, path)[1] for _ in range(15))

    def browse(paths: list[str], times: int) -> None:
        with contextlib.closing(http.client.HTTPConnection(host)) as connection:
            for number in range(times):
                fetch(connection, paths[number % len(paths)])

    catalog = sqlite3.connect("ludex.db")
    views = [f"/view/{name}" for name, in catalog.execute("SELECT view_name FROM catalog_views")]
    start = SQLITE_START.seconds(200)
    for what, paths in (("first page of a view", views), ("page of an object", objects(catalog))):
        seconds, path = max((warm(path), path) for path in paths)
        ratio(f"the slowest {what}: `{path}`", seconds, "`sqlite3` running `SELECT 1`", start, 30)
    last = -(-catalog.execute("SELECT count(*) FROM horse_boards").fetchone()[0] // 60)
    ratio("the last page of `horse_boards`", warm(f"/view/horse_boards?page={last}"),
          "its first", warm("/view/horse_boards"), 5)
    lanes = "/view/horse_lanes?format=csv"
    first, whole = fetch(http.client.HTTPConnection(host), lanes)
    ratio("the first byte of `horse_lanes` as CSV", first, "its last", whole, 0.1)
    mixed = ["/", "/sql?sql=%40hardest_puzzles", "/tool/horse/design", "/picture/cube_001231.svg",
             "/view/cube_puzzles?format=xlsx", *views, *objects(catalog)]
    with ThreadPoolExecutor(CLIENTS) as pool:
        size("the memory of that download", max(watch(server, [pool.submit(browse, [lanes], 1)])), 150)
        samples = watch(server, [pool.submit(browse, mixed[5 * n:] + mixed[:5 * n], REQUESTS // CLIENTS)
                                 for n in range(CLIENTS)])
    size(f"the most memory in {REQUESTS:,} requests from {CLIENTS} clients", max(samples), 150)
    quarter = len(samples) // 4
    early, late = sum(samples[:quarter]) / quarter, sum(samples[-quarter:]) / quarter
    row("its mean in the last quarter", f"{late:.1f} MB", f"in the first, {early:.1f} MB",
        f"{late / early:.2f}", "1.1", late <= 1.1 * early)


def serving() -> None:
    time.sleep(3)  # the server remembers nothing of a catalog that has only just changed
    with subprocess.Popen(["ludex", "serve", "--port", "0", "-q"], stdout=subprocess.PIPE,
                          text=True) as server:
        try:
            assert server.stdout
            measure(server.pid, server.stdout.readline().split("/")[2])
        finally:
            server.terminate()
