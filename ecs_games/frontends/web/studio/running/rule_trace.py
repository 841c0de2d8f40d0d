"""The trace of rules, for its pane. It costs the game time, so it is on only while that pane is showing."""

from ecs_games.play.playthrough import Playthrough
from ecs_games.rules.tracing.rows import Row
from ecs_games.rules.tracing.trace import Trace

_MOST_LINES = 150


class RuleTrace:
    def __init__(self) -> None:
        self.is_on = False
        self._trace = Trace(most=2000)
        self._play: Playthrough | None = None
        self._runs: list[tuple[Row, Row]] = []
        """A rule that does the same in tick after tick takes one line: its first row and its last."""

    @property
    def current(self) -> Trace | None:
        return self._trace if self.is_on else None

    def watch(self, play: Playthrough | None) -> None:
        if play is not self._play:
            self._play, self._runs = play, []
        if play:
            play.trace = play.world.events.trace = self.current

    def lines(self) -> list[tuple[bool, str]]:
        """Whether each fired, and its words. The newest is last."""
        while self._trace.rows:
            row = first = self._trace.rows.popleft()
            for at in reversed(range(len(self._runs))):
                if _continues(self._runs[at][1], row):
                    first = self._runs.pop(at)[0]
                    break
            self._runs = [*self._runs[1 - _MOST_LINES :], (first, row)]
        return [(last.fired, _words(first, last)) for first, last in self._runs]


def _continues(last: Row, row: Row) -> bool:
    is_next = row.tick == last.tick + 1 and row.line == last.line
    return is_next and (last.file, last.about, last.fired) == (row.file, row.about, row.fired)


def _words(first: Row, last: Row) -> str:
    when = f"tick {last.tick}" if first is last else f"ticks {first.tick}-{last.tick}"
    return f"{when}: {last.label}{f' ({last.about})' if last.about else ''} {last.outcome}"
