import pytest


def slow(*cases):
    """Cases that only `make test-slow` runs. A tuple holds the values of several parameters."""
    rows = (case if isinstance(case, tuple) else (case,) for case in cases)
    return [pytest.param(*row, marks=pytest.mark.slow) for row in rows]
