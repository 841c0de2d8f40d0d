"""All the warnings about a game's rules. They need every level, since each may bring kinds of its own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ecs_games.components.description import is_built_in
from ecs_games.core.errors import GameError
from ecs_games.core.world import World
from ecs_games.loading.checking import ambiguity, missing_components
from ecs_games.loading.checking.analysis import Analysis
from ecs_games.loading.checking.contacts import impossible_contacts
from ecs_games.loading.checking.patterns import PatternChecker
from ecs_games.loading.checking.terms import TermUse, uses_in, uses_in_rule, warn
from ecs_games.loading.checking.unreachable import unreachable_rules
from ecs_games.loading.finding import SHIPPED
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.levels.links import destinations
from ecs_games.loading.problems import LoadError, Problem, in_order
from ecs_games.rules.language.aggregates import MatchCount, Predicate
from ecs_games.rules.language.expressions import FieldOf
from ecs_games.rules.rulebook import Rule, Rulebook, RuleMemory

_MOST_LEVELS_STARTED = 20


def rule_warnings(game: Game, levels: Sequence[Level]) -> list[Problem]:
    if not levels:
        return []
    analysis = Analysis(levels)
    patterns = PatternChecker(analysis, levels, lambda: (game.world(level, started=False) for level in levels))
    found = [
        *impossible_contacts(analysis),
        *unreachable_rules(analysis),
        *_true_from_the_start(analysis, game, levels),
    ]
    uses: list[TermUse] = []
    for rule in analysis.rules:
        scope = analysis.scope_of(rule)
        uses += uses_in_rule(analysis, rule, scope)
        found += [
            *missing_components.useless_effects(analysis, rule, scope),
            *ambiguity.names_in_rule(analysis, rule, scope),
        ]
        found += patterns.check(rule.search, scope, rule.sources["match"]) if rule.search else ()
    for book in analysis.books:
        for key, source in book.sources.items():
            uses += uses_in(analysis, getattr(book, key), {}, source)
    for use in uses:
        found += [*missing_components.field_read(analysis, use), *ambiguity.name_in_expression(analysis, use)]
        if isinstance(use.term, MatchCount):
            found += patterns.check(use.term.search, use.scope, use.source)
    # A game that extends a shipped one may leave some of its rules with nothing to do, and cannot delete them.
    return in_order(each for each in found if game.shipped or not Path(each.spot.file).is_relative_to(SHIPPED))


def _true_from_the_start(analysis: Analysis, game: Game, levels: Sequence[Level]) -> Iterator[Problem]:
    if not any(rule.trigger == "when" for rule in analysis.rules):
        return
    for world in _started_worlds(game, levels):
        rules, holding = world.resource(Rulebook).rules, world.resource(RuleMemory).holding
        for rule in (rules[number] for number in {number for number, _ in holding}):
            holds_for_all = (
                all((rule.number, each) in holding for each in world.every(rule.who)) if rule.who else True
            )
            if holds_for_all and not _is_about_motion(analysis, rule) and not _is_done_at_start(rule, rules):
                message = "this is true as the level begins, and a when fires only on becoming true"
                remedy = (
                    'write every = 0 with this as its if, or add a rule with event = "start" that does the same'
                )
                yield warn(rule.sources["when"], f"{message}; {remedy}", "never-fires")


def _started_worlds(game: Game, levels: Sequence[Level]) -> Iterator[World]:
    # A level that players arrive at from another is skipped, since they are not in it at its start.
    visited = destinations(levels)
    for number, level in enumerate(levels[:_MOST_LEVELS_STARTED], 1):
        # A level that cannot start is reported for that.
        with suppress(GameError, LoadError):
            if level not in visited:
                yield game.world(level, number=1 if game.settings.after_win == "stop" else number)


def _is_about_motion(analysis: Analysis, rule: Rule) -> bool:
    """`self is not falling` holds at first, and is a fair way to wait for a landing."""
    for use in uses_in(analysis, rule.subject, {}, rule.sources["when"]):
        if isinstance(use.term, FieldOf) and not use.term.field.is_own:
            return True
        if isinstance(use.term, Predicate):
            state = analysis.components.get(str(use.term.complement))
            if use.term.verb == "faces" or (use.term.verb == "is" and state and is_built_in(state)):
                return True
    return False


def _is_done_at_start(rule: Rule, rules: Sequence[Rule]) -> bool:
    starts = (each for each in rules if each.trigger == "event" and each.subject == "start")
    return any(each.calls == rule.calls for each in starts)
