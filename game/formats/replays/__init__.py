"""Played games: our own record, and the replays of other programs."""
