"""`show` of the labels that tools print, whether or not the catalog stores them."""
import re

from support import Case


class Labels(Case):
    def setUp(self):
        super().setUp()
        self.ludex("generate --max-steps 4 --max-order 5 --sizes 3 --puzzles 5")

    def test_a_label_in_another_form_shows_its_object_and_says_so(self):
        three = self.column("label", "cube identify 001122 011222 221100")[0]
        die = self.column("label", "dice identify die_d6_line_111111")[0]
        for typed, label in (("cube_112301", "cube_011213"), ("DECK_5", "deck_005"),
                             ("board_1_1_2_2_3_4_3_2_2_1_1", "board_01_01_02_02_03_04"),
                             ("board_1_1_2_2_3_4_k4", "board_01_01_02_02_03_04_k4"),
                             ("die_d6_line_111111", die), ("asm_001122_011222_221100", three)):
            expected = self.rows(f"show {label}")
            self.assertEqual(self.notes, "")
            self.assertEqual(self.rows(f"show {typed}"), expected)
            self.assertIn(f"{typed.lower()} is another way to write {label}", self.notes)

    def not_stored(self, label, words):
        """Checks the refusal, runs the tool that it names, and gives the refusal."""
        self.refuses(f"show {label}", f"does not store {label}", words)
        message = self.notes
        self.assertNotIn("did you mean", message)
        tool = re.search("'ludex ([^']*)' answers", message)[1]
        if "PUZZLE" in tool:
            tool = tool.replace("PUZZLE", self.column("puzzle", "query sudoku_puzzles")[0])
        self.ludex(f"{tool} --db absent.db")
        return message

    def test_the_options_named_do_store_the_object(self):
        for label, options in (("deck_009_hall", "--max-order 32"), ("deck_037", "--max-order 37"),
                               ("asm_000123_001203_002312_010323", "--sizes 3,4,6")):
            self.ludex(re.search("'ludex (generate [^']*)'", self.not_stored(label, options))[1])
            self.assertIn(label, self.column("value", f"show {label}"))

    def test_other_objects_are_said_not_to_be_stored(self):
        for tool, words in (("horse rate 3,6,8,11,14,30", "--max-steps 30'"),
                            ("horse rate 1,1,2,2,3,4,3,2,2,1,2", "only symmetric"),
                            ("horse rate 2,1,2,2,3,4", "never shorten"),
                            ("horse rate 1,2,3,4 --dice 2d4", "two six-sided dice"),
                            ("dice identify die_d12_arrow_000000000001", "--extra d12:arrow'"),
                            ("dice identify die_d20_arrow_00000000000000000001", "too many"),
                            ("cube identify 001234 012341 012342 012343 012344", "--sizes 3,4,5,6'"),
                            ("cube identify 000000 111111 012012", "shows every colour"),
                            ("cube identify 000111 010101", "so few cubes"),
                            ("cube coloring 123456", "colours 0 to 5"),
                            ("sudoku new --seed 99", "hash")):
            message = self.not_stored(self.column("label", tool)[0], words)
            self.assertEqual("generate" in message, words.startswith("--"))
        self.not_stored("board_01_01_02_02_03_04_k2_cards", "--scratches 0,2,4 --scratch-by dice,cards")

    def test_a_malformed_label_gets_its_fault_or_the_one_likely_label(self):
        for text, words in (("dekc_005", "did you mean deck_005?"), ("011213", "did you mean cube_011213?"),
                            ("cube_01121", "six digits"), ("cube_", "six digits"), ("board_1_2", "2 lanes"),
                            ("asm_000123_001203", "below their number"), ("sudoku_12", "16 hexadecimal"),
                            ("rot_000000", "dice_rotations"), ("die_", "the label die_:"),
                            ("x", "labels look like")):
            self.refuses(f"show {text}", words)
