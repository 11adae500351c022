"""make install, and what it ships beside the programs: manuals and completion."""
import fcntl
import os
import pty
import re
import select
import subprocess
import termios
from pathlib import Path

from children import spawn
from support import BUILD, MAKE, ROOT, SMALL, Case, commands, offered

# Each prints the line as it stands and leaves, on Ctrl-T.
BASH = f"""source '{ROOT}/completion/ludex.bash'
bind -x '"\\C-t": echo "[[$READLINE_LINE]]"; exit'"""
ZSH = f"""fpath=('{ROOT}/completion' $fpath); autoload compinit; compinit -u -D; bindkey -e
show() {{ print -r "[[$BUFFER]]"; exit }}; zle -N show; bindkey '^T' show"""


def after_tab(shell, typed):
    """The command line of a real, interactive shell once Tab has been pressed."""
    Path(".bashrc").write_text(f"{BASH}\nPS1='ready '")
    Path(".zshrc").write_text(f"{ZSH}\nPS1='ready '")
    screen, inner = pty.openpty()
    child = spawn(shell, stdin=inner, stdout=inner, stderr=inner,
                  preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
                  env={**os.environ, "HOME": os.getcwd(), "TERM": "dumb"})
    os.close(inner)
    printed = b""

    def wait_for(pattern):
        nonlocal printed
        while not (found := re.search(pattern, printed)):
            assert select.select([screen], [], [], 60)[0], printed
            printed += os.read(screen, 4096)
        return found

    wait_for(b"ready ")
    os.write(screen, typed.encode() + b"\t\x14")
    line = wait_for(rb"\[\[(.*)\]\]")[1].decode()
    os.close(screen)
    child.wait()
    return line


class Installing(Case):
    def test_setup_before_a_target_installs_all_that_the_target_checks_for(self):
        always = re.search(r"packages.sh install ([a-z ]+)", (ROOT / "Makefile").read_text())[1].split()
        rules = "".join(path.read_text() for path in (ROOT / "scripts").glob("*.mk"))
        targets = re.findall(r"^([a-z]+):(.*needs-.*)", rules, re.MULTILINE)
        self.assertIn("format", dict(targets))
        for target, prerequisites in targets:
            self.assertLessEqual(set(re.findall(r"needs-(\w+)", prerequisites)), {target, *always})

    def test_install_obeys_destdir_and_uninstall_leaves_only_what_was_there(self):
        theirs = Path("st age/opt/x/bin/other")
        theirs.parent.mkdir(parents=True)
        theirs.touch()
        make = f"{MAKE} -C '{ROOT}' -o all BUILD='{BUILD}' DESTDIR=\"$PWD/st age\" PREFIX=/opt/x"
        self.shell(f"umask 077; {make} install")
        for name in ["bin/ludex", "bin/ludex-draw", "bin/ludex-serve", "bin/ludex-gen-horse", "lib/ludex.so",
                     "share/man/man1/ludex.1", "share/man/man1/ludex-gen-horse.1", "share/man",
                     "share/bash-completion/completions/ludex", "share/zsh/site-functions/_ludex"]:
            self.assertTrue(Path("st age/opt/x", name).stat().st_mode & 0o004, name)
        self.shell(f"{make} uninstall")
        self.assertEqual([path for path in Path().rglob("*") if path.is_file()], [theirs])

    def test_the_manuals_have_every_command_and_flag_of_the_help(self):
        manual = self.shell(f"groff -ww -man -Tascii -P-cbou -rLL=2000n '{BUILD}'/ludex.1"
                            f" '{BUILD}'/ludex-draw.1")
        self.shell(f"groff -ww -man -Tascii '{BUILD}'/ludex.1 '{BUILD}'/ludex-draw.1")
        self.assertEqual(self.notes, "")
        for command in commands():
            text = self.ludex(f"{command} --help")
            example = re.search(r"^Example:\n  (.*ludex .*)", text, re.M)[1]
            for words in [f"ludex {command} ", example, *re.findall(r"^  (--\S+)", text, re.M)]:
                self.assertIn(words, manual)

    def test_the_version_names_sqlite_and_the_format(self):
        sqlite = self.values("sql 'SELECT sqlite_version()'")[0][0]
        self.assertRegex(self.ludex("--version"), rf"^ludex [\d.]+ \(SQLite {sqlite}, catalog format 1\)")


class Completing(Case):
    options = SMALL

    def test_bash_and_zsh_finish_the_word(self):
        self.ludex("import - --into my_boards", stdin="lanes,wood\n1,oak")
        Path("puzzles.txt").touch()
        for typed, rest in [
                ("ludex qu", "ery "), ("ludex horse des", "ign "), ("ludex query horse_fr", "ontier "),
                ("ludex query my_boards --columns lanes,w", "ood"), ("ludex list --format=m", "arkdown "),
                ("ludex query horse_boards --where 'l2 < 1 AND expected_r", "olls"),
                ("ludex sql @hard", "est_puzzles "), ("ludex show de", "ck_"),
                ("ludex sudoku solve puz", "zles.txt "), ("ludex draw deck --per", "-card ")]:
            for shell in (["bash", "--rcfile", ".bashrc"], ["zsh", "-d"]):
                line = after_tab(shell, typed)
                self.assertEqual(line if rest[-1] in " _" else line.rstrip("' "), typed + rest, shell)

    def test_without_a_catalog_it_knows_the_views_and_makes_no_file(self):
        os.remove("ludex.db")
        self.assertEqual(offered("ludex query cube_p"), ["cube_puzzles", "cube_puzzle_sets"])
        self.assertEqual(offered("ludex export dobble_orders --order-by s"), ["status"])
        self.assertEqual(os.listdir(), [])

    def test_it_reads_the_catalog_named_on_the_line(self):
        self.ludex("import - --into mine --db 'other one.db'", stdin="a\n1")
        self.sql('ALTER TABLE mine ADD COLUMN "$(b)"', db="other one.db")
        self.assertEqual(offered("ludex drop "), [])
        self.assertEqual(offered("ludex --db other\\ one.db drop "), ["mine"])
        self.assertEqual(offered("ludex query mine --db 'other one.db' --columns "), ["a"])

    def test_labels_come_a_part_at_a_time_and_tools_know_their_columns(self):
        self.assertEqual(offered("ludex show deck_009"), ["deck_009", "deck_009_"])
        self.assertEqual(offered("ludex horse odds board_04_05_"), ["board_04_05_05_"])
        self.assertEqual(offered("ludex horse odds 1,2 --columns horse,w"), ["horse,win"])

    def test_it_does_not_wait_for_a_writer(self):
        with spawn(["sqlite3", "ludex.db"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                   text=True) as writer:
            print("BEGIN EXCLUSIVE; SELECT 1;", file=writer.stdin, flush=True)
            writer.stdout.readline()
            self.assertEqual(offered("ludex query horse_l"), ["horse_lanes"])
