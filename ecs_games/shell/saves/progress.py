"""How far a player has got in one game: the levels that are solved, and the saved games."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.language.compiler import Compiler
from ecs_games.play.filesystem import page_address_of
from ecs_games.play.fingerprints import layout_fingerprint, rules_fingerprint, short_hash
from ecs_games.shell.saves.identity import own_folders
from ecs_games.shell.saves.slot import SaveSlot, is_sound_save
from ecs_games.shell.saves.storage import Data, StoredFile, Warn, data_folder
from ecs_games.shell.watched_game import WatchedGame

VERSION = 1
_SLOT_SIGN = "@"
Key = TypeVar("Key")


class _Mark(NamedTuple):
    """The fingerprints of a solved level. They are stored with colons between them."""

    layout: str
    name: str
    rules: str


class Progress:
    def __init__(self, key: str, warn: Warn) -> None:
        self._stem, self._warn = quote(key, safe=""), warn
        self._slots: dict[str, SaveSlot] = {}
        self.file = self.slot("").file
        """The file with the solved levels and the save of the whole game."""

    @property
    def files(self) -> list[StoredFile]:
        return [slot.file for slot in self._slots.values()]

    def slot(self, name: str) -> SaveSlot:
        if name not in self._slots:
            path = _folder() / f"{self._stem}{_SLOT_SIGN if name else ''}{name}.json"
            file = StoredFile(path, "your progress", VERSION, _is_sound, self._warn)
            self._slots[name] = SaveSlot(file, self._warn)
        return self._slots[name]

    def slot_for(self, watched: WatchedGame) -> SaveSlot:
        """A level that is played alone has its own save, and leaves that of the whole game as it is."""
        if watched.is_whole:
            return self.slot("")
        path = Path(watched.levels[0].file).resolve()
        homes = [home for home in own_folders(watched.game) if path.is_relative_to(home)]
        where = path.relative_to(homes[0]) if homes else path
        address = "" if homes else page_address_of(path)
        return self.slot(short_hash((address, where.as_posix(), watched.index)))

    def slot_names(self) -> list[str]:
        others = _folder().glob(f"{self._stem}{_SLOT_SIGN}*.json")
        return ["", *sorted(path.stem.partition(_SLOT_SIGN)[2] for path in others)]

    @property
    def solved(self) -> list[str]:
        return list(self.file.data.get("solved", ()))

    def marks(self, levels: list[Level]) -> list[str]:
        found = marks_by_level(tuple(self.solved), tuple(levels))
        return ["solved" if each else "" for each in found]

    def solve(self, level: Level, among: list[Level]) -> None:
        earlier = takewhile(lambda each: each is not level, among)
        namesakes = [each for each in earlier if (each.stem, each.index) == (level.stem, level.index)]
        self.add_marks([":".join(_marks_of([*namesakes, level])[-1])])

    def add_marks(self, marks: Iterable[str]) -> None:
        if new := set(marks).difference(self.solved):
            self.file.change(lambda data: data.update(solved=sorted({*data.get("solved", ()), *new})))


@lru_cache(maxsize=8)
def marks_by_level(solved: tuple[str, ...], levels: tuple[Level, ...]) -> list[str | None]:
    """The stored mark that each level has, if any. Menus ask on every frame.

    A level that is redrawn is unsolved again. One that is renamed is not, unless another is just like it.
    """
    if not solved:
        return [None] * len(levels)
    own, pictures = _marks_of(levels), [_old_mark_of(level) for level in levels]
    stored = {_Mark(*parts): mark for mark in solved if len(parts := mark.split(":")) == len(_Mark._fields)}
    found = [stored.get(each) for each in own]
    for key in (attrgetter("layout", "name"), attrgetter("layout", "rules")):
        found = _fill_in(found, list(map(key, own)), {key(parts): mark for parts, mark in stored.items()})
    return _fill_in(found, pictures, {mark: mark for mark in solved})


def _fill_in(found: list[str | None], keys: list[Key], marks: dict[Key, str]) -> list[str | None]:
    """Give each level that has no mark yet the one under its key, unless another level has that key too."""
    uses = Counter(keys)
    return [mark or (marks.get(key) if uses[key] == 1 else None) for mark, key in zip(found, keys, strict=True)]


def _marks_of(levels: Iterable[Level]) -> list[_Mark]:
    """The pictures in a game file all have one name, so those that are alike are told apart by their order."""
    marks, seen = [], Counter[object]()
    for level in levels:
        layout, name = layout_fingerprint(level), short_hash((level.stem, level.index))
        twins = seen[layout, name]
        seen[layout, name] += 1
        marks.append(_Mark(layout, f"{name}#{twins + 1}" if twins else name, _rules_of(level.compiler)))
    return marks


@lru_cache(maxsize=64)
def _rules_of(compiler: Compiler) -> str:
    return rules_fingerprint(compiler.blueprint())


def _old_mark_of(level: Level) -> str:
    """Version 0.2.0 stored only this, which cannot tell apart two levels with one picture."""
    return short_hash(level.rows or (level.stem, level.index))


def _folder() -> Path:
    return data_folder() / "progress"


def _is_sound(data: Data) -> bool:
    solved, save = data.get("solved", []), data.get("place")
    is_list = isinstance(solved, list) and all(isinstance(each, str) for each in solved)
    return is_list and (save is None or is_sound_save(save))
