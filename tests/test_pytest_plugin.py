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
