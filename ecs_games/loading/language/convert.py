"""Check a node against a type annotation, and make its value. Every problem is found, not only the first."""

import math
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from enum import Enum
from operator import call
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from ecs_games.components.declare import declaration_of, key_for
from ecs_games.components.description import is_built_in, settings_of
from ecs_games.components.values import DIRECTIONS, EITHER, Between, Cell, Meaning, PartName, State
from ecs_games.core import limits
from ecs_games.core.errors import dash_in, quoted, with_article
from ecs_games.loading.language.names import Mention, Names
from ecs_games.loading.problems import LoadError, Problem, Spot, fault, no_such
from ecs_games.loading.python.validation import not_a_field, unannotated
from ecs_games.loading.toml.nodes import Instance, Node, PythonList, bare, from_python
from ecs_games.rules.language.fields import scalar_fields
from ecs_games.rules.language.grammar import parse_expression
from ecs_games.rules.language.lexer import ParseError
from ecs_games.rules.language.templates import DISPLAY_SCOPE, parse_template

T = TypeVar("T")
# An apostrophe within a word, as in 'It's shut', closes nothing.
_WORD = re.compile(r"'((?:[^']|(?<=\w)'(?=\w[^']*'))*)'|\"([^\"]*)\"|\S+")
_SUM = re.compile(r" [-+*/%] |\(")
_NUMBER = re.compile(r"[-+]?(\d{1,18}\.?\d{0,18}|\.\d{1,18})(/\d{1,9})?")
_MAY_BE_A_CLASS = (Meaning.SELECTOR, Meaning.AMOUNT, Meaning.PLACE, Meaning.ARRIVAL)


def words_of(node: Node) -> list[Node]:
    """The words of a string, each at its own column. Quotes keep several together."""
    return [
        node.holding(match[match.lastindex or 0], match.start() + 1 if match.start() else 0)
        for match in _WORD.finditer(node.value)
    ]


@contextmanager
def locating_errors(node: Node) -> Iterator[None]:
    """Turn a ParseError inside a string into a problem at its place in the file."""
    try:
        yield
    except ParseError as error:
        raise fault(spot_in(node, error.offset), str(error), error.code) from None


def spot_in(node: Node, offset: int) -> Spot:
    """The place of a character of a string, which begins after its quote."""
    *above, last = str(node.value)[:offset].split("\n")
    # TOML drops the line end that follows three quotes.
    return (
        Spot(node.spot.file, node.spot.line + len(above) + 1, len(last) + 1)
        if above
        else node.spot.plus(offset + 1)
    )


def each_of(items: Iterable[Any], work: Callable[[Any], T]) -> list[T]:
    """Do the work for every item, and raise all their faults together."""
    values: list[T] = []
    problems: list[Problem] = []
    for item in items:
        try:
            values.append(work(item))
        except LoadError as error:
            problems += error.problems
    if problems:
        raise LoadError(problems)
    return values


def gather(attempts: Iterable[Callable[[], T]]) -> list[T]:
    return each_of(attempts, call)


def most_helpful(errors: list[LoadError], node: Node) -> LoadError:
    """Choose among the errors that a value got from each type that it might have had."""

    def vagueness(error: LoadError) -> tuple[bool, bool]:
        code = error.problems[0].code
        return code != "misspelt", code == "wrong-type" or is_number(node)

    return min(errors, key=vagueness)


def table_of(node: Node, what: str) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        raise fault(node.spot, f"{what} is a table of key = value pairs, not {describe(node)}", "wrong-type")
    return node.value


def list_of(node: Node) -> list[Node]:
    """One thing may stand for a list of one."""
    return node.value if isinstance(node.value, list) else [node]


def describe(node: Node) -> str:
    if isinstance(node.value, dict | list):
        return "a table" if isinstance(node.value, dict) else "a list"
    if isinstance(node.value, Instance):
        return with_article(node.value.cls.__name__)
    if callable(node.value):
        return f"the class {node.value.__name__}" if isinstance(node.value, type) else "a function"
    if not isinstance(node.value, str):
        return "None" if node.value is None else str(node.value).lower()[:40]
    dash = dash_in(node.value)
    return quoted(node.value) + (f" ({dash})" if dash else "")


