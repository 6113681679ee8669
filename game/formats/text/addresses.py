"""Finding a web address that holds a position."""

import re
from urllib.parse import parse_qsl

from mines.game.errors import InputError
from mines.game.formats.base.source import quoted


def only_address(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """The one match in `text`, however often it is repeated. Its first group is the position."""
    found = {match[1]: match for match in pattern.finditer(text)}
    if len(found) > 1:
        raise InputError(f"the input holds {len(found)} links to positions; give one at a time")
    return next(iter(found.values()), None)


def address_fields(query: str) -> dict[str, str]:
    return dict(parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True))


def number_field(fields: dict[str, str], name: str) -> int | None:
    if not (value := fields.get(name)):
        return None
    if not re.fullmatch("[0-9]{1,9}", value):
        raise InputError(f"in the link, {name}= must be a whole number, not {quoted(value)}")
    return int(value)
