"""Positions as text, one file a format."""
