"""Which parts of a game's state can make a difference to play, and so belong in a position's key.

Everything does, unless the parsed rules of every level show that nothing reads it, or the game declares it.
Each list here names what is known to be harmless. A game with anything else, or with Python, is *opaque*.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from ecs_games import components as parts
from ecs_games.board.floor import Floor
from ecs_games.components.lifecycle import GivenSpeed
from ecs_games.components.travel import OnThreshold
from ecs_games.components.values import Between
from ecs_games.core.space import ONE_CELL
from ecs_games.core.world import World
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.language.tuning import LAST_TUNED_LEVEL
from ecs_games.play.search.contents import (
    is_cosmetic,
    is_in_game_file,
    is_own_python,
    runs_own_python,
    within,
    words_in,
)
from ecs_games.rules.effects import steps, variables, verbs
from ecs_games.rules.effects.travel import Departure, Entrance
from ecs_games.rules.firing import RESERVED_PLACES, WHO_WORDS, Place
from ecs_games.rules.language import aggregates, expressions
from ecs_games.rules.language.aggregates import Predicate, Sees
from ecs_games.rules.language.expressions import Expression, Fact, Function, Variable
from ecs_games.rules.language.fields import Field, FieldOwner
from ecs_games.rules.language.templates import Template, expression_of
from ecs_games.rules.patterns.pattern import Pattern, Square, Word
from ecs_games.rules.rulebook import Effect, EffectCall, Rule, Rulebook, RuleMemory, Search, Source
from ecs_games.scene.poses import is_selector

INERT = frozenset(
    {
        *(parts.Kind, parts.Position, parts.Start, parts.Collider, parts.Pushable, parts.Pusher),
        *(parts.Player, parts.Velocity, parts.Edges, parts.Landmarks, RuleMemory, Entrance, Departure),
    }
)
"""The components and resources with which nothing moves but by a player's step."""
_ADDED_IN_PLAY = {parts.Given, GivenSpeed, parts.Falling, OnThreshold, Floor}
_PLAIN = {
    *(*INERT, *_ADDED_IN_PLAY, parts.Edge, parts.Portal, parts.Falls, parts.Carrier, parts.AI, parts.Lifetime),
    *(parts.Sight, parts.Opaque, parts.Transparent, parts.Leads, parts.Neighbors),
}
"""Components and resources that hold no entity's id, and whose systems read no variable or player's facing."""

_SHOWING = {verbs.sound, verbs.say, verbs.popup, verbs.burst, verbs.shake, verbs.log}
_KNOWN_EFFECTS = {
    *(*_SHOWING, variables.change, variables.change_field, verbs.limit, steps.run, steps.settle, steps.cancel),
    *(verbs.remove, verbs.spawn, verbs.become, verbs.respawn, verbs.give, verbs.take, verbs.move, verbs.turn),
    *(verbs.stall, verbs.wait, verbs.freeze, verbs.win, verbs.lose, verbs.restart, verbs.emit, verbs.tell),
    verbs.go,
}
_ANONYMOUS_TERMS = {
    *(str, int, float, bool, type(None), tuple, list, dict, frozenset, Rule, EffectCall, Effect, Expression),
    *(expressions.Reads, expressions.Number, Variable, expressions.Arithmetic, expressions.Comparison),
    *(Source, expressions.Wording),
    *(expressions.Joined, expressions.Not, expressions.Conditional, aggregates.EntityCount, Predicate),
}
"""The parts of a parsed rule that cannot tell two like entities apart."""
_KNOWN_TERMS = {
    *(*_ANONYMOUS_TERMS, expressions.Exact, expressions.Pair, expressions.Blank, expressions.FieldOf),
    *(expressions.KindOf, expressions.Apart, aggregates.RunLength, aggregates.MatchCount, aggregates.Aggregate),
    *(Sees, Template, Field, FieldOwner, Between, Search, Pattern, Square, Word, variables.Formula),
}
_KNOWN_NAMES = {
    Fact: ("changed", "width", "height", "x", "y", "hovered"),
    Function: ("abs", "min", "max", "roll"),
}
_BY_FACING = {"ahead", "behind", "away"}


@dataclass(frozen=True)
class Relevance:
    """With its defaults, everything is relevant."""

    is_opaque: bool = True
    """The game has Python, or something else that cannot be inspected."""
    tick: bool = True
    ids: bool = True
    """The entities' ids themselves, and not only which is older than which."""
    only_pushing: bool = False
    """Players step and push, and rules do no more than count. So which entity is older does not matter."""
    facing: bool = True
    """The direction of a stepping player's last step."""
    touches: bool = True
    restarts: bool = True
    """A rule can restart the level, so its state on entry matters too."""
    unread_variables: frozenset[str] = frozenset()
    unread_components: frozenset[str] = frozenset()
    plain_types: frozenset[type] | None = None
    """All the components and resources that it can have. None if any belongs to a genre, or to Python."""
    rulebooks: tuple[Rulebook, ...] = ()


