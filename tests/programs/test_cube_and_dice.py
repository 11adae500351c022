"""The cube and dice tools, checked by turning cubes here in Python."""
import itertools
import random
from pathlib import Path

from support import DATA, Case, catalog

TURNS = {"X": "042531", "Y": "514302", "Z": "301245"}
PUZZLE = "001231 112301 233011 320111"
INSANITY = "BRRRGY RGYGBB RBGRYY GBRYGY --faces ULFRBD"
INSANITY_LABEL = "asm_000123_002313_011323_012123"
LACKING = "101132 232031 130321 332320"  # one solution, though the last cube has no 1
LACKING_LABEL = "asm_000112_002311_010323_021333"
CRAZY = "OCBGYR OCBRYG OGBYRC OGBCRY OYBRCG ORBYGC --faces ULFRBD"


def turned(cube, turns):
    for letter in turns:
        for _ in range(1 if letter.isupper() else 3):
            cube = "".join(cube[int(i)] for i in TURNS[letter.upper()])
    return cube


def is_solved(cubes):
    return all(len({cube[side] for cube in cubes}) == len(cubes) for side in range(4))


def turned_by_hand(cube, turns):
    """As the note says to, with no use of ludex's rotations: each face moves on round a ring."""
    rings = {"X": "LFRB", "Y": "URDL", "Z": "FUBD"}
    faces = dict(zip("DFUBLR", cube))
    for letter in turns:
        ring = rings[letter] if letter in rings else rings[letter.upper()][::-1]
        faces.update({to: faces[face] for face, to in zip(ring, ring[1:] + ring[0])})
    return "".join(faces.values())


def is_solved_stack(cubes):
    return all(len({cube["DFUBLR".index(side)] for cube in cubes}) == len(cubes) for side in "FRBL")


class Towers(Case):
    def stacks(self):
        chance = random.Random(1)
        for cubes in (PUZZLE, LACKING, "001203 213031 132120 320312", "001122 112200 220011") * 4:
            yield [turned_by_hand(cube, chance.choices("XYZ", k=9)) for cube in cubes.split()]

    def test_the_turns_solve_the_stack_and_no_fewer_do(self):
        spellings = ["".join(turns) for n in range(4) for turns in itertools.product("XYZxyz", repeat=n)]
        for cubes in self.stacks():
            rows = self.rows("cube solve --tower --all", *cubes)
            self.assertEqual([turned_by_hand(row["cube"], row["turns"]) for row in rows],
                             [row["solved"] for row in rows])
            solved = {tuple(row["solved"] for row in rows[i:i + len(cubes)])
                      for i in range(0, len(rows), len(cubes))}
            self.assertTrue(all(map(is_solved_stack, solved)))
            self.assertEqual([len(rows) / len(cubes)], self.column("solutions", "cube identify", *cubes))
            costs = [{turned_by_hand(cube, turns): len(turns) for turns in reversed(spellings)}
                     for cube in cubes]
            nearest = self.column("turns", "cube solve --tower", *cubes)
            self.assertTrue(is_solved_stack(list(map(turned_by_hand, cubes, nearest))))
            self.assertEqual(len("".join(nearest)),
                             min(sum(map(dict.get, costs, stack)) for stack in solved))

    def test_a_solved_stack_needs_no_turn_and_hides_bottom_and_top(self):
        cubes = [turned_by_hand(cube, "Y") for cube in PUZZLE.split()]
        self.assertEqual(self.column("turns", "cube solve --tower", *cubes), [""] * 4)
        self.assertEqual(self.column("subgraph", "cube graph --tower", *cubes), [None, 1, 2] * 4)
        self.ludex("cube solve", *cubes)
        self.assertIn("as with --tower, these cubes are solved already", self.notes)

    def test_a_new_stack_is_so_many_turns_from_solved(self):
        for distance in range(7):
            cubes = self.column("cube", f"cube new --tower --seed {distance} --turns {distance}")
            self.assertEqual(len("".join(self.column("turns", "cube solve --tower", *cubes))), distance)

    def test_the_picture_has_the_turns_and_the_sides_that_they_show(self):
        cubes = next(self.stacks())
        self.ludex("draw cubes --tower --solution -o out.pdf", *cubes)
        page = " ".join(self.shell("pdftotext -raw -f 2 out.pdf -").split())
        self.assertIn("turns front right back left", page)
        for row in self.rows("cube solve --tower", *cubes):
            sides = " ".join(row["solved"]["DFUBLR".index(side)] for side in "FRBL")
            self.assertIn(f"cube {row['position']} {row['turns'] or 'none'} {sides}", page)


