"""Load the open project, and find its problems. A broken level does not stop the others."""

from pathlib import Path

from ecs_games.frontends.web.studio.projects.names import LEVEL_SUFFIXES, suffix_of
from ecs_games.frontends.web.studio.running.workspace import Workspace
from ecs_games.loading.finding import GAME_FILE, game_file_in
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError, Problem, Spot, fault, in_order, warning
from ecs_games.loading.python.importer import python_error
from ecs_games.shell.editing.files.round_trip import text_alone
from ecs_games.shell.watched_game import WatchedGame


def problems_of(error: BaseException, file: str) -> list[Problem]:
    if isinstance(error, LoadError):
        return error.problems
    return python_error(error, Spot(file), "the game cannot go on").problems


def text_of_level(game: Game, level: Level, name: str) -> str:
    """What a file of this name must hold to have only this level."""
    is_whole_file = (
        level.file.endswith(LEVEL_SUFFIXES) and len(game.parse_levels(level.text, level.file)[0]) == 1
    )
    return level.text if is_whole_file else text_alone(game, level, Path(name))


class Selection(WatchedGame):
    """Levels that have been read already. The studio says when to read them again."""

    def __init__(self, game: Game, levels: list[Level], level_file: Path | None) -> None:
        self._chosen = levels
        super().__init__(game, level_file)

    def reload_if_saved(self, seconds: float) -> bool:
        return False

    def _read_levels(self, game: Game, builds_all: bool = True) -> list[Level]:
        return self._chosen


class Loader:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.game: Game | None = None
        """The last game that loaded."""
        self.level_files: list[str] = []
        self.problems: list[Problem] = []
        self._is_current = False
        """Whether `game` was loaded from the files as they are now."""
        self._levels: list[Level] = []
        self._unread: set[str] = {GAME_FILE}
        """The files that have changed since all of them were read."""

    @property
    def game_file(self) -> str:
        found = game_file_in(self._workspace.folder)
        return found.name if found else GAME_FILE

    def is_level(self, name: str) -> bool:
        """A file that the game does not list yet counts too, if it is in a folder of levels."""
        folders = {"levels", *(each.rpartition("/")[0] for each in self.level_files)} - {""}
        return name in self.level_files or (
            suffix_of(name) in LEVEL_SUFFIXES and name.rpartition("/")[0] in folders
        )

    def load(self, changed: set[str], file: str) -> Selection | None:
        """What is to be played: the open file if that is a level, or else the whole game."""
        self._unread |= changed
        # Only the level that is being typed in is read again, so that typing stays quick.
        if self._unread - ({file} if file in self.level_files else set()):
            self._read_all()
        if not (self.game and self._is_current):
            return None
        if not self.is_level(file):
            return self.whole_game()
        try:
            levels, problems = self.game.examine(Path(file))
        except Exception as error:
            levels, problems = [], problems_of(error, file)
        self.set_problems_of(file, problems)
        levels = self._without_errors(levels, problems)
        return Selection(self.game, levels, Path(file)) if levels else None

    def whole_game(self) -> Selection | None:
        """The last game that loaded, with each level that has no error."""
        return Selection(self.game, self._levels, None) if self.game and self._levels else None

    def set_problems_of(self, file: str, problems: list[Problem]) -> None:
        others = [each for each in self.problems if self._workspace.name_of(each.spot.file) != file]
        if file not in self.level_files:
            message = f'the game does not play this level; name it in {self.game_file}, as in levels = "{file}"'
            problems = [*problems, warning(Spot(file), message, "unused")]
        self.problems = in_order([*others, *problems])

    def _read_all(self) -> None:
        self._unread, self._is_current = set(), False
        try:
            if not Path(self.game_file).exists():
                raise fault(Spot(GAME_FILE), "this project has no game; add a file called game.toml or game.py")
            game = load_game(Path(self.game_file))
            self.game, self._is_current, self._levels, self.level_files = game, True, [], []
            sources = (each for each in game.level_sources() if isinstance(each, Path))
            self.level_files = [self._workspace.name_of(each) for each in sources]
            levels, self.problems = game.examine_all(builds_all=False)
            self._levels = self._without_errors(levels, self.problems)
        except Exception as error:
            self.problems = problems_of(error, self.game_file)

    def _without_errors(self, levels: list[Level], problems: list[Problem]) -> list[Level]:
        """An error that is in none of a file's levels, as in its front matter, spoils them all."""
        spoilt = set()
        for spot in (each.spot for each in problems if each.severity == "error"):
            in_file = [level for level in levels if level.file == spot.file]
            spoilt |= set([level for level in in_file if spot.line in level.lines] or in_file)
        return [level for level in levels if level not in spoilt]
