"""The build's own checks: for system packages, with a compiler that finds no header, and for layers."""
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
        self.assertRegex(self.notes, "dnf install gmp-devel\n.*apk add gmp-dev\n.*brew install gmp\n")
        self.assertFalse(Path("calls").exists())

    def test_too_old_a_sqlite_stops_the_build(self):
        Path("sqlite3.h").write_text("#define SQLITE_VERSION_NUMBER 3036000\n")
        self.shell(f"cc -E -I. -I'{ROOT}/include' '{ROOT}/src/catalog/connection.c'", status=1)
        self.assertIn("ludex needs SQLite 3.37 or later", self.notes)

    def test_setup_installs_only_what_is_missing_before_the_next_goal(self):
        self.shell(f"{self.make} -j4 setup needs-build")
        self.assertRegex(Path("calls").read_text(), r"install .*recommends libgmp-dev\n")

    def test_after_setup_every_core_is_used_unless_told_otherwise(self):
        told = [self.shell(f"{self.make} -s {flag} MAKE=echo setup test").splitlines()[-1]
                for flag in ("", "-j1", "-j7")]
        self.assertEqual(told, [f"-j{os.cpu_count()} test", "test", "test"])


class Layers(Case):
    def test_each_kind_of_crossing_is_caught(self):
        self.shell(f"cp -R '{ROOT}'/src '{ROOT}'/include '{ROOT}'/schema . && '{ROOT}/scripts/layers.sh'")
        for path, line in [("src/dice/x.c", '#include "ludex/cube/cube.h"'),
                           ("include/ludex/base/x.h", '#include "ludex/rows/rows.h"'),
                           ("src/horse/x.c", "#include <sqlite3.h>"), ("src/sudoku/x.c", 'puts("x");')]:
            Path(path).write_text(line)
            self.assertIn(f"{path}:1:", self.shell(f"'{ROOT}/scripts/layers.sh'", status=1))
            os.remove(path)

    def test_files_that_call_each_other_and_a_stray_declaration_are_caught(self):
        os.makedirs("src/base")
        os.makedirs("include/ludex/base")
        check = ("for f in src/base/*.c; do cc -c $f -o ${f%.c}.o; done; "
                 f"'{ROOT}/scripts/objects.sh' src/base/*.o")
        for name, body in [("one", "two();"), ("two", "")]:
            Path(f"include/ludex/base/{name}.h").write_text(f"void {name}(void);")
            Path(f"src/base/{name}.c").write_text(f"void two(void); void {name}(void) {{ {body} }}")
        self.shell(check)
        Path("src/base/two.c").write_text("void one(void); void two(void) { one(); } void three(void) {}")
        self.assertRegex(self.shell(check, status=1),
                         "(?s)base/one.*three is not declared in include/ludex/base")
