"""Checks the words of a chain or a forcing net against the candidates. It never sees the solution."""
import re

CHAINS = {"skyscraper", "two_string_kite", "w_wing", "x_chain", "xy_chain", "aic"}
BEYOND = CHAINS | {"forcing_net"}
CELLS = [f"r{row}c{column}" for row in range(1, 10) for column in range(1, 10)]
CELL, UNIT = r"(r\dc\d)", r"((?:row|column|box) \d)"


def units_of(cell):
    row, column = int(cell[1]), int(cell[3])
    return {f"row {row}", f"column {column}", f"box {(row - 1) // 3 * 3 + (column + 2) // 3}"}


UNITS = {cell: units_of(cell) for cell in CELLS}


def clash(a, b):
    """Whether two candidates, each a cell and a digit, cannot both be true."""
    return a != b and (a[0] == b[0] or (a[1] == b[1] and bool(UNITS[a[0]] & UNITS[b[0]])))


def candidates_of(puzzle):
    live = {(cell, digit) for cell in CELLS for digit in "123456789"}
    for given in zip(CELLS, puzzle):
        live = written(live, given) if given[1] != "." else live
    return live


def written(live, truth):
    return {one for one in live if one != truth and not clash(one, truth)}


def in_cell(live, cell):
    return {one for one in live if one[0] == cell}


def in_unit(live, unit, digit):
    return {one for one in live if one[1] == digit and unit in UNITS[one[0]]}


def removals(action):
    return set(re.findall(CELL + r"-(\d)", action))


def after(live, action):
    assert removals(action) <= live, action
    return written(live, tuple(action.split("="))) if "=" in action else live - removals(action)


def name_of_chain(nodes, units):
    """`units` has the unit of each strong link, or None for one within a cell."""
    kinds = [unit.split()[0] for unit in units if unit]
    if len({digit for _, digit in nodes}) == 1:
        between = {unit.split()[0] for unit in UNITS[nodes[1][0]] & UNITS[nodes[2][0]]}
        if kinds in (["row", "row"], ["column", "column"]) and between - {"box", kinds[0]}:
            return "skyscraper"
        return "two_string_kite" if sorted(kinds) == ["column", "row"] and "box" in between else "x_chain"
    digits = "".join(digit for _, digit in nodes)
    if [bool(unit) for unit in units] == [False, True, False] and re.fullmatch(r"(.)(.)\2\2\2\1", digits):
        return "w_wing"
    return "aic" if kinds else "xy_chain"


def check_chain(live, technique, action, reason):
    *links, end = reason.split(". ")
    nodes, units = [], []
    for link in links:
        found = re.fullmatch(rf"(?:If|Then) {CELL} is not (\d), (?:so )?"
                             r"(?:it is (\d), its only other candidate|"
                             rf"{CELL} is (\d), the only other place in {UNIT})", link)
        off, unit = (found[1], found[2]), found[6]
        on = (found[4], found[5]) if unit else (found[1], found[3])
        assert off != on and {off, on} == (in_unit(live, unit, off[1]) if unit
                                           else in_cell(live, off[0])), link
        assert not nodes or clash(nodes[-1], off), link
        nodes += [off, on]
        units.append(unit)
    claim, losses = re.fullmatch(r"So (.*?)(?: after all, and|, and either way) (.*)\.", end).groups()
    assert set(re.findall(CELL + r" is (\d)", claim)) == {nodes[0], nodes[-1]}, end
    lost = {(cell, digit) for cell, digits in re.findall(CELL + r" is not (\d(?:(?:, | or )\d)*)", losses)
            for digit in re.findall(r"\d", digits)}
    assert lost == removals(action) == {one for one in live if clash(one, nodes[0])
                                        and clash(one, nodes[-1])}, end
    assert technique == name_of_chain(nodes, units), reason
    return len(links)


def check_net(live, action, reason):
    start, *middle, contradiction, end = reason.split(". ")
    supposed = re.fullmatch(rf"Suppose {CELL} is (\d)", start).groups()
    assert supposed in live and removals(action) == {supposed}, reason
    assert end == "So %s is not %s." % supposed, reason
    before, live, truths = live, written(live, supposed), {supposed}
    for step in middle:
        if found := re.fullmatch(rf"Then in {UNIT}, (\d) can go only in {UNIT}, and so nowhere else there",
                                 step):
            confined = in_unit(live, found[1], found[2])
            assert confined and confined <= in_unit(live, found[3], found[2]), step
            live = live - in_unit(live, found[3], found[2]) | confined
            continue
        found = re.fullmatch(rf"Then {CELL} is (\d), (?:its last candidate|the last place in {UNIT})", step)
        truth = found[1], found[2]
        assert {truth} == (in_unit(live, found[3], found[2]) if found[3] else in_cell(live, found[1])), step
        live, truths = written(live, truth), truths | {truth}
    found = re.fullmatch(rf"But then (?:{CELL} has no candidate left|(\d) has no place left in {UNIT})",
                         contradiction)
    ways = in_cell(before, found[1]) if found[1] else in_unit(before, found[3], found[2])
    assert ways and not ways & (live | truths), reason


def check_explanation(puzzle, steps):
    """Each step is a technique, an action and a reason."""
    live = candidates_of(puzzle)
    for technique, action, reason in steps:
        if technique in CHAINS:
            assert check_chain(live, technique, action, reason) == shortest_chain(live), reason
        elif technique == "forcing_net":
            check_net(live, action, reason)
            assert shortest_chain(live) is None, reason
        live = after(live, action)
    assert not live


def shortest_chain(live):
    """How many strong links the shortest chain that rubs something out has; None if there is none."""
    groups = [in_cell(live, cell) for cell in CELLS]
    groups += [in_unit(live, unit, digit) for unit in set().union(*UNITS.values()) for digit in "123456789"]
    weak, strong = {one: set() for one in live}, {one: set() for one in live}
    for group in groups:
        for one in group:
            weak[one] |= group - {one}
            strong[one] |= group - {one} if len(group) == 2 else set()
    false = {start: {start} for start in live if strong[start]}
    for length in range(1, len(live)):
        reached = {start: set().union(*(weak[true] for one in false[start] for true in strong[one]))
                   for start in false}
        if any(reached[start] & weak[start] for start in false):
            return length
        if all(reached[start] <= false[start] for start in false):
            return None
        false = {start: false[start] | reached[start] for start in false}
