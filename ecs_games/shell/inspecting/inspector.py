"""The inspector's four views, and what is chosen in them."""

from collections import deque

from ecs_games.board.hitboxes import box_of, entities_over
from ecs_games.components import Cell, Player, Position
from ecs_games.core.events import Cue, Fired, Moved
from ecs_games.core.world import World
from ecs_games.play.playthrough import Playthrough
from ecs_games.rules.rulebook import Rulebook
from ecs_games.scene.scene import Segment
from ecs_games.shell.inspecting import overlays
from ecs_games.shell.inspecting.entities import component_lines, summary
from ecs_games.shell.inspecting.formatting import format_cells, format_entity, format_fields, format_value
from ecs_games.shell.inspecting.rule_matches import RuleMatches
from ecs_games.shell.inspecting.stepper import Stepper
from ecs_games.shell.screen import Button, Item, Line, Mark, Panel

TABS = ("Cell", "Systems", "Events", "Rules")
_RULES_TAB = TABS.index("Rules")
_COLUMNS, _EVENTS_KEPT, _SYSTEMS_ABOVE = 34, 60, 8
_BUTTON_KEYS = ("f5", "f6", "f7", "f9", "f10")
_GAP = Line("")
_PLAIN = ("entity", "first", "second", "name", "direction")
"""The fields of an event whose values speak for themselves."""


