"""Find a game by its name, its folder or its file, and an installed pack by its name."""

from pathlib import Path
from typing import TYPE_CHECKING

from ecs_games.core.pack import Pack
from ecs_games.loading.problems import Spot, fault, no_such

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint, EntryPoints

GAME_FILE, GAME_SCRIPT = "game.toml", "game.py"
GAME_SUFFIXES = (".toml", ".py")
GAME_ENTRIES, PACK_ENTRIES = "ecs_games.games", "ecs_games.packs"
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the games inside the package. In a checkout they are beside it.
SHIPPED = _PACKAGE / "_levels" if (_PACKAGE / "_levels").is_dir() else _PACKAGE.parent / "levels"


def shipped_games() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(SHIPPED.glob(f"*/{GAME_FILE}"))}


def game_names() -> list[str]:
    """The shipped games, then those that installed packages add."""
    return list(dict.fromkeys([*shipped_games(), *sorted(_entries(GAME_ENTRIES).names)]))


def game_file_in(folder: Path) -> Path | None:
    """A folder's `game.toml`, or else its game in Python: `game.py`, or the file that is named after it."""
    files = (folder / name for name in (GAME_FILE, GAME_SCRIPT, f"{folder.resolve().name}.py"))
    return next(filter(Path.is_file, files), None)


def find_game(name: str | Path, installed_only: bool = False) -> tuple[object, bool]:
    """The path of a game file, or a Game; and whether it is an installed package that offers it.

    A folder or file here comes first, then a shipped game, and last an installed one, which is slow to find.
    """
    path = Path(name)
    try:
        is_folder, is_file = (False, False) if installed_only else (path.is_dir(), path.is_file())
    except (OSError, ValueError):
        is_folder = is_file = False
    file = game_file_in(path) if is_folder else None
    # A folder that only happens to have a shipped game's name must not have its Python run.
    if file and (file.name != f"{name}.py" or name not in shipped_games()):
        return file, False
    if is_file and path.suffix.lower() in GAME_SUFFIXES:
        return path, False
    if isinstance(name, str) and name in shipped_games():
        return shipped_games()[name], False
    for entry in _entries(GAME_ENTRIES).select(name=str(name)):
        return _offered_game(entry), True
    if is_folder:
        raise fault(
            Spot(str(path)),
            f"this folder has no {GAME_FILE} or {GAME_SCRIPT}; make a game with: ecs-games new FOLDER",
            "no-file",
        )
    if is_file:
        raise fault(Spot(str(path)), "this is not a game file; for a level, name its game and add --level FILE")
    raise no_such(Spot(str(name)), "game or game folder", str(name), game_names())


def pack_names() -> list[str]:
    return sorted(_entries(PACK_ENTRIES).names)


def installed_pack(name: str) -> Pack:
    offer = _load(_entries(PACK_ENTRIES)[name], "pack")
    if not isinstance(offer, Pack):
        raise fault(Spot(name), 'the package that adds this pack must offer a Pack, as in "my_package:pack"')
    return offer


def _entries(group: str) -> "EntryPoints":
    # It is slow to import, and a game that is found by its path has no need of it.
    from importlib.metadata import entry_points

    return entry_points(group=group)


def _load(entry: "EntryPoint", what: str) -> object:
    try:
        return entry.load()
    except Exception as error:
        message = f"the package that adds this {what} cannot be loaded: {error!r}"
        raise fault(Spot(entry.name), message, "python-error") from None


def _offered_game(entry: "EntryPoint") -> object:
    offer = _load(entry, "game")
    if hasattr(offer, "__path__"):
        offer = next(iter(offer.__path__))
    if isinstance(offer, str | Path):
        return Path(offer) / GAME_FILE if Path(offer).is_dir() else Path(offer)
    return offer
