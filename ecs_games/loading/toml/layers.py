"""Read a game file, and those that it extends or borrows from, as layers of which later ones win."""

from dataclasses import dataclass, field
from pathlib import Path

from ecs_games.core import limits
from ecs_games.loading.finding import GAME_FILE, shipped_games
from ecs_games.loading.language.assets import inside
from ecs_games.loading.language.convert import describe, list_of
from ecs_games.loading.language.settings import BORROWED
from ecs_games.loading.problems import fault, no_such
from ecs_games.loading.text import lines_of, read_text
from ecs_games.loading.toml.nodes import Node, parse_toml


@dataclass
class Layers:
    tables: list[dict[str, Node]] = field(default_factory=list)
    folders: dict[str, Path] = field(default_factory=dict)
    """For each file that was read, the folder of its game."""
    texts: list[str] = field(default_factory=list)

    def add_file(self, path: Path, folder: Path, keys: tuple[str, ...] | None = None, depth: int = 0) -> None:
        lines = lines_of(read_text(path))
        self.folders[str(path)] = folder
        self.texts.append("\n".join(lines).strip())
        self.add_table(parse_toml(lines, str(path)).value, folder, keys, depth)

    def add_table(
        self, table: dict[str, Node], folder: Path, keys: tuple[str, ...] | None = None, depth: int = 0
    ) -> None:
        for key in ("borrow", "extends"):
            for node in list_of(table[key]) if key in table else ():
                path, its_folder = self._find(node, folder)
                if depth > limits.NESTING or len(self.texts) > 4 * limits.NESTING:
                    raise fault(
                        node.spot, f"these files {key} one another without end; break the circle", "circle"
                    )
                self.add_file(path, its_folder, BORROWED if key == "borrow" else keys, depth + 1)
        self.tables.append({key: node for key, node in table.items() if keys is None or key in keys})

    def _find(self, node: Node, folder: Path) -> tuple[Path, Path]:
        name = node.value
        if not isinstance(name, str):
            raise fault(node.spot, f"expected the name of a game in quotes, not {describe(node)}", "wrong-type")
        if name.lower().endswith(".toml"):
            path = inside(folder, name, node.spot)
            if not path.is_file():
                raise fault(
                    node.spot, f'there is no file "{name}" beside {GAME_FILE}; check the name', "no-file"
                )
            return path, folder
        if name not in shipped_games():
            raise no_such(node.spot, "shipped game", name, shipped_games())
        return shipped_games()[name], shipped_games()[name].parent
