"""What is to be played: a game and its levels, read again whenever their files are saved."""

import sys
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.language.compiler import first_level_only
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError, Problem, Spot, fault, has_errors

# In a web page, a look at the files costs a good part of a frame, and only the editor can change one.
_POLL_SECONDS = 0.5 if sys.platform == "emscripten" else 0.08
_Stamps = dict[Path, tuple[int, int, int] | None]


class WatchedGame:
    def __init__(
        self,
        game: Game | str | Path,
        level_file: Path | None = None,
        index: int | None = None,
        text: str | None = None,
        installed_only: bool = False,
        checks: bool = True,
    ) -> None:
        """With an `index`, only that level is played. `text` stands in for what the level file holds."""
        self._level_file, self.index, self._text = level_file, index, text
        self._checks = checks
        self._source, self._installed_only = game, installed_only
        self._load = partial(load_game, game, installed_only=installed_only)
        self.problems: list[Problem] = []
        """Warnings, or after a save that failed to load, its errors."""
        self.all_levels: list[Level] = []
        """The levels before the `index` has chosen one."""
        with nullcontext() if checks else first_level_only():
            self.game = self._load()
            self.levels = self._read_levels(self.game, builds_all=index is not None)
        self._loaded = self._seen = self._stamps()
        self._since_poll = 0.0

    @property
    def is_whole(self) -> bool:
        """Whether it is the game with all its own levels."""
        return self._level_file is None and self.index is None

    def with_level(self, file: Path) -> "WatchedGame":
        """The same game, with one level file in place of its own."""
        return WatchedGame(self._source, file, installed_only=self._installed_only)

    def reload_if_saved(self, seconds: float) -> bool:
        """Whether a new version has been loaded. After a broken save, the last good one stays."""
        self._since_poll += seconds
        if self._since_poll < _POLL_SECONDS:
            return False
        self._since_poll = 0.0
        before, self._seen = self._seen, self._stamps()
        # An editor may save in several steps, so wait until the files are the same twice running.
        if self._seen != before or self._seen == self._loaded:
            return False
        changed = {path for path in self._seen if self._seen[path] != self._loaded.get(path)}
        self._loaded = self._seen
        try:
            only_levels = changed.isdisjoint(self.game.files) and not has_errors(self.problems)
            game = self.game if only_levels else self._load()
            self.game, self.levels = game, self._read_levels(game)
        except LoadError as error:
            self.problems = error.problems
            return False
        return True

    def _read_levels(self, game: Game, builds_all: bool = True) -> list[Level]:
        if self._level_file is None:
            levels, problems = game.examine_all(self._checks, builds_all)
        elif self._text is not None:
            levels, problems = game.examine_text(
                self._text, str(self._level_file), wanted=lambda level: self.index in (None, level.index)
            )
        else:
            levels, problems = game.examine(self._level_file)
        all_levels = levels
        if self.index is not None and levels:
            if self.index > len(levels):
                remedy = (
                    f"there {'is only 1' if len(levels) == 1 else f'are {len(levels)}'}; give a lower --index"
                )
                raise fault(Spot(levels[0].file), f"there is no level {self.index}: {remedy}")
            chosen = levels[self.index - 1]
            others = {(level.file, line) for level in levels if level is not chosen for line in level.lines}
            levels, problems = [chosen], [each for each in problems if each.spot[:2] not in others]
        if has_errors(problems):
            raise LoadError(problems)
        # They take time, and are for whoever can change the rules.
        if self.is_whole and self._checks and not game.shipped:
            from ecs_games.loading.checking.rules import rule_warnings

            problems += rule_warnings(game, levels)
        self.problems, self.all_levels = problems, all_levels
        return levels

    def _stamps(self) -> _Stamps:
        paths = [*self.game.files, *(Path(level.file) for level in self.levels)]
        paths += [path for level in self.levels for path in level.beside.paths]
        paths += [Path(problem.spot.file) for problem in self.problems]
        if self._level_file is None:
            with suppress(LoadError):
                paths += [source for source in self.game.level_sources() if isinstance(source, Path)]
        return {path: _stamp(path) for path in dict.fromkeys(paths)}


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
