"""Decide which game a level file is for."""

from pathlib import Path

from ecs_games.loading.finding import GAME_FILE, shipped_games
from ecs_games.loading.game import Game
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import Spot, fault, has_errors
from ecs_games.loading.text import read_text

_FOLDERS_UP = 2


def game_for_level(path: Path, named: str | None = None) -> Game:
    """The game that is named, or else the one whose folder the file is in, or else the one that can read it."""
    if named is not None:
        return load_game(named)
    for folder in path.absolute().parents[:_FOLDERS_UP]:
        if (folder / GAME_FILE).is_file():
            return load_game(folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder)
    text = read_text(path) if path.exists() else ""
    scored = []
    for game_file in shipped_games().values() if text else ():
        game = load_game(game_file)
        if game.format_of().claims(path.name):
            return game
        levels, problems = game.examine_text(text, str(path))
        strange = sum(each.code in ("unknown-character", "stray-title") for each in problems)
        entities = len(game.world(levels[0], started=False).entities()) if levels else 0
        scored.append(((not levels, strange, has_errors(problems), -entities), game))
    scored.sort(key=lambda pair: pair[0])
    if not scored or scored[0][0][0] or scored[0][0] == scored[1][0]:
        exists = "it is not clear which game this is for" if path.exists() else "there is no such file"
        raise fault(Spot(str(path)), f"{exists}; check the name, and name its game, as in --game pacman")
    return scored[0][1]
