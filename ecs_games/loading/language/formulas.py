"""Fields of a kind that are expressions, as in `value.n = "2 + roll(3)"`."""

from pathlib import PurePath

from ecs_games.components.description import settings_of
from ecs_games.loading.language.arguments import read_expression
from ecs_games.loading.language.convert import Converter, is_number
from ecs_games.loading.toml.nodes import Node
from ecs_games.rules.effects.variables import Formula
from ecs_games.rules.language.fields import Field, homes_in


def split_formulas(node: Node, cls: type, converter: Converter) -> tuple[Node, list[Formula]]:
    """The component as written, with plain numbers standing in for its expressions; and those."""
    try:
        settings, homes = settings_of(cls), homes_in(cls)
    except NameError:
        return node, []
    # In the short form of a component with several fields, words are told apart by their types.
    table = (
        node.value
        if isinstance(node.value, dict)
        else dict.fromkeys(settings, node)
        if len(settings) == 1
        else {}
    )
    formulas, stand_ins = [], {}
    for name, item in table.items():
        home = homes.get(name) if name in settings else None
        if home and home.sort is not str and isinstance(item.value, str) and not is_number(item):
            expression = read_expression(
                item, converter, bound=("self",), own_fields=True, exact=home.sort is float
            )
            label = f"{PurePath(item.spot.file).name}:{item.spot.line}"
            formulas.append(Formula(Field(name, (home,)), expression, label))
            default = settings[name][0].default
            fallback = home.sort(home.range.least if home.range else 0)
            stand_ins[name] = item.holding(default if isinstance(default, int | float) else fallback)
    return node.holding(table | stand_ins) if formulas else node, formulas
