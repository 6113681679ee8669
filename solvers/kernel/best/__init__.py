"""The guesses of the `best` strategy. `planner` is the place to start reading."""
