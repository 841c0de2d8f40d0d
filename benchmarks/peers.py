"""The other side of each benchmark. Each peer is imported only when its row is run."""

import copy
import random
import warnings
from collections import deque
from typing import Any

import esper
from measuring import Work
from ours import Motion, Place, at_random, mid_game


def ale_frame() -> Work:
    from ale_py import ALEInterface, LoggerMode, roms

    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    ale.loadROM(roms.get_rom_path("ms_pacman"))
    actions = at_random(ale.getMinimalActionSet())

    def frame() -> None:
        ale.act(next(actions))
        if ale.game_over():
            ale.reset_game()

    return frame


def pacai_round() -> Work:
    from pacai.core.agentinfo import AgentInfo
    from pacai.core.board import load_path
    from pacai.pacman.gamestate import GameState

    board, dice = load_path("classic-original"), random.Random(1)
    opening = GameState(
        board=board, agent_infos={at: AgentInfo("agent-random") for at in board.agent_indexes()}
    )
    opening.game_start()
    state = opening.copy()

    def five_turns() -> None:
        nonlocal state
        for _ in range(5):
            state.process_turn_full(dice.choice(state.get_legal_actions()), dice)
            state = opening.copy() if state.game_over else state

    return five_turns


def _tetris(drops_only: bool) -> Work:
    from tetris import BaseGame, Move

    game = BaseGame(seed=1)
    others = [Move.left(), Move.right(), Move.rotate(1), Move.rotate(-1), Move.soft_drop()]
    moves = at_random([Move.hard_drop(), *([] if drops_only else others)])

    def move() -> None:
        game.push(next(moves))
        game.tick()
        if game.lost:
            game.reset()

    return move


def tetris_move() -> Work:
    return _tetris(drops_only=False)


def tetris_piece() -> Work:
    return _tetris(drops_only=True)


def _gym_steps(env: Any) -> Work:
    env.reset(seed=0)
    actions = at_random(range(env.action_space.n))
    return lambda: env.step(next(actions))[2] and env.reset()


def tetris_gym_step() -> Work:
    from tetris_gymnasium.envs.tetris import Tetris

    return _gym_steps(Tetris())


def snake_gym_step() -> Work:
    with warnings.catch_warnings(action="ignore"):
        from gymnasium_snake_game import SnakeEnv

    return _gym_steps(SnakeEnv())


def numpy_generation() -> Work:
    import numpy as np

    grid = (np.random.default_rng(1).random((512, 512)) < 3 / 8).astype(np.uint8)
    shifts = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]

    def generation() -> None:
        nonlocal grid
        count = sum(np.roll(grid, shift, (0, 1)) for shift in shifts)
        grid = ((count == 3) | ((grid == 1) & (count == 2))).view(np.uint8)

    return generation


def esper_churn() -> Work:
    esper.clear_database()
    entities = deque(esper.create_entity(Place(), Motion()) for _ in range(10_000))

    def work() -> None:
        entities.append(esper.create_entity(Place(), Motion()))
        esper.delete_entity(entities.popleft(), immediate=True)
        for _, (place, motion) in esper.get_components(Place, Motion):
            place.x += motion.dx

    return work


def list_churn() -> Work:
    rows = [(entity, Place(), Motion()) for entity in range(10_000)]

    def work() -> None:
        rows.append((0, Place(), Motion()))
        del rows[0]
        for _, place, motion in rows:
            place.x += motion.dx

    return work


def deep_copy() -> Work:
    world = mid_game().world
    entities = {entity: tuple(world.entities.components(entity).values()) for entity in world.entities()}
    return lambda: copy.deepcopy(entities)
