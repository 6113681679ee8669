"""Which release this is, and since when each strategy has played as it does now."""

RELEASE = "0.3.0"

# A change to a strategy's moves raises RELEASE, and sets the strategy's entry to it.
MOVES_SINCE = {
    "single-point": "0.1.0",
    "equation": "0.1.0",
    "csp": "0.1.0",
    "safest": "0.1.0",
    "best": "0.2.0",
}


def plays_as_in(strategy: str, release: str) -> bool:
    """Whether `strategy` is known to make the same moves now as it did in `release`.

    >>> plays_as_in("safest", "0.1.0"), plays_as_in("my_module:choose", "0.1.0")
    (True, False)
    """
    since = MOVES_SINCE.get(strategy, RELEASE)  # a user's own may call any of ours
    return _numbers(since) <= _numbers(release) <= _numbers(RELEASE)


def _numbers(release: str) -> list[int]:
    return [int(part) for part in release.split(".") if part.isdecimal()]
