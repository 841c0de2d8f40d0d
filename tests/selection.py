"""Which tests run, and how much of each.

By default, a sweep runs a few of its cases, and no browser is started. With `--slow`, everything runs.
"""

import pytest
from hypothesis import HealthCheck, settings

BROWSERS = {"browser", "firefox"}
"""A test that uses one of these fixtures is slow."""
LEFT_OUT = pytest.StashKey[int]()


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the long sweeps and the tests in browsers")
    parser.addoption("--tries", type=int, help="how many random cases a sweep tries: 5, or with --slow, 25")


def count_tries(config):
    return config.getoption("--tries") or (25 if config.getoption("--slow") else 5)


@pytest.fixture
def tries(request):
    return count_tries(request.config)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with --slow")
    config.addinivalue_line("markers", "slow_except(*ids): only the cases with these ids run without --slow")
    settings.register_profile(
        "seeded",
        max_examples=4 * count_tries(config),
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem():
    """Mark the slow cases of one test function."""
    collected = yield
    cases = collected if isinstance(collected, list) else []
    for case in cases:
        quick = case.get_closest_marker("slow_except")
        if quick and (unknown := set(quick.args) - {each.callspec.id for each in cases}):
            pytest.fail(f"{case.originalname} has no case {sorted(unknown)}", pytrace=False)
        if (quick and case.callspec.id not in quick.args) or BROWSERS.intersection(case.fixturenames):
            case.add_marker(pytest.mark.slow)
    return collected


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--slow"):
        return
    slow = [item for item in items if item.get_closest_marker("slow")]
    items[:] = [item for item in items if not item.get_closest_marker("slow")]
    config.hook.pytest_deselected(items=slow)
    config.stash[LEFT_OUT] = len(slow)
    # Under xdist, the workers collect the tests and another process writes the summary.
    if hasattr(config, "workeroutput"):
        config.workeroutput["left_out"] = len(slow)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    node.config.stash[LEFT_OUT] = getattr(node, "workeroutput", {}).get("left_out", 0)


def pytest_terminal_summary(terminalreporter, config):
    if count := config.stash.get(LEFT_OUT, 0):
        terminalreporter.write_line(f"Slow tests left out: {count}. Add --slow to run them too.")
