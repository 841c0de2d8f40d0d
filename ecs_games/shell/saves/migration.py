"""Copy to a game the data that was stored for it under another key.

Version 0.2.0 stored a game's data under its name alone, so several games may have added to the same data. It is
copied, and never moved, to the game that it shows signs of. A *sign* is anything that points to one game:
a save that loads there, or the solved mark or score table of one of its levels. `migrations.json` lists under
`claims` the signs that each game has taken, and under `strangers` the games in which the save did not load.
"""

import re
from collections.abc import Set
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from ecs_games.core.errors import GameError
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.problems import LoadError
from ecs_games.play import filesystem
from ecs_games.play.savegame import load_save
from ecs_games.shell.saves.identity import game_key, levels_folder, location_key
from ecs_games.shell.saves.preferences import Preferences
from ecs_games.shell.saves.progress import Progress, marks_by_level
from ecs_games.shell.saves.scores import FROM, OWN_FOLDER, Scores, add_rows, level_table_key
from ecs_games.shell.saves.storage import Data, StoredFile, Warn, data_folder

VERSION = 1
_PER_GAME = ("keys", "repeat")
_ALL = "all"
"""A sign that every copy claims, so that data with no other signs still counts as taken."""


class _GameData:
    """All that is stored under one key."""

    def __init__(self, key: str, scores: Scores, preferences: Preferences, warn: Warn) -> None:
        self.key, self.progress = key, Progress(key, warn)
        tables = scores.file.data.get("tables", {})
        self.tables: dict[str, list[Data]] = {
            name.removeprefix(key): rows for name, rows in tables.items() if name.startswith(f"{key}/")
        }
        self.controls = {name: preferences[name][key] for name in _PER_GAME if key in preferences[name]}
        self.levels = sorted(filter(Path.is_file, levels_folder(key).rglob("*")))
        self.save = self.progress.slot("").saved

    def __bool__(self) -> bool:
        has_progress = self.save or self.progress.solved or self.progress.slot_names()[1:]
        return bool(self.tables or self.controls or self.levels or has_progress)


