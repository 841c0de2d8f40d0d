"""The computer's move: minimax with alpha-beta pruning, which can be run a slice at a time."""

import time
from collections import Counter
from collections.abc import Generator, Iterator
from math import inf

from ecs_games.components import Opponent, Position
from ecs_games.core.dice import Dice
from ecs_games.core.errors import GameError
from ecs_games.play.decisions import options_in
from ecs_games.play.inputs import click
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.position_key import key_of
from ecs_games.rules.language.templates import evaluate_text

Thinking = Generator[None, None, tuple[float, str]]
"""A search that yields after each position, and returns the best value and its move."""


def opponent_in(play: Playthrough) -> Opponent | None:
    opponent = play.world.resources.find(Opponent)
    return opponent if play.game.settings.clock == "turn" else None


def is_opponents_turn(play: Playthrough) -> bool:
    opponent, world = opponent_in(play), play.world
    if opponent is None or world.status != "playing" or world.schedule.frozen:
        return False
    return bool(evaluate_text(world, opponent.when, as_words=False))


def think(play: Playthrough) -> Generator[None, None, str]:
    search = _Search(play.clone())
    _, move = yield from search.best(search.opponent.depth, -inf, inf)
    if not move:
        raise GameError(
            "it is the opponent's turn, but none of its moves changes anything; "
            "have a rule pass the turn or end the game, or mend opponent.when or opponent.clicks"
        )
    return move


class _Search:
    def __init__(self, play: Playthrough) -> None:
        self._play, self.opponent = play, play.world.resource(Opponent)
        self._dice = Dice((key_of(play, timeless=True) + play.seed) % 2**64)
        self._history = Counter[str]()

    def best(self, depth: int, alpha: float, beta: float) -> Thinking:
        """`alpha` is the value that the computer is already sure of, and `beta` the most that it can get."""
        play = self._play
        if not depth or play.world.status != "playing":
            return self._value(depth), ""
        sign = 1 if is_opponents_turn(play) else -1
        # Passing is not a move. The keys leave out the tick, so a move that only passes is already seen.
        seen, best, move = {key_of(play, timeless=True)}, -sign * inf, ""
        for action in self._options():
            with play.trying(action):
                yield
                if (key := key_of(play, timeless=True)) in seen:
                    continue
                seen.add(key)
                value, _ = yield from self.best(depth - 1, alpha, beta)
            if sign * value > sign * best:
                best, move = value, action
                alpha, beta = (max(alpha, best), beta) if sign > 0 else (alpha, min(beta, best))
            if alpha >= beta:
                break
        self._history[move] += depth
        return (best, move) if move else (self._value(depth), "")

    def _options(self) -> list[str]:
        """The history heuristic: moves that have been best before come first. The seed orders the rest."""
        world, clicks = self._play.world, self.opponent.clicks
        if clicks is None:
            options = options_in(self._play)
        else:
            options = [click(at.cell) for each in world.every(clicks) if (at := world.find(each, Position))]
        self._dice.shuffle(options)
        return sorted(options, key=lambda action: -self._history[action])

    def _value(self, depth_left: int) -> float:
        """The depth breaks ties, so that it wins as soon as it can and loses as late as it can."""
        value = float(evaluate_text(self._play.world, self.opponent.value, as_words=False))  # type: ignore[arg-type]
        return value + ((value > 0) - (value < 0)) * depth_left / 100


class Thinker:
    """Works out the computer's moves in one game, keeping what it has done while the position stands."""

    def __init__(self) -> None:
        self._position: tuple[int, int] | None = None
        self._work: Iterator[None] = iter(())
        self._move: str | None = None

    def move(self, play: Playthrough, seconds: float = inf) -> str | None:
        """Think for at most so long. Return the move, or None if it needs longer."""
        if self._position != (position := (key_of(play, timeless=True), play.seed)):
            self._position, self._move, self._work = position, None, self._think(play)
        deadline = time.perf_counter() + seconds
        try:
            for _ in self._work:
                if time.perf_counter() >= deadline:
                    break
        except Exception:
            self._position = None
            raise
        return self._move

    def _think(self, play: Playthrough) -> Iterator[None]:
        self._move = yield from think(play)


def opponent_commands(play: Playthrough) -> tuple[str, ...]:
    """The opponent's move if it is its turn, and otherwise nothing."""
    move = Thinker().move(play) if is_opponents_turn(play) else None
    return (move,) if move else ()