def relevance_in(world: World, surveyed: Relevance) -> Relevance:
    """Apply `search_ignores`. If a program has added what the survey did not see, everything is relevant."""
    found = surveyed if surveyed.is_opaque or _is_as_surveyed(world, surveyed) else Relevance()
    declared = world.resources.find(parts.SearchIgnores)
    if declared is None:
        return found
    return replace(
        found,
        tick=found.tick and not declared.tick,
        ids=found.ids and not declared.ids,
        unread_variables=found.unread_variables.union(declared.variables),
        unread_components=frozenset(declared.components),
    )


def _is_as_surveyed(world: World, surveyed: Relevance) -> bool:
    book, types = world.resources.find(Rulebook), surveyed.plain_types
    return (
        any(each is book for each in surveyed.rulebooks)
        and all(each.built_in for each in world.schedule.systems)
        and (types is None or all(is_cosmetic(each) for each in types_in(world) - types))
    )


def types_in(world: World) -> set[type]:
    return {cls for cls, holders in world.entities.esper.holders.items() if holders}.union(
        world.resources.by_type
    )


@lru_cache(maxsize=4)
def survey(game: Game, levels: tuple[Level, ...]) -> Relevance:
    """What is relevant in a game that is played through these levels."""
    blueprints = list(_blueprints(game, levels))
    books = tuple(each for made, _ in blueprints for each in made.resources if isinstance(each, Rulebook))
    made_of = [[*made.kinds.values(), *made.resources] for made, _ in blueprints]
    made_of += [[each.kind, *each.components] for level in levels for each in level.placed]
    things = list(within(made_of, skip=lambda each: isinstance(each, parts.Gallery)))
    if any(runs_own_python(made.pack) for made, _ in blueprints) or any(map(is_own_python, things)):
        return Relevance()

    kinds = [each for each in things if isinstance(each, parts.Kind)]
    rules = [rule for book in books for rule in book.rules if not only_shows(rule)]
    conditions = [each for book in books for each in (book.win, book.lose)]
    formulas = [formula for kind in kinds for formula in kind.formulas]
    asked = [rules, conditions, formulas, [*_read_as_text(game, blueprints, rules)]]
    terms = list(within(asked, skip=_is_only_shown))
    words = words_in(terms)
    places = {name for made, _ in blueprints for name in made.pack.named(Place) if name not in made.kinds}
    if not all(map(_is_known, terms)) or (words & places).difference(RESERVED_PLACES):
        return Relevance()

    doing = [call for rule in rules for call in rule.calls if call.effect not in _SHOWING]
    gifts = {cls for made, _ in blueprints for call in doing for cls in _given_by(call, made)}
    types = {type(each) for kind in kinds for each in kind.components} | gifts
    types |= {type(each) for group in made_of for each in group}
    if not all(each in _PLAIN or is_cosmetic(each) or is_in_game_file(each) for each in types):
        # No built-in system reads the tick.
        return Relevance(is_opaque=False, tick=False, rulebooks=books)

    unread = _unread_variables(blueprints, terms)
    return Relevance(
        is_opaque=False,
        tick=False,
        ids=False,
        only_pushing=_only_pushes(types, things) and _only_counts(rules, doing, terms, unread),
        facing=_reads_facing(terms, words) or not gifts.isdisjoint((parts.AI, parts.Player, parts.Velocity)),
        touches=any(rule.trigger == "touches" for rule in rules),
        restarts=any(call.effect is verbs.restart or _counted_by(call) == "level" for call in doing),
        unread_variables=unread,
        plain_types=frozenset(types | INERT | _ADDED_IN_PLAY),
        rulebooks=books,
    )


def only_shows(rule: Rule) -> bool:
    """Whether it does nothing but make sounds, sparks and words."""
    rewrites = rule.search and rule.search.results
    return not rewrites and all(call.effect in _SHOWING for call in rule.calls) and not is_random(rule)


def is_random(rule: Rule) -> bool:
    chooses = rule.search and (rule.search.picks_one or len(rule.search.results) > 1)
    return bool(chooses) or rule.chance < 1 or _throws_dice(rule)


