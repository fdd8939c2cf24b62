"""The figures of docs/magic.md: CPU time on one thread, with every square checked."""

import time
from statistics import median

from rizume import magic


def timed(work, *arguments, **options):
    started = time.process_time()
    result = work(*arguments, **options)
    return result, time.process_time() - started


def generated(order, n, **options):
    return list(magic.generate(order, n, seed=1, jobs=1, **options))


def main():
    for order in (1000, 1001, 1002):
        square, seconds = timed(magic.make, order)
        assert magic.check(square).valid
        print(f"make {order}: {seconds:.2f} s")
    for order, n in (5, 100), (10, 30), (30, 2):
        made, seconds = timed(generated, order, n)
        assert all(magic.check(one.square).valid for one in made)
        print(f"generate {order}: {1000 * seconds / n:.1f} ms each, of {n}")
    for order, n in (4, 20), (5, 20), (6, 10), (10, 3):
        made, seconds = timed(generated, order, n, puzzle=True)
        assert all(magic.complete(one.square).solution == one.solution for one in made)
        givens = median(order**2 - one.square.cells.count(0) for one in made)
        print(f"puzzle {order}: {1000 * seconds / n:.1f} ms each, of {n}; median {givens} givens")
    for order, rules, known in (
        (4, {}, 880),
        (5, {"pandiagonal": True}, 3600),
        (5, {"associative": True}, 48544),
    ):
        census, seconds = timed(magic.count, order, jobs=1, **rules)
        assert census.count == known
        print(f"count {order} {' '.join(rules)}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
