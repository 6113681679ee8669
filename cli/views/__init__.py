"""What the commands show in a terminal, one file a view."""
