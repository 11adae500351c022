"""The check for system packages, with a compiler that finds no header."""
import os
from pathlib import Path

from support import MAKE, ROOT, Case


class Packages(Case):
    def fake(self, name, script):
        Path(name).write_text(f"#!/bin/sh\n{script}\n")
        os.chmod(name, 0o755)

    def setUp(self):
        super().setUp()
        here = os.getcwd()
        self.fake("cc", f"! grep -q gmp.h || test -e '{here}/installed'")
        self.fake("apt-get", f"echo \"$@\" >> '{here}/calls'; touch '{here}/installed'")
        self.fake("sudo", '"$@"')
        self.make = f"PATH='{here}':\"$PATH\" {MAKE} -C '{ROOT}' CC='{here}/cc' BUILD='{here}/build'"

    def test_plain_make_names_a_missing_library_and_installs_nothing(self):
        self.shell(f"{self.make} -j4", status=2)
        self.assertIn("missing header gmp.h (package libgmp-dev)", self.notes)
        self.assertFalse(Path("calls").exists())

    def test_setup_installs_only_what_is_missing_before_the_next_goal(self):
        self.shell(f"{self.make} -j4 setup needs-build")
        self.assertRegex(Path("calls").read_text(), r"install .*recommends libgmp-dev\n")
