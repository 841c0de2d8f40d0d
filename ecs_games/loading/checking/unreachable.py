"""Rules that never fire, because an earlier one always removes their entity or ends the level."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ecs_games.components import COMPASS
from ecs_games.components.values import EITHER
from ecs_games.loading.checking.analysis import Analysis
from ecs_games.loading.checking.terms import warn
from ecs_games.loading.problems import Problem
from ecs_games.rules.effects import steps, verbs
from ecs_games.rules.language.expressions import Reads
from ecs_games.rules.rulebook import ANY_WAY, ANYTHING, EffectCall, Rule

_MEETINGS = ("touches", "bumps", "on")
_ENDINGS = (verbs.win, verbs.lose, verbs.restart, steps.cancel)


def unreachable_rules(analysis: Analysis) -> Iterator[Problem]:
    for book in analysis.books:
        for rules in ([rule for rule in book.rules if rule.trigger != "step"], *book.steps.values()):
            yield from _among(analysis, rules)


def _among(analysis: Analysis, rules: Sequence[Rule]) -> Iterator[Problem]:
    blockers: list[Rule] = []
    for later in rules:
        for earlier in blockers:
            if call := _blocking_effect(analysis, earlier, later):
                message = f'this never fires, as {earlier.label} comes first, and does "{call.source.text}"'
                yield warn(
                    later.sources[""], f"{message}; put this one before it, or join the two", "never-fires"
                )
                break
        is_sure = later.chance >= 1 and not (later.once or later.search or later.repeat)
        if is_sure and any(
            call.effect in (*_ENDINGS, verbs.remove, verbs.respawn, verbs.become) for call in later.calls
        ):
            blockers.append(later)


def _blocking_effect(analysis: Analysis, earlier: Rule, later: Rule) -> EffectCall | None:
    has_dice = earlier.guard is not None and Reads.ANYTHING in earlier.guard.reads
    if earlier.guard is not None and (earlier.guard != later.guard or has_dice or later.has_else):
        return None
    if (earlier.trigger, earlier.button) != (later.trigger, later.button):
        return None
    if earlier.sides and earlier.sides != later.sides:
        return None
    orders = [(later.who, later.subject)]
    # A touch is the same from either side, unless a guard tells `self` from `other`.
    if later.trigger == "touches" and not earlier.guard:
        orders.append((later.subject, later.who))
    for who, subject in orders:
        if _triggers_together(analysis, earlier, who, subject):
            at_once = takewhile(lambda call: call.effect not in verbs.DELAYING, earlier.calls)
            found = (
                call for call in at_once if not call.is_else and _stops(analysis, earlier, call, who, subject)
            )
            if call := next(found, None):
                return call
    return None


def _triggers_together(analysis: Analysis, earlier: Rule, who: object, subject: object) -> bool:
    """Whether the earlier rule is triggered whenever a rule with this `who` and subject is."""
    if earlier.who is not None and not _covers(analysis, earlier.who, who):
        return False
    if earlier.trigger in (*_MEETINGS, "click", "drag"):
        return _covers(analysis, earlier.subject, subject)
    if earlier.trigger in ("after", "when") and (earlier.who is None) != (who is None):
        return False
    is_always = (earlier.trigger == "every" and earlier.subject == 0) or earlier.subject is True
    is_any_way = earlier.trigger == "action" and earlier.subject == ANY_WAY and subject in COMPASS
    return is_always or is_any_way or earlier.subject == subject


def _covers(analysis: Analysis, wide: object, narrow: object) -> bool:
    if wide in (narrow, ANYTHING):
        return True
    variants = analysis.matching(narrow) if narrow in analysis.kinds or EITHER in str(narrow) else None
    return bool(variants) and all(
        any(analysis.always_is(variant, each) for each in str(wide).split(EITHER)) for variant in variants or ()
    )


def _stops(analysis: Analysis, rule: Rule, call: EffectCall, who: object, subject: object) -> bool:
    if call.effect in _ENDINGS:
        return True
    # These triggers find their entities before any rule fires, so the later rule still gets them.
    if rule.trigger in ("click", "drag", "when") or "at" in call.arguments or rule.who is None:
        return False
    if rule.trigger not in _MEETINGS and any(each.effect is verbs.spawn for each in rule.calls):
        return False
    if call.target in ("self", rule.who):
        selector = who
    elif rule.trigger in _MEETINGS and call.target in ("other", rule.subject):
        # While it waits it does not fire, and so lets the later rule have its turn.
        if any(each.effect is verbs.wait for each in rule.calls):
            return False
        selector = subject
    else:
        return False
    if call.effect is verbs.become:
        return selector in analysis.kinds and not _covers(analysis, selector, call.arguments["kind"])
    return call.effect is verbs.remove or (
        call.effect is verbs.respawn and rule.trigger in ("touches", "bumps")
    )
