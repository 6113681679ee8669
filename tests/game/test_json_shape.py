import json
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest
from support import position

from mines.game.json_shape import JsonShape, as_json


class Risk(NamedTuple):
    cell: tuple
    chance: Fraction


@dataclass
class Report(JsonShape):
    JSON_KEYS = "rows=shown width=shown.width **risk safe is_won"
    shown: object
    risk: Risk
    safe: frozenset
    private: object = object()

    @property
    def is_won(self):
        return np.False_


def test_the_keys_are_those_declared_and_in_their_order():
    report = Report(position("1??"), Risk((0, 1), Fraction(1, 4)), frozenset([(1, 0), (0, 2)]))
    assert json.dumps(report.to_json()) == (
        '{"rows": ["1??"], "width": 3, "cell": [0, 1], "chance": 0.25, '
        '"safe": [[0, 2], [1, 0]], "is_won": false}'
    )


def test_what_has_no_json_is_not_guessed_at():
    with pytest.raises(TypeError, match="has no JSON"):
        as_json({"inside": [object()]})
