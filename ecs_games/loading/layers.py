"""Read a game file, and those that it extends or borrows from, as layers of which later ones win."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecs_games.core import limits
from ecs_games.loading.finding import GAME_FILE, find_game, game_names, pack_names
from ecs_games.loading.language.assets import inside
from ecs_games.loading.language.convert import describe, list_of
from ecs_games.loading.language.settings import BORROWED
from ecs_games.loading.problems import Spot, fault, no_such
from ecs_games.loading.python.contribution import Contribution, installed_contribution, kinds_of_pack
from ecs_games.loading.python.importer import load_python
from ecs_games.loading.text import lines_of, read_text
from ecs_games.loading.toml.nodes import Node, parse_toml


@dataclass
class Layers:
    added: list[Contribution] = field(default_factory=list)
    """The Python of each game and pack. It is first, since the tables may hold instances of its classes."""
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
                if depth > limits.NESTING or len(self.texts) > 4 * limits.NESTING:
                    raise fault(
                        node.spot, f"these files {key} one another without end; break the circle", "circle"
                    )
                self._add_named(node, folder, key, BORROWED if key == "borrow" else keys, depth + 1)
        self.tables.append(_only(keys, table))

    def add_own_python(self, own: Contribution, spot: Spot) -> None:
        """Add the game's own Python. Its parts win over all others, and any other layer wins over its kinds."""
        above, self.tables = self.tables, []
        self.added = [each for each in self.added if each is not own]
        self._add_kinds(own, spot, 0)
        self.added.append(own)
        self.tables += above

    def _include(self, added: list[Contribution]) -> None:
        """Python that is reached in two ways counts once, or its systems would run twice."""
        self.added += [new for new in added if all(each.recipe != new.recipe for each in self.added)]

    def _add_kinds(self, added: Contribution, spot: Spot, depth: int) -> None:
        for kinds in added.pack.kinds:
            if isinstance(kinds, Path):
                self.add_file(kinds, kinds.parent, BORROWED, depth)
            else:
                self.tables.append({"kinds": kinds_of_pack(kinds, spot)[0]})

    def _add_named(self, node: Node, folder: Path, key: str, keys: tuple[str, ...] | None, depth: int) -> None:
        name = node.value
        if not isinstance(name, str):
            raise fault(node.spot, f"expected the name of a game in quotes, not {describe(node)}", "wrong-type")
        if name.lower().endswith(".toml"):
            path = inside(folder, name, node.spot)
            if not path.is_file():
                raise fault(
                    node.spot, f'there is no file "{name}" beside {GAME_FILE}; check the name', "no-file"
                )
            self.add_file(path, folder, keys, depth)
        elif name in pack_names() and key == "borrow":
            pack = installed_contribution(name)
            self._add_kinds(pack, node.spot, depth)
            self._include([pack])
        elif name in game_names():
            self._add_game(node, keys, depth)
        elif name in pack_names():
            raise fault(node.spot, f'"{name}" is a pack, and not a game; write borrow = "{name}"')
        elif key == "borrow":
            raise no_such(node.spot, "installed game or pack", name, [*game_names(), *pack_names()])
        else:
            raise no_such(node.spot, "installed game", name, game_names())

    def _add_game(self, node: Node, keys: tuple[str, ...] | None, depth: int) -> None:
        found: Any = find_game(node.value, installed_only=True)[0]
        if isinstance(found, Path) and found.suffix.lower() == ".toml":
            below = Layers()
            below.add_file(found, found.parent, keys, depth)
            if found.name == GAME_FILE:
                below.add_own_python(load_python(found.parent), node.spot)
        elif isinstance(getattr(found, "layers", None), Layers):
            below = found.layers
            # It is a Game made in Python, whose keys were written in a file that is not a layer.
            self.folders |= {each.spot.file: found.folder for each in below.tables[-1].values()}
        else:
            raise fault(
                node.spot, f'the package that adds "{node.value}" must offer a Game, a folder or a package'
            )
        self._include(below.added)
        self.tables += [_only(keys, table) for table in below.tables]
        self.folders |= below.folders
        self.texts += below.texts


def _only(keys: tuple[str, ...] | None, table: dict[str, Node]) -> dict[str, Node]:
    return {key: node for key, node in table.items() if keys is None or key in keys}
