"""The steps of `build_site.py`."""


class BuildError(Exception):
    """The site cannot be built. The message says why, and what to do."""
