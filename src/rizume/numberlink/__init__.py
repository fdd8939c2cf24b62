"""Solve, check and generate Numberlink."""
