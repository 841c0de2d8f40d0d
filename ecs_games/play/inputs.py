"""The kinds of input that a game listens for, and what a pointer can do in each cell."""

from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from io import StringIO

from ecs_games.components import COMPASS, Board, Cell, Player
from ecs_games.core.world import World
from ecs_games.play.search.contents import runs_own_python
from ecs_games.play.state import PlayState
from ecs_games.rules.firing import Firing
from ecs_games.rules.patterns.matching import scan
from ecs_games.rules.patterns.pattern import WAYS
from ecs_games.rules.rulebook import ANY_WAY, ANYTHING, Rule, Rulebook, Search
from ecs_games.scene.picking import on_top
from ecs_games.systems.grid.presses import ACTIONS_OF_PLAYER, Heeds


def click(cell: Cell, right: bool = False) -> str:
    return f"@{cell[0]},{cell[1]}" + ",right" * right


def drag(start: Cell, end: Cell) -> str:
    return f"{click(start)}>{end[0]},{end[1]}"


@dataclass(frozen=True)
class Inputs:
    world: World
    arrows: bool
    clicks: frozenset[str]
    """Selectors for what can be clicked. The next two are the same for right clicks and drags."""
    right_clicks: frozenset[str]
    drags: frozenset[str]
    drag_rules: tuple[Rule, ...]
    names: Mapping[str, str]
    """What to call each direction that the game uses, and any action that a component has a name for."""

    @property
    def pointer(self) -> bool:
        return bool(self.clicks or self.right_clicks or self.drags)

    @property
    def only_pointer(self) -> bool:
        return self.pointer and not self.arrows

    def can_click(self, cell: Cell) -> bool:
        return any(self._holds(cell, each) for each in self.clicks)

    def can_lift(self, cell: Cell) -> bool:
        return any(self._holds(cell, each) for each in self.drags)

    def can_drop(self, start: Cell, end: Cell) -> bool:
        """Whether a drag may end there. It is False only if the rules have patterns, and none fits."""
        searches = self._searches(start)
        return start != end and (not searches or any(self._fits(each, start, end) for each in searches))

    def swaps(self, start: Cell | None = None) -> bool:
        """Whether a drag from here, or from anywhere, must end in a neighbour, so an arrow key can give it."""
        searches = self._searches(start)
        return bool(searches) and all(
            len(each.pattern.squares) == 2 and not each.pattern.run and not any(map(all, each.ways or ()))
            for each in searches
        )

    def pointer_commands(self, board: Board | None = None) -> Iterator[str]:
        """A click and a right click of each cell, and a drag to each neighbour, if the game uses them."""
        board = board or self.world.board
        for cell in ((x, y) for y in range(board.height) for x in range(board.width)):
            if self.clicks:
                yield click(cell)
            if self.right_clicks:
                yield click(cell, right=True)
            if self.drags:
                ends = ((cell[0] + dx, cell[1] + dy) for dx, dy in COMPASS.values())
                yield from (drag(cell, end) for end in ends if end in board)

    def useful_pointer_commands(self) -> Iterator[str]:
        """The clicks and drags that some rule may react to on the present board."""
        board = self.world.board
        cells = [(x, y) for y in range(board.height) for x in range(board.width)] if self.pointer else []
        for cell in cells:
            if self.can_click(cell):
                yield click(cell)
            if any(self._holds(cell, each) for each in self.right_clicks):
                yield click(cell, right=True)
            if self.can_lift(cell):
                beside = [(cell[0] + dx, cell[1] + dy) for dx, dy in COMPASS.values()]
                ends = (end for end in (beside if self.swaps(cell) else cells) if end in board)
                yield from (drag(cell, end) for end in ends if self.can_drop(cell, end))

    def _holds(self, cell: Cell | None, selector: str) -> bool:
        return cell is None or selector == ANYTHING or on_top(self.world, cell, selector) is not None

    def _searches(self, start: Cell | None) -> list[Search]:
        """The patterns that tie a drag's end to its start. There are none if it may end anywhere."""
        searches = []
        for rule in (each for each in self.drag_rules if self._holds(start, each.subject)):
            squares = rule.search.pattern.squares if rule.search else ()
            words = {word.text for square in squares for word in square.words}
            names = words.union(*(call.names for call in rule.calls), rule.guard.names if rule.guard else ())
            if rule.search and words.issuperset(("self", "other")):
                searches.append(rule.search)
            elif "other" in names or not searches:
                # A later rule that does not ask where the drag ends only follows up an earlier one.
                return []
        return searches

    def _fits(self, search: Search, start: Cell, end: Cell) -> bool:
        dragged, there = (on_top(self.world, cell) for cell in (start, end))
        firing = Firing(self.world, dragged, there, start, end)
        return any(scan(firing, search.pattern, search.ways or WAYS["eight"]))