class Converter:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.warnings: list[Problem] = []
        self._known: dict[Hashable, tuple[Any, list[Mention], list[Problem]]] = {}

    def learn_from(self, other: "Converter") -> None:
        """A level's front matter leaves most of its game file as it was, and that need not be read again."""
        if self.names.means_the_same_as(other.names):
            self._known = other._known.copy()

    def once(self, key: Hashable, read: Callable[..., T], *arguments: Any) -> T:
        """Call `read`, or reuse its result for the same key. An error is not cached."""
        mentions = self.names.mentions
        if key not in self._known:
            mentioned, warned = len(mentions), len(self.warnings)
            self._known[key] = read(*arguments), mentions[mentioned:], self.warnings[warned:]
        else:
            for mention in self._known[key][1]:
                self.names.check(*mention)
            self.warnings += self._known[key][2]
        return self._known[key][0]  # type: ignore[no-any-return]

    def value(self, node: Node, hint: Any) -> Any:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return self._annotated(node, arguments[0], arguments[1])
        if origin in (Union, UnionType):
            if node.value is None and NoneType in arguments:
                return None
            options = [each for each in arguments if each is not NoneType]
            if not _is_word(node):
                # A list of words is no help to someone who has written a number or a list.
                options.sort(key=_is_literal)
            return self._first_fit(node, options)[1]
        if origin is Literal:
            return _choice(node, {str(each): each for each in arguments})
        if isinstance(hint, type) and issubclass(hint, Enum):
            by_name = {each.name.lower(): each for each in hint}
            return node.value if isinstance(node.value, hint) else _choice(node, by_name)
        if (origin or hint) in (tuple, list, set, frozenset):
            return (origin or hint)(
                self._items(node, arguments, fixed=origin is tuple and ... not in arguments)
            )
        if (origin or hint) is dict:
            return self._table(node, *(arguments or (str, Any)))
        if isinstance(hint, type) and is_dataclass(hint):
            return self.build(hint, self.fields(node, hint), node.key_spot)
        return _plain(node, hint)

    def fields(self, node: Node, cls: type) -> dict[str, Any]:
        """The fields that a node sets: from a table, from `true`, or from the short form."""
        return self.once((node, cls), self._fields, node, cls)

    def build(self, cls: type, values: dict[str, Any], spot: Spot) -> Any:
        for name, (field, _) in settings_of(cls).items():
            if field.is_required and name not in values:
                raise fault(spot, f"{key_for(cls)} needs a {name}; write {key_for(cls)} = {{ {name} = ... }}")
        try:
            return cls(**values)
        except (TypeError, ValueError) as error:
            raise fault(spot, f"{key_for(cls)} cannot be made: {error}") from None

    def _first_fit(self, node: Node, hints: list[Any]) -> tuple[int, Any]:
        """The index of the first type that accepts the node, and its value as that type."""
        errors = []
        for at, hint in enumerate(hints):
            try:
                return at, self.value(node, hint)
            except LoadError as error:
                errors.append(error)

        raise most_helpful(errors, node)

    def _by_position(self, words: list[Node], hints: dict[str, Any], what: str) -> dict[str, Any]:
        """Give each word to the first field that has no value yet and accepts it."""
        values: dict[str, Any] = {}

        def take(word: Node) -> None:
            empty = [name for name in hints if name not in values]
            if not empty:
                raise fault(word.spot, f"{what} has no use for {describe(word)}; it takes {_listed(hints)}")
            try:
                at, value = self._first_fit(word, [hints[name] for name in empty])
            except LoadError:
                # Mark the field as taken, so that the next word is not reported too.
                values[empty[0]] = None
                raise
            values[empty[at]] = value

        each_of(words, take)
        return values

    def _fields(self, node: Node, cls: type) -> dict[str, Any]:
        try:
            hints = {name: hint for name, (_, hint) in settings_of(cls).items()}
        except NameError as error:
            raise fault(node.key_spot, f"the annotations of {cls.__name__} cannot be read: {error}") from None
        name, value = key_for(cls), node.value
        if isinstance(value, Instance):
            if value.cls is not cls:
                raise fault(
                    node.spot, f"expected {with_article(cls.__name__)}, not {describe(node)}", "wrong-type"
                )
            return value.values | dict(
                each_of(value.fields, lambda each: self._given(value, each, hints[each]))
            )
        if value is True or value == {}:
            return {}
        first = next(iter(hints), None)
        _refuse_unannotated(node, cls, has_fields=first is not None)
        if first is None:
            raise fault(node.spot, f"{name} has no fields; write {name} = true")
        alone = len(hints) == 1
        if isinstance(value, dict) and not (alone and get_origin(hints[first]) is dict and first not in value):

            def setting(item: tuple[str, Node]) -> tuple[str, Any]:
                if item[0] not in hints:
                    raise no_such(item[1].key_spot, f"{name} field", str(item[0]), hints)
                return item[0], self.value(item[1], hints[item[0]])

            return dict(each_of(value.items(), setting))
        if alone or isinstance(value, list):
            return {first: self.value(node, hints[first])}
        in_order = {
            each: hints[each] for each, (field, _) in settings_of(cls).items() if field.is_in_short_form
        }
        try:
            return self._by_position(words_of(node) if isinstance(value, str) else [node], in_order, name)
        except LoadError:
            numbers = [
                each
                for each, owner in scalar_fields(cls).items()
                if each in hints and owner.sort in (int, float)
            ]
            if numbers and isinstance(value, str) and _SUM.search(value):
                remedy = f"say which field it is for, as in {name}.{numbers[0]} = {quoted(value)}"
                raise fault(node.spot, f"an expression cannot stand in the short form; {remedy}") from None
            raise

    def _given(self, instance: Instance, name: str, hint: Any) -> tuple[str, Any]:
        """Check a field that Python has set. It keeps its value, unless that is converted, as "left" is."""
        given, is_own = instance.values.get(name), not is_built_in(instance.cls)
        read = self.value(instance.fields[name], hint)
        is_kept = name in instance.values and (
            read == given or (is_own and not isinstance(given, str | int | float))
        )
        return name, given if is_kept else read

    def _table(self, node: Node, key_hint: Any, item_hint: Any) -> dict[Any, Any]:
        def pair(item: tuple[str, Node]) -> list[Any]:
            key = from_python(item[0], item[1].key_spot)
            if isinstance(item[0], type) and key_hint == State:
                return [_component_class(key), self.value(item[1], item_hint)]
            return gather([lambda: self.value(key, key_hint), lambda: self.value(item[1], item_hint)])

        return dict(each_of(table_of(node, "this").items(), pair))

    def _items(self, node: Node, hints: tuple[Any, ...], fixed: bool) -> list[Any]:
        items = list_of(node)
        if fixed and len(items) != len(hints):
            raise fault(
                node.spot,
                f"expected a list of {len(hints)}, such as [3, 4], not {describe(node)}",
                "wrong-type",
            )
        hints = hints if fixed else (hints[0] if hints else Any,) * len(items)
        return each_of(zip(items, hints, strict=True), lambda pair: self.value(*pair))

    def _annotated(self, node: Node, base: Any, note: object) -> Any:
        if note is Meaning.DIRECTION:
            is_pair = isinstance(node.value, PythonList) and len(node.value) == 2
            return self.value(node, base) if is_pair else _direction(node)
        if note in _MAY_BE_A_CLASS and isinstance(node.value, type):
            return _component_class(node)
        if note is Meaning.COMPONENT and isinstance(node.value, type):
            node = node.holding(key_for(node.value))
        if note is Meaning.FOOTPRINT:
            return _footprint(
                node, _drawn_cells(node) if isinstance(node.value, str) else self.value(node, base)
            )
        if note is Meaning.SELECTOR and isinstance(node.value, list) and node.value:
            either = each_of(node.value, lambda item: self._annotated(item, base, note))
            return EITHER.join(either) if all(isinstance(each, str) for each in either) else tuple(either)
        value = self.value(node, base)
        if note is Meaning.WORDING or (note is Meaning.GAUGE and "{" in value):
            with locating_errors(node):
                parse_template(
                    value,
                    self.names.vocabulary(**DISPLAY_SCOPE if note is Meaning.WORDING else {"only_shown": True}),
                )
        elif note is Meaning.STATE:
            with locating_errors(node):
                parse_expression(value, self.names.vocabulary(**DISPLAY_SCOPE))
        elif isinstance(note, Meaning):
            self.names.check(note, value, node.spot)
        elif isinstance(note, PartName) and value not in self.names.pack.named(note.sort):
            raise no_such(node.spot, note.sort, value, self.names.pack.named(note.sort))
        elif isinstance(note, Between) and not note.least <= value <= note.most:
            raise fault(
                node.spot, f"{value:g} is out of range; use {note.least:,} to {note.most:,}", "out-of-range"
            )
        return value


