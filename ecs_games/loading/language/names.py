"""The names that one game knows. Two games may give one name to different things."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from typing import Any

from ecs_games.components.palette import COLORS, SOUNDS
from ecs_games.components.values import Meaning
from ecs_games.core.checks.arguments import color_for_shape
from ecs_games.core.pack import Pack
from ecs_games.loading.problems import Spot, fault, no_such
from ecs_games.rules.firing import RESERVED_PLACES, WHO_WORDS, Place
from ecs_games.rules.language.lexer import Vocabulary
from ecs_games.rules.rulebook import Effect
from ecs_games.scene.hud.gauges import HIGH_SCORE, GaugeReader
from ecs_games.scene.shapes.shape import nameable_shapes

NAME = re.compile(r"[^\W\d]\w*")
Mention = tuple[Meaning, str, Spot]
_FILE_SUFFIXES = {Meaning.SHAPE: ".png", Meaning.SOUND: ".wav"}
_HINTS = {
    Meaning.VARIABLE: ", or declare it in [variables]",
    Meaning.ACTION: ", or declare it in [keys]",
    Meaning.COMPONENT: ", or declare it in tags",
    Meaning.STEP: ", or declare it in [steps]",
    Meaning.GAUGE: ", or put a value in braces: Left: {coin}",
    Meaning.PLACE: ", or a cell such as (3, 4)",
    Meaning.COLOR: ', or six hex digits such as "#ff8800"',
    Meaning.SHAPE: ", or a PNG file",
    Meaning.SOUND: ", or a WAV file",
}


@dataclass
class Names:
    pack: Pack
    components: dict[str, type] = field(default_factory=dict)
    """The pack's components, and those that the game file declares."""
    undeclared: dict[str, type] = field(default_factory=dict)
    """The game's classes that lack `@component` or `@resource`, by the names that they would have."""
    kinds: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    drawings: list[str] = field(default_factory=list)
    landmarks: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    travel_words: dict[str, list[Spot]] = field(default_factory=dict)
    """Where levels, and places in them, are named. They are checked when every level has been read."""
    bound: tuple[str, ...] = ()
    """The names that the rule being read has: `self`, `other` and those of its pattern."""
    load_file: Callable[[str, Spot], None] = lambda name, spot: None
    """Called for each PNG or WAV file that the game names."""
    mentions: list[Mention] = field(default_factory=list)
    """Each use of a level's name or a file's. Checking one has side effects, which a cached value must repeat.
    """

    def means_the_same_as(self, other: "Names") -> bool:
        lists = attrgetter("components", "kinds", "variables", "actions", "drawings", "landmarks", "steps")
        return bool(lists(self) == lists(other))

    @property
    def effects(self) -> Mapping[str, Effect]:
        return self.pack.named(Effect)

    def vocabulary(self, **scope: Any) -> Vocabulary:
        scope.setdefault("bound", self.bound)
        return Vocabulary(self.variables, self.kinds, self.components, self.pack, self.landmarks, **scope)

    @contextmanager
    def binding(self, *names: str) -> Iterator[None]:
        before, self.bound = self.bound, (*self.bound, *names)
        try:
            yield
        finally:
            self.bound = before

    def check(self, meaning: Meaning, name: str, spot: Spot) -> None:
        if meaning is Meaning.TEXT or (meaning is Meaning.COLOR and re.fullmatch("#[0-9a-fA-F]{6}", name)):
            return
        if meaning in (Meaning.LEVEL, Meaning.ARRIVAL):
            self.mentions.append((meaning, name, spot))
            if spot not in self.travel_words.setdefault(name, []):
                self.travel_words[name].append(spot)
            return
        if meaning in _FILE_SUFFIXES and name.lower().endswith(_FILE_SUFFIXES[meaning]):
            self.mentions.append((meaning, name, spot))
            self.load_file(name, spot)
            return
        if not any(name in source for source in self._sources(meaning)):
            what = "kind or component" if meaning is Meaning.WHO else meaning.value
            if meaning is Meaning.WHO and name in RESERVED_PLACES:
                raise fault(spot, f'"{name}" is a place, and this needs a kind, as in "remove coin at {name}"')
            if meaning is Meaning.SHAPE and name in COLORS:
                raise fault(spot, color_for_shape(name), "unknown-name")
            if meaning is Meaning.COLOR and name in self.known(Meaning.SHAPE):
                raise fault(spot, f'"{name}" is a shape, and this needs a colour such as "red"', "unknown-name")
            raise no_such(spot, what, name, self.known(meaning), _HINTS.get(meaning, ""))

    def known(self, meaning: Meaning) -> Iterable[str]:
        return dict.fromkeys(chain(*self._sources(meaning)))

    def _sources(self, meaning: Meaning) -> tuple[Collection[str], ...]:
        match meaning:
            case Meaning.COLOR:
                return (COLORS,)
            case Meaning.SHAPE:
                return self.drawings, nameable_shapes(self.pack)
            case Meaning.SOUND:
                return (SOUNDS,)
            case Meaning.KIND:
                return (self.kinds,)
            case Meaning.COMPONENT:
                return self.components, self.kinds
            case Meaning.SELECTOR:
                return self.kinds, self.components
            case Meaning.VARIABLE:
                return (self.variables,)
            case Meaning.AMOUNT:
                return self.variables, self.kinds, self.components
            case Meaning.ACTION:
                return (self.actions,)
            case Meaning.GAUGE:
                return self.variables, (HIGH_SCORE,), self.pack.named(GaugeReader), self.kinds
            case Meaning.STEP:
                return (self.steps,)
            case Meaning.WHO:
                return self.bound, WHO_WORDS, self.kinds, self.components
            case Meaning.PLACE:
                return self.bound, self.pack.named(Place), self.landmarks, self.kinds, self.components
        raise KeyError(meaning)
