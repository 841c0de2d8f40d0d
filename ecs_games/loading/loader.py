"""Load a game by its name, its folder or its file."""

from pathlib import Path

from ecs_games.loading.finding import GAME_FILE, find_game
from ecs_games.loading.game import Game
from ecs_games.loading.layers import Layers
from ecs_games.loading.problems import Spot, fault
from ecs_games.loading.python.contribution import contribution_of
from ecs_games.loading.python.importer import load_python, made_by_script, run_script


def load_game(game: str | Path | Game, *, installed_only: bool = False) -> Game:
    """Load a game by its name, its folder, its `game.toml` or a Python file that makes one. Its Python runs."""
    if isinstance(game, Game):
        return game
    found, offered = find_game(game, installed_only)
    if isinstance(found, Game):
        found.name, found.offered = str(game), True
        return found
    if not isinstance(found, Path):
        raise fault(Spot(str(game)), "the package that adds this game must offer a Game, a folder or a package")
    if found.suffix.lower() == ".py":
        return _game_in_script(found)
    layers = Layers()
    layers.add_file(found, found.parent)
    # A lone TOML file may lie anywhere, such as among downloads, so only a game folder's Python runs.
    own = load_python(found.parent) if found.name == GAME_FILE else contribution_of([])
    layers.add_own_python(own, Spot(str(found)))
    name = found.resolve().parent.name if found.name == GAME_FILE else found.stem
    loaded = Game.from_layers(str(game) if offered else name, found, layers)
    loaded.offered = offered
    return loaded


def _game_in_script(path: Path) -> Game:
    games = {thing for thing in run_script(path) if isinstance(thing, Game)}
    if len(games) != 1:
        raise fault(Spot(str(path)), f"this file makes {len(games)} games; make one, as in game = Game(...)")
    game = games.pop()
    game.path = path
    made_by_script(game.layers.added[-1], path)
    return game
