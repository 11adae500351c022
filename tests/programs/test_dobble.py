"""The Dobble tools, checked with Python's sets."""
import collections
import itertools
import json
import random
from pathlib import Path

from support import DATA, Case, catalog, reference

FILES = DATA / "dobble"


def bad_pairs(cards):
    return sum(len(set(a) & set(b)) != 1 for a, b in itertools.combinations(cards, 2))


def as_text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def layouts(cards):
    """The ways in which people might save these cards."""
    numbered = [[n, *card] for n, card in enumerate(cards, 1)]
    header = ["card", *(f"symbol {n}" for n in range(1, len(cards[0]) + 1))]
    symbols = sorted({symbol for card in cards for symbol in card})
    ticks = [[int(symbol in card) for symbol in symbols] for card in cards]
    return [as_text(cards), as_text(cards, " "), as_text(numbered, "\t"),
            "Our deck\n\n" + as_text([header, *numbered], ";"), as_text(zip(*cards)),
            f"{len(cards)} {len(cards[0])}\n" + as_text(cards, " "),
            as_text(zip(*([f"Card {n}", *card] for n, *card in numbered))),
            as_text([f"Card {n}", *card] for n, *card in reversed(numbered)),
            as_text([float(tick) for tick in row] for row in ticks),
            as_text(ticks, " "), json.dumps(cards, ensure_ascii=False),
            as_text([["", *(f"s{s}" for s in symbols)],
                     *([n, *("x" * tick for tick in row)] for n, row in enumerate(ticks, 1))])]


class Making(Case):
    def deck(self, flags, **how):
        cards = [list(row[1:]) for row in self.values(f"dobble deck {flags}", **how)]
        self.assertEqual(bad_pairs(cards), 0)
        return cards

    def test_a_row_of_nothing_but_a_space_is_no_card(self):
        self.refuses("dobble check -", "no cards", stdin='" "')
        self.assertEqual(self.values("dobble check - --columns valid,cards", stdin='" "\na b\na c\nb c'),
                         [(1, 3)])

    def test_the_best_decks_reach_the_known_counts_and_bounds(self):
        best = {row[:2]: row[2:] for row in self.sql(
            "SELECT per_card, symbols, cards, upper_bound, optimal FROM dobble_best", db=catalog())}
        for known in reference("dobble-bounds.csv"):
            per_card, symbols, cards, bound = map(int, known.values())
            self.assertGreaterEqual(best[per_card, symbols][0], cards)
            self.assertEqual(best[per_card, symbols][1:], (bound, best[per_card, symbols][0] == bound))

    def test_forty_photos_give_25_cards_of_7(self):
        cards = self.deck("--symbols 40")
        self.assertEqual((len(cards), len(cards[0])), (25, 7))
        self.assertIn("the most there can be", self.notes)
        self.assertIn((6, 31, 31, 1), self.values("dobble options --symbols 40"))
        self.assertEqual(len(self.deck("--per-card 8 --symbols 55")), 42)
        self.assertIn("56 symbols would give 49, 57 give 57", self.notes)
        self.assertEqual(len(self.deck("--plane-order 6")), 31)
        self.assertIn("no full deck with 7 symbols a card is possible", self.notes)
        self.deck("--per-card 6 --symbols 40")
        self.assertIn("left out: 32 to 40", self.notes)

    def test_a_header_of_words_is_found_whatever_names_the_column_and_gets_one_note(self):
        for header in ("English,French", "english,french", "Animal,Bête", "word,mot", "English"):
            columns = header.split(",")
            rows = [",".join([f"en{n}", f"fr{n}"][:len(columns)]) for n in range(7)]
            for flags in ("", "--column 1", f"--column {columns[0]}"):
                cards = self.deck(f"--per-card 3 --names - {flags}", stdin="\n".join([header, *rows]))
                self.assertEqual({word for card in cards for word in card}, {f"en{n}" for n in range(7)})
                self.assertEqual(len(self.notes.splitlines()), 1, self.notes)
                self.assertIn(f'line 1 ("{", ".join(columns)}") is the header', self.notes)
        titled = "Week 3,\nEnglish,French\n" + "".join(f"en{n},fr{n}\n" for n in range(7))
        self.assertEqual(self.deck("--names -", stdin=titled)[0], ["en0", "en1", "en2"])
        for words in ("English French German Dutch Greek Irish Welsh", "Paris cat dog eel fox hen owl"):
            cards = self.deck("--per-card 3 --names -", stdin=words.replace(" ", "\n"))
            self.assertEqual({word for card in cards for word in card}, set(words.split()))

    def test_names_become_the_symbols_and_repeats_are_reported(self):
        names = ["crème", "salt, pepper", "=1+1", "馬", "🐴", "007", "owl", "spare"]
        quoted = [f'"{name}"' for name in names]
        for text in ["\n".join([*names, "OWL"]), "Words\n" + "\n".join([*quoted, "owl"]),
                     "\n".join(["My list", '""', "name", *names, "Owl"]),
                     "\n".join(["# saved today", "name", *names, "Owl"]),
                     as_text([("n", "thing"), *enumerate([*quoted, "owl"], 1)])]:
            cards = self.deck("--per-card 3 --names -", stdin=text)
            self.assertEqual({symbol for card in cards for symbol in card}, set(names[:7]))
            self.assertRegex(self.notes, "(?is)repeated.*owl.*left out: spare")

    def test_trimming_is_even_and_a_seed_shuffles(self):
        for cards in (55, 50, 30):
            uses = collections.Counter(sum(self.deck(f"--per-card 8 --cards {cards}"), []))
            self.assertEqual((len(uses), sum(uses.values())), (57, 8 * cards))
            self.assertGreaterEqual(min(uses.values()), 6 if cards > 30 else 2)
        for per_card, cards, most in ((4, 4, 2), (8, 8, 2), (8, 20, 4), (8, 30, 6), (12, 12, 3)):
            uses = collections.Counter(sum(self.deck(f"--per-card {per_card} --cards {cards}"), []))
            self.assertLessEqual(max(uses.values()), most)
        self.assertEqual(self.deck("--per-card 5 --seed 1"), self.deck("--per-card 5 --seed 1"))
        self.assertNotEqual(self.deck("--per-card 5 --seed 1"), self.deck("--per-card 5 --seed 2"))

    def test_an_impossible_order_is_refused(self):
        self.refuses("dobble deck", "--per-card")
        self.refuses("dobble deck --per-card 8 --symbols 20", "need 21")
        self.refuses("dobble deck --per-card 4 --cards 14", "has 13")


