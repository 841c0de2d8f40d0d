"""Run a tick a system at a time, and say what each system did in it."""

import inspect
import time
from collections.abc import Iterator

from ecs_games.core.schedule.system import System
from ecs_games.core.world import World
from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.screen import Line

_SMOOTHING = 0.95


class Stepper:
    def __init__(self) -> None:
        self._tick: Iterator[System] | None = None
        self._ran: list[System] = []
        """In the tick in hand, or else in the last one."""
        self._ended_at: int | None = None
        self._was_frozen = False
        self._microseconds: dict[str, float] = {}

    @property
    def mid_tick(self) -> bool:
        return self._tick is not None

    def step(self, play: Playthrough, commands: tuple[str, ...]) -> bool:
        """Run the next system, and time it. The commands count only if this begins a tick.

        True if there was none left, so that the tick has ended.
        """
        if self._tick is None:
            if play.status != "playing":
                return False
            self._tick, self._ran = play.step_by_system(*commands), []
            self._was_frozen = play.world.tick < play.world.schedule.frozen_until
        began = time.perf_counter()
        if (system := next(self._tick, None)) is None:
            self._tick, self._ended_at = None, play.world.tick
            return True
        spent = (time.perf_counter() - began) * 1e6
        usual = self._microseconds.get(system.name, spent)
        self._microseconds[system.name] = _SMOOTHING * usual + (1 - _SMOOTHING) * spent
        self._ran.append(system)
        return False

    def place(self, world: World) -> int | None:
        """Where in `world.schedule.systems` a tick has been stopped."""
        return next(
            (at for at, each in enumerate(world.schedule.systems) if self.mid_tick and each is self._ran[-1]),
            None,
        )

    def heading(self, world: World) -> Line:
        if self.mid_tick and self._ran:
            about = (inspect.getdoc(self._ran[-1].function) or self._ran[-1].name).partition("\n\n")[0]
            return Line(about.partition(". ")[0].replace("`", "").rstrip(".") + ".", "accent", rows=3)
        return Line(
            "In each tick these run in turn. System runs the next one, and Tick runs them all.", "dim", rows=3
        )

    def lines(self, world: World) -> list[Line]:
        place, lines, phase = self.place(world), [], None
        has_watched = self.mid_tick or self._ended_at == world.tick
        for at, system in enumerate(world.schedule.systems):
            text = f"{system.phase.name.lower() * (system.phase is not phase):8}{system.name}"
            phase = system.phase
            if not has_watched or (place is not None and at > place):
                lines.append(Line(text, value="to come" * has_watched))
            elif any(system is each for each in self._ran):
                spent = max(round(self._microseconds[system.name]), 1)
                lines.append(Line(text, "accent" if at == place else "plain", f"{spent} µs"))
            else:
                is_held = self._was_frozen and not system.while_frozen
                lines.append(Line(text, "dim", "frozen" if is_held else "asleep"))
        return lines
