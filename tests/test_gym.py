from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from ecs_games import load_game
from ecs_games.gym import GameEnv
from ecs_games.loading.finding import shipped_games
from ecs_games.play.summary import summary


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


def test_an_agent_can_see_the_numbers_of_2048():
    env = gymnasium.make("ecs_games/2048-v0", observation="fields")
    game, (seen, _), score, over = env.unwrapped, env.reset(seed=1), 0, False
    env.action_space.seed(1)
    while not over:
        seen, reward, over, _, _ = env.step(env.action_space.sample())
        score += reward
    numbers = seen[len(game.kinds) + game.fields.index("value.n")]
    assert (numbers.all(), score) == (True, game.playthrough.score)
    assert sorted(numbers.flat) == sorted(row["fields"]["n"] for row in summary(game.playthrough)["entities"])


def test_a_game_of_clicks_has_an_action_for_each_cell():
    game = gymnasium.make("ecs_games/mines-v0").unwrapped
    game.reset(seed=1)
    seen, *_ = game.step(game.actions.index("@4,4"))
    assert (seen[game.kinds.index("open"), 4, 4], "@8,8,right" in game.actions) == (1, True)


def test_an_agent_holds_a_key_for_a_body_and_sees_how_it_moves():
    env = GameEnv("breakout", observation="fields")
    env.reset(seed=0)
    for _ in range(3):
        seen, *_ = env.step(env.actions.index("left"))
    x, vx = (seen[len(env.kinds) + env.fields.index(name), 18] for name in ("body.x", "body.vx"))
    assert (vx.min(), round(x.max() / 100)) == (-2200, vx.argmin())


def test_an_episode_can_be_one_level():
    for episode, ends in ("game", False), ("level", True):
        env = GameEnv("sokoban", episode=episode, win_reward=10)
        for _ in range(2):
            env.reset()
            steps = [env.step(env.actions.index("right"))[1:3] for _ in range(2)]
            assert steps == [(0, False), (11, ends)]


def test_clicks_can_be_actions_beside_the_keys():
    game = Path(__file__).parent.parent / "examples" / "fifteen"
    env = GameEnv(game, clicks=True)
    assert (len(GameEnv(game).actions), len(env.actions)) == (5, 5 + 16)
    env.reset(seed=0)
    assert sum(env.step(env.actions.index(f"@{x},{y}"))[4]["moves"] for x in range(4) for y in range(4)) > 0
    with pytest.raises(ValueError, match="takes no clicks"):
        GameEnv("pacman", clicks=True)


def test_the_computer_replies_within_a_step_and_the_mask_leaves_a_click_for_each_column():
    env = GameEnv("four", level=2)
    env.reset(seed=0)
    planes = env.step(env.actions.index("@3,0"))[0]
    assert (planes[env.kinds.index("disc")].sum(), env.action_masks().sum()) == (2, 7)


@pytest.mark.parametrize(("name", "skip", "fps"), [("pacman", None, 15), ("pacman", 1, 60), ("life", 3, 5)])
def test_render_fps_follows_frame_skip(name, skip, fps):
    assert gymnasium.make(f"ecs_games/{name}-v0", frame_skip=skip).metadata["render_fps"] == fps


def test_a_loaded_game_with_its_own_python_works_in_spawned_workers():
    game, ends = load_game(Path(__file__).parent.parent / "examples" / "bombs"), []
    for mode in (
        {"vectorization_mode": "sync"},
        {"vectorization_mode": "async", "vector_kwargs": {"context": "spawn"}},
    ):
        envs = gymnasium.make_vec("ecs_games/Game-v0", num_envs=1, game=game, observation="fields", **mode)
        envs.reset(seed=1)
        ends.append([envs.step(np.array([step % 6]))[0] for step in range(20)])
        envs.close()
    assert np.array_equal(*ends)
