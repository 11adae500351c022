"""The tests' own guards against hanging."""
import signal
import sys
from pathlib import Path

from children import deadline, spawn
from support import ROOT, Case


class Children(Case):
    def test_a_child_obeys_ctrl_c_though_the_tests_were_started_in_the_background(self):
        Path("try.py").write_text("import children\n"
                                  "print(children.run(['sh', '-c', 'kill -INT $$']).returncode)")
        printed = self.shell(f"PYTHONPATH='{ROOT}/tests/programs' '{sys.executable}' -B try.py & wait")
        self.assertEqual(printed, f"{-signal.SIGINT}\n")

    def test_a_wait_ends_at_the_deadline_and_so_does_the_child(self):
        with self.assertRaises(TimeoutError), deadline(0.1):
            sleeper = spawn(["sleep", "1000"])
            sleeper.wait()
        self.assertEqual(sleeper.returncode, -signal.SIGKILL)
