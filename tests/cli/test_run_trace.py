import json

import pytest

GAME = """size = [1, 1]
[[rules]]
event = "start"
do = [
  "shake"]

[[rules]]
every = 0
if = "score > 0"
do = "shake"
"""


@pytest.fixture
def run(cli, write):
    write("g/game.toml", GAME)
    return lambda *options: cli("run", "./g", "--ticks", "2", *options)


def test_json_has_a_row_for_each_trigger_from_the_start(run):
    rows = json.loads(run("--trace", "--json").output)["trace"]
    assert [(row["tick"], row["file"], row["line"], row["fired"], row["why"]) for row in rows] == [
        (0, "game.toml", 2, True, ""),
        (0, "game.toml", 7, False, "score > 0: score is 0"),
        (1, "game.toml", 7, False, "score > 0: score is 0"),
    ]
    assert "trace" not in json.loads(run("--json").output)


@pytest.mark.parametrize(
    ("line", "shown"), [("5", "tick 0: game.toml:2 fired"), ("game.toml:9", "ticks 0-1: game.toml:7")]
)
def test_any_line_of_a_rule_narrows_it_to_that(run, line, shown):
    [traced] = [each for each in run("--line", line).output.splitlines() if each.startswith("tick")]
    assert traced.startswith(shown)


@pytest.mark.parametrize(
    ("line", "message"), [("1", "nearest is at game.toml:2"), ("b.toml:3", "no rule"), ("x", "such as 12")]
)
def test_a_line_with_no_rule_is_refused(run, line, message):
    result = run("--line", line)
    assert (result.exit_code, message in result.output) == (2, True)
