"""One file a command. Each imports its solvers late, so that `mines --help` loads none."""
