import json

STUCK = "#####\n#@ $#\n#.  #\n#####\n"


def test_json_has_the_moves_and_a_script_that_run_takes(cli):
    answer = json.loads(cli("solve", "sokoban", "--index", 3, "--json").stdout)
    assert (list(answer), answer["moves"]) == (["result", "moves", "input", "states"], "uluurrrddLUdLdlUU")
    for option in "moves", "input":
        assert "won at tick 17" in cli("run", "sokoban", "--index", 3, f"--{option}", answer[option]).output


def test_every_result_is_a_success(cli, write):
    stuck = cli("solve", "sokoban", "--level", write("a.xsb", STUCK), "--json")
    assert json.loads(stuck.stdout) == {"result": "unsolvable", "moves": None, "input": None, "states": 5}
    long = cli("solve", "sokoban", "--index", 4, "--states", 100)
    assert "gave up after 100 states" in long.output
    assert "--states 100" in long.output
    assert (stuck.exit_code, long.exit_code) == (0, 0)


def test_all_gives_a_line_for_each_level(cli, write):
    file = write("a.xsb", f"{STUCK}\n#####\n#@$.#\n#####\n")
    lines = cli("solve", "sokoban", "--level", file, "--all", "--json").stdout.splitlines()
    assert [json.loads(line)["result"] for line in lines] == ["unsolvable", "solved"]


def test_with_dice_it_names_the_seed(cli):
    assert "holds for seed 7 only" in cli("solve", "2048", "--seed", 7, "--states", 5).output


def test_a_game_in_real_time_is_refused(cli):
    result = cli("solve", "pacman")
    assert (result.exit_code, "not turn-based" in result.output) == (2, True)
