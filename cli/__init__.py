"""The `mines` command and its page. Only this package prints."""
