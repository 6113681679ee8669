"""Dealing boards and playing them, with the `safest` strategy for the guesses."""
