def test_the_engine_is_imported_only_when_a_fixture_is_used(pytester):
    pytester.makepyfile("""
        import sys

        def test_another_project(request):
            assert request.config.pluginmanager.has_plugin("ecs_games")
            assert "a" == "a"
            ours = {name for name in sys.modules if name.startswith(("ecs_games", "esper"))}
            assert ours == {"ecs_games", "ecs_games.pytest_plugin"}

        def test_a_game(world):
            assert world.spawn() == 1
    """)
    pytester.runpytest_subprocess("-p", "no:hypothesispytest").assert_outcomes(passed=2)


def test_a_failure_says_why_a_rule_did_not_fire(pytester):
    pytester.makefile(".toml", game='size = [1, 1]\nrules = [{ every = 0, if = "lives > 5", do = "score +1" }]')
    pytester.makepyfile("""
        def test_it(play):
            game = play(".")
            game.tick(3)
            assert game.score
    """)
    result = pytester.runpytest_inprocess("-p", "no:hypothesispytest")
    result.stdout.fnmatch_lines(["*the rules*", "ticks 0-2: game.toml:2 did not fire: lives > 5: lives is 1"])


def test_two_games_with_the_same_file_names_are_tested_together(write, run_pytest):
    for name in ("Coin", "Key"):
        game = f"Game('g', levels='@\\n', legend={{'@': [Player(), {name}()]}})"
        write(f"{name}/game.py", f"from ecs_games import *\n@component\nclass {name}: ...\ngame = {game}\n")
        test = f"def test_it(play):\n    assert play('.').world.count({name}) == 1\n"
        write(f"{name}/test_game.py", f"from game import {name}\n{test}")
    assert "2 passed" in run_pytest("-q", "Coin", "Key").stdout
