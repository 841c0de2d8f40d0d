"""Static analysis of a game: which entities it can have, and which of them each name in a rule can mean."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ecs_games.components import Kind
from ecs_games.components.declare import declaration_of, key_for
from ecs_games.components.description import fields_of, is_built_in
from ecs_games.components.values import EITHER
from ecs_games.core.schedule.system import Phase
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.rules.effects import steps, verbs
from ecs_games.rules.patterns.pattern import Pattern
from ecs_games.rules.rulebook import ANYTHING, EDGE, Effect, EffectCall, Rule


class Variant:
    """A kind, with any changes that one level or one character of a legend makes to it."""

    def __init__(self, kind: Kind, extra: Iterable[object] = ()) -> None:
        self.name, self.names = kind.name, {kind.name, *kind.ancestors}
        self.own: dict[str, Any] = {key_for(type(each)): each for each in (*kind.components, *extra)}
        """By name, since each level may have a class of its own for a component of the game file."""
        self.gifts: set[str] = set()
        """The components that some rule may give it."""

    @property
    def moves_freely(self) -> bool:
        declarations = (declaration_of(type(each)) for each in self.own.values())
        return any(declaration and declaration.moves for declaration in declarations)

    def has(self, component: type) -> bool:
        return key_for(component) in self.own

    def may_have(self, component: type) -> bool:
        return self.has(component) or key_for(component) in self.gifts


CELL = Variant(Kind("cell"))
"""What a name on `empty` or `any` stands for."""
Variants = list[Variant] | None
"""None if it cannot be known."""
Scope = dict[str, Variants]


class Analysis:
    def __init__(self, levels: Sequence[Level]) -> None:
        self.blueprints: list[Blueprint] = [
            each.blueprint() for each in dict.fromkeys(lv.compiler for lv in levels)
        ]
        books = [each.rulebook for each in self.blueprints]
        self.books = list({tuple(map(id, book.rules)): book for book in books}.values())
        self.rules = list({id(rule): rule for book in self.books for rule in book.rules}.values())
        self.kinds = {name: kind for each in self.blueprints for name, kind in each.kinds.items()}
        self.components = {name: cls for each in self.blueprints for name, cls in each.component_types.items()}
        self.has_python = any(map(_has_python, self.blueprints))
        """A system or an effect of the game's own may make, move or change anything."""
        self.drawn = list(self._drawn(levels))
        """The variants that a level can begin with."""
        named = {id(kind): kind for each in self.blueprints for kind in each.kinds.values()}
        self.variants = [*map(Variant, named.values()), *self.drawn]
        while self._propagate_gifts():
            pass

    def calls_of(self, *effects: Effect) -> Iterator[tuple[Rule, EffectCall]]:
        return ((rule, call) for rule in self.rules for call in rule.calls if call.effect in effects)

    def is_predictable(self, component: type) -> bool:
        """Whether only kinds and rules can give this component. Systems give tags such as `falling`."""
        if is_built_in(component) and not fields_of(component):
            return False
        return not self.has_python or component.__module__ == "tags"

    def matching(self, selector: object) -> Variants:
        if not isinstance(selector, str) or selector in (ANYTHING, EDGE):
            return None
        if EITHER in selector:
            return _union(map(self.matching, selector.split(EITHER)))
        if selector in self.kinds:
            return [variant for variant in self.variants if selector in variant.names]
        component = self.components.get(selector)
        if component is None or not self.is_predictable(component):
            return None
        return [variant for variant in self.variants if variant.may_have(component)]

    def always_is(self, variant: Variant, selector: str) -> bool:
        """Whether it is of this kind, or has this component for as long as it lasts."""
        if selector in self.kinds:
            return selector in variant.names
        is_taken = any(call.arguments["component"] == selector for _, call in self.calls_of(verbs.take))
        return selector in variant.own and not is_taken and self.is_predictable(self.components[selector])

    def called(self, name: str, scope: Scope) -> Variants:
        return scope[name] if name in scope else self.matching(name)

    def scope_of(self, rule: Rule, callers: tuple[Rule, ...] = ()) -> Scope:
        """The variants that `self`, `other` and the rule's other names can be."""
        met = self.matching(rule.subject) if rule.trigger in ("touches", "bumps", "on", "click") else None
        if rule.who:
            myself = self.matching(rule.who)
        elif rule.trigger in ("click", "drag"):
            myself = self.matching(rule.subject)
        else:
            myself = self._selves_in_step(rule, callers) if rule.trigger == "step" else None
        scope: Scope = {"self": myself, "other": met}
        if rule.search:
            for pattern in (rule.search.pattern, *(result for result, _ in rule.search.results)):
                scope |= self.names_in(pattern, earlier=scope)
        scope |= {call.made: self.matching(call.arguments["kind"]) for call in rule.calls if call.made}
        becoming = [self.matching(call.arguments["kind"]) for call in rule.calls if call.effect is verbs.become]
        return {name: _union([variants, *becoming]) for name, variants in scope.items()}

    def names_in(self, pattern: Pattern, earlier: Scope) -> Scope:
        scope: Scope = {}
        for word in (word for square in pattern.squares for word in square.words if word.name):
            variants = (
                [CELL] if word.sort in ("empty", "any", "edge") else self.called(word.text, earlier | scope)
            )
            # The choices of an `into` may give one name to different kinds.
            scope[word.name] = _union([variants, earlier.get(word.name, [])])
        return scope

    def _selves_in_step(self, rule: Rule, callers: tuple[Rule, ...]) -> Variants:
        """What `self` can be in a rule of a step. Steps that run other steps are followed only a few deep."""
        if len(callers) > 2:
            return None
        names = {
            name for book in self.books for name, rules in book.steps.items() if any(rule is r for r in rules)
        }
        found = [
            self.called(call.arguments.get("who") or "self", self.scope_of(caller, (*callers, rule)))
            for caller, call in self.calls_of(steps.run, steps.settle)
            if call.arguments["step"] in names
        ]
        return _union(found) if found and not self.has_python else None

    def _drawn(self, levels: Sequence[Level]) -> Iterator[Variant]:
        in_legends = {id(kind): kind for each in self.blueprints for kind in each.legend.kinds()}
        yield from map(Variant, in_legends.values())
        placed = (each for level in levels for each in level.placed)
        for each in {(str(each.kind), *map(type, each.components)): each for each in placed}.values():
            if kind := self.kinds.get(each.kind) if isinstance(each.kind, str) else each.kind:
                yield Variant(kind, each.components)

    def _propagate_gifts(self) -> bool:
        """Return whether any gift was new, since that may make an entity fit another rule that gives."""
        has_grown = False
        for rule, call in self.calls_of(verbs.give):
            name, receivers = call.arguments["component"], self.called(str(call.target), self.scope_of(rule))
            gifts = {key for variant in self.variants if variant.name == name for key in variant.own}
            if declaration := declaration_of(self.components.get(name)):
                gifts |= {name, *map(key_for, declaration.required())}
            for variant in self.variants if receivers is None else receivers:
                if variant is not CELL and not gifts <= variant.gifts:
                    variant.gifts, has_grown = variant.gifts | gifts, True
        return has_grown


def list_names(variants: list[Variant]) -> str:
    """As in "no tower or wall has"."""
    names = list(dict.fromkeys(variant.name or "such entity" for variant in variants))
    return " or ".join(names) if len(names) <= 3 else f"{', '.join(names[:3])} or the like"


def _union(several: Iterable[Variants]) -> Variants:
    found: dict[Variant, None] = {}
    for variants in several:
        if variants is None:
            return None
        found |= dict.fromkeys(variants)
    return list(found)


def _has_python(blueprint: Blueprint) -> bool:
    playing = (each for each in blueprint.systems if each.phase is not Phase.RENDER)
    return not all(each.built_in for each in (*playing, *blueprint.pack.all(Effect)))