def _blueprints(game: Game, levels: tuple[Level, ...]) -> Iterator[tuple[Blueprint, Level]]:
    """Each different blueprint that any level can be played with, however often the levels loop."""
    after_win, seen = game.settings.after_win, set()
    last = len(levels) + LAST_TUNED_LEVEL * (after_win == "loop")
    for number in range(1, last + 1):
        level = levels[(number - 1) % len(levels)]
        if id(made := game.blueprint(level, 1 if after_win == "stop" else number)) not in seen:
            seen.add(id(made))
            yield made, level


def _read_as_text(
    game: Game, blueprints: list[tuple[Blueprint, Level]], rules: list[Rule]
) -> Iterator[Expression]:
    """The expressions that are parsed only in play: an opponent's, and in a game of clicks, those of looks."""
    picks = any(rule.trigger in ("click", "drag") for rule in rules)
    for made, level in blueprints:
        opponents = [each for each in made.resources if isinstance(each, parts.Opponent)]
        own = within(
            [*made.kinds.values(), made.legend, [(each.kind, each.components) for each in level.placed]]
        )
        # A click is on what is drawn on top, and a look may change that.
        looks = [each for each in own if isinstance(each, parts.Looks)] if picks else []
        if opponents or looks:
            world = game.world(level, started=False)
            texts = [text for each in opponents for text in (each.when, each.value)]
            texts += [text for each in looks for text in each.when if not is_selector(world, text)]
            yield from (expression_of(world, text, as_words=False) for text in texts)


def _is_known(term: Any) -> bool:
    if isinstance(term, Effect):
        return term in _KNOWN_EFFECTS
    if type(term) in _KNOWN_NAMES:
        return term.name in _KNOWN_NAMES[type(term)]
    return type(term) in _KNOWN_TERMS or isinstance(term, type)


def _is_only_shown(term: object) -> bool:
    """Whether it is an effect whose arguments are only displayed, as the words of `say` and `win` are."""
    has_words = isinstance(term, EffectCall) and (
        term.effect in _SHOWING or term.effect in (verbs.win, verbs.lose)
    )
    return has_words and not _throws_dice(term)


def _throws_dice(thing: object) -> bool:
    """Whether it may use random numbers. Anything that is not known may."""
    terms = list(within(thing))
    return not (all(map(_is_known, terms)) and words_in(terms).isdisjoint(("roll", "random")))


def _given_by(call: EffectCall, made: Blueprint) -> list[type]:
    if call.effect is not verbs.give:
        return []
    name = call.arguments["component"]
    of_kind = map(type, made.kinds[name].components) if name in made.kinds else ()
    return [*of_kind, *filter(None, [made.component_types.get(name)])]


def _counted_by(call: EffectCall) -> str | None:
    return call.arguments["name"] if call.effect is variables.change else None


def _unread_variables(blueprints: list[tuple[Blueprint, Level]], terms: list[Any]) -> frozenset[str]:
    # These go on until no variable changes, and so read them all.
    if any(each is steps.settle or (isinstance(each, Rule) and each.repeat is True) for each in terms):
        return frozenset()
    names = {"score", *(name for made, _ in blueprints for name in made.settings.variables)}
    return frozenset(names - {"lives", "level", *(each.name for each in terms if isinstance(each, Variable))})


def _reads_facing(terms: list[Any], words: set[str]) -> bool:
    return not words.isdisjoint(_BY_FACING) or any(
        each is verbs.turn
        or each is verbs.go
        or (isinstance(each, FieldOwner) and each.component is parts.Velocity)
        or (isinstance(each, Predicate) and isinstance(each.complement, tuple))
        for each in terms
    )


def _only_pushes(types: set[type], things: list[Any]) -> bool:
    return all(each in INERT or is_cosmetic(each) or is_in_game_file(each) for each in types) and not any(
        isinstance(each, parts.Opponent)
        or (isinstance(each, parts.Collider) and each.cells != ONE_CELL)
        or (isinstance(each, parts.Edges) and (each.hidden or each.rule not in ("block", "wrap")))
        for each in things
    )


def _only_counts(rules: list[Rule], doing: list[EffectCall], terms: list[Any], unread: frozenset[str]) -> bool:
    """Whether the rules only change variables that nothing reads, whoever it is that sets them off."""
    return (
        # Of two solids in one cell, it is the older that is bumped.
        all(rule.trigger in ("moves", "touches", "when", "action") for rule in rules)
        and all(_counted_by(call) in unread for call in doing)
        and all(type(each) in _ANONYMOUS_TERMS for each in terms)
        and not any(isinstance(each, Predicate) and _is_about_one(each) for each in terms)
    )


def _is_about_one(predicate: Predicate) -> bool:
    return predicate.is_named or predicate.subject in WHO_WORDS or not isinstance(predicate.complement, str)
