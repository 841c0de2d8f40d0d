from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from ecs_games import Game, load_game
from ecs_games.components import Dealer
from ecs_games.gym import GameEnv
from ecs_games.loading.finding import shipped_games
from ecs_games.play.summary import summary


@pytest.mark.slow_except("2048", "breakout", "mines", "tetris")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", shipped_games())
def test_every_game_passes_the_checker(name):
    check_env(gymnasium.make(f"ecs_games/{name}-v0").unwrapped)


def test_so_does_a_picture():
    check_env(gymnasium.make("ecs_games/Game-v0", game="tetris", observation="rgb").unwrapped)


@pytest.mark.slow_except("snake")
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


@pytest.mark.slow_except("tetris", "2048")
@pytest.mark.parametrize("name", ["pacman", "tetris", "pocket", "snake", "2048", "breakout"])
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
    assert np.array_equal(planes, fresh._observe())


def planes_of(env):
    return dict(zip(env.planes, env.step(0)[0], strict=True))


def test_the_default_observation_has_the_numbers_of_2048():
    env = GameEnv("2048")
    env.reset(seed=1)
    for action in [1, 2, 3, 4] * 5:
        env.step(action)
    tiles = {(row["y"], row["x"]): row["fields"]["n"] for row in summary(env.playthrough)["entities"]}
    assert {at: n for at, n in np.ndenumerate(planes_of(env)["label"]) if n} == tiles
    assert max(tiles.values()) > 4


def test_it_has_the_sides_of_four_and_whose_turn_it_is():
    env = GameEnv("four")
    for column in 0, 1, 2:
        env.step(env.actions.index(f"@{column},0"))
    planes = planes_of(env)
    assert (list(planes["disc"][6, :4]), planes["hud.turn"].min()) == ([1, 1, 1, 0], 1)
    assert planes["look"][6, 0] == planes["look"][6, 2] != planes["look"][6, 1]


def test_it_has_the_next_pieces_of_tetris():
    env = GameEnv("tetris")
    first = env.planes.index("hud.next.1")
    queues = [
        (env.reset(seed=seed)[0][first, 0, 0], env.playthrough.world.resource(Dealer).queue[0].kind)
        for seed in range(9)
    ]
    assert len({code for code, _ in queues}) == len({kind for _, kind in queues}) == len(set(queues)) > 2


def test_it_does_not_show_where_the_mines_are():
    env = GameEnv("mines")
    env.reset(seed=1)
    seen, world = env.step(env.actions.index("@4,4"))[0], env.playthrough.world
    for cover in world.every("cover"):
        world.add(cover, world.component_types["mine"]())
    world.remove(cover, world.component_types["mine"])
    assert np.array_equal(env.step(0)[0], seen)
    assert seen[env.planes.index("label")].max() > 0


@pytest.mark.parametrize(
    ("mine", "stack"),
    [
        ({"look": "mine", "hidden": True}, ["mine"]),
        ({}, ["mine"]),
        ({"look": "mine", "label": "7"}, ["mine", "cover"]),
        ({"look": "cover"}, ["mine"]),
    ],
    ids=["hidden", "with no look", "under a cover", "in disguise"],
)
def test_nor_any_other_thing_that_a_player_cannot_see(mine, stack):
    def seen(picture):
        others = ["cover"] if "cover" in (*stack, mine.get("look")) else []
        kinds = {"cover": {"look": "cover"}, "mine": mine}
        game = Game("g", clock="turn", levels=picture, legend={"*": stack, ".": others}, kinds=kinds, check={})
        return GameEnv(game).reset()[0]

    assert np.array_equal(seen("*..\n"), seen("..*\n"))


@pytest.mark.slow
def test_in_the_dark_it_has_what_is_seen_and_remembered():
    env, all_kinds = GameEnv("dungeon"), GameEnv("dungeon", observation="planes")
    for each in env, all_kinds:
        each.reset(seed=1)
        for action in [1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 4]:
            each.step(action)
    seen, known = env.step(0)[0][: len(env.kinds)], all_kinds.step(0)[0]
    assert np.array_equal(seen.any(axis=0), known.any(axis=0))
    assert not known.any(axis=0).all()


def test_gymnasium_can_sample_by_the_mask():
    env = GameEnv("sokoban")
    env.step(env.actions.index("left"))
    mask = env.action_masks()
    assert {env.actions[env.action_space.sample(mask=mask)] for _ in range(99)} == {"up", "down", "right"}


READER = """from ecs_games import Phase, system

@system(Phase.RULES)
def count(world):  # To do: use world.controls.held
    world.variables["score"] += len(getattr(world.controls, "cli" + "cks"))
"""


def test_python_has_the_actions_that_it_reads_whatever_its_source_says(write):
    write("g/count.py", READER)
    env = GameEnv(write("g/game.toml", 'clock = "turn"\nsize = [2, 1]').parent)
    assert (env.actions[5:], env.step(5)[1]) == (["@0,0", "@1,0"], 1)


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


@pytest.mark.slow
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


@pytest.mark.slow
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