class Inspector:
    def __init__(self) -> None:
        self.tab = 0
        self.scroll = 0
        self.show_colliders, self.show_targets = False, True
        self._entities: tuple[int, ...] = ()
        self._cell: Cell | None = None
        self._events: deque[Line] = deque(maxlen=_EVENTS_KEPT)
        self._stepper = Stepper()
        # Imported here, so that a game which is not inspected loads none of the tracing.
        from ecs_games.shell.inspecting.rule_log import RuleLog

        self._rule_log = RuleLog()

    @property
    def mid_tick(self) -> bool:
        return self._stepper.mid_tick

    def select(self, world: World, cell: Cell) -> None:
        """What is in the cell now stays selected as it moves."""
        self._cell, self.tab, self.scroll = cell, 0, 0
        there = entities_over(world, cell)[::-1]
        # A ghost comes before the pellet that it is passing over.
        self._entities = tuple(sorted(there, key=lambda entity: -len(world.entities.components(entity))))

    def page(self, step: int) -> None:
        """Scroll, or among the rules, choose the next."""
        self.scroll = max(self.scroll + step * (1 if self.tab == _RULES_TAB else 3), 0)

    def step_system(self, play: Playthrough, commands: tuple[str, ...]) -> None:
        self._step(play, commands)
        if TABS[self.tab] == "Systems":
            self.scroll = max((self._stepper.place(play.world) or 0) - _SYSTEMS_ABOVE, 0)

    def step_tick(self, play: Playthrough, commands: tuple[str, ...]) -> None:
        self._step(play, commands)
        while self.mid_tick:
            self._step(play, ())

    def _step(self, play: Playthrough, commands: tuple[str, ...]) -> None:
        if not self.mid_tick:
            self._rule_log.forget_from(play.world.tick)
        with self._rule_log.recording(play.world):
            has_ended = self._stepper.step(play, commands)
        if has_ended:
            world = play.world
            events = [
                _event_line(world, each) for each in world.events.log if not isinstance(each, Cue | Moved)
            ]
            if events:
                self._events.extendleft([*reversed(events), Line(_when(world, world.tick - 1), "dim")])

    def press(self, world: World, item: int) -> str | None:
        """Choose a rule or a view. For any other button, return the key that it stands for."""
        rules = len(self.panel(world).items)
        if item < rules:
            self.scroll = item
        elif item < rules + len(TABS):
            self.tab, self.scroll = item - rules, 0
        else:
            return _BUTTON_KEYS[min(item - rules - len(TABS), len(_BUTTON_KEYS) - 1)]
        return None

    def panel(self, world: World, is_running: bool = False) -> Panel:
        tabs = tuple(Button(name, chosen=at == self.tab) for at, name in enumerate(TABS))
        buttons = (
            Button("Stop" if is_running else "Run"),
            Button("Tick"),
            Button("System"),
            Button("Boxes", chosen=self.show_colliders),
            Button("Paths", chosen=self.show_targets),
        )
        top = [Line(_when(world, world.tick), "dim", "under way" * self.mid_tick)]
        panel = Panel(lines=tuple(top), place="side", columns=_COLUMNS, tools=(tabs, buttons))
        match TABS[self.tab]:
            case "Cell":
                lines = self._cell_lines(world)
            case "Systems":
                top, lines = [*top, self._stepper.heading(world)], self._stepper.lines(world)
            case "Events":
                lines = list(self._events) or [Line("Run the game, and they are listed here.", "dim")]
            case _:
                return self._with_rules(panel, world)
        self.scroll = min(self.scroll, max(len(lines) - 4, 0))
        return panel._replace(lines=(*top, *lines[self.scroll :]))

    def _with_rules(self, panel: Panel, world: World) -> Panel:
        rules = self._rules(world)
        if not rules:
            return panel._replace(
                notes=(Line("Run the game, and each rule says here what it did, or why not.", "dim"),)
            )
        self.scroll = min(self.scroll, len(rules) - 1)
        notes = list(self._rule_log.lines(list(rules)[self.scroll], _unit(world)))
        if cells := self._matched(world):
            when = _when(world, world.cache.get(RuleMatches).tick).lower()
            notes.insert(0, Line(f"Matched in {when} at {format_cells(cells)}", "accent", rows=2))
        items = tuple(Item(label, verdict) for label, verdict in rules.items())
        return panel._replace(items=items, selected=self.scroll, notes=tuple(notes))

    def _rules(self, world: World) -> dict[str, str]:
        """The label of each rule that has something to show, in the order written, with its verdict."""
        self._rule_log.forget_from(world.tick + self.mid_tick)
        matches = world.cache.get(RuleMatches).by_rule(world)
        found = {label: f"x{len(each)}" for label, each in matches.items()} | self._rule_log.verdicts()
        written = (rule.label for rule in (world.resources.find(Rulebook) or Rulebook()).rules)
        return {label: found[label] for label in written if label in found}

    def _matched(self, world: World) -> list[Cell]:
        """The cells of the rule that is chosen."""
        labels = list(self._rules(world)) if self.tab == _RULES_TAB else []
        chosen = labels[min(self.scroll, len(labels) - 1)] if labels else ""
        matches = world.cache.get(RuleMatches).by_rule(world).get(chosen, [])
        return list(dict.fromkeys(cell for cells in matches for cell in cells if cell in world.board))

    def lines_over_board(self, world: World) -> list[Segment]:
        """A terminal has none, since a line there would hide the cells that it crosses."""
        boxed = None if self.show_colliders else self._entities
        return [
            *overlays.box_outlines(world, boxed),
            *(overlays.path_lines(world) if self.show_targets else ()),
        ]

    def marks(self, world: World, in_terminal: bool) -> list[Mark]:
        cells = [
            position.cell
            for entity in self._entities
            if (position := world.find(entity, Position)) and (in_terminal or not box_of(world, entity))
        ]
        return [
            *(Mark(cell, "cyan") for cell in self._matched(world)),
            *(overlays.collider_marks(world) if self.show_colliders else ()),
            *(overlays.target_marks(world, with_paths=in_terminal) if self.show_targets else ()),
            *(Mark(cell, "white") for cell in (cells if self._entities else filter(None, [self._cell]))),
        ]

    def _cell_lines(self, world: World) -> list[Line]:
        if self._cell is None:
            return [
                Line("Pick anything to see what it is made of.", "dim"),
                _GAP,
                *(line for player, _ in world.query(Player)[:2] for line in summary(world, player)),
                Line("variables", "warn"),
                *(Line(f" {name}", value=format_value(value)) for name, value in world.variables.items()),
            ]
        entities = list(filter(world.exists, self._entities))
        lines = [line for entity in entities for line in summary(world, entity)]
        for rule, matches in world.cache.get(RuleMatches).by_rule(world).items():
            if any(self._cell in cells for cells in matches):
                lines.append(Line(f"rule {rule} matched here", "accent", hangs=True))
        for entity in entities:
            lines += [_GAP, Line(f"Components of {format_entity(world, entity)}", "dim")]
            lines += component_lines(world, entity)
        return lines or [
            Line("It is gone." if self._entities else f"Nothing is at {format_value(self._cell)}.", "dim")
        ]


def _unit(world: World) -> str:
    return "Tick" if world.rate > 1 else "Turn"


def _when(world: World, tick: int) -> str:
    return f"{_unit(world)} {tick}"


def _event_line(world: World, event: object) -> Line:
    if isinstance(event, Fired):
        whom = f" for {format_entity(world, event.entity)}" if event.entity else ""
        where = f" at {format_cells(event.cells)}" if event.cells else ""
        return Line(f"rule {event.rule}{whom}{where}", "accent", hangs=True)
    values = (
        value if name in _PLAIN else f"{name}={value}" for name, value in format_fields(world, event).items()
    )
    return Line(" ".join([type(event).__name__, *values]), hangs=True)
