"""The questions that the page asks, and their answers. Nothing here knows a server."""
