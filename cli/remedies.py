"""The library's remedies, worded as options of the command line."""

import shlex

from mines.game.remedies import Action, Message, Remedy

_WORDING = {
    Action.ALLOW_MORE_TIME: "give a longer --timeout",
    Action.USE_BACKEND: "use {}",
    Action.GIVE_TOTAL: "give the mine total with --mines",
    Action.GIVE_DENSITY: "give --density in place of the mine total",
    Action.GIVE_DIALECT: "say what it means with --dialect",
    Action.CHOOSE_DIALECT: "give {}",
    Action.GIVE_SIZE: "give its size with --size WIDTHxHEIGHT",
    Action.CHOOSE_SIZE: "give {}",
    Action.NAME_CROP: "name the sides on which it goes on, as in --crop top,left or --crop all",
    Action.NAME_GRID: "name its grid with --grid, even if that is square",
    Action.READ_AS_WHOLE: "if this is the whole board, give --crop none",
    Action.DISTRUST_FLAGS: "leave out --trust-flags",
    Action.OVERWRITE: "give --force to overwrite it",
    Action.LOSE_ON_ILLEGAL: "give --illegal lose to count it as a loss",
    Action.REPEAT_GAME: "repeat the game with\n  {}",
    Action.USE_JSON: "its --json holds all of it",
    Action.SOLVE_POSITION: "`mines solve` reads positions",
    Action.SOLVE_RULES: "`mines solve` reads them",
    Action.PLAY_BOARD: "`mines play` and `mines rate` read boards",
    Action.REVIEW_GAME: "`mines review` reads it",
}
_OPTION_OF_CHOICE = {
    Action.USE_BACKEND: "--backend",
    Action.CHOOSE_DIALECT: "--dialect",
    Action.CHOOSE_SIZE: "--size",
}


def worded(text: str | Message) -> str:
    """An error's or a warning's text, with remedies that can be typed."""
    message = Message.of(text)
    return Message(message.cause, *map(_as_options, message.remedies)).worded(_WORDING)


def _as_options(remedy: Remedy) -> Remedy:
    if option := _OPTION_OF_CHOICE.get(remedy.action):
        return remedy._replace(choices=tuple(f"{option} {shlex.quote(c)}" for c in remedy.choices))
    if remedy.action is Action.REPEAT_GAME:
        words = [word for name, value in remedy.settings for word in _option(name, value)]
        return Remedy(remedy.action, (shlex.join(["mines", "play", *words]),))
    return remedy


def _option(name: str, value: object) -> list[str]:
    """The words that give a setting. A switch is listed only if it is not as usual."""
    name = name.replace("_", "-")
    if isinstance(value, bool):
        return [f"--{name}"] if value else [f"--no-{name}"]
    return [f"--{name}", str(value)]
