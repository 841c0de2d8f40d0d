"""What can make a difference to the rest of a game, read off its rules and its Python.

A name decides something if it is so much as mentioned by whatever does. That errs only on the safe side.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass

from ecs_games import components as parts
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import fields_of, is_built_in
from ecs_games.components.travel import OnThreshold
from ecs_games.core.pack import Part
from ecs_games.core.world import World
from ecs_games.loading.game import Game
from ecs_games.play.search.python_words import ANY_VARIABLE, words_in_python
from ecs_games.rules.effects import variables, verbs
from ecs_games.rules.rulebook import Rule, Rulebook, Step

PLAIN = frozenset(
    {
        *(parts.Kind, parts.Position, parts.Start, parts.Collider, parts.Edge, parts.Velocity, parts.Player),
        *(parts.Pushable, parts.Pusher, parts.Portal, parts.Falls, parts.Falling, parts.Carrier, parts.AI),
        *(parts.Lifetime, parts.Given, parts.Sight, parts.Opaque, parts.Transparent, parts.Leads, OnThreshold),
    }
)
"""These hold no entity's number, and their systems never ask where another faces or where it began."""

_ONLY_SHOWN = (verbs.sound, verbs.say, verbs.popup, verbs.burst, verbs.shake, verbs.log)
_COUNTING = {variables.change: "name", verbs.limit: "variable"}
_DICE = {"roll", "random"}
_FACING = {"ahead", "behind", "faces", "facing", "last", "back", "bounce", "away", "go", "neighbors"}
_FACING |= {"steer", "drive"}
_BEGINNING = {"start", "Start", "respawn", "respawn_entity"}


@dataclass(frozen=True)
class Deciding:
    words: frozenset[str]
    rules: tuple[Rule, ...]
    """Those that do more than count and show."""
    has_python: bool
    components: frozenset[type]
    """All that its entities have or may be given, apart from the cosmetic."""

    def variable(self, name: str) -> bool:
        return name in self.words or ANY_VARIABLE in self.words

    @property
    def facing(self) -> bool:
        """Whether it matters which way a player who steps has last gone."""
        may_gain_ai = "give" in self.words and parts.AI in self.components
        return may_gain_ai or not (self._is_plain and self.words.isdisjoint(_FACING))

    @property
    def beginnings(self) -> bool:
        """Whether it matters where each thing began."""
        return not (self._is_plain and self.words.isdisjoint(_BEGINNING))

    @property
    def minds_meetings(self) -> bool:
        return self.has_python or self.listens_for("touches")

    @property
    def _is_plain(self) -> bool:
        return all(each in PLAIN or not is_built_in(each) for each in self.components)

    def listens_for(self, *triggers: str) -> bool:
        return any(rule.trigger in triggers for rule in self.rules)


def is_cosmetic(cls: type) -> bool:
    declaration = declaration_of(cls)
    return declaration is not None and declaration.cosmetic


def is_in_game_file(cls: type) -> bool:
    """Whether it is one of a game's `tags` or `components`, which hold only numbers and text."""
    return cls.__module__ == "tags"


def deciding_in(world: World, game: Game) -> Deciding:
    book, python = world.resources.find(Rulebook) or Rulebook(), words_in_python(world, game)
    kinds = {id(kind): kind for kind in (*world.kinds.values(), *(k for _, k in world.query(parts.Kind)))}
    settings = [each for kind in kinds.values() for each in kind.components] + list(world.resources)
    settings = [each for each in settings if not is_cosmetic(type(each))]
    formulas = [getattr(each, "expression", None) for kind in kinds.values() for each in kind.formulas]
    words = {"lives", "level", *(python or ()), *_words([book.win, book.lose, settings, formulas])}
    words |= {"neighbors"} if world.resources.find(parts.Neighbors) else set()
    rules: list[Rule] = []
    known = -1
    # What a deciding rule reads decides too, and so then do the rules that write it.
    while known < len(words):
        known, rules = len(words), [rule for rule in book.rules if _decides(rule, words)]
        for rule in rules:
            steps = [step for step in rule.steps if step_decides(step, words)]
            words |= _words([rule.trigger != "event" and rule.subject, rule.guard, rule.repeat, steps])
    components = {type(each) for kind in kinds.values() for each in kind.components}
    components |= {cls for cls, holders in world.entities.esper.holders.items() if holders}
    gifts = _words([step.arguments for rule in rules for step in rule.steps if step.effect is verbs.give])
    components |= {cls for name, cls in world.component_types.items() if name in gifts - world.kinds.keys()}
    components |= {cls for cls in world.component_types.values() if cls.__name__ in (python or ())}
    in_use = frozenset(each for each in components if not is_cosmetic(each))
    return Deciding(frozenset(words), tuple(rules), python is not None, in_use)


def _decides(rule: Rule, words: set[str]) -> bool:
    rewrites_or_picks = rule.search is not None and (bool(rule.search.results) or rule.search.picks_one)
    return (
        rewrites_or_picks
        or rule.chance < 1
        or _has_side_effects([rule.subject, rule.guard, rule.repeat])
        or any(step_decides(step, words) for step in rule.steps)
    )


def step_decides(step: Step, words: set[str] | frozenset[str]) -> bool:
    if _has_side_effects([step.arguments, step.late]):
        return True
    if step.effect in _COUNTING:
        return not words.isdisjoint((step.arguments[_COUNTING[step.effect]], ANY_VARIABLE))
    if step.effect is variables.change_field:
        field = step.arguments["field"]
        is_counter = all(is_in_game_file(home.component) for home in field.homes)
        return not (is_counter and words.isdisjoint((field.name, "changed")))
    return step.effect not in _ONLY_SHOWN


def _has_side_effects(thing: object) -> bool:
    """Dice move on when they are thrown, and a game's own condition may do anything."""
    return any(
        (isinstance(each, str) and each in _DICE) or (isinstance(each, Part) and not each.built_in)
        for each in within(thing)
    )


def _words(thing: object) -> set[str]:
    return {word for each in within(thing) if isinstance(each, str) for word in re.findall(r"\w+", each)}


def within(thing: object) -> Iterator[object]:
    """It, and all that it holds, however deep."""
    waiting, seen = [thing], set()
    while waiting:
        each = waiting.pop()
        if id(each) in seen:
            continue
        seen.add(id(each))
        yield each
        if isinstance(each, dict):
            waiting += [*each.values(), *(key for key in each if not isinstance(key, str))]
        elif isinstance(each, tuple | list | set | frozenset | deque):
            waiting += each
        elif is_dataclass(each) and not isinstance(each, type):
            waiting += [getattr(each, field.name, None) for field in fields_of(type(each))]
