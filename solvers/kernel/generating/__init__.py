"""Clearing boards by logic alone, and changing those where it stalls."""
