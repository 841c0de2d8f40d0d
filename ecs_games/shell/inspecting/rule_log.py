"""What each rule has done, or why not, since the inspector was opened."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from ecs_games.core.world import World
from ecs_games.rules.tracing.rows import Row, runs_of
from ecs_games.rules.tracing.trace import Trace
from ecs_games.shell.screen import Line

_ROWS_KEPT, _RUNS_SHOWN = 200, 3


class RuleLog:
    def __init__(self) -> None:
        self._trace = Trace()
        self._by_rule: dict[str, deque[Row]] = {}

    @contextmanager
    def recording(self, world: World) -> Iterator[None]:
        outer, world.events.trace = world.events.trace, self._trace
        try:
            yield
        finally:
            world.events.trace = outer
            # Each rule keeps its own, so that one which fires in every tick does not crowd out the rest.
            while self._trace.rows:
                row = self._trace.rows.popleft()
                self._by_rule.setdefault(row.label, deque(maxlen=_ROWS_KEPT)).append(row)

    def forget_from(self, tick: int) -> None:
        """Drop the rows of ticks that have been undone."""
        for label, rows in list(self._by_rule.items()):
            while rows and rows[-1].tick >= tick:
                rows.pop()
            if not rows:
                del self._by_rule[label]

    def verdicts(self) -> dict[str, str]:
        """For each rule, a word on the last tick in which its trigger came."""
        verdicts = {}
        for label, rows in self._by_rule.items():
            fired = [row for row in rows if row.tick == rows[-1].tick and row.fired]
            verdicts[label] = "not fired" if not fired else "fired, but" if fired[-1].why else "fired"
        return verdicts

    def lines(self, label: str, unit: str) -> Iterator[Line]:
        """Newest first."""
        for first, last in runs_of(self._by_rule.get(label, ()))[: -_RUNS_SHOWN - 1 : -1]:
            when = f"{unit} {first.tick}" if first is last else f"{unit}s {first.tick}-{last.tick}"
            yield Line(f"{when}: {first.about}" if first.about else when, "dim")
            yield Line(first.outcome, "warn" if first.why else "plain")
