"""The types of the answers' JSON, as pydantic models, from which FastAPI writes openapi.json."""

from fractions import Fraction
from functools import cache, reduce
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, create_model

from mines.game import Position
from mines.game.json_shape import SPREAD, json_keys
from mines.solvers.explanation import Hint

_PLAIN: dict[object, object] = {Fraction: float, Position: list[str]}  # as `as_json` writes them
_NAMES = {"JudgedClick": "Click", "Rival": "Guess", "CrossCheck": "Check"}


@cache
def model_of(kind: type, is_answer: bool = False) -> type[BaseModel]:
    """The model of a class's JSON. A whole answer also says its format."""
    name = "Proof" if kind is Hint else _NAMES.get(kind.__name__, kind.__name__)
    types = _types_by_key(kind)
    if is_answer and "format" in types:
        return model_of(kind)
    fields: dict[str, Any] = {"format": Literal[1]} | types if is_answer else types
    return create_model(name, __doc__=kind.__doc__ if is_answer else None, **fields)


def _types_by_key(kind: type) -> dict[str, Any]:
    types: dict[str, Any] = {}
    for key, attribute in json_keys(kind):
        hint = reduce(_hint_of, attribute.split("."), kind)
        types |= _types_by_key(get_origin(hint) or hint) if key == SPREAD else {key: _plain(hint)}
    return types


def _hint_of(kind: type, attribute: str) -> Any:
    """The annotation of a field, a property or a cached property."""
    member = getattr(kind, attribute, None)
    if getter := getattr(member, "fget", None) or getattr(member, "func", None):
        return get_type_hints(getter)["return"]
    return get_type_hints(kind)[attribute]


def _plain(hint: Any) -> Any:
    """The type of the JSON of a value of this type."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return Union[*map(_plain, parts)]
    if origin in (set, frozenset) or ... in parts:
        return _plain(list[parts[0]])  # type: ignore[valid-type]
    if origin in (list, tuple, dict):
        return origin[*map(_plain, parts)]
    is_class = isinstance(hint, type)
    return model_of(hint) if is_class and json_keys(hint) else _PLAIN.get(hint, hint)