class CubeTools(Case):
    def moves(self, cubes, order="DFUBLR"):
        """Solves, checks the solution by hand, and gives its number of quarter turns."""
        rows = self.rows(f"cube solve {cubes} --faces {order}")
        self.assertEqual([row["cube"] for row in rows], cubes.split())
        typed, solved = ([("".join(row[name][order.index(face)] for face in "DFUBLR"))
                          for row in rows] for name in ("cube", "solved"))
        self.assertEqual([turned(cube, row["turns"]) for cube, row in zip(typed, rows)], solved)
        self.assertTrue(is_solved(solved))
        return sum(len(row["turns"]) for row in rows)

    def test_known_sets_have_their_classes_and_names(self):
        first = "asm_000123_001203_002312_010323"
        for cubes, expected in [
                (PUZZLE, {"label": first, "solutions": 8, "graph_solutions": 1, "name": None}),
                (first, {"label": first}), ("001203 213031 132120 320312", {"solutions": 24}),
                ("001233 123300 230121 312000", {"label": "asm_000123_001233_010323_012213"}),
                (INSANITY, {"label": INSANITY_LABEL, "name": "Instant Insanity"}),
                ("SHCSDC HDDCSH SCSHHD CSHDCC --faces UFRBLD",
                 {"label": "asm_000123_002312_011232_013123"}),
                (CRAZY, {"solutions": 88, "graph_solutions": 6, "name": "Drive Ya Crazy"}),
                (" ".join(digit * 6 for digit in "0123456789"), {"solutions": 24**10, "label": None})]:
            row, = self.rows(f"cube identify {cubes}")
            self.assertEqual({name: row[name] for name in expected}, expected)
        self.assertEqual(self.column("pairs_class", "cube identify YG/RB/RY RY/GY/BY GB/RG/YY GR/YY/YB"),
                         self.column("pairs_class", f"cube identify {PUZZLE}"))
        self.assertIn((INSANITY_LABEL,), self.sql(
            "SELECT label FROM cube_named_sets JOIN cube_puzzles USING (label)", db=catalog()))

    def test_a_set_may_be_named_and_brings_its_face_order(self):
        for tool in ("solve", "identify", "graph", "coloring"):
            expected = self.values(f"cube {tool} {INSANITY}")
            self.assertEqual(self.values(f"cube {tool} 'instant INSANITY'"), expected)
            self.assertEqual(self.values(f"cube {tool} Instant Insanity"), expected)
            self.assertEqual(self.values("sql", f"SELECT * FROM cube_{tool}('instant insanity')"), expected)
        self.assertEqual(self.column("label", "cube identify 'Instant Insanity' --faces FBRLUD"),
                         [INSANITY_LABEL])
        self.assertEqual(self.column("solutions", "cube identify 'Drive Ya Crazy'"), [88])
        self.refuses("cube solve 'Instant Insanty'", "did you mean the set Instant Insanity?")

    def test_every_cube_gets_its_least_rotation_by_the_fewest_turns(self):
        spellings = ["".join(turns) for n in range(4) for turns in itertools.product("XYZxyz", repeat=n)]
        shortest = {turned("012345", turns): len(turns) for turns in reversed(spellings)}
        cubes = ["".join(cube) for cube in itertools.product("0137", repeat=6)]
        Path("cubes.txt").write_text("\n".join(cubes))
        rows = self.values("cube coloring cubes.txt")
        self.assertEqual([row[0] for row in rows], cubes)
        for cube, label, turns in rows:
            least = min(("".join(cube[int(i)] for i in order), n) for order, n in shortest.items())
            self.assertEqual((label, len(turns)), (f"cube_{least[0]}", least[1]))
            self.assertEqual(turned(cube, turns), least[0])

    def test_a_cubes_colours_become_digits_by_the_alphabet(self):
        for cube in ("112301", "cube_112301 --faces ULFRBD", "GgRYBG", "1,1,R,Y,B,1", "201131 --faces ULFRBD",
                     "green,green,red,yellow,blue,green", "orange,orange,purple,yellow,indigo,orange"):
            self.assertEqual(self.column("label", f"cube coloring {cube}"), ["cube_011213"], cube)
        self.assertIn("indigo is 0, orange is 1, purple is 2, yellow is 3", self.notes)
        self.assertEqual(self.column("label", "cube coloring YYYYYY,RRRRRR,BBBBBB,BBBBBB,BBBBBB,BBBBBB")[:3],
                         ["cube_222222", "cube_111111", "cube_000000"])
        self.ludex("cube coloring BRRRGY -o one.csv")
        self.assertEqual(self.values("cube coloring one.csv"), self.values("cube coloring BRRRGY"))
        self.refuses("cube coloring ABCDEF GHIJKL", "10 colours", "12")
        self.refuses("cube coloring ''", "no cube")
        self.refuses("cube coloring" + " 112301" * 11 + " 1123", "cube 12, '1123'")

    def test_the_turns_solve_it_and_no_solution_is_nearer(self):
        self.assertEqual(self.moves(PUZZLE), 0)
        chance = random.Random(2)
        for size in [2, 3, 4, 5, 6, 7] * 4:
            sides = [chance.sample("ABCDEFG"[:size], size) for _ in range(4)]
            cubes = " ".join(turned("".join(faces) + "".join(chance.choices(sides[0], k=2)),
                                    chance.choices("XYZ", k=5)) for faces in zip(*sides))
            rows = self.rows(f"cube solve {cubes} --all")
            solutions = [rows[i:i + size] for i in range(0, len(rows), size)]
            self.assertEqual([len({tuple(row["turns"] for row in rows) for rows in solutions})],
                             self.column("solutions", f"cube identify {cubes}"))
            self.assertTrue(all(is_solved([row["solved"] for row in rows]) for rows in solutions))
            self.assertEqual(self.moves(cubes),
                             min(sum(len(row["turns"]) for row in rows) for rows in solutions))

    def test_no_solution_names_a_face_order_that_has_one(self):
        cubes = "BGWGBR WGBWRR GWRBRR BRGGWW"
        self.assertEqual(self.rows(f"cube solve {cubes}", status=1), [])
        self.assertIn("read the faces as DFUBLR", self.notes)
        self.assertIn("--faces UFRBLD gives 8", self.notes)
        self.assertGreater(self.moves(cubes, "UFRBLD"), 0)

    def test_a_mistyped_face_is_named_and_a_given_order_is_trusted(self):
        self.ludex("cube solve BRRRGY RGYGBB RBGRYY GBRYGG --faces ULFRBD", status=1)
        self.assertNotRegex(self.notes, r"--faces \w{6} gives")
        self.assertIn("one face from Instant Insanity: the bottom of cube 4 (GBRYGG) would be Y, not G",
                      self.notes)
        self.ludex(f"cube solve {INSANITY}")
        self.assertNotIn("one face from", self.notes)

    def test_cubes_may_be_typed_or_filed_in_many_ways(self):
        letters = INSANITY.split()[:4]
        names = {"B": "Light Blue", "R": "rouge", "G": "grün", "Y": "yellow"}
        words = [", ".join(names[letter] for letter in cube) for cube in letters]
        for typed in [words, [",".join(letters)], [" ".join(letters).lower()], ["; ".join(words)],
                      [" ".join(",".join(cube) for cube in letters)]]:
            self.assertEqual(self.column("label", "cube identify --faces ULFRBD", *typed),
                             [INSANITY_LABEL], typed)
        for text in ["\n".join(letters), "My old set\n" + "\n".join(words),
                     "\n".join(" ".join(cube) for cube in letters),
                     "\n".join(f"{n} {cube}" for n, cube in enumerate(letters)),
                     "Top Left Front Right Back Base\n" + "\n".join(map(" ".join, letters)),
                     "n,cube\n" + "\n".join(f"{n},{cube}" for n, cube in enumerate(letters))]:
            self.assertEqual(self.column("label", "cube identify - --faces ULFRBD", stdin=text),
                             [INSANITY_LABEL], text)
        self.assertEqual(self.column("label", f"cube identify '{DATA}/reader/cubes.csv'"),
                         [INSANITY_LABEL])

    def test_bad_cubes_are_named(self):
        for line, words in [("001231", "2 to 10"), ("001231 11230", "cube 2, '11230'"),
                            ("001231 112301 233011 32011O", "O (1)"), ("000000 " * 11, "limit of 10"),
                            (f"{PUZZLE} --faces DFUBLL", "each of the letters"),
                            (f"'{DATA}/reader/cubes.csv' --faces DFUBLR", "gives the order ULFRBD"),
                            (" ".join(digit * 6 for digit in "01234") + " --all", "7,962,624")]:
            self.refuses(f"cube solve {line}", words)

    def test_each_subgraph_meets_every_colour_twice(self):
        edges = self.rows(f"cube graph {INSANITY}")
        self.assertEqual(len(edges), 12)
        for subgraph in (1, 2):
            chosen = [edge for edge in edges if edge["subgraph"] == subgraph]
            self.assertEqual([edge["position"] for edge in chosen], [1, 2, 3, 4])
            self.assertCountEqual("".join(e["color_1"] + e["color_2"] for e in chosen), "BRGY" * 2)

    def test_a_new_puzzle_has_one_solution_at_the_distance_asked(self):
        for size, turns in [(3, 0), (4, 8), (4, 1), (5, 9), (6, 4), (10, 17)]:
            line = f"cube new --size {size} --seed {turns} --turns {turns}"
            self.assertEqual(self.moves(" ".join(self.column("cube", line))), turns)
            self.assertEqual(self.column("solutions", "cube identify -", stdin=self.ludex(line)), [8])
        self.ludex("cube solve - --faces ULFRBD", stdin=self.ludex("cube new --faces ULFRBD"))
        self.refuses("cube solve -", "only some of the faces", stdin="top,left,front,right,back,x")
        self.assertEqual(self.ludex("cube new --seed 3"), self.ludex("cube new --seed 3"))
        self.refuses("cube new --turns 9", "the farthest was 8")

    def test_scrambles_match_the_known_counts_and_a_plain_search(self):
        self.assertEqual(self.column("scrambles", f"cube scrambles {PUZZLE}"),
                         [8, 192, 2032, 12416, 47512, 110272, 113648, 43008, 2688])
        self.assertEqual(sum(self.column("scrambles", f"cube scrambles {CRAZY}")), 24**6)
        cubes = ["001122", "012012", "011220"]
        lies = {turned("012345", turns) for turns in itertools.product("XYZ", repeat=5)}
        lies |= {turned(lie, "X") for lie in lies}
        unseen = set(itertools.product(lies, repeat=3))
        ring = {row for row in unseen
                if is_solved([[cube[int(i)] for i in lie] for cube, lie in zip(cubes, row)])}
        counts = []
        while ring:
            counts.append(len(ring))
            unseen -= ring
            ring = unseen & {(*row[:i], turned(row[i], turn), *row[i + 1:])
                             for row in ring for i in range(3) for turn in "XYZxyz"}
        self.assertEqual(self.column("scrambles", "cube scrambles", *cubes), counts)

    def test_the_kit_builds_every_puzzle_from_30_cubes_and_no_fewer_do(self):
        kit = set(self.column("cube", "cube kit --prove"))
        self.assertEqual(len(kit), 30)
        self.assertIn("no 29 cubes build them all, so 30 is the minimum", self.notes)
        sets = self.sql("SELECT * FROM cube_puzzle_sets", db=catalog())
        self.assertEqual(len({puzzle for puzzle, *cubes in sets if kit.issuperset(cubes)}), 1073)

    def test_sql_agrees_with_the_catalog_on_every_puzzle(self):
        self.assertEqual(self.values(
            f"--db '{catalog()}' sql",
            "SELECT count(*) FROM cube_puzzles p, cube_identify(p.solution) i, cube_scrambles(p.label) s"
            " WHERE i.label = p.label AND i.pairs_class = p.pairs_class AND s.distance >= 8"
            " AND p.label LIKE '%10323'"),
            self.sql("SELECT count(*) FROM cube_puzzles WHERE label LIKE '%10323'", db=catalog()))

    def test_the_tools_agree_with_the_puzzles_that_lack_a_colour(self):
        (tried, agreed), = self.values(
            f"--db '{catalog()}' sql",
            "SELECT count(*), sum(i.label = p.label AND i.solutions = 8) FROM cube_all_puzzles p,"
            " cube_identify(p.solution) i WHERE p.label LIKE '%10323' AND fewest_colors = 3")
        self.assertEqual(agreed, tried)
        self.assertGreater(tried, 10)

    def test_a_puzzle_that_lacks_a_colour_is_shown_or_said_to_need_size_4(self):
        self.assertEqual(self.column("label", f"cube identify {LACKING}"), [LACKING_LABEL])
        typed = "asm_" + LACKING.replace(" ", "_")
        self.assertIn(("cube_all_puzzles", 1, "label", LACKING_LABEL),
                      self.values(f"show {typed} --db '{catalog()}'"))
        self.ludex("generate cube --sizes 3")
        self.refuses(f"show {typed}", "'ludex generate cube --sizes 3,4,6' would add it")
        self.refuses("show asm_000000_111111_222222_333333", "four cubes with one solution")

    def buildable(self, cubes):
        return self.values(f"sql @buildable_puzzles --db '{catalog()}' --param", f"cubes={cubes}")

    def test_the_buildable_puzzles_are_the_sets_that_identify_gives_one_solution(self):
        cubes = f"{LACKING} {PUZZLE} 001233 000112".split()
        sets = [" ".join(sorted(four)) for four in itertools.combinations(cubes, 4)]
        listed = ", ".join(f"('{four}')" for four in sets)
        expected = self.values(f"sql --db '{catalog()}'", f"SELECT label, column1 FROM (VALUES {listed}),"
                               " cube_identify(column1) WHERE solutions = 8")
        found = [(label, " ".join(sorted(four))) for label, *four in self.buildable(" ".join(cubes))]
        self.assertCountEqual(found, expected)
        self.assertIn((LACKING_LABEL, " ".join(sorted(LACKING.split()))), found)

    def test_a_puzzle_that_a_repainting_keeps_is_buildable_once(self):
        (label, solution), = self.sql("SELECT label, solution FROM cube_all_puzzles"
                                      " WHERE orbit_size < 24 LIMIT 1", db=catalog())
        self.assertEqual([row[0] for row in self.buildable(solution)], [label])


