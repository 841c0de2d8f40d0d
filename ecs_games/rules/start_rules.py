"""Separate the `start` rules that build a level's board from the others, such as a greeting."""

from dataclasses import replace

from ecs_games.rules.effects import steps, variables, verbs
from ecs_games.rules.rulebook import EffectCall, Rule, Rulebook

# These change the board or a variable, so they must not run again on a board that is already built.
_BUILDING = (
    verbs.spawn,
    verbs.become,
    verbs.remove,
    verbs.move,
    variables.change,
    variables.change_field,
)


def without_board_building(book: Rulebook) -> Rulebook:
    """The rules for a level whose picture already shows the built board. Every rule keeps its number."""

    def rest_of(rule: Rule) -> Rule:
        kept = () if rule.search else tuple(call for call in rule.calls if not _builds(book, call))
        if kept:
            return replace(rule, calls=kept)
        return replace(rule, calls=(), search=None, guard=None, repeat=False)

    return replace(book, rules=tuple(rest_of(rule) if _is_for(rule, "start") else rule for rule in book.rules))


def starts_with_patterns(book: Rulebook) -> bool:
    """Whether the `start` rules use a pattern or an effect in Python, as rules that build a board do."""
    reached = _reached(book, [rule for rule in book.rules if _is_for(rule, "start")])
    return any(rule.search or not all(call.effect.built_in for call in rule.calls) for rule in reached)


def _is_for(rule: Rule, signal: str) -> bool:
    return rule.trigger == "event" and bool(rule.subject == signal)


def _builds(book: Rulebook, call: EffectCall) -> bool:
    """Whether an effect builds the board. An effect in Python is assumed to."""
    reached = _reached(book, _triggered_by(book, call))
    every_call = [call, *(each for rule in reached for each in rule.calls)]
    return any(rule.search for rule in reached) or any(
        each.effect in _BUILDING or not each.effect.built_in for each in every_call
    )


def _triggered_by(book: Rulebook, call: EffectCall) -> list[Rule]:
    if call.effect in (steps.run, steps.settle):
        return list(book.steps.get(call.arguments["step"], ()))
    return [rule for rule in book.rules if call.effect is verbs.emit and _is_for(rule, call.arguments["name"])]


def _reached(book: Rulebook, first: list[Rule]) -> list[Rule]:
    found: dict[int, Rule] = {}
    waiting = first.copy()
    while waiting:
        if (rule := waiting.pop()).number not in found:
            found[rule.number] = rule
            waiting += (each for call in rule.calls for each in _triggered_by(book, call))
    return list(found.values())