class Migration:
    def __init__(
        self, game: Game, progress: Progress, scores: Scores, preferences: Preferences, warn: Warn
    ) -> None:
        self._game, self._key, self._warn = game, game_key(game), warn
        self._old_key = f"own/{game.name}"
        self._progress, self._scores, self._preferences = progress, scores, preferences
        self._data_under = partial(_GameData, scores=scores, preferences=preferences, warn=warn)
        self._old: _GameData | None = None
        self._unrecorded: dict[str, set[str]] = {}
        """The claims, by old key, that are not yet in the ledger."""

    def run(self) -> None:
        if self._game.shipped:
            return
        if self._game.id and (own := self._data_under(location_key(self._game))) and not self._claims(own.key):
            # It has been given an id since it was last played.
            self._copy(own)
        if old := self._data_under(self._old_key):
            self._old = old
            if not self._is_settled:
                self._take_if_recognised(old)

    @property
    def has_offer(self) -> bool:
        """Whether there is old data under this game's name that the player may choose to import."""
        return self._old is not None and not self._is_settled

    @property
    def has_unclaimed_offer(self) -> bool:
        return self._old is not None and self.has_offer and not self._claims(self._old.key)

    def accept(self) -> None:
        if self._old:
            self._copy(self._old)

    def decline(self) -> None:
        if self._old:
            self._unrecorded[self._old.key] = set()
            self.retry()

    def retry(self) -> None:
        """The ledger is written last, so a copy that could not be saved is made again next time."""
        files = (*self._progress.files, self._scores.file, self._preferences.file)
        if self._unrecorded and all(file.is_saved for file in files):
            for key, signs in self._unrecorded.items():
                self._record("claims", key, sorted(signs))
            self._unrecorded.clear()

    # Recognising the data

    def _take_if_recognised(self, old: _GameData) -> None:
        claimed = self._claims(old.key)
        if old.save and _sign_of_save(old.save) not in claimed:
            if self._save_loads_here(old.key, old.save):
                self._copy(old, signs={_sign_of_save(old.save)})
                return
            if old.save["level"] in self._titles:
                # A game with levels of the same names was played last, and the rest is probably its own too.
                return
        has_no_signs = not (old.save or old.tables or old.progress.solved)
        if self._signs_in(old) - claimed or (has_no_signs and not claimed):
            self._copy(old, skipping=claimed | ({_sign_of_save(old.save)} if old.save else set()))

    def _save_loads_here(self, key: str, save: Data) -> bool:
        """Finding out may mean replaying the save, so a failure is recorded and not tried again."""
        if self._key in self._ledger.data.get("strangers", {}).get(key, {}) or not self._levels:
            return False
        with suppress(GameError):
            return bool(load_save(save["state"], self._game, self._levels, save["edition"]))
        self._record("strangers", key, [])
        return False

    def _signs_in(self, old: _GameData) -> set[str]:
        """The solved marks and the score tables that are of this game's levels."""
        marks = marks_by_level(tuple(old.progress.solved), tuple(self._levels))
        keys = {
            level_table_key(self._game, level, self._is_fewest(level), by_time).removeprefix(self._key)
            for level in self._levels
            for by_time in (False, True)
        }
        keys |= {key.partition(FROM)[0] for key in keys}
        tables = {self._sign_of_row(name, row) for name, rows in old.tables.items() for row in rows}
        return {*filter(None, marks), *(tables & keys)}

    def _sign_of_row(self, table: str, row: Data) -> str:
        return table + (FROM + self._renamed(row)["level"] if "level" in row else "")

    def _renamed(self, row: Data) -> Data:
        """An old row names its level's folder even where that is the game's own, which can be renamed."""
        found = re.fullmatch(r"([^/]*)/(.*) (\d+)", str(row.get("level", "")))
        if not found or (self._game.folder / found[1] / found[2]).is_file():
            return row | ({"level": str(row["level"])} if "level" in row else {})
        names = (self._game.name, self._game.folder.resolve().name)
        is_own = found[1] in names or (filesystem.browser and (self._game.folder / found[2]).is_file())
        return row | {"level": f"{OWN_FOLDER if is_own else found[1]}/{found[2]} {found[3]}"}

    @cached_property
    def _levels(self) -> list[Level]:
        with suppress(LoadError):
            return self._game.examine_all(checks=False)[0]
        return []

    @property
    def _titles(self) -> list[str]:
        return [level.title or f"Level {number}" for number, level in enumerate(self._levels, 1)]

    def _is_fewest(self, level: Level | None = None) -> bool:
        return self._game.blueprint(level).settings.rank.order == "fewest"

    # Copying

    def _copy(self, old: _GameData, skipping: Set[str] = frozenset(), signs: Set[str] = frozenset()) -> None:
        """Copy all but the `skipping` signs. Nothing that the game already has is replaced."""
        self._progress.add_marks(set(old.progress.solved) - skipping)
        for name in old.progress.slot_names():
            save = old.progress.slot(name).saved
            if save and _sign_of_save(save) not in skipping:
                self._progress.slot(name).file.change(partial(_add_save, save))
        if old.tables:
            self._scores.file.change(partial(self._add_scores, old, skipping))
        for name, value in old.controls.items():
            if self._key not in self._preferences[name]:
                self._preferences.set_for_game(name, self._key, value)
        try:
            self._copy_levels(old)
        except OSError as error:
            self._warn(f"your levels in {levels_folder(old.key)} could not be copied: {error.strerror}")
            return
        self._unrecorded[old.key] = {_ALL, *signs, *self._signs_in(old)}
        self.retry()

    def _add_scores(self, old: _GameData, skipping: Set[str], data: Data) -> None:
        fewest = {f"/{level.title or level.index}": self._is_fewest(level) for level in self._levels}
        for name, rows in old.tables.items():
            held = data.get("tables", {}).get(self._key + name, [])
            wanted = (self._renamed(row) for row in rows if self._sign_of_row(name, row) not in skipping)
            if new := [row for row in wanted if row not in held]:
                add_rows(
                    data, self._key + name, new, fewest.get(name.removesuffix("/seconds"), self._is_fewest())
                )

    def _copy_levels(self, old: _GameData) -> None:
        for path in old.levels:
            copy = levels_folder(self._key) / path.relative_to(levels_folder(old.key))
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                filesystem.write_atomically(copy, path.read_bytes())

    # The ledger

    @cached_property
    def _ledger(self) -> StoredFile:
        return StoredFile(data_folder() / "migrations.json", "your progress", VERSION, _is_sound, self._warn)

    @property
    def _is_settled(self) -> bool:
        """Whether this game has taken the old data under its name, or the player has declined it."""
        key = self._old_key
        games = self._ledger.data.get("claims", {}).get(key, {})
        return key in self._unrecorded or self._key in games or location_key(self._game) in games

    def _claims(self, key: str) -> set[str]:
        """The signs under this key that any game has taken."""
        return {sign for signs in self._ledger.data.get("claims", {}).get(key, {}).values() for sign in signs}

    def _record(self, section: str, key: str, signs: list[str]) -> None:
        self._ledger.change(
            lambda data: data.setdefault(section, {}).setdefault(key, {}).update({self._key: signs})
        )


def _sign_of_save(save: Data) -> str:
    return f"save {save['run']}"


def _add_save(save: Data, data: Data) -> None:
    data["place"] = data.get("place") or dict(save)


def _is_sound(data: Data) -> bool:
    with suppress(AttributeError, TypeError):
        sections = (data.get(name, {}).values() for name in ("claims", "strangers"))
        lists = [signs for section in sections for games in section for signs in games.values()]
        return all(isinstance(sign, str) for signs in lists for sign in signs)
    return False
