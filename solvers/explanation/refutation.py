"""Proofs by contradiction: suppose the opposite, and follow the clues until one fails."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mines.game import Constraint
from mines.game.grid import Cell, cell_name
from mines.game.wording import counted, listed
from mines.solvers.explanation.cores import Core
from mines.solvers.explanation.knowledge import Knowledge, clues_by_cell, components, without
from mines.solvers.explanation.phrases import (
    agree,
    amount,
    are,
    capital,
    cells,
    name,
    names,
    values,
)
from mines.solvers.explanation.sums import Sums, add, members
from mines.solvers.explanation.wording import mines_left
from mines.solvers.limits import Deadline

_DEEPEST_CASES = 2  # cases within cases; a reader cannot follow more
_EVERY_WAY = "fails, whichever way their cells are filled."


class Refutation(NamedTuple):
    proves: dict[Cell, bool]
    text: str
    has_cases: bool

    def effort(self) -> tuple[bool, bool, int]:
        """Orders refutations: straight chains first, then for a safe cell, then short ones."""
        return self.has_cases, all(self.proves.values()), len(self.text)


class _Link(NamedTuple):
    """One sentence of a chain."""

    text: str
    reads: frozenset[Cell]
    sets: dict[Cell, bool]


def refute(
    knowledge: Knowledge, core: Core, target: Cell, sums: Sums | None, deadline: Deadline
) -> Refutation:
    """Why `target` has its value in `core`. `sums` brings in the mine total."""
    mine = core.proves[target]
    touching = clues_by_cell(core.clues)
    alike = [c for c in core.proves if c != target and touching.get(c) == touching.get(target)]
    chains = _Chains(knowledge, core.clues, sums, deadline)
    sentences, _ = chains.follow({target: not mine}, _DEEPEST_CASES)
    opening = [mines_left(knowledge, sums.mines_left)] if sums else []
    ending = f"So {are([target], mine)}"
    if alike:
        ending += f", and by the same reasoning so {agree(len(alike), 'is', 'are')} {cells(alike)}"
    text = " ".join([*opening, f"Suppose {are([target], not mine)}.", *sentences, ending + "."])
    return Refutation(dict.fromkeys(sorted([target, *alike]), mine), text, chains.has_cases)


class _Chains:
    """Follows a supposition through the clues, by the easiest rule that applies at each point."""

    def __init__(
        self,
        knowledge: Knowledge,
        clues: tuple[Constraint, ...],
        sums: Sums | None,
        deadline: Deadline,
    ) -> None:
        self._knowledge, self._clues, self._sums, self._deadline = knowledge, clues, sums, deadline
        self.has_cases = False

    def follow(self, supposed: Mapping[Cell, bool], depth: int) -> tuple[list[str], set[Cell]]:
        """Sentences from `supposed` to a contradiction, and the cells whose values they read."""
        known = dict(supposed)
        links: list[_Link] = []
        while True:
            self._deadline.check()
            rest = [without(clue, known) for clue in self._clues]
            ending = self._broken_clue(rest)
            link = None if ending else self._one_clue(rest)
            if not ending and not link:
                ending = self._broken_pair(rest)
                link = None if ending else self._two_clues(rest)
            if link is None:
                break
            links.append(link)
            known.update(link.sets)
        if ending:
            sentences, reads = [ending.text], set(ending.reads)
        elif self._sums:
            sentences, reads = [self._broken_total(self._sums, rest, known)], set(known)
        else:
            sentences, reads = self._cases(rest, known, depth)
        for link in reversed(links):  # keep only the links that the ending rests on
            if reads & link.sets.keys():
                sentences.insert(0, link.text)
                reads |= link.reads
        return sentences, reads

    def _name(self, clue: Constraint) -> str:
        return name(self._knowledge, clue)

    def _read_by(self, *clues: Constraint) -> frozenset[Cell]:
        places = [clue.clue for clue in clues]
        return frozenset(c for clue in self._clues if clue.clue in places for c in clue.cells)

    def _needs(self, clue: Constraint) -> str:
        return f"{self._name(clue)} needs {amount(self._knowledge, clue)}"

    def _shared_limit(self, heavy: Constraint, light: Constraint) -> str:
        """How `light` limits what `heavy` can have in the cells that they share."""
        return (
            f"{self._needs(heavy)}, and {self._name(light)} allows at most {light.mine_count} "
            f"among {cells({*heavy.cells} & {*light.cells})}"
        )

    def _broken_clue(self, rest: list[Constraint]) -> _Link | None:
        for clue in rest:
            has = self._knowledge.shown(clue) - clue.mine_count
            if clue.mine_count < 0:
                fault = f"touches {counted(has, 'mine')}"
            elif clue.mine_count > len(clue.cells):
                room = has + len(clue.cells)
                fault = f"has room for only {counted(room, 'mine')}" if room else "has no mine"
            else:
                continue
            return _Link(f"But now {self._name(clue)} {fault}.", self._read_by(clue), {})
        return None

    def _one_clue(self, rest: list[Constraint]) -> _Link | None:
        for clue in rest:
            if clue.cells and clue.mine_count in (0, len(clue.cells)):
                mine = clue.mine_count > 0
                reason = "needs all it has left" if mine else "is full"
                text = f"Then {self._name(clue)} {reason}, so {are(clue.cells, mine)}."
                return _Link(text, self._read_by(clue), dict.fromkeys(clue.cells, mine))
        return None

    def _broken_pair(self, rest: list[Constraint]) -> _Link | None:
        for heavy, light, spare in _pairs(rest):
            if spare < 0:
                room = heavy.mine_count + spare
                text = (
                    f"But now {self._shared_limit(heavy, light)}, so there is room for only {room}."
                )
                return _Link(text, self._read_by(heavy, light), {})
        return None

    def _two_clues(self, rest: list[Constraint]) -> _Link | None:
        for heavy, light, spare in _pairs(rest):
            if spare == 0 and (own := {*heavy.cells} ^ {*light.cells}):
                sets = {cell: cell in heavy.cells for cell in own}
                reason = self._shared_limit(heavy, light)
                if not any(sets.values()):
                    reason = (
                        f"{self._needs(heavy)} among {cells(heavy.cells)}, "
                        f"which fills {self._name(light)}"
                    )
                return _Link(
                    f"Then {reason}, so {values(sets)}.", self._read_by(heavy, light), sets
                )
        return None

    def _cases(
        self, rest: list[Constraint], known: Mapping[Cell, bool], depth: int
    ) -> tuple[list[str], set[Cell]]:
        """Try a cell both as a mine and as safe. Of a few cells, the shortest text is kept."""
        self.has_cases = True
        touching = clues_by_cell(rest)
        attempts = []
        busiest = sorted(touching, key=lambda cell: -len(touching[cell]))
        for cell in busiest[: 4 * depth]:
            sentences, reads = [], set()
            for mine in (True, False):
                branch, read = self.follow({**known, cell: mine}, depth - 1)
                case = "Try" if mine else "That fails, so take"
                sentences += [
                    f"{case} {cell_name(cell)} as {'a mine' if mine else 'safe'}.",
                    *branch,
                ]
                reads |= read
            attempts.append((sentences, reads))
        if attempts:
            return min(
                attempts, key=lambda a: (sum(s.endswith(_EVERY_WAY) for s in a[0]), len(a[0]))
            )
        unmet = names(self._knowledge, [clue for clue in rest if clue.cells])
        return [f"But now one of {unmet} {_EVERY_WAY}"], set(known)

    def _broken_total(self, sums: Sums, rest: list[Constraint], known: Mapping[Cell, bool]) -> str:
        """Why the mines that are left do not fit."""
        placed = sum(known.values())
        parts = {part: members(sums.held_by(part)) for part in components(rest)}
        for part, held in parts.items():
            if not held:
                return f"But now one of {names(self._knowledge, part)} {_EVERY_WAY}"
        elsewhere = sums.cell_count - len(known) - len(clues_by_cell(rest))
        totals = 1 << placed
        for part in parts:
            totals = add(totals, sums.held_by(part))
        fewest, most = members(totals)[0], members(totals)[-1] + elsewhere
        too_many, too_few = fewest > sums.mines_left, most < sums.mines_left

        terms = [f"that places {counted(placed, 'mine')}"] if placed else []
        for part, held in parts.items():
            number = listed([str(count) for count in held], "or")
            if len(held) > 1 and (too_many or too_few):
                number = f"at least {held[0]}" if too_many else f"at most {held[-1]}"
            verb = agree(len(part), "needs", "between them need")
            terms.append(f"{names(self._knowledge, part)} {verb} {number} more")
        if elsewhere and not too_many:
            terms.append(f"the other cells have room for {elsewhere}")
        outcome = f"cannot add up to {sums.mines_left}"
        if too_many or too_few:
            bound = f"at least {fewest}" if too_many else f"at most {most}"
            outcome = f"makes {bound}, not {sums.mines_left}"
        return f"{capital('; '.join(terms or ['no cell is left']))}. That {outcome}."


def _pairs(rest: list[Constraint]) -> Iterator[tuple[Constraint, Constraint, int]]:
    """Each two clues that overlap, with the first one's spare room once the second limits it."""
    by_place = {clue.clue: clue for clue in rest}
    touching = clues_by_cell(rest)
    for heavy in rest:
        for place in sorted({place for cell in heavy.cells for place in touching[cell]}):
            light = by_place[place]
            own = len({*heavy.cells} - {*light.cells})
            yield heavy, light, own + light.mine_count - heavy.mine_count
