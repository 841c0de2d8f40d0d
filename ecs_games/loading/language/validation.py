"""Warnings about a game file that can be played, but may not do what its author meant."""

from collections.abc import Collection, Iterator

from ecs_games.components import Kind
from ecs_games.components.description import settings_of
from ecs_games.core.pack import STANDARD, Pack
from ecs_games.loading.language.settings import STRUCTURES, Settings
from ecs_games.loading.problems import Problem, Spot, warning
from ecs_games.loading.python.validation import definition_of
from ecs_games.loading.toml.nodes import Node
from ecs_games.systems.lifecycle.validation import actions_named_in, clashes_in

_RENAME_IT = "rename it, or delete it to use that one"


def kind_conflicts(
    kinds: dict[str, Kind], definitions: dict[str, list[Node]], pack: Pack, actions: Collection[str]
) -> Iterator[Problem]:
    """Each conflict is reported at the kind that first has it, and not at those that inherit it."""
    found = {name: [*clashes_in(kind, pack), *_missing_keys(kind, actions)] for name, kind in kinds.items()}
    for name, kind in kinds.items():
        inherited = [message for ancestor in kind.ancestors for message in found.get(ancestor, ())]
        for message in found[name]:
            if message not in inherited:
                yield warning(definitions[name][-1].key_spot, f"in the kind {name}, {message}", "clash")


def _missing_keys(kind: Kind, actions: Collection[str]) -> Iterator[str]:
    for action in actions_named_in(kind):
        if action not in actions and f"p2.{action}" not in actions:
            yield f'no key is set for {action}; add keys = {{ {action} = "space" }}'


def hidden_built_ins(tags: list[Node], components: dict[str, list[Node]], own: Pack) -> Iterator[Problem]:
    """A game's own name wins over a built-in one, which its author may not know of."""
    built_in = STANDARD.components
    for tag in tags:
        if tag.value in built_in:
            yield _hides_component("tag", tag.value, tag.spot)
    for name, nodes in components.items():
        if name in built_in:
            yield _hides_component("component", name, nodes[0].key_spot)
    for name, cls in own.components.items():
        if name in built_in and cls is not built_in[name]:
            yield _hides_component("component", name, definition_of(cls).spot)
    for name, cls in own.resources.items():
        if name in settings_of(Settings) or name in STRUCTURES:
            message = f'the resource "{name}" hides a built-in setting, which this game cannot set'
            yield warning(definition_of(cls).spot, f"{message}; {_RENAME_IT}", "hides-built-in")


def _hides_component(what: str, name: str, spot: Spot) -> Problem:
    message = f'the {what} "{name}" hides a built-in component, whose systems will not see it'
    return warning(spot, f"{message}; {_RENAME_IT}", "hides-built-in")
