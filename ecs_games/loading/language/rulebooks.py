"""A game's `rules`, `[steps]`, `win` and `lose`, read into a Rulebook."""

from collections.abc import Callable, Iterator
from typing import Any

from ecs_games.loading.language.arguments import read_condition
from ecs_games.loading.language.convert import Converter, list_of
from ecs_games.loading.language.effects import source_of
from ecs_games.loading.language.rule_tables import read_rule
from ecs_games.loading.problems import Problem, no_such
from ecs_games.loading.toml.nodes import Node
from ecs_games.rules.effects import steps, verbs
from ecs_games.rules.language.expressions import Expression, Reads
from ecs_games.rules.rulebook import Rule, Rulebook
from ecs_games.rules.turns import Turns


class RulebookReader:
    def __init__(self, converter: Converter, attempt: Callable[..., Any]) -> None:
        """`attempt` calls a function. If that raises a LoadError, it keeps the problems and returns None."""
        self._converter, self._attempt = converter, attempt
        self._awaited: list[Node] = []

    def read(
        self, rules: list[Node], by_step: dict[str, list[Node]], win: list[Node], lose: list[Node]
    ) -> Rulebook:
        """Each argument lists what every layer defines. Rules add up, and otherwise the last layer wins."""
        found: list[Rule] = []

        def take(nodes: list[Node], in_step: bool) -> tuple[Rule, ...]:
            first = len(found)
            for node in (each for listed in nodes for each in list_of(listed)):
                if rule := self._attempt(self._rule, len(found), node, in_step):
                    found.append(rule)
            return tuple(found[first:])

        take(rules, in_step=False)
        by_name = {name: take(nodes[-1:], in_step=True) for name, nodes in by_step.items()}
        to_win, to_lose = (
            self._attempt(read_condition, nodes[-1], self._converter, "or")
            if nodes and nodes[-1].value is not False
            else None
            for nodes in (win, lose)
        )
        sources = {key: source_of(nodes[-1]) for key, nodes in (("win", win), ("lose", lose)) if nodes}
        counts_at_start = bool(to_win and Reads.VARIABLES in to_win.reads)
        return Rulebook(tuple(found), to_win, to_lose, counts_at_start, by_name, sources)

    def unknown_signals(self, book: Rulebook) -> list[Problem]:
        """The signals that rules wait for, and that no rule or pack emits."""
        emitted = [call.arguments["name"] for call in book.calls() if call.effect is verbs.emit]
        known = dict.fromkeys((*emitted, *self._converter.names.pack.signals))
        awaited, self._awaited = self._awaited, []
        return [
            no_such(node.spot, "signal", node.value, known).problems[0]
            for node in awaited
            if node.value not in known
        ]

    def _rule(self, number: int, node: Node, in_step: bool) -> Rule:
        # Most rules are the same on most levels.
        rule = self._converter.once((node, number, in_step), read_rule, number, node, self._converter, in_step)
        self._awaited += [node.value["event"]] if "event" in node.value else []
        return rule


def turns_for(book: Rulebook) -> Turns | None:
    can_cancel = any(call.effect is steps.cancel for call in book.calls())
    counts_changes = any(Reads.TURN in each.reads for each in _expressions(book))
    needs_tick_start = any(
        rule.trigger in ("click", "drag") or (rule.trigger == "after" and rule.who) for rule in book.rules
    )
    return Turns(can_cancel, counts_changes) if can_cancel or counts_changes or needs_tick_start else None


def _expressions(book: Rulebook) -> Iterator[Expression]:
    for rule in book.rules:
        found = (
            rule.subject,
            rule.guard,
            rule.repeat,
            *(computed for call in rule.calls for computed in call.computed.values()),
        )
        yield from (each for each in found if isinstance(each, Expression))
    yield from filter(None, (book.win, book.lose))
