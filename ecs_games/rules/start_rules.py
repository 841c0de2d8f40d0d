"""Tell the `start` rules that make a level's board from those that only greet its player."""

from dataclasses import replace

from ecs_games.rules.effects import steps, variables, verbs
from ecs_games.rules.rulebook import Rule, Rulebook, Step

# Doing any of these twice is not the same as doing it once.
_MAKING = (
    verbs.spawn,
    verbs.become,
    verbs.remove,
    verbs.move,
    variables.change,
    variables.change_field,
)


def without_board_building(book: Rulebook) -> Rulebook:
    """For a picture that shows the board as those rules left it. Every rule keeps its number."""

    def rest_of(rule: Rule) -> Rule:
        kept = () if rule.search else tuple(step for step in rule.steps if not _makes(book, step))
        return (
            replace(rule, steps=kept)
            if kept
            else replace(rule, steps=(), search=None, guard=None, repeat=False)
        )

    return replace(book, rules=tuple(rest_of(rule) if _is_for(rule, "start") else rule for rule in book.rules))


def starts_with_patterns(book: Rulebook) -> bool:
    """Whether a pattern or an effect in Python has a part in the start, as it has where a board is built."""
    reached = _reached(book, [rule for rule in book.rules if _is_for(rule, "start")])
    return any(rule.search or not all(step.effect.built_in for step in rule.steps) for rule in reached)


def _is_for(rule: Rule, signal: str) -> bool:
    return rule.trigger == "event" and bool(rule.subject == signal)


def _makes(book: Rulebook, step: Step) -> bool:
    """There is no telling what a game's own effect does, so it is taken to."""
    reached = _reached(book, _triggered_by(book, step))
    every_step = [step, *(each for rule in reached for each in rule.steps)]
    return any(rule.search for rule in reached) or any(
        each.effect in _MAKING or not each.effect.built_in for each in every_step
    )


def _triggered_by(book: Rulebook, step: Step) -> list[Rule]:
    if step.effect in (steps.run, steps.settle):
        return list(book.named.get(step.arguments["step"], ()))
    return [rule for rule in book.rules if step.effect is verbs.emit and _is_for(rule, step.arguments["name"])]


def _reached(book: Rulebook, first: list[Rule]) -> list[Rule]:
    found: dict[int, Rule] = {}
    waiting = first.copy()
    while waiting:
        if (rule := waiting.pop()).number not in found:
            found[rule.number] = rule
            waiting += (each for step in rule.steps for each in _triggered_by(book, step))
    return list(found.values())
