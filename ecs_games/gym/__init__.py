"""Any game as a Gymnasium environment. It needs the `gym` extra."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

try:
    import gymnasium
    import numpy as np
except ImportError as error:
    raise ImportError('ecs_games.gym needs Gymnasium; install it with: pip install "ecs-games[gym]"') from error

from ecs_games.board.hitboxes import box_of_kind, kind_moves_freely
from ecs_games.components import Board
from ecs_games.core.world import World
from ecs_games.gym.planes import BOX_FIELDS, LARGEST, Array, KindPlanes, own_fields
from ecs_games.gym.visible import VisiblePlanes
from ecs_games.loading.finding import shipped_games
from ecs_games.loading.game import Game
from ecs_games.loading.loader import load_game
from ecs_games.play.decisions import has_won, presses_for
from ecs_games.play.inputs import inputs_of, try_a_tick
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.contents import runs_own_python
from ecs_games.play.search.opponent import opponent_commands
from ecs_games.rules.rulebook import ANYTHING
from ecs_games.scene.frame import draw_frame
from ecs_games.shell.screen import Screen

__all__ = ["GameEnv"]

_FRAME_PIXELS, _TURNS_PER_SECOND = 200, 4


class GameEnv(gymnasium.Env[Array, int]):
    """Action 0 does nothing, and the others tap `actions[n]`. The reward is the score gained.

    By default the observation is what a player sees, in the planes that `planes` names.
    With `observation="planes"`, plane `n` has a 1 in each cell that holds one of `kinds[n]`.
    With `"fields"`, those are followed by a plane for each of `fields`, which holds its value in each cell.
    Each step runs `frame_skip` ticks: by default 4, or 1 where a tick is a turn.
    With `episode="level"`, an episode ends when its level is won. `clicks` adds the pointer's commands to the
    actions. `win_reward` is added for each level that is won, and taken off when the game is lost.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 15}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str | Path,
        *,
        level: int = 1,
        observation: Literal["visible", "planes", "fields", "rgb"] = "visible",
        frame_skip: int | None = None,
        render_mode: str | None = None,
        episode: Literal["game", "level"] = "game",
        clicks: bool | None = None,
        win_reward: float = 0,
    ) -> None:
        loaded = load_game(game)
        if observation not in ("visible", "planes", "fields", "rgb") or render_mode not in (None, "rgb_array"):
            raise ValueError(
                'observation is "visible", "planes", "fields" or "rgb", and render_mode is "rgb_array" or None'
            )
        if level < 1 or (frame_skip is not None and frame_skip < 1):
            raise ValueError("level and frame_skip count from 1")
        if episode not in ("game", "level"):
            raise ValueError('episode is "game" or "level"')
        self._is_one_level, self._win_reward = episode == "level", win_reward
        self._stops_at_wins = bool(self._is_one_level or win_reward)
        self.playthrough = play = Playthrough(loaded, first=level)
        self.render_mode = render_mode
        self.frame_skip = frame_skip or (4 if play.world.rate > 1 else 1)
        clock = loaded.settings.clock
        pace = play.world.rate if clock == "real" else _TURNS_PER_SECOND if clock == "turn" else clock
        self.metadata = self.metadata | {"render_fps": pace / self.frame_skip}
        self._frame_size: tuple[int, int] | None = None

        levels = [] if loaded.settings.after_win == "stop" else play.levels
        worlds = [play.world, *(loaded.world(each, started=False) for each in levels)]
        # Smaller levels are padded, since a space has one shape.
        largest = Board(max(each.board.width for each in worlds), max(each.board.height for each in worlds))
        self.actions = ["", *play.actions, *_pointer_commands(play, clicks, largest)]
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))  # type: ignore[assignment]
        self._holds_keys = any(kind_moves_freely(kind) for world in worlds for kind in world.kinds.values())
        self._set_up_observation(observation, worlds, (largest.height, largest.width))

    def _set_up_observation(self, observation: str, worlds: list[World], size: tuple[int, int]) -> None:
        has_boxes = any(box_of_kind(world, kind) for world in worlds for kind in world.kinds.values())
        fields, box_fields = own_fields(worlds), BOX_FIELDS if has_boxes else ()
        self.kinds = list(dict.fromkeys(name for world in worlds for name in world.kinds))
        self.fields = [*fields, *(f"body.{name}" for name in box_fields)]
        self.planes: list[str] = []
        """What each plane of an observation holds."""
        self._observer: VisiblePlanes | KindPlanes | None = None
        if observation == "visible":
            self._observer = VisiblePlanes(worlds, self.kinds, box_fields, size)
            self.planes = self._observer.names
        elif observation == "fields":
            self._observer, self.planes = (
                KindPlanes(self.kinds, size, fields, box_fields),
                self.kinds + self.fields,
            )
        elif observation == "planes":
            self._observer, self.planes = KindPlanes(self.kinds, size), self.kinds
        least, most = {"planes": (0, 1), "rgb": (0, 255)}.get(observation, (-LARGEST, LARGEST))
        seen = self._observe()
        self.observation_space = gymnasium.spaces.Box(least, most, seen.shape, seen.dtype.type)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self.playthrough.restart(int(self.np_random.integers(2**63)) if seed is None else seed)
        while first := opponent_commands(self.playthrough):
            self.playthrough.step(*first)
        return self._observe(), self.playthrough.world.variables.copy()

    def step(self, action: int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        play = self.playthrough
        if not 0 <= action < len(self.actions):
            raise ValueError(f"there is no action {action}; use 0 to {len(self.actions) - 1}")
        before = play.score
        play.step(*presses_for(play.world, self.actions[action], holds=self._holds_keys))
        for _ in range(self.frame_skip - 1):
            if self._stops_at_wins and has_won(play, play.number):
                break
            play.step()
        while reply := opponent_commands(play):
            play.step(*reply)
        is_won, status = self._stops_at_wins and has_won(play, play.number), play.status
        is_over = status != "playing" or (is_won and self._is_one_level)
        if play.between_levels and not is_over:
            play.next_level()
        bonus = self._win_reward * (is_won - (status == "lost"))
        return self._observe(), float(play.score - before + bonus), is_over, False, play.world.variables.copy()

    def action_masks(self) -> Array:
        """1 for each of the playthrough's `legal_actions`. If it has none, doing nothing is legal."""
        legal = {*self.playthrough.legal_actions()}.intersection(self.actions) or {""}
        return np.array([action in legal for action in self.actions], np.int8)

    def render(self) -> Any:
        return self._frame() if self.render_mode else None

    def _observe(self) -> Array:
        return self._observer.of(self.playthrough.world) if self._observer else self._frame()

    def _frame(self) -> Array:
        from ecs_games.frontends.image.still import paint, size_for

        scene = draw_frame(self.playthrough.world)
        self._frame_size = self._frame_size or size_for(scene, _FRAME_PIXELS)
        return np.array(paint(Screen(scene), self._frame_size))


def _pointer_commands(play: Playthrough, clicks: bool | None, board: Board) -> Iterable[str]:
    """The clicks and drags that are actions. By default there are some only in a game that uses no keys."""
    if not clicks:
        inputs = inputs_of(play)
        return inputs.pointer_commands(board) if clicks is None and inputs.only_pointer else ()
    if has_python := runs_own_python(play.world.pack):
        try_a_tick(play)
    inputs = inputs_of(play)
    if not inputs.pointer:
        if not has_python:
            raise ValueError(f"{play.game.name} takes no clicks; leave out clicks=True")
        # Python that has not been seen to read clicks may do so later.
        inputs = replace(inputs, clicks=frozenset([ANYTHING]))
    return inputs.pointer_commands(board)


gymnasium.register("ecs_games/Game-v0", "ecs_games.gym:GameEnv")
for _name in shipped_games():
    gymnasium.register(f"ecs_games/{_name}-v0", "ecs_games.gym:GameEnv", kwargs={"game": _name})
