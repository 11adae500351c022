"""make distcheck: each way of getting ludex gives one that works with its sources gone."""
import os
import re
import shutil
import unittest
from pathlib import Path

from serving import Server
from support import MAKE, ROOT, Case

BUILDING = f"{MAKE} -j{os.cpu_count()} CFLAGS='-O2 -Werror'"


class Distribution(Case):
    def unpack(self):
        self.shell(f"{MAKE} -C '{ROOT}' dist BUILD=\"$PWD/packed\" && tar -xzf packed/ludex-*.tar.gz"
                   " && mv ludex-* source")

    def use(self, prefix):
        shutil.rmtree("source")
        os.mkdir("empty")
        printed = self.shell(f"""set -e; PATH=$PWD/{prefix}/bin:/usr/bin:/bin; cd empty
            ludex generate -q
            ludex-gen-dobble --max-order 9
            ludex query cube_puzzles --count
            ludex sql @hardest_puzzles > /dev/null
            ludex export horse_frontier
            ludex draw deck --per-card 4 -o cards.pdf
            echo 'SELECT count(*) AS dice FROM dice_markings;' | ludex shell
            sqlite3 -list ludex.db '.load ../{prefix}/lib/ludex' \\
                "SELECT count(*) FROM horse_odds('1 2 3 4 5 6')"
            ludex verify > /dev/null""")
        self.assertEqual(printed, "1073\ndice\n3768\n11\n")
        self.assertRegex(Path("empty/exports/horse_frontier.csv").read_text(), r"^id,label,.*\nboard_")
        self.assertRegex(self.shell("pdfinfo empty/cards.pdf"), r"Pages: +3")
        with Server("--db empty/ludex.db", program=f"{prefix}/bin/ludex") as server:
            self.assertIn("1,073", server.get("/view/cube_puzzles").text)
            self.assertIn("--accent", server.get("/style.css").text)

    def test_the_archive_builds_under_clang_without_a_warning(self):
        self.unpack()
        self.shell(f"{BUILDING} -C source CC=clang install dist PREFIX=\"$PWD/prefix\"")
        self.assertEqual(self.notes, "")
        self.assertEqual(self.shell("tar -tzf source/build/ludex-*.tar.gz | sort"),
                         self.shell("tar -tzf packed/ludex-*.tar.gz | sort"))
        self.use("prefix")

    @unittest.skipUnless((ROOT / ".git").exists(), "this is no git checkout")
    def test_a_clone_builds_under_gcc_without_a_warning(self):
        self.shell(f"git clone -q 'file://{ROOT}' source")
        self.shell(f"{BUILDING} -C source CC=gcc install PREFIX=\"$PWD/prefix\"")
        self.assertEqual(self.notes, "")
        self.assertEqual(self.shell("git -C source status --short"), "")
        self.use("prefix")

    def test_the_package_works_and_depends_on_each_library_that_it_loads(self):
        self.unpack()
        self.shell(f"{BUILDING} -C source deb && dpkg-deb -x source/build/*.deb root")
        depends = re.findall(r"(?:^|, )([^ ,\n]+)", self.shell("dpkg-deb -f source/build/*.deb Depends"))
        needed = set(re.findall(r"NEEDED +(\S+)", self.shell("objdump -p root/usr/bin/* root/usr/lib/*")))
        self.assertIn("libcairo.so.2", needed)
        for library in needed:
            owners = re.findall(r"^[^:]+", self.shell(f"dpkg -S '*/{library}'"), re.M)
            self.assertTrue(set(owners) & set(depends), library)
        self.assertIn("fonts-symbola", depends)
        self.use("root/usr")