def _component_class(node: Node) -> type:
    cls: type = node.value
    if (declaration := declaration_of(cls)) and declaration.is_resource:
        raise fault(node.spot, f"{cls.__name__} is a resource, which no entity has; name a component")
    return cls


def _is_literal(hint: Any) -> bool:
    return get_origin(hint) is Literal


def _is_word(node: Node) -> bool:
    return isinstance(node.value, str) and not node.value[:1].isdecimal()


def _choice(node: Node, choices: dict[str, T]) -> T:
    word = str(node.value) if isinstance(node.value, str | int) else describe(node)
    if word in choices:
        return choices[word]
    if isinstance(node.value, list | dict | str) and not _is_word(node):
        raise fault(node.spot, f"expected one of {_listed(choices)}, not {describe(node)}", "wrong-type")
    raise no_such(node.spot, "choice", word, choices)


def _direction(node: Node) -> Cell:
    if not isinstance(node.value, str):
        raise fault(node.spot, f'expected a direction, such as "left", not {describe(node)}', "wrong-type")
    if node.value not in DIRECTIONS:
        raise no_such(node.spot, "direction", node.value, DIRECTIONS)
    return DIRECTIONS[node.value]


def _refuse_unannotated(node: Node, cls: type, has_fields: bool) -> None:
    """The mistake is in the class, though it shows only when a game file sets the field."""
    for name in unannotated(cls) if not is_built_in(cls) else ():
        if isinstance(node.value, dict) and name in node.value:
            raise LoadError([not_a_field(cls, name, node.value[name].key_spot)])
        if not (has_fields or isinstance(node.value, dict)):
            raise LoadError([not_a_field(cls, name, node.spot)])


