"""Journeys of the served page, made on the static site."""

import pytest

from tests.web.page.test_cube import test_a_pocket_cube_is_scrambled_shared_and_solved
from tests.web.page.test_desk import test_a_puzzle_is_copied_linked_pictured_and_printed
from tests.web.page.test_numberlink import test_a_board_is_drawn_with_hints_to_its_end_and_the_next_is_offered
from tests.web.page.test_setting import (
    test_a_killer_is_painted_and_kept,
    test_a_puzzle_is_adjusted_and_that_is_undone,
)
from tests.web.page.test_sudoku import test_a_newcomer_is_helped_through_an_easy_puzzle_and_offered_the_next

pytestmark = pytest.mark.site

__all__ = [
    "test_a_board_is_drawn_with_hints_to_its_end_and_the_next_is_offered",
    "test_a_killer_is_painted_and_kept",
    "test_a_newcomer_is_helped_through_an_easy_puzzle_and_offered_the_next",
    "test_a_pocket_cube_is_scrambled_shared_and_solved",
    "test_a_puzzle_is_adjusted_and_that_is_undone",
    "test_a_puzzle_is_copied_linked_pictured_and_printed",
]
