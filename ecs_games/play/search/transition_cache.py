"""Predict where a move leads without playing it, in games where one player only steps and pushes.

There a state is the player's cell and the layout of what can be pushed, and a move depends only on the line
of cells in front of the player. What it does to such a line is learnt from the real rules, the first time.
They are also played for every new layout, to say whether it wins or loses.
"""

from ecs_games.board.fitting import next_cell
from ecs_games.components import COMPASS, STILL, Cell, Player, Position, Pushable, Pusher, Start, Velocity
from ecs_games.core.world import World
from ecs_games.play.search.contents import is_cosmetic, is_in_game_file, within
from ecs_games.play.search.relevance import INERT, Relevance, types_in
from ecs_games.play.search.spelling import Speller
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.aggregates import Predicate
from ecs_games.rules.rulebook import Rulebook, RuleMemory

State = tuple[Cell, int]
"""The player's cell, and the number of a layout."""
Pile = tuple[int, ...] | None
"""What can be pushed in one cell. Things that are alike have the same number."""
Piles = tuple[Pile, ...]


class TransitionCache:
    def __init__(self, world: World, player: int, actions: list[str]) -> None:
        self._player = player
        self._ways = [COMPASS.get(action.removeprefix("p2.")) for action in actions]
        self._reach = 1 + (world.find(player, Pusher) or Pusher(0)).strength
        self._world, self._sorts = world, _sorts_of_pushables(world, player)
        self._lines: dict[Cell, list[list[Cell]]] = {}
        self._moves: dict[tuple[Cell, int, Piles], tuple[Cell, Piles]] = {}
        """For a cell, an action and what lies along its line: the player's cell and that line afterwards."""
        self._layouts: list[dict[Cell, Pile]] = []
        """The layouts that are known neither to win nor to lose."""
        self._numbers: dict[frozenset[tuple[Cell, Pile]], int] = {}
        self.first = self._read_state()

    @property
    def size(self) -> int:
        return len(self._moves) + len(self._layouts)

    def predict(self, state: State, action: int) -> State | None:
        """The state that an action leads to, or None if it has to be played to find out."""
        cell, number = state
        line, layout = self._lines[cell][action], self._layouts[number]
        before = tuple(map(layout.get, line))
        if (move := self._moves.get((cell, action, before))) is None:
            return None
        if move[1] == before:
            return move[0], number
        pushed = layout | dict(zip(line, move[1], strict=True))
        known = self._numbers.get(frozenset([each for each in pushed.items() if each[1]]))
        return None if known is None else (move[0], known)

    def learn(self, state: State, action: int) -> State:
        """Record what an action has just done in the world, and return the new state."""
        (cell, number), after = state, self._read_state()
        line = self._lines[cell][action]
        before, now = (tuple(map(self._layouts[each].get, line)) for each in (number, after[1]))
        self._moves[cell, action, before] = after[0], now
        return after

    def _read_state(self) -> State:
        world, layout = self._world, dict[Cell, Pile]()
        for entity, sort in self._sorts:
            at = world.get(entity, Position).cell
            layout[at] = (*(layout.get(at) or ()), sort)
        number = self._numbers.setdefault(frozenset(layout.items()), len(self._layouts))
        if number == len(self._layouts):
            self._layouts.append(layout)
        cell = world.get(self._player, Position).cell
        if cell not in self._lines:
            self._lines[cell] = [self._line(cell, way) for way in self._ways]
        return cell, number

    def _line(self, cell: Cell, way: Cell | None) -> list[Cell]:
        line = [cell]
        while way and len(line) <= self._reach and (end := next_cell(self._world, line[-1], way)):
            if end in line:
                break
            line.append(end)
        return line


def _sorts_of_pushables(world: World, player: int) -> list[tuple[int, int]]:
    """Each pushable entity with a number that it shares with identical ones, sorted by that number."""
    spell, numbers, found = Speller(), dict[frozenset[str], int](), []
    for entity, _, _ in world.query(Position, Pushable):
        own = (each for cls, each in world.entities.components(entity).items() if cls not in (Position, Start))
        if entity != player:
            found.append((entity, numbers.setdefault(frozenset(map(spell, own)), len(numbers))))
    return sorted(found, key=lambda row: row[1])


def transition_cache_for(world: World, relevance: Relevance, actions: list[str]) -> TransitionCache | None:
    """A cache, if the world meets every condition that the module's docstring gives."""
    movers = world.query(Velocity)
    if not relevance.only_pushing or len(movers) != 1:
        return None
    [(entity, velocity)] = movers
    player = world.find(entity, Player)
    is_at_rest = (velocity.heading, velocity.nudge, velocity.wait, world.controls.held) == (STILL, None, 0, ())
    if not (player and player.control == "step" and not player.turns and is_at_rest):
        return None
    is_inert = all(each in INERT or is_cosmetic(each) or is_in_game_file(each) for each in types_in(world))
    if is_inert and world.has(entity, Position) and _is_judged_by_layout(world, entity):
        return TransitionCache(world, entity, actions)
    return None


def _is_judged_by_layout(world: World, player: int) -> bool:
    """Whether `win` and `lose` are untrue now, and do not depend on where the player is."""
    book = world.resource(Rulebook)
    conditions = [each for each in (book.win, book.lose) if each]
    predicates = (each for each in within(conditions) if isinstance(each, Predicate))
    names = (name for each in predicates for name in (each.subject, str(each.complement)))
    return (
        world.resource(RuleMemory).may_win
        and not any(each.holds(Firing(world)) for each in conditions)
        and not any(world.matches(player, name) for name in names)
    )
