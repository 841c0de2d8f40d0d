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
