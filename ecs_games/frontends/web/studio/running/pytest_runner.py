"""Run a project's tests with pytest."""

import contextlib
import io
import sys
import tempfile
from pathlib import Path
from typing import Any

import pytest

from ecs_games import pytest_plugin
from ecs_games.frontends.web.studio.messages import for_studio, without_paths
from ecs_games.frontends.web.studio.projects.names import Files
from ecs_games.frontends.web.studio.running.watchdog import EndlessLoopError
from ecs_games.frontends.web.studio.running.workspace import write_files

_MOST_CHARACTERS = 6000
# A page cannot redirect file descriptors. Doctests would run Python from a text file, which a link can carry.
_OPTIONS = "-q --capture=sys --tb=short --color=no -p no:cacheprovider -p no:faulthandler -p no:doctest"
_OPTIONS += " -p no:unraisableexception -p no:threadexception --continue-on-collection-errors"


class _Results:
    """A pytest plugin."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.as_posix()
        self.rows: list[dict[str, Any]] = []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._add(report, report.nodeid, 1)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" or not report.passed:
            self._add(report, report.nodeid.partition("::")[2], (report.location[1] or 0) + 1)

    def pytest_exception_interact(self, node: pytest.Item, call: pytest.CallInfo[None]) -> None:
        # Each of the other tests would probably hang as long.
        if call.excinfo and call.excinfo.errisinstance(EndlessLoopError):
            node.session.shouldfail = "stopped at an endless loop"

    def _add(self, report: pytest.TestReport | pytest.CollectReport, name: str, line: int) -> None:
        printed = report.capstdout + report.capstderr
        lines = report.longreprtext.split("\n") if report.failed else []
        failure = "\n".join(for_studio(line, self._folder) if line.startswith("E ") else line for line in lines)
        parts = failure, printed and f"Printed:\n{printed[-_MOST_CHARACTERS:]}"
        text = without_paths("\n\n".join(filter(None, parts)), self._folder)[-3 * _MOST_CHARACTERS :]
        file = report.nodeid.partition("::")[0]
        self.rows.append({"name": name, "file": file, "line": line, "outcome": report.outcome, "text": text})


def run_tests(name: str, files: Files, home: Path) -> list[dict[str, Any]]:
    """A row for each test. They run on a fresh copy, and so share no module or file with the game on show."""
    with tempfile.TemporaryDirectory(dir=home) as scratch, pytest.MonkeyPatch.context() as patch:
        folder, settings = Path(scratch, name), Path(scratch, "pytest.ini")
        write_files(folder, files)
        settings.write_text("[pytest]\n")
        patch.chdir(folder)
        patch.setattr(sys, "path", [str(folder), *sys.path])
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        results, printed = _Results(folder), io.StringIO()
        arguments = [*_OPTIONS.split(), "-c", str(settings), f"--rootdir={folder}", str(folder)]
        try:
            with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
                code = pytest.main(arguments, plugins=[pytest_plugin, results])
        finally:
            for key, module in list(sys.modules.items()):
                if str(getattr(module, "__file__", "")).startswith(scratch):
                    del sys.modules[key]
    if code in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED):
        return results.rows
    text = without_paths(printed.getvalue()[-_MOST_CHARACTERS:], folder.as_posix())
    return [*results.rows, {"name": "pytest stopped", "file": "", "line": 1, "outcome": "failed", "text": text}]
