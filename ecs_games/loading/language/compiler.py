"""Compile a game file, with a level's front matter laid over it, into a Blueprint."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from ecs_games.components import COMPASS, Gallery, Hud, Player
from ecs_games.components.description import is_built_in, settings_of
from ecs_games.core.pack import STANDARD, Pack
from ecs_games.core.schedule.ordering import OrderError, arrange
from ecs_games.core.schedule.system import System
from ecs_games.loading.language.arguments import read_condition
from ecs_games.loading.language.assets import Assets
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.language.convert import Converter, list_of, table_of
from ecs_games.loading.language.keys import KEY_NAMES, default_bindings
from ecs_games.loading.language.kinds import FieldsByType, KindMaker, merge
from ecs_games.loading.language.legend import Legend, read_legend
from ecs_games.loading.language.names import NAME, Names
from ecs_games.loading.language.rulebooks import RulebookReader, turns_for
from ecs_games.loading.language.settings import STRUCTURES, Settings
from ecs_games.loading.language.tags import read_component, tag_named
from ecs_games.loading.language.tuning import Tuning
from ecs_games.loading.language.validation import hidden_built_ins, kind_conflicts
from ecs_games.loading.problems import LoadError, Problem, Spot, fault, has_errors, no_such
from ecs_games.loading.python.contribution import Contribution
from ecs_games.loading.python.validation import not_declared
from ecs_games.loading.toml.nodes import Node, from_python
from ecs_games.rules.firing import RESERVED_PLACES, WHO_WORDS
from ecs_games.rules.language.expressions import Expression
from ecs_games.rules.rulebook import ANYTHING, EDGE, Effect, Rulebook
from ecs_games.rules.start_rules import without_board_building

T = TypeVar("T")
Layer = dict[str, Node]
_ALWAYS = ("score", "lives", "level")
_tries_every_level = ContextVar("tries_every_level", default=True)


@contextmanager
def first_level_only() -> Iterator[None]:
    """For loading a game that need not be checked. Later levels are compiled as they are reached."""
    token = _tries_every_level.set(False)
    try:
        yield
    finally:
        _tries_every_level.reset(token)


class Compiler:
    """Makes a blueprint for each level number. It collects every problem, and raises them together."""

    def __init__(
        self,
        added: list[Contribution],
        layers: list[Layer],
        assets: Assets,
        many_levels: bool,
        like: "Compiler | None" = None,
    ) -> None:
        """`added` is the Python of what the game borrows and extends, and last its own.

        It reuses what the compiler that it is `like` has already read.
        """
        self.problems: list[Problem] = []
        self.warnings = added[-1].problems.copy()
        self._added, self._layers, self._assets, self._many_levels = added, layers, assets, many_levels
        self._pack = pack = Pack("game", STANDARD, *(each.pack for each in added))
        self._own_resources = {key: cls for key, cls in pack.resources.items() if not is_built_in(cls)}
        self._has_python = any(each.pack.all(System) or each.pack.all(Effect) for each in added)
        self._names = Names(pack, pack.components.copy(), added[-1].undeclared, load_file=assets.load_file)
        self._converter = Converter(self._names)
        self._rulebooks = RulebookReader(self._converter, self._try)
        self._tuning: Tuning = self._try(Tuning, self._nodes("tuning"), like and like._tuning) or Tuning([])
        self._check_settings()
        self._declare()
        self._check_keys()
        if like:
            self._converter.learn_from(like._converter)
        elif any(each.pack.all(System) for each in added):
            self._try(self._check_order)
        self._read_art()
        # The game's own later levels were tried when it was loaded, so a level file need try only its own.
        own = Tuning([layers[-1]["tuning"]] if "tuning" in layers[-1] and not self.problems else [])
        levels = own.first_levels if layers[-1] else self._tuning.first_levels
        self._stages: dict[int, Blueprint] = {}
        for level in levels if _tries_every_level.get() else list(levels)[:1]:
            self._stages[level] = self._compile(level)
        if has_errors(self.problems):
            raise LoadError(self.problems)
        self.warnings += dict.fromkeys(self._converter.warnings)
        self.unused_tuning = {n: spot for n, spot in self._tuning.spots.items() if n not in self._tuning.used}
        self.used_tuning = sorted(self._tuning.used)

    def __reduce__(self) -> tuple[Any, ...]:
        return Compiler, (self._added, self._layers, self._assets, self._many_levels)

    @property
    def files(self) -> list[Path]:
        return self._assets.files

    @property
    def gallery(self) -> Gallery:
        return self._assets.gallery

    @property
    def travel_words(self) -> dict[str, list[Spot]]:
        return self._names.travel_words

    def blueprint(self, level_number: int = 1) -> Blueprint:
        stage = self._tuning.stage(level_number)
        if stage not in self._stages:
            compiled = self._compile(stage)
            if has_errors(self.problems):
                raise LoadError(self.problems)
            self._stages[stage] = compiled
        return self._stages[stage]

    def condition(self, words: str) -> Expression:
        return read_condition(from_python(words, Spot("condition")), self._converter)

    def _try(self, work: Callable[..., T], *arguments: Any) -> T | None:
        try:
            return work(*arguments)
        except LoadError as error:
            self._report(error)
            return None

    def _report(self, error: LoadError) -> None:
        self.problems += error.problems

    def _nodes(self, key: str, level: int | None = None) -> list[Node]:
        """Each layer's value for a built-in key. There is none if a game's own resource has that name."""
        return [] if key in self._own_resources else self._values_of(key, level)

    def _values_of(self, key: str, level: int | None) -> list[Node]:
        nodes = [layer[key] for layer in self._layers if key in layer]
        if level is None:
            return nodes
        filled = (self._try(self._tuning.fill_in, node, level) for node in nodes)
        return [node for node in filled if node is not None]

    def _entries(self, key: str, level: int | None = None) -> dict[str, list[Node]]:
        """The entries of a table, each with every layer's definition of it."""
        entries: dict[str, list[Node]] = {}
        for node in self._nodes(key):
            for name, item in (self._try(table_of, node, key) or {}).items():
                filled = item if level is None else self._try(self._tuning.fill_in, item, level)
                entries.setdefault(name, []).extend([filled] if filled else [])
        return entries

    def _read_art(self) -> None:
        """Paint is read even if a later file replaces it, since other paint in its own file may `use` it."""
        entries = self._entries("art")
        for table in self._nodes("art"):
            for name, node in table.value.items() if isinstance(table.value, dict) else ():
                if node is entries[name][-1] or (isinstance(node.value, dict) and "paint" in node.value):
                    self._try(self._assets.add_drawing, name, node, self._converter)

    def _check_settings(self) -> None:
        names, known = self._names, [*settings_of(Settings), *STRUCTURES, *self._pack.resources]
        for layer in self._layers:
            for key, node in layer.items():
                if key not in known and key in names.undeclared:
                    self._report(not_declared(names.undeclared[key], "resource", node.key_spot))
                elif key not in known:
                    hint = ", or put a variable under [variables]" if type(node.value) is int else ""
                    self._report(no_such(node.key_spot, "setting", key, known, hint))

    def _check_names(self, tags: list[Node]) -> None:
        named = [(tag.value, tag.spot) for tag in tags]
        for key in ("kinds", "variables", "art", "components"):
            named += [(name, nodes[0].key_spot) for name, nodes in self._entries(key).items()]
        for name, spot in named:
            if not NAME.fullmatch(name):
                why = "is not one word of letters, digits and _"
            elif name in (*WHO_WORDS, *RESERVED_PLACES, ANYTHING, EDGE):
                why = "has a meaning in rules"
            else:
                continue
            self._report(fault(spot, f'the name "{name}" {why}; choose another', "bad-name"))

    def _declare(self) -> None:
        """Learn every name first, so that the order of a file does not matter."""
        names = self._names
        tags = [tag for node in self._nodes("tags") for tag in list_of(node) if isinstance(tag.value, str)]
        self._check_names(tags)
        names.components |= {tag.value: tag_named(tag.value) for tag in tags if NAME.fullmatch(tag.value)}
        self.warnings += hidden_built_ins(tags, self._entries("components"), self._added[-1].pack)
        for name, nodes in self._entries("components").items():
            if NAME.fullmatch(name) and (made := self._try(read_component, name, nodes)):
                names.components[name] = made
        names.steps = list(self._entries("steps"))
        names.kinds = list(self._entries("kinds"))
        names.variables = list(dict.fromkeys([*_ALWAYS, *self._entries("variables")]))
        names.drawings = list(self._entries("art"))
        marks = self._entries("landmarks")
        in_full = [node.value for node in marks.get("cells", ()) if isinstance(node.value, dict)]
        names.landmarks = [name for table in in_full for name in table] or list(marks)
        names.actions = [*COMPASS, *(f"p2.{way}" for way in COMPASS), *self._entries("keys")]

    def _check_keys(self) -> None:
        for action, nodes in self._entries("keys").items():
            if not NAME.fullmatch(action.removeprefix("p2.")):
                remedy = 'name an action in one word, or as "p2.word" with the quotes'
                self._report(fault(nodes[0].key_spot, remedy, "bad-name"))
            for bound in list_of(nodes[-1]):
                if isinstance(bound.value, str) and bound.value not in KEY_NAMES:
                    self._report(no_such(bound.spot, "key", bound.value, KEY_NAMES))

    def _check_order(self) -> None:
        try:
            arrange(self._pack.all(System))
        except OrderError as error:
            raise fault(Spot(*error.system.source), str(error), "bad-order") from None

    def _compile(self, level: int) -> Blueprint:
        converter = self._converter
        settings = self._settings(level)
        maker = KindMaker(self._entries("kinds", level), converter)
        made = {name: self._try(maker.make, name) for name in self._names.kinds}
        kinds = {name: kind for name, kind in made.items() if kind}
        if not self._stages:
            self.warnings += kind_conflicts(kinds, self._entries("kinds"), self._pack, self._names.actions)
        characters = {char: nodes[-1] for char, nodes in self._entries("legend", level).items() if nodes}
        legend = self._try(read_legend, characters, kinds, maker, converter) or Legend()
        rulebook = self._rulebook(level)
        if settings.generated:
            rulebook = without_board_building(rulebook)
        resources = self._resources(level)
        resources.setdefault(Hud, self._default_hud(settings, rulebook))
        players = filter(None, (kind.find(Player) for kind in (*kinds.values(), *legend.kinds())))
        return Blueprint(
            settings,
            kinds,
            legend,
            (*resources.values(), *filter(None, [turns_for(rulebook)]), rulebook, legend, self._assets.gallery),
            self._names.components,
            tuple(self._pack.all(System)),
            default_bindings(settings.keys, any(player.number == 2 for player in players)),
            self._pack,
            maker,
        )

    def _settings(self, level: int) -> Settings:
        values: dict[str, Any] = {}
        for key, (_, hint) in settings_of(Settings).items():
            for node in self._nodes(key, None if key in ("title", "about") else level):
                value = self._try(self._converter.value, node, hint)
                if value is not None:
                    values[key] = values[key] | value if isinstance(values.get(key), dict) else value
        return Settings(**values)

    def _resources(self, level: int) -> dict[type, object]:
        layered: FieldsByType = {}
        for key, cls in self._pack.resources.items():
            for node in self._values_of(key, level):
                self._try(merge, layered, cls, node, self._converter)
        built = (self._try(self._converter.build, cls, *layered[cls]) for cls in layered)
        return {type(each): each for each in built if each is not None}

    def _rulebook(self, level: int) -> Rulebook:
        written = (node for nodes in self._nodes("rules") for node in list_of(nodes))
        rules = list(filter(None, (self._try(self._tuning.fill_in, node, level) for node in written)))
        book = self._rulebooks.read(
            rules, self._entries("steps", level), self._nodes("win", level), self._nodes("lose", level)
        )
        # Python can emit any signal, and so might a rule that could not be read.
        if not (self._has_python or self.problems):
            self.problems += self._rulebooks.unknown_signals(book)
        return book

    def _default_hud(self, settings: Settings, rulebook: Rulebook) -> Hud:
        changed = {call.arguments.get("name") for call in rulebook.calls()}
        show = ["score", "high_score"] if "score" in changed or self._has_python else []
        show += [name for name in settings.variables if name not in _ALWAYS]
        if settings.after_win == "loop" or (self._many_levels and settings.after_win == "next"):
            show.append("level")
        if settings.variables.get("lives", settings.lives) > 1:
            show.append("lives")
        return Hud(tuple(show))