class Checking(Case):
    def check(self, word, **how):
        return self.values("dobble check", str(word), **how)[0]

    def test_the_sample_files(self):
        for name in ["words.csv", "semicolon-bom.csv", "title-and-ids.csv", "columns.csv",
                     "matrix.csv", "count-first.txt"]:
            self.assertEqual(self.check(FILES / name), (1, 12, 13, 4, 0, 1, "desarguesian"))
            card, = self.values("dobble complete", str(FILES / name))
            self.assertEqual({str(symbol).lower() for symbol in card[1:]},
                             {"2", "6", "10", "11"} if "count" in name else
                             {"fox", "kite", "pear", "tea pot"})
        self.assertEqual(self.check(FILES / "modulo-4.txt", status=1)[4], 32)
        self.assertEqual(len(self.rows("dobble clashes", str(FILES / "typo.csv"), status=1)), 2)
        self.assertIn('"kiet" on card 3 should be "kite"', self.notes)
        self.assertEqual(sorted("".join(sorted(card[1:])) for card in self.values(
            "dobble complete", str(FILES / "false-clique.txt"))), ["aef", "bce", "bdf"])
        self.assertEqual(self.values("dobble match", str(FILES / "words.csv"), "3", "5"),
                         [(3, 5, "kite")])

    def test_every_layout_is_read_as_meant_and_a_changed_symbol_is_caught(self):
        chance = random.Random(3)
        for flags in ["--per-card 3", "--per-card 4 --cards 11", "--symbols 40", "--per-card 8"]:
            numbers = [list(row[1:]) for row in self.values(f"dobble deck {flags} --seed 4")]
            words = [[f"é{chr(0x430 + n % 30)}{'🐴' * (n // 30)}" for n in card] for card in numbers]
            for cards in (numbers, words):
                for changes in (0, 1):
                    card = chance.choice(cards)
                    for _ in range(changes):
                        card[0] = chance.choice([s for other in cards for s in other if s not in card])
                    for text in layouts(cards):
                        with self.subTest(text=text[:80]):
                            verdict = self.check("-", stdin=text, status=changes)
                            self.assertEqual((verdict[1], verdict[3], verdict[4]),
                                             (len(cards), len(card), bad_pairs(cards)))

    def test_awkward_decks_are_not_mistaken_for_others(self):
        rotated = [[n + 1, (n + 1) % 7 + 1, (n + 3) % 7 + 1] for n in range(7)]
        for text in (as_text(rotated), as_text(zip(*rotated))):
            self.assertEqual(self.check("-", stdin=text)[:4], (1, 7, 7, 3))
        self.assertEqual(self.check("-", stdin="x y z\n" + as_text(rotated, " ").replace("1", "a"),
                                    status=1)[:2], (0, 8))
        self.assertEqual(self.check("-", stdin="a,b,c\na,d,e\nb,d", status=1)[3:5], (3, 0))
        self.assertIn("card 3 has 2 symbols, not 3", self.notes)
        self.check("-", stdin="a,b,c\na,d,e\nb,d,d", status=1)
        self.assertIn('card 3 has "d" twice', self.notes)
        self.assertEqual(self.check("-", stdin="a,b,B\na,c,C\nb,c,A")[:3], (1, 3, 6))
        self.assertEqual(self.check("-", stdin=self.ludex(
            f"query dobble_symbols --where \"deck = 'deck_004'\" --db '{catalog()}'"))[:2], (1, 21))
        self.assertEqual(self.check("-", stdin="one,two,three,notes,card\na,b,c,torn,1\na,d,e,torn,2")
                         [:4], (1, 2, 5, 3))
        self.refuses("dobble check absent.csv", "no file absent.csv")

    def test_a_first_card_is_not_taken_for_a_title_or_header(self):
        rest = ["owl pear bell", "owl moon leaf", "fox pear moon", "fox bell leaf", "kite pear leaf"]
        for text in ("\n".join(["owl fox", *rest]), "owl fox kite\n" + as_text(map(str.split, rest))):
            self.assertEqual(self.check("-", stdin=text, status=1)[:2], (0, 6))
        photos = [[f"photo{n}" for n in row[1:]] for row in self.values("dobble deck --per-card 4")]
        self.assertEqual(self.check("-", stdin=as_text(photos))[:2], (1, 13))

    def test_cards_as_lists_are_read_as_they_are(self):
        for line in (f"query dobble_cards --where \"deck = 'deck_007'\" --db '{catalog()}'",
                     "sql 'SELECT * FROM dobble_deck WHERE arg_per_card = 8'"):
            self.assertEqual(self.check("-", stdin=self.ludex(line))[:4], (1, 57, 57, 8))
        self.refuses("dobble check -", "line 3", "no list", stdin='card,symbols\n1,"[1,2,3]"\n2,1 4 5')

    def test_a_stale_count_and_an_odd_cell_of_a_matrix_are_named(self):
        stale = "".join((FILES / "count-first.txt").read_text().splitlines(True)[:-1])
        self.assertEqual(self.check("-", stdin=stale)[:2], (1, 11))
        self.assertIn('passed over line 1 ("12 4")', self.notes)
        self.refuses("dobble check -", "row 3, column 4", "'2'",
                     stdin=(FILES / "matrix.csv").read_text().replace("2,,,1", "2,,,2", 1))

    def test_words_that_look_the_same_are_the_same(self):
        text = "crème,tea pot,❤\ncre\u0300me,a,b\ntea\u00a0pot,a,c\n❤\ufe0f,b,c"
        self.assertEqual(self.check("-", stdin=text)[:3], (1, 4, 6))

    def test_the_planes_of_order_9_are_told_apart_however_shuffled(self):
        chance = random.Random(4)
        for label, plane in self.sql("SELECT label, plane FROM dobble_decks WHERE plane_order = 9",
                                     db=catalog()):
            names = chance.sample(range(1000), 92)
            cards = [[names[symbol] for symbol in json.loads(symbols)] for symbols, in self.sql(
                "SELECT symbols FROM dobble_cards WHERE deck = ?", label, db=catalog())]
            self.assertEqual(self.check("-", stdin=as_text(chance.sample(cards, 80)))[5:], (11, plane))

    def test_several_completions_or_none_are_said(self):
        self.assertEqual(len(self.rows("dobble complete -", stdin="a b c d\na e f g\nb e h i")), 10)
        self.assertIn("several completions", self.notes)
        Path("seven.csv").write_text(self.ludex("dobble deck --per-card 7"))
        self.assertEqual(self.rows("dobble complete seven.csv", status=1), [])

    def test_sql_takes_a_label_or_text_and_gives_json(self):
        self.assertEqual(self.values("sql", "SELECT * FROM dobble_deck WHERE arg_per_card = 3"
                                            " AND arg_names = 'a,b,c,d,e,f,g' LIMIT 1"),
                         [(1, '["a","b","c"]')])
        self.assertEqual(self.values("sql", "SELECT symbol FROM dobble_match('deck_002', 4, 7)"),
                         [(6,)])
        self.assertEqual(self.values(f"sql --db '{catalog()}'",
                                     "SELECT count(*), sum(c.cards = b.cards) FROM dobble_best b,"
                                     " dobble_check(b.deck) c WHERE valid AND b.per_card < 6"),
                         [(17, 17)])
