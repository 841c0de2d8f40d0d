import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from ecs_games.gym import GameEnv
from ecs_games.loading.finding import shipped_games


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", shipped_games())
def test_every_game_passes_the_checker(name):
    check_env(gymnasium.make(f"ecs_games/{name}-v0").unwrapped)


def test_so_does_a_picture():
    check_env(gymnasium.make("ecs_games/Game-v0", game="tetris", observation="rgb").unwrapped)


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize("name", shipped_games())
def test_sync_and_async_vectors_agree(name):
    ends = []
    for mode in ("sync", "async"):
        envs = gymnasium.make_vec(f"ecs_games/{name}-v0", num_envs=2, vectorization_mode=mode)
        envs.reset(seed=1)
        ends.append([envs.step(np.array([step % 5, 1]))[0] for step in range(60)])
        envs.close()
    assert np.array_equal(*ends)


@pytest.mark.parametrize("name", ["pacman", "tetris", "pocket", "snake"])
def test_planes_kept_up_to_date_equal_fresh_ones_and_rewards_add_up(name):
    env, fresh, total = GameEnv(name), GameEnv(name), 0
    env.reset(seed=2), env.action_space.seed(2)
    for _ in range(300):
        planes, reward, over, _, info = env.step(env.action_space.sample())
        total += reward
        assert total == info["score"]
        if over:
            planes, total = env.reset()[0], 0
    fresh.playthrough.world = env.playthrough.world.clone()
    assert np.array_equal(planes, fresh._see())


def test_frame_skip():
    env = GameEnv("pacman", frame_skip=7)
    env.reset(), env.step(0)
    assert env.playthrough.world.tick == 7
