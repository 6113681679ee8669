"""Values as JSON. Each class says once which of its attributes that has.

The command line's JSON, the answers of the HTTP API and the page's types all follow from that.
"""

from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar

import numpy as np

from mines.game.position import Position

SPREAD = "**"
_NUMBERS = {int, float, type(None)}


class JsonShape:
    """A value whose JSON is not simply all of its fields, as that of any other dataclass is.

    `JSON_KEYS` has a word for each key, in order. `name` is the attribute of that name, and
    `name=a.b` is another attribute. `**a` stands for all the keys of the attribute `a`.
    """

    __slots__ = ()
    JSON_KEYS: ClassVar[str]

    def to_json(self) -> dict[str, Any]:
        return dict(as_json(self))


@cache
def json_keys(kind: type) -> list[tuple[str, str]]:
    """Each key of a class's JSON, or SPREAD, with its attribute. Empty if that is no object."""
    if issubclass(kind, JsonShape):
        words = kind.JSON_KEYS.replace(SPREAD, f"{SPREAD}=").split()
    elif is_dataclass(kind):
        words = [field.name for field in fields(kind)]
    else:
        words = getattr(kind, "_fields", [])  # those of a named tuple
    return [(word.partition("=")[0], word.rpartition("=")[2]) for word in words]


def as_json(value: Any) -> Any:
    """`value` as what `json.dumps` takes. A set is sorted, and a position becomes its rows."""
    if value is None or isinstance(value, str | int | float):
        return value
    if keys := json_keys(value.__class__):
        whole: dict[str, Any] = {}
        for key, attribute in keys:
            part = as_json(attrgetter(attribute)(value))
            whole.update(part if key == SPREAD else {key: part})
        return whole
    match value:
        case tuple() | list() if _NUMBERS.issuperset(map(type, value)):
            return value  # at once, since a large board has a million of them
        case tuple() | list():
            return type(value)(map(as_json, value))
        case set() | frozenset():
            return as_json(sorted(value))
        case dict():
            return {key: as_json(part) for key, part in value.items()}
        case np.generic():
            return value.item()
        case Fraction():
            return float(value)
        case Position():
            return value.rows()
    raise TypeError(f"{value!r} has no JSON")
