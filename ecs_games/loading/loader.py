"""Load a game by its name, its folder or its file."""

from pathlib import Path
from types import ModuleType

from ecs_games.core.pack import Part
from ecs_games.core.schedule.system import System
from ecs_games.loading.finding import GAME_FILE, find_game
from ecs_games.loading.game import Game
from ecs_games.loading.layers import Layers
from ecs_games.loading.problems import Spot, fault, in_order
from ecs_games.loading.python.contribution import Contribution, contribution_of
from ecs_games.loading.python.discovery import declared_in_script, is_processor_class
from ecs_games.loading.python.importer import load_python, run_script, script_as_last_run
from ecs_games.loading.python.validation import left_out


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
    module = run_script(path)
    game = _only_game(module, path)
    own = _own_python(path.resolve())
    parts = [part for sort in game.blueprint().pack.parts.values() for part in sort]
    processors = {type(each.processor) for each in parts if isinstance(each, System)} | set(own.awaited)
    for thing in declared_in_script(vars(module)):
        is_missing = isinstance(thing, Part) and thing not in parts
        if is_missing or (is_processor_class(thing) and not any(thing in each.__mro__ for each in processors)):
            own.problems = in_order([*own.problems, left_out(thing)])
    return game.read_again(path)


def _only_game(module: ModuleType, path: Path) -> Game:
    games = {thing for thing in vars(module).values() if isinstance(thing, Game)}
    if len(games) != 1:
        raise fault(Spot(str(path)), f"this file makes {len(games)} games; make one, as in game = Game(...)")
    return games.pop()


def _own_python(script: Path) -> Contribution:
    """It is pickled as this call, so that another process runs the file and has its classes and lambdas."""
    own = _only_game(script_as_last_run(script), script).layers.added[-1]
    own.recipe = (_own_python, (script,))
    return own
