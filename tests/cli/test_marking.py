import json

import pytest

GAME = """clock = "turn"
size = [1, 1]
variables.luck = 0
rules = [
  { event = "start", do = "luck = roll(1000)" },
  { action = "up", do = "score +10" },
  { action = "down", do = "win" },
]"""
AGENT = """import os, time
calls = []

def agent(play):
    print("thinking")
    calls.append(1)
    trouble = TROUBLES.get(play.world.variables["luck"]) if len(calls) == 2 else None
    while trouble == "loop":
        try:
            time.sleep(9)
        except BaseException:
            pass
    if trouble == "exit":
        os._exit(0)
    assert trouble != "raise"
    return "up" if len(calls) < 3 else "down"
"""


@pytest.mark.slow
def test_an_agent_that_hangs_raises_or_dies_loses_that_game_and_no_other(cli, write):
    game = write("game.toml", GAME)
    luck = [json.loads(cli("run", game, "--seed", n, "--json").stdout)["variables"]["luck"] for n in (1, 3, 4)]
    agent = write(
        "a.py", AGENT.replace("TROUBLES", str(dict(zip(luck, ("loop", "raise", "exit"), strict=True))))
    )
    table = json.loads(
        cli("run", game, "--agent", agent, "--seeds", "1-4,9", "--time-limit", 1, "--json").stdout
    )
    assert [(each["seed"], each["status"], each["score"], each["error"]) for each in table["games"]] == [
        (1, "lost", 10, "a decision took over 1 s"),
        (2, "won", 20, None),
        (3, "lost", 10, f"{agent.resolve()}:15: error: AssertionError: "),
        (4, "lost", 10, "the agent ended its process"),
        (9, "won", 20, None),
    ]
    assert (table["mean_score"], table["share_won"]) == (14, 0.4)


def test_the_table(cli, write):
    agent = write("a.py", AGENT.replace("TROUBLES", "{}"))
    assert cli("run", write("game.toml", GAME), "--agent", agent, "--seeds", "9-10").stdout.splitlines() == [
        "Seed  Result  Score  Level  Ticks",
        "   9     won     20      1      3",
        "  10     won     20      1      3",
        "Mean score 20.0. Won 2 of 2 (100%).",
    ]


def test_a_file_that_is_no_agent_is_an_error(cli, write):
    result = cli("run", "sokoban", "--agent", write("a.py", "def agent(play:"), "--seeds", "1-3")
    assert (result.exit_code, result.output.count("a.py:1:10: error: SyntaxError")) == (1, 1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--seeds 1-3", "add --agent FILE"),
        ("--agent a.py --seeds 3-1", "such as 1-20"),
        ("--agent a.py --seeds 1-99999999999", "over 10,000 seeds"),
        ("--agent a.py --seeds 1-3 --seed 2", "only one of --seed and --seeds"),
        ("--agent a.py --seeds 1-3 --record r.json", "--record is for one game"),
    ],
)
def test_options_that_do_not_go_with_it_are_refused(cli, options, words):
    result = cli("run", "sokoban", *options.split())
    assert (result.exit_code, words in result.output) == (2, True)
