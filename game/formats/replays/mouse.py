"""One model of the mouse, through which the replays of every program are played.

The left button opens a cell when it comes up, and the right one marks a cell when it goes down.
A chord is the first release of both held together, the middle button, or the left with Shift.
A question mark is a hidden cell, but for the right button, which needs one more click to clear it.
"""

from dataclasses import replace

from mines.game.errors import InputError
from mines.game.formats.replays.record import Move, MoveKind, Record
from mines.game.formats.replays.recording import Button, MouseEvent, Recording
from mines.game.formats.replays.replay import Click, Replay
from mines.game.game import Game
from mines.game.grid import Cell

_CLOCK_SLACK = 1.0  # seconds; some programs state only whole ones


def play_recording(recording: Recording) -> Replay:
    """The game that the events make on the board."""
    replay = _play(recording, bool(recording.question_marks))
    if recording.question_marks is None and not _ends_with(replay, recording):
        # With the wrong setting a game goes out of step, and later clicks fall on flags.
        marked = _play(recording, question_marks=True)
        replay = marked if _ends_with(marked, recording) else replay
    if not replay.turns:
        raise InputError("the replay has no click in it that opened a cell")
    return _on_the_programs_clock(replay, recording.seconds)


def _play(recording: Recording, question_marks: bool) -> Replay:
    mouse = _Mouse(Game(recording.board), question_marks)
    for event in recording.events:
        if mouse.game.won or mouse.game.lost:
            break
        mouse.follow(event)
    replay = Replay.from_record(Record(recording.board, tuple(mouse.moves), tuple(mouse.times)))
    return replace(replay, warnings=recording.warnings, clicks=tuple(mouse.clicks))


def _ends_with(replay: Replay, recording: Recording) -> bool:
    """Whether the game is won, or lost with no button pressed after that."""
    if not replay.lost:
        return replay.won
    presses = (Button.LEFT_DOWN, Button.RIGHT_DOWN, Button.MIDDLE_DOWN)
    end = replay.turns[-1].seconds or 0.0
    return not any(event.button in presses and event.seconds > end for event in recording.events)


def _on_the_programs_clock(replay: Replay, stated: float | None) -> Replay:
    """A recording may start at the first press, though most clocks wait for its release."""
    times = [turn.seconds or 0.0 for turn in replay.turns]
    start = times[0]
    if stated is not None and times[-1] - start > stated + _CLOCK_SLACK:
        stated = times[-1]  # Arbiter writes some headers whose time the events outlast
    if stated is not None and (replay.won or replay.lost):
        start = min(start, max(times[-1] - stated, 0.0))
    turns = [
        turn._replace(seconds=round(seconds - start, 3))
        for turn, seconds in zip(replay.turns, times, strict=True)
    ]
    clicks = [c._replace(seconds=round((c.seconds or 0.0) - start, 3)) for c in replay.clicks]
    seconds = turns[-1].seconds if stated is None else round(stated, 3)
    return replace(replay, turns=tuple(turns), seconds=seconds, clicks=tuple(clicks))


class _Mouse:
    def __init__(self, game: Game, question_marks: bool) -> None:
        self.game = game
        self.moves: list[Move] = []
        self.times: list[float] = []  # of each move
        self.clicks: list[Click] = []  # also those that make no move
        self._question_marks = question_marks
        self._opened: set[Cell] = set()
        self._flagged: set[Cell] = set()
        self._questioned: set[Cell] = set()
        self._left = self._right = self._middle = self._shift = False  # which are held
        self._left_opens = True  # on release; a recording may begin with the button down
        self._right_is_idle = False  # it marked nothing, and counts only if no chord follows

    def follow(self, event: MouseEvent) -> None:
        match self._resolved(event.button):
            case Button.LEFT_DOWN | Button.SHIFT_LEFT_DOWN:
                self._left = self._left_opens = True
                self._shift = event.button == Button.SHIFT_LEFT_DOWN
            case Button.RIGHT_DOWN:
                self._right = True
                self._right_is_idle = not self._left and not self._mark(event)
            case Button.BOTH_DOWN:
                self._left = self._right = True
            case Button.MIDDLE_DOWN:
                self._middle = True
            case Button.LEFT_UP:
                if self._right or self._shift:
                    self._click(MoveKind.CHORD, event)
                elif self._left_opens:
                    self._click(MoveKind.OPEN, event)
                self._left = self._left_opens = self._shift = self._right_is_idle = False
            case Button.RIGHT_UP:
                if self._left:
                    self._click(MoveKind.CHORD, event)
                    self._left_opens = self._shift = False
                elif self._right_is_idle:
                    self._count(MoveKind.FLAG, event)
                self._right = self._right_is_idle = False
            case Button.MIDDLE_UP:
                self._click(MoveKind.CHORD, event)
                self._middle = False
            case Button.EARLY_FLAG:
                self._mark(event)
            case Button.SWITCH_MARKS:
                self._question_marks = not self._question_marks

    def _resolved(self, button: Button) -> Button:
        match button:
            case Button.LEFT_CHANGED:
                return Button.LEFT_UP if self._left else Button.LEFT_DOWN
            case Button.RIGHT_CHANGED:
                return Button.RIGHT_UP if self._right else Button.RIGHT_DOWN
            case Button.MIDDLE_CHANGED:
                return Button.MIDDLE_UP if self._middle else Button.MIDDLE_DOWN
        return button

    def _mark(self, event: MouseEvent) -> bool:
        """Go on from bare to flag, to question mark, to bare. Returns whether there was a cell."""
        cell = event.cell
        if cell in self._opened or not self._is_on_board(cell):
            return False
        if cell in self._questioned:
            self._questioned.remove(cell)
            self._count(MoveKind.FLAG, event)
            return True
        if cell in self._flagged and self._question_marks:
            self._questioned.add(cell)
        self._flagged ^= {cell}
        self._click(MoveKind.FLAG, event)
        return True

    def _click(self, kind: MoveKind, event: MouseEvent) -> None:
        has_effect = False
        if self._is_on_board(event.cell):
            self.moves.append(Move(kind, event.cell))
            self.times.append(event.seconds)
            self._opened.update(opened := self.moves[-1].play(self.game))
            has_effect = bool(opened) or self.game.lost or kind == MoveKind.FLAG
        self._count(kind, event, has_effect)

    def _count(self, kind: MoveKind, event: MouseEvent, has_effect: bool = False) -> None:
        cell = event.cell if self._is_on_board(event.cell) else None
        self.clicks.append(Click(kind, cell, event.seconds, has_effect))

    def _is_on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.game.board.height and 0 <= cell[1] < self.game.board.width
