"""Refuse a game whose Python imports what the page does not have."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from ecs_games.frontends.web.export.engine import LEFT_OUT, LIBRARIES
from ecs_games.loading.problems import LoadError, Problem, Spot

# Pyodide leaves these out of the standard library, or Python 3.14 has dropped them.
NOT_IN_THE_PAGE = frozenset(
    """aifc asynchat asyncore audioop cgi cgitb chunk crypt curses dbm distutils ensurepip grp idlelib
    imghdr imp
    lib2to3 mailcap msilib msvcrt nis nntplib nt ossaudiodev pipes pwd pydoc_data readline resource smtpd
    sndhdr spwd
    sunau syslog telnetlib tkinter turtle turtledemo uu venv winreg winsound xdrlib""".split()  # noqa: SIM905
)


def check_imports(files: list[Path]) -> None:
    known = {*sys.stdlib_module_names, *LIBRARIES, "ecs_games"} - NOT_IN_THE_PAGE | {
        path.stem for path in files
    }
    lacking = {f"ecs_games.{name}" for name in LEFT_OUT}
    problems = [
        Problem(
            Spot(str(path), node.lineno, node.col_offset + 1),
            f"a page has no {name}; use only ecs_games, esper and the standard library, "
            'or if the game plays without it, import it under `if __name__ == "__main__":`',
            code="not-in-page",
        )
        for path in files
        for node, module in _imports(ast.parse(path.read_bytes()))
        for name in (module.partition(".")[0], ".".join(module.split(".")[:2]))
        if name in lacking or ("." not in name and name not in known)
    ]
    if problems:
        raise LoadError(problems)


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
        return ast.unparse(node.test).removeprefix("typing.") in ("__name__ == '__main__'", "TYPE_CHECKING")
    caught = (
        [ast.unparse(each.type) for each in node.handlers if each.type] if isinstance(node, ast.Try) else []
    )
    return any("ImportError" in each or "ModuleNotFoundError" in each for each in caught)