class DiceTools(Case):
    def test_counts_are_exact_at_any_size(self):
        for flags, classes, joined in [("d6 --colors 4 --exactly", 68, 52), ("d6 --style corner", 192, 106),
                                       ("d20 --style numbers", 40548366802944000, 20274183401472000),
                                       ("d4 --colors 5 --exactly", 0, 0)]:
            self.assertEqual(self.values(f"dice count --solid {flags}")[0][-2:], (classes, joined))
        k = 1000
        self.assertEqual(self.column("classes", f"dice count --solid d20 --colors {k}"),
                         [str((k**20 + 15 * k**10 + 20 * k**8 + 24 * k**4) // 60)])
        self.refuses("dice count --solid d8 --style line", "for a d6")
        self.refuses("dice count", "either --style")

    def test_the_working_is_the_students_table(self):
        self.assertEqual(self.values("dice working --style line --columns rotations,fixed"),
                         [(1, 64), (6, 0), (3, 16), (8, 4), (6, 8)])
        self.assertIn("add up to 192, and divided by the 24 rotations that is 8", self.notes)

    def test_a_die_in_the_hand_has_its_label_and_handedness(self):
        # 1 on top, 2 in front and 3 on the right run anticlockwise.
        right, = self.rows("dice identify --style standard 6 2 1 5 4 3")
        left, = self.rows("dice identify --style standard 621534")
        self.assertEqual((right["handedness"], left["handedness"]), ("right", "left"))
        self.assertEqual(right["mirror"], left["label"])
        self.assertEqual(self.column("handedness", "dice identify --style numbers 132456"), [None])
        self.refuses("dice identify --style standard 123456", "1 + 3 is not 7")
        self.refuses("dice identify --style pips 6,2,1,5,4,3", "10 20 21")
        self.refuses("dice identify --style line 0101", "6 faces")

    def test_a_file_of_marks_is_read_as_any_other_is(self):
        identify = "dice identify --style standard -"
        written = self.ludex("dice identify --style standard 621543")
        for text in ('"6","2","1","5","4","3"', "My die;;\r\n\r\n6;2;1;5;4;3\r\n", "6 2 1\n5 4 3", "621543",
                     "[6, 2, 1, 5, 4, 3]", "# mine\n6\n2\n1\n5\n4\n3", "die_d6_standard_126534", written,
                     "face,mark\n0,6\n1,2\n2,1\n3,5\n4,4\n5,3"):
            self.assertEqual(self.ludex(identify, stdin=text), written, text)
        self.refuses(identify, "line 3", "order", stdin="face,mark\n1,2\n0,6\n2,1\n3,5\n4,4\n5,3")
        self.refuses(identify, "line 1", stdin="top,front,bottom,back,left,right\n6,2,1,5,4,3")
        for advised in ("--skip 1", "--header"):
            self.assertEqual(self.ludex(f"{identify} {advised}", stdin="a,b,c,d,e,f\n6,2,1,5,4,3"), written)

    def test_sql_identifies_every_die_of_the_catalog(self):
        self.assertEqual(self.values(
            f"--db '{catalog()}' sql",
            "SELECT count(*) FROM dice_markings m, dice_identify(m.marks) i, dice_identify(m.mirror) j"
            " WHERE i.arg_solid = m.solid AND i.arg_style = m.style AND i.label = m.label"
            " AND j.mirror = m.label"), [(3768,)])
