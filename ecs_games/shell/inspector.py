"""The inspector: what is in a cell, what the systems cost, and what has just happened."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass

from ecs_games.components import AI, CELL, Body, Cell, Collider, Kind, Look, Looks, Position, Start, Velocity
from ecs_games.components.declare import key_for
from ecs_games.components.values import DIRECTIONS
from ecs_games.core.events import Cue, Fired, Moved
from ecs_games.core.system import System
from ecs_games.core.world import World
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.scene import Segment
from ecs_games.shell.body_inspector import bodies_over, box_of, spell_body
from ecs_games.shell.rule_matches import RuleMatches
from ecs_games.shell.screen import Item, Line, Mark, Panel, Tone
from ecs_games.systems.steering import foresee

TABS = ("Cell", "Systems", "Events", "Rules")
_RULES_TAB = TABS.index("Rules")
_DIRECTION_NAMES = {direction: name for name, direction in DIRECTIONS.items()}
_DIRECTION_FIELDS = ("heading", "last", "nudge", "plan", "repeating", "direction")
_ENTITY_FIELDS = ("entity", "by", "first", "second", "other")
_PROGRESS_FIELDS = ("progress", "turned_at")
_CLUTTER = str.maketrans("", "", " '")
_EVENTS_KEPT, _CELLS_SPELT = 60, 10


class Inspector:
    def __init__(self) -> None:
        self.tab = 0
        self.scroll = 0
        self.show_colliders, self.show_targets = False, True
        self._entities: tuple[int, ...] = ()
        self._cell: Cell | None = None
        self._microseconds: dict[str, float] = {}
        self._events: deque[Line] = deque(maxlen=_EVENTS_KEPT)
        self._tick: Iterator[System] | None = None
        self._last_run: System | None = None

    @property
    def mid_tick(self) -> bool:
        return self._tick is not None

    def select(self, world: World, cell: Cell) -> None:
        """What is in the cell now stays selected as it moves."""
        self._cell, self.tab, self.scroll = cell, 0, 0
        self._entities = tuple(dict.fromkeys([*bodies_over(world, cell), *world.at(*cell)[::-1]]))

    def page(self, step: int) -> None:
        """Scroll, or among the rules, choose the next."""
        self.scroll = max(self.scroll + step * (1 if self.tab == _RULES_TAB else 3), 0)

    def step_system(self, play: Playthrough, commands: tuple[str, ...]) -> None:
        """Run the next system, and time it. The commands count only if this begins a tick."""
        if self._tick is None:
            if not play.begin_tick(commands):
                return
            self._tick = play.world.step_by_system(*commands)
        began = time.perf_counter()
        system = self._last_run = next(self._tick, None)
        if system is not None:
            spent = (time.perf_counter() - began) * 1e6
            self._microseconds[system.name] = 0.95 * self._microseconds.get(system.name, spent) + 0.05 * spent
            return
        self._tick = None
        for event in play.world.log:
            if not isinstance(event, Cue | Moved):
                tone: Tone = "accent" if isinstance(event, Fired) else "plain"
                self._events.appendleft(
                    Line(f"{play.world.tick - 1} {_spell_event(play.world, event)}", tone, hangs=True)
                )
        play.end_tick()

    def step_tick(self, play: Playthrough, commands: tuple[str, ...]) -> None:
        self.step_system(play, commands)
        while self.mid_tick:
            self.step_system(play, ())

    def panel(self, world: World) -> Panel:
        tabs = " ".join(f"[{name}]" if at == self.tab else name for at, name in enumerate(TABS))
        panel = Panel(lines=(Line(tabs, "accent", f"tick {world.tick}"),), place="side", columns=40)
        if self.tab == _RULES_TAB:
            return self._with_rules(panel, world)
        lines = (self._cell_lines, self._system_lines, lambda _: list(self._events))[self.tab](world)
        self.scroll = min(self.scroll, max(len(lines) - 4, 0))
        return panel._replace(lines=(*panel.lines, *lines[self.scroll :]))

    def _with_rules(self, panel: Panel, world: World) -> Panel:
        matches = world.kept(RuleMatches)
        found = matches.by_rule(world)
        if not found:
            return panel._replace(notes=(Line("No pattern has matched yet.", "dim"),))
        self.scroll = min(self.scroll, len(found) - 1)
        return panel._replace(
            lines=(*panel.lines, Line(f"What matched in tick {matches.tick}:", "dim")),
            items=tuple(Item(rule, f"x{len(each)}") for rule, each in found.items()),
            selected=self.scroll,
            notes=(
                Line(f"At {_spell_cells(self._matched(world))}", rows=2),
                Line("Page Up and Down choose.", "dim"),
            ),
        )

    def _matched(self, world: World) -> list[Cell]:
        """The cells of the rule that is chosen."""
        found = list(world.kept(RuleMatches).by_rule(world).values()) if self.tab == _RULES_TAB else []
        matches = found[min(self.scroll, len(found) - 1)] if found else []
        return list(dict.fromkeys(cell for cells in matches for cell in cells if cell in world.board))

    def boxes(self, world: World) -> list[Segment]:
        """Those of the bodies that are selected, or with the colliders, of all."""
        return [
            side
            for entity, _, body in world.query(Position, Body)
            if self.show_colliders or entity in self._entities
            for side in box_of(body, "red" if entity in world.space.bodies else "green")
        ]

    def marks(self, world: World) -> list[Mark]:
        marks = [Mark(cell, "cyan") for cell in self._matched(world)]
        if self.show_colliders:
            for _, position, collider in world.query(Position, Collider, without=Body):
                color = "red" if collider.body == "solid" and not collider.admits else "green"
                marks += [Mark((position.x + dx, position.y + dy), color, "fill") for dx, dy in collider.cells]
        if self.show_targets:
            for entity, _, _, ai in world.query(Position, Velocity, AI):
                if ai.target is not None:
                    color = (world.find(entity, Look) or Look()).color
                    marks += [Mark(cell, color, "dot") for cell in foresee(world, entity)]
                    marks.append(Mark(ai.target, color, "cross"))
        cells = [found.cell for entity in self._entities if (found := world.find(entity, Position))]
        return marks + [Mark(cell, "white") for cell in cells or filter(None, [self._cell])]

    def _cell_lines(self, world: World) -> list[Line]:
        if self._cell is None:
            variables = [Line(name, value=str(value)) for name, value in world.variables.items()]
            return [Line("Click a cell to see what is in it.", "dim"), *variables]
        lines = []
        for entity in filter(world.exists, self._entities):
            lines.append(Line(_name(world, entity), "warn"))
            parts = [
                part
                for part in world.components(entity)
                if not isinstance(part, Kind | Start | Look | Looks | Body)
            ]
            if body := world.find(entity, Body):
                lines += [Line(text, hangs=True) for text in spell_body(body)]
            lines += [Line(f"{key_for(type(part))} {_spell_fields(world, part)}", hangs=True) for part in parts]
        for rule, matches in world.kept(RuleMatches).by_rule(world).items():
            if any(self._cell in cells for cells in matches):
                lines.append(Line(f"rule {rule} matched here", "accent", hangs=True))
        return lines or [Line(f"Nothing is at {self._cell[0]},{self._cell[1]}.", "dim")]

    def _system_lines(self, world: World) -> list[Line]:
        lines = []
        for system in world.systems:
            spent = self._microseconds.get(system.name)
            just_ran = self.mid_tick and system is self._last_run
            text = f"{system.phase.name.lower():8}{system.name}"
            lines.append(
                Line(text, "accent" if just_ran else "plain", "asleep" if spent is None else f"{spent:.0f} us")
            )
        return lines


def _name(world: World, entity: int) -> str:
    kind = world.find(entity, Kind)
    return f"{kind.name if kind else ''}#{entity}"


def _spell_cells(cells: Sequence[Cell]) -> str:
    return " ".join(f"{x},{y}" for x, y in cells[:_CELLS_SPELT]) + " .." * (len(cells) > _CELLS_SPELT)


def _spell_event(world: World, event: object) -> str:
    if isinstance(event, Fired):
        whom = f" for {_name(world, event.entity)}" if event.entity else ""
        return f"rule {event.rule}{whom}" + (f" at {_spell_cells(event.cells)}" if event.cells else "")
    return f"{type(event).__name__} {_spell_fields(world, event)}"


def _spell_fields(world: World, thing: object) -> str:
    if is_dataclass(thing):
        values = {each.name: getattr(thing, each.name) for each in fields(thing)}
    else:
        values = getattr(thing, "__dict__", {})
    words = []
    for name, value in values.items():
        if name in _DIRECTION_FIELDS and isinstance(value, tuple):
            value = _DIRECTION_NAMES.get(value, value)
        elif name in _ENTITY_FIELDS and type(value) is int:
            value = _name(world, value)
        elif name in _PROGRESS_FIELDS and isinstance(thing, Velocity):
            value = f"{value / CELL:.0%}"

        elif isinstance(value, float):
            value = f"{value:.3g}"
        elif isinstance(value, list | deque | dict | set | tuple) and len(value) > 4:
            value = f"({len(value)})"
        words.append(f"{name}={str(value).translate(_CLUTTER)[:60]}")
    return " ".join(words)
