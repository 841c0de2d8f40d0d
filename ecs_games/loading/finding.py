"""Find a game by its name, its folder or its file."""

from importlib.metadata import entry_points
from pathlib import Path

from ecs_games.loading.problems import Spot, fault, no_such

GAME_FILE = "game.toml"
GAME_SUFFIXES = (".toml", ".py")
ENTRY_POINT = "ecs_games.games"
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the games inside the package. In a checkout they are beside it.
SHIPPED = _PACKAGE / "_levels" if (_PACKAGE / "_levels").is_dir() else _PACKAGE.parent / "levels"


def shipped_games() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(SHIPPED.glob(f"*/{GAME_FILE}"))}


def game_names() -> list[str]:
    """The shipped games, then those that installed packages add."""
    return list(dict.fromkeys([*shipped_games(), *sorted(entry_points(group=ENTRY_POINT).names)]))


def find_game(name: str | Path, installed_only: bool = False) -> tuple[object, bool]:
    """The path of a game file, or a Game; and whether it is an installed package that offers it."""
    if isinstance(name, str) and name in shipped_games():
        return shipped_games()[name], False
    path = Path(name)
    try:
        is_folder, is_file = (False, False) if installed_only else (path.is_dir(), path.is_file())
    except (OSError, ValueError):
        is_folder = is_file = False
    if is_folder and (path / GAME_FILE).is_file():
        return path / GAME_FILE, False
    if is_file and path.suffix.lower() in GAME_SUFFIXES:
        return path, False
    for entry in entry_points(group=ENTRY_POINT, name=str(name)):
        return _offered(entry.name, entry.load), True
    if is_folder:
        raise fault(
            Spot(str(path)),
            f"this folder has no {GAME_FILE}; make a game with: ecs-games new FOLDER",
            "no-file",
        )
    if is_file:
        raise fault(Spot(str(path)), "this is not a game file; for a level, name its game and add --level FILE")
    raise no_such(Spot(str(name)), "game or game folder", str(name), game_names())


def _offered(name: str, load: object) -> object:
    try:
        offer = load()  # type: ignore[operator]
    except Exception as error:
        raise fault(
            Spot(name), f"the package that adds this game cannot be loaded: {error!r}", "python-error"
        ) from None
    if hasattr(offer, "__path__"):
        offer = next(iter(offer.__path__))
    if isinstance(offer, str | Path):
        return Path(offer) / GAME_FILE if Path(offer).is_dir() else Path(offer)
    return offer
