"""Plain, slow Sudoku code that shares nothing with the product."""

from itertools import combinations, islice

from hypothesis import strategies

DIGITS = "123456789"
ROWS = [[9 * r + c for c in range(9)] for r in range(9)]
COLUMNS = [[9 * r + c for r in range(9)] for c in range(9)]
BLOCKS = [[9 * (r + i) + c + j for i in range(3) for j in range(3)] for r in (0, 3, 6) for c in (0, 3, 6)]
UNITS = BLOCKS + ROWS + COLUMNS
PEERS = [{other for unit in UNITS if cell in unit for other in unit} - {cell} for cell in range(81)]


def candidates(grid):
    return {c: set(DIGITS) - {grid[p] for p in PEERS[c]} for c in range(81) if grid[c] == "."}


def solutions(grid, limit):
    def search(cells, options):
        if not options:
            yield "".join(cells)
            return
        choices = [[(c, d) for d in sorted(digits)] for c, digits in options.items()]
        if min(map(len, choices)) > 1:
            for unit in UNITS:
                for d in sorted(set(DIGITS) - {cells[c] for c in unit}):
                    choices.append([(c, d) for c in unit if d in options.get(c, ())])
        for cell, digit in min(choices, key=len):
            rest = {c: ds - {digit} if c in PEERS[cell] else ds for c, ds in options.items() if c != cell}
            yield from search([*cells[:cell], digit, *cells[cell + 1 :]], rest)

    if any(grid[c] != "." and grid[c] == grid[p] for c in range(81) for p in PEERS[c]):
        return []
    return list(islice(search(list(grid), candidates(grid)), limit))


def solves(solution, puzzle):
    keeps_clues = all(clue in (".", digit) for clue, digit in zip(puzzle, solution, strict=True))
    return keeps_clues and all(sorted(solution[c] for c in unit) == list(DIGITS) for unit in UNITS)


def solved_by_basics(grid, intersections=False, largest_subset=1):
    """Whether singles, and perhaps intersections and subsets, leave one candidate in every cell."""
    options = {c: {grid[c]} if grid[c] != "." else set(DIGITS) for c in range(81)}
    size = None
    while size != (size := sum(map(len, options.values()))):
        for unit in UNITS:
            places = {d: {c for c in unit if d in options[c]} for d in DIGITS}
            for n in range(1, largest_subset + 1):
                # A subset with a decided cell or digit in it says no more than the rest of it does.
                for cells in combinations([c for c in unit if n == 1 or len(options[c]) > 1], n):
                    if len(digits := set().union(*(options[c] for c in cells))) == n:
                        for c in set(unit) - set(cells):
                            options[c] -= digits
                for digits in combinations([d for d in DIGITS if n == 1 or len(places[d]) > 1], n):
                    if len(cells := set().union(*(places[d] for d in digits))) == n:
                        for c in cells:
                            options[c] &= set(digits)
            for d in DIGITS if intersections else ():
                for c in set.intersection(*(PEERS[c] for c in places[d])):
                    options[c].discard(d)
    return size == 81


def disguise(grid, random):
    def order():
        return [3 * chute + i for chute in random.sample(range(3), 3) for i in random.sample(range(3), 3)]

    rows, columns, flip = order(), order(), random.random() < 0.5
    cells = "".join(grid[9 * c + r if flip else 9 * r + c] for r in rows for c in columns)
    return cells.translate(str.maketrans(DIGITS, "".join(random.sample(DIGITS, 9))))


@strategies.composite
def grids(draw):
    """Part of a solved grid, perhaps with some digits changed."""
    random = draw(strategies.randoms(use_true_random=True))
    start = "".join(random.sample(DIGITS, 9)) + "." * 72
    full = disguise(solutions(start, 1)[0], random)
    kept = set(random.sample(range(81), draw(strategies.integers(22, 60) | strategies.integers(0, 81))))
    cells = [full[c] if c in kept else "." for c in range(81)]
    for _ in range(draw(strategies.integers(0, 2))):
        cell = random.randrange(81)
        harmless = sorted(candidates(cells).get(cell, ())) if random.random() < 0.8 else ()
        cells[cell] = random.choice(harmless or DIGITS)
    return "".join(cells)
