"""The backends side by side: whether they agree, and how long they take."""