def _drawn_cells(node: Node) -> tuple[Cell, ...]:
    if not re.fullmatch(r"[#./\s]+", node.value):
        raise fault(
            node.spot, f'expected rows of # and . such as ".#./###", not {describe(node)}', "wrong-type"
        )
    rows = node.value.replace("/", " ").split()
    return tuple((x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "#")


def _footprint(node: Node, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    far = any(abs(part) > limits.FOOTPRINT_REACH for cell in cells for part in cell)
    if not cells or far or len(set(cells)) < len(cells):
        reach = f"none over {limits.FOOTPRINT_REACH} away"
        raise fault(node.spot, f'a footprint is one cell or more, all different and {reach}, as in ".#./###"')
    return cells


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "nothing"


def is_number(node: Node) -> bool:
    return type(node.value) in (int, float) or bool(
        isinstance(node.value, str) and _NUMBER.fullmatch(node.value)
    )


def _plain(node: Node, hint: Any) -> Any:
    value = node.value
    if hint in (int, float) and isinstance(value, str) and is_number(node):
        top, _, bottom = value.partition("/")
        value = float(top) / (int(bottom or 1) or math.nan) if bottom or "." in top else int(top)
    if hint in (int, float) and type(value) in (int, float):
        if not abs(value) <= limits.LARGEST_NUMBER:
            raise fault(
                node.spot,
                f"{describe(node)} is not a usable number; keep within {limits.LARGEST_NUMBER:,}",
                "out-of-range",
            )
        if hint is float or value == int(value):
            return hint(value)
    elif hint is Any or hint is object:
        return bare(node)
    elif type(value) is hint:
        return value
    wanted = {int: "a whole number", float: "a number", bool: "true or false", str: "words in quotes"}
    if hint not in wanted:
        raise fault(node.spot, f"a field of type {getattr(hint, '__name__', hint)} cannot be set from a file")
    raise fault(node.spot, f"expected {wanted[hint]}, not {describe(node)}", "wrong-type")
