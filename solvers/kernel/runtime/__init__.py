"""What every kernel is written with: workspaces, operations on words, and random numbers."""