def inputs_of(play: PlayState) -> Inputs:
    """What the rules listen for, and what the game's Python has been seen to read."""
    known, reads = play.world.cache.get(_by_fields_read), play.controls_read
    if not (known or reads.is_watched) and runs_own_python(play.world.pack):
        reads.is_watched = True
        # A real-time game with a player soon runs a tick. Any other waits for input, so it is tried now.
        if play.game.settings.clock == "turn" or not play.world.entities.having(Player):
            try_a_tick(play)
    if reads.fields not in known:
        known[reads.fields] = _find_inputs(play.world, reads.fields)
    return known[reads.fields]


def try_a_tick(play: PlayState) -> None:
    """See which controls the game's Python reads, in a clone. Any fault is left for the real tick to report."""
    play.controls_read.is_watched = True
    # Clones share esper processors, which may keep counts of their own.
    processors = [(vars(each), vars(each).copy()) for each in play.world.entities.esper.processors]
    with suppress(Exception), redirect_stdout(StringIO()):
        trial = play.clone()
        trial.world.schedule.frozen_until = 0
        trial.step()
    for attributes, before in processors:
        attributes.clear()
        attributes.update(before)


def _by_fields_read(_: World) -> dict[frozenset[str], Inputs]:
    """A world's cache of its Inputs, by the fields of Controls that had been read."""
    return {}


def _find_inputs(world: World, read: frozenset[str]) -> Inputs:
    rules = world.resource(Rulebook).rules

    def targets(field: str, trigger: str, button: str = "left") -> frozenset[str]:
        subjects = [rule.subject for rule in rules if (rule.trigger, rule.button) == (trigger, button)]
        return frozenset(subjects + [ANYTHING] * (field in read))

    drags = targets("drags", "drag")
    arrows = (
        not read.isdisjoint(("pressed", "held"))
        or any(kind.find(Player) for kind in world.kinds.values())
        or any(rule.trigger == "action" and rule.subject in (ANY_WAY, *COMPASS) for rule in rules)
        or any(rule.search and rule.search.ways is None and not drags for rule in rules)
    )
    drag_rules = tuple(rule for rule in rules if rule.trigger == "drag" and "drags" not in read)
    clicks = targets("clicks", "click"), targets("right_clicks", "click", "right")
    return Inputs(world, arrows, *clicks, drags, drag_rules, _names(world, read))


def _names(world: World, read: frozenset[str]) -> dict[str, str]:
    rules = world.resource(Rulebook).rules
    names: dict[str, str] = {}
    players = [(kind, player) for kind in world.kinds.values() if (player := kind.find(Player))]
    for kind, player in players:
        names |= {name: name for name, way in ACTIONS_OF_PLAYER[player.number].items() if way in player.ways}
        prefix = "p2." * (player.number == 2)
        for hook in world.pack.all(Heeds):
            if (component := kind.find(hook.component)) is not None:
                names |= {
                    prefix + action: name and prefix + name for action, name in hook.function(component).items()
                }
    named = {rule.subject for rule in rules if rule.trigger == "action"}
    is_any = ANY_WAY in named or not players or not read.isdisjoint(("pressed", "held"))
    names |= {way: names.get(way) or way for way in COMPASS if is_any or way in named}
    return {action: name for action, name in names.items() if name}
