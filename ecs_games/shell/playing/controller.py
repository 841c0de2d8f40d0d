"""Whose commands a tick is played with: the player's, a bot's or the computer opponent's."""

from ecs_games.play.agents import Agent
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.opponent import Thinker, is_opponents_turn
from ecs_games.shell.clock import time_to_think
from ecs_games.shell.console import Console
from ecs_games.shell.input.buffer import InputBuffer
from ecs_games.shell.input.paddle import PaddleDrag
from ecs_games.shell.saves.identity import game_key


class Controller:
    def __init__(self, console: Console, bot: bool | Agent) -> None:
        self._console, self.bot = console, bot
        self.keys = InputBuffer()
        self.paddle = PaddleDrag()
        self.is_reply = False
        """The last commands were the computer's move."""
        self._thinker = Thinker()

    def press(self, play: Playthrough, command: str, key: str | None) -> None:
        """With a `key`, the command is held until that is let go."""
        if key is None:
            self.keys.tap(command)
            return
        self.keys.press(key, command)
        if self._console.only_taps and play.world.rate > 1:
            self.keys.held_keys.stroke(play.world, command)

    def let_go(self) -> None:
        self.keys = InputBuffer()
        self.paddle.let_go()

    def is_computers_move(self, play: Playthrough) -> bool:
        return bool(self.bot) or is_opponents_turn(play)

    def think(self, play: Playthrough, frame_seconds: float) -> bool:
        """Let the computer think for a part of this frame. True once there is a move to play."""
        if is_opponents_turn(play):
            return self._thinker.move(play, time_to_think(frame_seconds)) is not None
        return bool(self.bot)

    def commands(self, play: Playthrough) -> tuple[str, ...]:
        commands = self._moves(play)
        # The player's own rate of repeat is a command too, so that a replay has it.
        repeat = self._console.preferences["repeat"].get(game_key(play.game), [0, 0])
        if tuple(repeat) != play.world.controls.repeat:
            return (f"={repeat[0]},{repeat[1]}", *commands)
        return commands

    def _moves(self, play: Playthrough) -> tuple[str, ...]:
        self.is_reply = is_opponents_turn(play)
        if self.is_reply:
            return (self._thinker.move(play) or "",)
        if isinstance(self.bot, Agent):
            return self.bot.commands(play)
        if self.bot:
            return tuple(play.bot_commands())
        self.paddle.steer(play.world, self.keys)
        return self.keys.commands(play.world.controls.held)
