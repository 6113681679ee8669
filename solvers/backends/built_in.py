"""One of our backend modules, with the options that follow its name: `dfs,order=row`."""

from collections.abc import Iterator, Mapping
from typing import Any

from mines.game import InputError
from mines.solvers.backends.protocol import Component, Table, Weighable
from mines.solvers.limits import Deadline


class BuiltInBackend:
    def __init__(self, name: str, module: Any) -> None:
        self.name, self._module = name, module
        self._options = _parse_options(name, getattr(module, "OPTIONS", {}))
        if hasattr(module, "check_options"):  # for those that do not go together
            module.check_options(**self._options)

    def count(self, component: Component, deadline: Deadline) -> Table:
        tally = self._module.count(component, deadline, **self._options)
        return tally if isinstance(tally, Table) else Table(tally)

    def count_to_weigh(self, component: Component, deadline: Deadline) -> Weighable:
        count = getattr(self._module, "count_to_weigh", self.count)
        return count(component, deadline)

    def confirm(self, component: Component, tally: Weighable, deadline: Deadline) -> float:
        return 0  # our backends are tested against brute force, and `mines check` compares them

    def examples(
        self, component: Component, claims: Mapping[int, int], deadline: Deadline
    ) -> Iterator[list[int]]:
        yield from self._module.examples(component, claims, deadline, **self._options)


def _parse_options(name: str, choices: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    kind, *settings = "".join(name.lower().split()).split(",")
    options: dict[str, str] = {}
    for setting in settings:
        option, _, value = setting.partition("=")
        if option not in choices:
            offered = "; ".join(f"{key}={'|'.join(values)}" for key, values in choices.items())
            raise InputError(
                f"the backend {kind} has no option {option!r}; "
                + (f"choose from {offered}" if offered else "it takes none")
            )
        if value not in choices[option]:
            raise InputError(
                f"the {option} of {kind} cannot be {value!r}; "
                f"choose from {', '.join(choices[option])}"
            )
        if options.setdefault(option, value) != value:
            raise InputError(f"the {option} of {kind} is given twice; give one value")
    return options
