"""Judging each click of a game: by proof, by count, and against the move of `best`."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from mines.game import FLAG, HIDDEN, InputError, LimitError, NoLayoutError, Position
from mines.game.formats.replays.record import Record
from mines.game.formats.replays.replay import Replay, Turn
from mines.game.grid import SQUARE, Cell, cells_where
from mines.solvers.compiled.counting import kernel_probabilities
from mines.solvers.compiled.estimates import UNCHECKED
from mines.solvers.compiled.planning import EFFORTS
from mines.solvers.compiled.studying import TIE, Findings, study
from mines.solvers.exact.analysis import Analysis, analyze
from mines.solvers.exact.proving import Proven, prove
from mines.solvers.explanation import easiest
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline, OutOfTimeError
from mines.solvers.review.clicks import JudgedClick, Risk, Verdict
from mines.solvers.review.game import Review
from mines.solvers.strategies.sealed import Regions, weigh

_SEARCH_SHARE = 0.5  # of the time. The rest is kept, so that each click still gets its verdict.
_HALF = Fraction(1, 2)


def review_game(
    game: Record | Replay,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    time_limit: float = math.inf,
) -> Review:
    """Judge every click of a game.

    Raises LimitError after `timeout` seconds on one click, or `time_limit` on them all.
    """
    if not isinstance(game, Record | Replay):
        raise InputError(f"expected a Record or a Replay, not {type(game).__name__}")
    Deadline(timeout)  # refuses a bad timeout, even for a game that needs no count
    whole = Deadline(time_limit)
    replay = Replay.from_record(game) if isinstance(game, Record) else game
    judge = _Judge(replay, whole.share(_SEARCH_SHARE), timeout * _SEARCH_SHARE)
    clicks: list[JudgedClick] = []
    for turn in replay.turns:
        try:
            whole.check()
            clicks.append(judge.judge(turn, whole.share(1, timeout)))
        except OutOfTimeError:
            limit = timeout if whole.seconds_left() else time_limit
            raise OutOfTimeError(
                f"no verdict on click {len(clicks) + 1} within the timeout of {limit:g} s"
            ) from None
    warnings = replay.warnings
    final_estimate: float | None = float(replay.won)
    ends_exactly = True
    if not replay.won and not replay.lost:
        warnings += ("the game is unfinished: it was given up, or the file is cut short",)
        found = judge.search(replay.final, []) if clicks else None
        final_estimate = found.win_estimate if found else None
        ends_exactly = bool(found and found.is_exact)
    return Review(replay, tuple(clicks), warnings, final_estimate, ends_exactly, judge.caveat)


class _Judge:
    """Judges the clicks of one game, in their order."""

    def __init__(self, replay: Replay, searching: Deadline, seconds_a_search: float) -> None:
        self._replay, self._searching, self._seconds_a_search = replay, searching, seconds_a_search
        # More clues never undo a proof, so a click on one of these needs no new proof.
        self._proven_safe: frozenset[Cell] = frozenset()
        self.caveat: str | None = None  # why some chance of winning is missing
        if replay.board.grid != SQUARE:
            self.caveat = "no chances of winning are given, since `best` plays the square grid only"

    def search(self, position: Position, cells: list[Cell]) -> Findings | None:
        """What `best` makes of a position and of `cells`. None if it cannot tell in time."""
        if position.grid != SQUARE:
            return None
        deadline = self._searching.share(1, self._seconds_a_search)
        try:
            deadline.check()
            risks = kernel_probabilities(position)
            # Most clicks are safe, and then only the position's own value is needed.
            if cells and not any(risks[cell] for cell in cells):
                cells, deadline = [], Deadline(math.inf)  # starting a timer would take longer
            found = weigh(position, EFFORTS["normal"], False, deadline, cells, is_brief=True)
        except LimitError as error:
            self.caveat = f"some chances of winning are missing: {error.message.cause}"
            return None
        if found.win_estimate is None or any(own.win_estimate is None for own in found.asked):
            self.caveat = UNCHECKED
        return found

    def judge(self, turn: Turn, deadline: Deadline) -> JudgedClick:
        position, targets = turn.position, turn.targets()
        hit_mine = self._replay.hits_mine(turn)
        safe = JudgedClick(*turn, hit_mine, Verdict.SAFE, Fraction(0), safe_cell_existed=True)
        if (position.cells < 0).all():
            # Programs keep the first click safe, so it had a risk only if it did hit a mine.
            mine_count = self._replay.board.mine_count
            risk = Fraction(mine_count * hit_mine, position.cells.size)
            return replace(
                safe, verdict=Verdict.FIRST, probability=risk, safe_cell_existed=not mine_count
            )
        if found := self.search(position, targets):
            safe = replace(safe, win_estimate=found.win_estimate, is_exact=found.is_exact)
            if all(found.is_safe[cell] for cell in targets):
                deadline.check()
                return safe
        if not self._proven_safe.issuperset(targets):
            proven = prove(position, timeout=deadline)
            self._proven_safe = proven.safe
            if not proven.safe.issuperset(targets):
                proven.check_complete()
                judged = _judge_risk(safe, targets, proven, deadline)
                return _measure(judged, found, deadline.share(_SEARCH_SHARE)) if found else judged
        return safe


def _judge_risk(
    click: JudgedClick, targets: list[Cell], proven: Proven, deadline: Deadline
) -> JudgedClick:
    """The verdict on a click whose `targets` are not all proven safe."""
    mines = proven.certain_mines.intersection(targets)
    risk, lowest, is_fifty_fifty, is_forced = Fraction(1), None, False, not proven.safe
    if not (mines and proven.safe):  # or else the proof says all, and no count is needed
        analysis = analyze(click.position, timeout=deadline)
        lowest = None if proven.safe else _lowest_risk(analysis)
        if len(targets) == 1:
            risk = analysis.probability(targets[0])
        else:
            risk = _chord_risk(click.cell, analysis, deadline)
        if risk == _HALF or (proven.safe and risk < 1):
            regions = Regions(click.position, False, deadline)
            guessed = [cell for cell in targets if cell not in proven.safe]
            is_fifty_fifty = risk == _HALF and any(map(regions.is_fifty_fifty, guessed))
            is_forced = is_forced or all(regions.around(cell) is not None for cell in guessed)
    is_forced = is_forced or is_fifty_fifty
    verdict = Verdict.FORCED_GUESS if is_forced else Verdict.NEEDLESS_GUESS
    return replace(
        click,
        verdict=Verdict.PROVABLE_MINE if risk == 1 else verdict,
        probability=risk,
        safe_cell_existed=bool(proven.safe),
        best_guess=lowest,
        safe_cell=easiest(proven, proven.safe, False, deadline),
        proof=easiest(proven, mines, False, deadline),
        is_fifty_fifty=is_fifty_fifty,
    )


def _measure(click: JudgedClick, found: Findings, deadline: Deadline) -> JudgedClick:
    """Set a risk against the move of `best`."""
    worst = min(found.asked, key=lambda rival: (rival.win_estimate or 0, -rival.probability))
    best = found.rivals[0].cell if found.rivals else cells_where(found.is_safe)[0]
    if click.verdict == Verdict.FORCED_GUESS:
        best = found.sealed.get(worst.cell, best)
    click = replace(click, recommended=best)
    if found.win_estimate is None or (kept := worst.win_estimate) is None:
        return click
    is_exact = found.is_exact and worst.win_chance is not None
    if click.probability == 1:
        kept = 0
    elif click.probability > worst.probability + TIE:
        # A chord is estimated as its worst cell, at the risk of them all.
        kept *= float(1 - click.probability) / (1 - worst.probability)
        cells = [rival.cell for rival in found.asked]
        exact = _win_chance(click.position, cells, deadline) if is_exact else None
        kept, is_exact = (kept, False) if exact is None else (exact, True)
    lost = found.win_estimate - kept
    is_free = click.is_fifty_fifty or lost < TIE
    return replace(click, is_exact=is_exact, win_lost=0.0 if is_free else lost)


def _win_chance(position: Position, cells: list[Cell], deadline: Deadline) -> float | None:
    """With perfect play, after opening all of `cells`. None beyond the exact search."""
    try:
        asked = study(position, EFFORTS["normal"], False, deadline, cells).asked
    except LimitError:
        return None
    riskiest = max(asked, key=lambda rival: rival.probability)
    rest = [rival.cell for rival in asked if rival is not riskiest and rival.probability]
    if not rest:
        return riskiest.win_chance
    chance, shown = 0.0, position.cells.copy()
    for outcome in riskiest.outcomes:
        shown[riskiest.cell] = outcome.clue
        if (after := _win_chance(Position(shown, position.mine_count), rest, deadline)) is None:
            return None
        chance += outcome.chance * after
    return chance


def _chord_risk(clue: Cell, analysis: Analysis, deadline: Deadline) -> Fraction:
    """A chord's cells are all safe in just those layouts in which its flags are all mines."""
    position = analysis.position
    cells = np.where(position.cells == FLAG, HIDDEN, position.cells)
    for cell in position.neighbours(clue):
        cells[cell] = position.cells[cell]
    flagged = Position(cells, position.mine_count, (), position.grid)
    try:
        survived = analyze(flagged, timeout=deadline, trust_flags=True)
    except NoLayoutError:
        return Fraction(1)
    return 1 - Fraction(survived.layouts or 0, analysis.layouts)


def _lowest_risk(analysis: Analysis) -> Risk:
    rounded = analysis.probabilities
    cell = min(cells_where(rounded == np.nanmin(rounded)), key=analysis.probability)
    return Risk(cell, analysis.probability(cell))
