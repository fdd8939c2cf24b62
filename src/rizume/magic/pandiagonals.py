"""Random pandiagonal squares, which are too rare for a search over cells beyond order 5.

Each number is written as two digits in base n. If both squares of digits are pandiagonal, and no pair of
digits comes twice, the whole is pandiagonal. So the search is for two short sequences of digits.
Digits here are doubled and centred, 1-n, 3-n … n-1, so that a good line adds up to 0.
"""

from math import gcd

from rizume._core import Shuffler


def pandiagonal_cells(n: int, associative: bool, shuffler: Shuffler) -> list[int]:
    """For an odd order from 5, or a multiple of 4 from 8."""
    places = [(row, column) for row in range(n) for column in range(n)]
    if n % 2:
        high, low = (_odd_digits(n, associative, shuffler) for _ in range(2))
        a, b = _slopes(n, shuffler)
        # Counted from the centre, so that opposite cells take opposite digits.
        places = [(row - n // 2, column - n // 2) for row, column in places]
        pairs = [(high[(row + a * column) % n], low[(row + b * column) % n]) for row, column in places]
    else:
        high, low = (_even_digits(n, associative, shuffler) for _ in range(2))
        pairs = [(high[row] * (-1) ** column, low[column] * (-1) ** row) for row, column in places]
    return [(n * first + second + n * n + 1) // 2 for first, second in pairs]


def _shuffled(items: list[int], shuffler: Shuffler) -> list[int]:
    return [items[at] for at in shuffler.permutation(len(items))]


def _signed(sizes: range, shuffler: Shuffler) -> list[int]:
    return [size * (2 * shuffler.permutation(2)[0] - 1) for size in _shuffled(list(sizes), shuffler)]


def _slopes(n: int, shuffler: Shuffler) -> tuple[int, int]:
    """With these, a line meets every digit once, or every third digit three times. 2 and -2 always serve."""
    good = [a for a in shuffler.permutation(n) if gcd(a, n) == 1 and {gcd(a - 1, n), gcd(a + 1, n)} <= {1, 3}]
    return next((a, b) for a in good for b in good if gcd(a - b, n) == 1)


def _odd_digits(n: int, associative: bool, shuffler: Shuffler) -> list[int]:
    while True:
        if associative:
            half = _signed(range(2, n, 2), shuffler)
            digits = [0, *half, *(-digit for digit in reversed(half))]
        else:
            digits = _shuffled(list(range(1 - n, n, 2)), shuffler)
        if n % 3 or sum(digits[0::3]) == sum(digits[1::3]) == 0:
            return digits


def _even_digits(n: int, associative: bool, shuffler: Shuffler) -> list[int]:
    """Each size twice, with the even places adding up to 0 and the odd ones too."""
    while True:
        half = _signed(range(1, n, 2), shuffler)
        if not associative:
            even, odd = (
                _shuffled(part + [-digit for digit in part], shuffler) for part in (half[::2], half[1::2])
            )
            return [digit for pair in zip(even, odd, strict=True) for digit in pair]
        if sum(half) == 0:
            return half + half[::-1]
