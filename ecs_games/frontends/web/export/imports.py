"""What a game's Python imports. A game is refused if the page does not have it all."""

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ecs_games.frontends.web.export.engine import LEFT_OUT, LIBRARIES
from ecs_games.loading.problems import LoadError, Problem, Spot
from ecs_games.loading.python.importer import python_error
from ecs_games.loading.text import read_bytes

# Pyodide leaves these out of the standard library, or Python 3.14 has dropped them.
NOT_IN_THE_PAGE = frozenset(
    """aifc asynchat asyncore audioop cgi cgitb chunk crypt curses dbm distutils ensurepip grp idlelib imghdr
    imp lib2to3 mailcap msilib msvcrt nis nntplib nt ossaudiodev pipes pwd pydoc_data readline resource smtpd
    sndhdr spwd sunau syslog telnetlib tkinter turtle turtledemo uu venv winreg winsound
    xdrlib""".split()  # noqa: SIM905
)


def check_imports(files: list[Path], others: Iterable[Path] = ()) -> None:
    """The `files` may import one another, and the `others` that go into the page with them."""
    own = {name for path in (*files, *others) for name in (path.stem, path.parent.name)}
    known = {*sys.stdlib_module_names, *LIBRARIES, "ecs_games"} - NOT_IN_THE_PAGE | own
    lacking = {f"ecs_games.{name}" for name in LEFT_OUT}
    problems = [
        Problem(
            Spot(str(path), node.lineno, node.col_offset + 1),
            f"a page has no {name}; use only ecs_games, esper and the standard library, "
            'or if the game plays without it, import it under `if __name__ == "__main__":`',
            code="not-in-page",
        )
        for path in files
        for node, module in _imports(syntax_of(path))
        for name in (module.partition(".")[0], ".".join(module.split(".")[:2]))
        if name in lacking or ("." not in name and name not in known)
    ]
    if problems:
        raise LoadError(problems)


def syntax_of(path: Path) -> ast.Module:
    try:
        return ast.parse(read_bytes(path), str(path))
    except (SyntaxError, ValueError) as error:
        raise python_error(error, Spot(str(path)), "this Python would go into the page") from None


def imported_names(node: ast.AST, in_main: bool = False) -> Iterator[str]:
    """The modules that it may import while a game runs. With `in_main`, also when it is run as a script."""
    if isinstance(node, ast.ImportFrom) and node.module:
        yield node.module
    elif isinstance(node, ast.Import | ast.ImportFrom):
        yield from (alias.name for alias in node.names)
    skipped = node.body if isinstance(node, ast.If) and _never_runs(node) and not in_main else []
    for child in ast.iter_child_nodes(node):
        if child not in skipped:
            yield from imported_names(child, in_main)


def is_main_guard(node: ast.AST) -> bool:
    guards = ("__name__ == '__main__'", "'__main__' == __name__")
    return isinstance(node, ast.If) and ast.unparse(node.test) in guards


def _never_runs(node: ast.If) -> bool:
    return is_main_guard(node) or ast.unparse(node.test).removeprefix("typing.") == "TYPE_CHECKING"


def _imports(node: ast.AST) -> Iterator[tuple[ast.stmt, str]]:
    if isinstance(node, ast.Import):
        yield from ((node, alias.name) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield from ((node, f"{node.module}.{alias.name}") for alias in node.names)
    for child in ast.iter_child_nodes(node):
        if not (_is_optional(node) and child in getattr(node, "body", ())):
            yield from _imports(child)


def _is_optional(node: ast.AST) -> bool:
    """Whether its body never runs in a page, or may fail there."""
    if isinstance(node, ast.If):
        return _never_runs(node)
    caught = (
        [ast.unparse(each.type) for each in node.handlers if each.type] if isinstance(node, ast.Try) else []
    )
    return any("ImportError" in each or "ModuleNotFoundError" in each for each in caught)
