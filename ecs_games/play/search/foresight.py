"""Telling where a move leads without playing it, in games where a move only ever affects what it runs into.

There, the same surroundings always change the key by the same amount, which is learnt from the real rules the
first time. The rules also see every new layout of the things around the player, to say if it wins or loses.
"""

from typing import NamedTuple

from ecs_games import components as parts
from ecs_games.board.fitting import next_cell
from ecs_games.components import COMPASS, STILL, Cell, Position, Pusher, Velocity
from ecs_games.core.space import ONE_CELL
from ecs_games.core.world import World
from ecs_games.play.search.deciding import Deciding, is_cosmetic, is_in_game_file, step_decides, within
from ecs_games.play.search.position_key import PositionKeys
from ecs_games.rules.effects import steps, variables, verbs
from ecs_games.rules.firing import WHO_WORDS, Firing
from ecs_games.rules.language.aggregates import Aggregate, MatchCount, Predicate
from ecs_games.rules.language.expressions import Apart, Expression, FieldOf, Reads
from ecs_games.rules.language.line_of_sight import Sees
from ecs_games.rules.rulebook import Rule, Rulebook, RuleMemory, Step

_INERT = {parts.Kind, Position, parts.Start, parts.Collider, parts.Pushable, Pusher, parts.Player, Velocity}
_USUAL = (RuleMemory, parts.Edges, parts.Landmarks)
_NEARBY = Reads.VARIABLES | Reads.NAMED


class Layout(NamedTuple):
    """All but the player, as shares of the key."""

    rest: int
    cells: dict[Cell, int]
    """By how much a cell differs from what it was at first."""


View = tuple[Cell, int, Layout]
"""The player's cell, its share of the key, and all else."""


class Foresight:
    """The world's key must be up to date as this is made, and whenever it is to `learn`."""

    def __init__(self, keys: PositionKeys, player: int, actions: list[str]) -> None:
        self._keys, self._world, self._player = keys, keys.world, player
        self._ways = [COMPASS.get(action.removeprefix("p2.")) for action in actions]
        self._reach = 1 + (self._world.find(player, Pusher) or Pusher(0)).strength
        self._is_judged = _judges(self._world, player)
        self._lines: dict[Cell, list[list[Cell]]] = {}
        self._at_first = {cell: self._share_of(cell) for cell in self._world.space.occupants}
        self._changes: dict[int, tuple[int, Cell, int]] = {}
        """For some surroundings: the change in the key, and the player's cell and share afterwards."""
        self._layouts: dict[int, Layout] = {}
        """Those in which the game goes on."""
        self.first: View = self._world.get(player, Position).cell, keys.numbers[player], Layout(keys.rest, {})

    @property
    def size(self) -> int:
        return len(self._changes) + len(self._layouts)

    def guess(self, key: int, view: View, action: int) -> tuple[int | None, View | None]:
        """The key that the action leads to, and the view from there, as far as they are known."""
        change = self._changes.get(self._surroundings(view, action))
        if change is None:
            return None, None
        by, cell, own = change
        layout = self._layouts.get(key + by if self._is_judged else key + by - own)
        return key + by, layout and (cell, own, layout)

    def learn(self, key: int, view: View, action: int, new_key: int) -> View | None:
        """The action has just been played, and the game goes on."""
        position = self._world.find(self._player, Position)
        if position is None:
            return None
        own, cells = self._keys.numbers[self._player], view[2].cells.copy()
        for cell in self._lines[view[0]][action]:
            cells[cell] = self._share_of(cell) - self._at_first.get(cell, 0)
        layout = Layout(self._keys.rest, {cell: share for cell, share in cells.items() if share})
        self._changes[self._surroundings(view, action)] = new_key - key, position.cell, own
        return position.cell, own, self._layouts.setdefault(new_key - own * (not self._is_judged), layout)

    def _surroundings(self, view: View, action: int) -> int:
        """A number for all that the action could depend on."""
        cell, own, (rest, cells) = view
        if cell not in self._lines:
            self._lines[cell] = [self._line(cell, way) for way in self._ways]
        total = own + rest + action
        for each in self._lines[cell][action]:
            if each in cells:
                total += cells[each]
        return total

    def _share_of(self, cell: Cell) -> int:
        return sum(self._keys.numbers[each] for each in self._world.at(*cell) if each != self._player)

    def _line(self, cell: Cell, way: Cell | None) -> list[Cell]:
        line = [cell]
        while way and len(line) <= self._reach and (end := next_cell(self._world, line[-1], way)):
            if end in line:
                break
            line.append(end)
        return line


def foresight_for(keys: PositionKeys, actions: list[str]) -> Foresight | None:
    """None unless one player is all that moves, and the rules that matter mind only those who have met."""
    world, deciding = keys.world, keys.deciding
    movers, colliders = world.query(Velocity, Position), world.query(parts.Collider)
    if deciding.has_python or len(movers) != 1 or movers[0][1].heading != STILL or _is_over_at_once(world):
        return None
    if not deciding.words.isdisjoint(("roll", "random", "changed")):
        return None
    is_inert = all(each in _INERT or is_in_game_file(each) for each in deciding.components)
    is_small = (
        all(collider.cells == ONE_CELL for _, collider in colliders) and world.space.edges.rule != "remove"
    )
    has_settings = any(type(each) not in _USUAL and not is_cosmetic(type(each)) for each in world.resources)
    if is_inert and is_small and not has_settings and all(_is_local(rule, deciding) for rule in deciding.rules):
        return Foresight(keys, movers[0][0], actions)
    return None


def _is_over_at_once(world: World) -> bool:
    """The first position is the one that has not been judged, so coming back to it may end the game."""
    book = world.resource(Rulebook)
    return any(each is not None and each.holds(Firing(world)) for each in (book.win, book.lose))


def _judges(world: World, player: int) -> bool:
    """Whether `win` or `lose` may depend on where the player is, or on its fields."""
    book = world.resource(Rulebook)
    for each in within([book.win, book.lose]):
        if isinstance(each, Aggregate | MatchCount | Sees | Apart | FieldOf):
            return True
        names = (each.subject, each.complement) if isinstance(each, Predicate) else ()
        if any(not isinstance(name, str) or world.matches(player, name) for name in names):
            return True
    return False


def _is_local(rule: Rule, deciding: Deciding) -> bool:
    if rule.trigger not in ("touches", "bumps", "moves") or rule.search or rule.repeat or rule.chance < 1:
        return False
    doing = [step for step in rule.steps if step_decides(step, deciding.words)]
    asked = [rule.guard, *(each for step in doing for each in step.late.values())]
    return all(map(_acts_nearby, doing)) and all(map(_looks_nearby, filter(None, asked)))


def _acts_nearby(step: Step) -> bool:
    arguments = step.arguments
    is_about_them = arguments.get("who", "self") in WHO_WORDS and not arguments.get("at")
    if step.effect is variables.change_field:
        return is_about_them and all(is_in_game_file(home.component) for home in arguments["field"].homes)
    if step.effect is verbs.remove:
        return is_about_them and "at" not in step.late
    return step.effect in (variables.change, verbs.limit, verbs.win, verbs.lose, steps.cancel)


def _looks_nearby(expression: Expression) -> bool:
    return not expression.reads & ~_NEARBY
