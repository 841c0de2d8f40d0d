"""Put systems in running order, by their phases and by `before`, `after` and `replaces`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ecs_games.core.errors import GameError, unknown
from ecs_games.core.schedule.system import Phase, System


class OrderError(GameError):
    """A system cannot have the place that it asks for."""

    def __init__(self, message: str, system: System) -> None:
        super().__init__(message)
        self.system = system


@dataclass(eq=False)
class _Node:
    """A place in the order. `before` and `after` can still name it by a system that has been replaced."""

    systems: list[System]
    """The original system, and then each replacement. The last is the one that runs."""
    phase: Phase
    before: list["_Node"] = field(default_factory=list)
    after: list["_Node"] = field(default_factory=list)

    @property
    def system(self) -> System:
        return self.systems[-1]


class _Names:
    """The systems that a name can mean."""

    def __init__(self, systems: Iterable[System]) -> None:
        self._systems = list(dict.fromkeys(systems))

    def called(self, name: str) -> list[System]:
        return [each for each in self._systems if each.name == name]

    def meant_by(self, referrer: System, name: str) -> list[System]:
        """To a game's own system, the game's own name wins. Built-in systems know only one another."""
        if not (named := self.called(name)):
            raise OrderError(
                unknown("system", name, dict.fromkeys(each.name for each in self._systems)), referrer
            )
        others = [each for each in named if each is not referrer] or [referrer]
        return [each for each in others if each.built_in == referrer.built_in] or others


def arrange(
    systems: Sequence[System], known: Sequence[System] = (), without: Collection[str] = ()
) -> list[System]:
    """By phase, and then as declared. A system may name a `known` one that is not among these."""
    names = _Names((*systems, *known))
    nodes = _nodes_for(systems, names)
    _link_constraints(nodes, names)
    ordered = []
    for phase in Phase:
        in_phase = sorted((node for node in nodes if node.phase is phase), key=lambda s: s.systems[0].last)
        ordered += _apply_before_and_after(_by_priority(in_phase))
    # Switching off a system that has been replaced leaves its replacement on.
    off = [each for name in without for each in _switched_off(names.called(name))]
    return [_resolved(node) for node in ordered if node.system not in off]


def draws(system: System, known: Sequence[System]) -> bool:
    """Whether its phase is RENDER, which it may have from a `known` system that it names."""
    try:
        return (_phase_of(system, _Names(known)) if system.follows_phase else system.phase) is Phase.RENDER
    except OrderError:
        return system.phase is Phase.RENDER


def _switched_off(named: list[System]) -> list[System]:
    """A game may switch off a built-in system and add its own under the same name. That one stays on."""
    return [each for each in named if each.built_in] or named


def _nodes_for(systems: Sequence[System], names: _Names) -> list[_Node]:
    nodes = [_Node([each], _phase_of(each, names)) for each in systems if each.replaces is None]
    # A replacement may itself be replaced, by one that is declared earlier.
    for *replaced, each in sorted(
        (_replacement_chain(each, names) for each in systems if each.replaces), key=len
    ):
        node = next((node for node in nodes if node.systems[0] is replaced[0]), None)
        if node is None:
            nodes.append(node := _Node(replaced, _phase_of(replaced[0], names)))
        if node.system not in replaced:
            raise OrderError(f"{node.system.name} already replaces {each.replaces}; keep one of the two", each)
        node.systems = [*replaced, each]
    return nodes


def _replacement_chain(system: System, names: _Names) -> list[System]:
    """The systems that it replaces, starting with the original, and then itself."""
    chain = [system]
    while name := chain[0].replaces:
        chain.insert(0, names.meant_by(chain[0], name)[0])
        if chain[0] in chain[1:]:
            raise OrderError(f"{system.name} replaces itself, in a circle; name a built-in system", system)
    return chain


def _phase_of(system: System, names: _Names) -> Phase:
    seen = []
    while system.follows_phase and system not in seen:
        seen.append(system)
        system = names.meant_by(system, system.replaces or (*system.before, *system.after)[0])[0]
    return system.phase


def _link_constraints(nodes: list[_Node], names: _Names) -> None:
    """Turn each `before` and `after` into nodes of the same phase. Any in other phases are only checked."""
    node_of = {each: node for node in nodes for each in node.systems}
    for node in nodes:
        for referrer in node.systems:
            asked = [("before", name) for name in referrer.before] + [
                ("after", name) for name in referrer.after
            ]
            for word, name in asked:
                for other in filter(None, map(node_of.get, names.meant_by(referrer, name))):
                    if other.phase is node.phase:
                        (node.before if word == "before" else node.after).append(other)
                    elif (other.phase < node.phase) == (word == "before"):
                        why = f"{referrer.name} is in {node.phase.name}, so it cannot run {word} {name}"
                        theirs = other.phase.name
                        raise OrderError(f"{why}, which is in {theirs}; give it Phase.{theirs}", referrer)


def _by_priority(nodes: list[_Node]) -> list[_Node]:
    """Processors trade places among themselves, the highest `priority` first."""
    processors = [node for node in nodes if node.system.processor]
    ranked = iter(sorted(processors, key=lambda node: -getattr(node.system.processor, "priority", 0)))
    return [next(ranked) if node in processors else node for node in nodes]


def _apply_before_and_after(nodes: list[_Node]) -> list[_Node]:
    """`after` puts a system just after another, and `before` moves it up to just before."""
    constrained = sorted((node for node in nodes if node.before or node.after), key=_depth)
    for node in constrained:
        at = nodes.index(node)
        nodes.remove(node)
        if predecessors := [index for index, other in enumerate(nodes) if other in node.after]:
            at = predecessors[-1] + 1
            while at < len(nodes) and nodes[at].after and nodes[at] in constrained[: constrained.index(node)]:
                at += 1
        successors = [index for index, other in enumerate(nodes) if other in node.before]
        nodes.insert(min([at, *successors]), node)
    return _sort_topologically(nodes, constrained) if constrained else nodes


def _depth(node: _Node) -> int:
    """How many constrained nodes it depends on. They must be placed before it can be."""
    reached = [node]
    for each in reached:
        reached += [other for other in (*each.before, *each.after) if other not in reached]
    return sum(bool(each.before or each.after) for each in reached)


def _sort_topologically(nodes: list[_Node], constrained: list[_Node]) -> list[_Node]:
    """Constrained nodes may name one another, even in a circle. The others keep their relative order."""
    graph = TopologicalSorter[_Node](dict.fromkeys(nodes, ()))
    for earlier, later in pairwise(node for node in nodes if node not in constrained):
        graph.add(later, earlier)
    for node in constrained:
        graph.add(node, *node.after)
        for other in node.before:
            graph.add(other, node)
    try:
        graph.prepare()
    except CycleError as error:
        circle = [node.system for node in error.args[1]]
        culprit = max(circle, key=lambda each: (not each.built_in, bool(each.before or each.after)))
        names = " before ".join(each.name for each in circle)
        raise OrderError(
            f"these systems would run in a circle: {names}; drop a before or an after", culprit
        ) from None
    ordered: list[_Node] = []
    ready: list[_Node] = []
    while graph.is_active():
        ready = sorted([*ready, *graph.get_ready()], key=nodes.index)
        ordered.append(ready.pop(0))
        graph.done(ordered[-1])
    return ordered


def _resolved(node: _Node) -> System:
    """Its system, with the phase filled in if that comes from another system."""
    if not node.system.follows_phase:
        return node.system
    try:
        return replace(node.system, phase=node.phase, last=node.systems[0].last).check()
    except TypeError as error:
        raise OrderError(str(error), node.system) from None
