"""The grammar of expressions and conditions. From loosest to tightest:

a if b else c,  or,  and,  not,  comparisons,  + -,  * / %,  a sign,  and then one of
12   (...)   score   coin   a.n   a.health.hp   roll(6)   count(mine nearby a if n > 0)
no coin   every goal has crate   self is not falling   hero sees self   a game's own condition
"""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from ecs_games.components.values import DIRECTIONS
from ecs_games.core import limits
from ecs_games.rules.firing import RELATIVE_PLACES, WHO_WORDS, Place
from ecs_games.rules.language import expressions as terms
from ecs_games.rules.language.aggregates import (
    EACH,
    Aggregate,
    EntityCount,
    MatchCount,
    Predicate,
    RunLength,
    Sees,
)
from ecs_games.rules.language.conditions import Condition, ConditionCall
from ecs_games.rules.language.expressions import COMPARISONS, Expression, Reads, Term, Wording
from ecs_games.rules.language.fields import COORDINATES, Field, field_named, field_names, scalar_fields
from ecs_games.rules.language.lexer import ParseError, Token, TokenStream, Vocabulary
from ecs_games.rules.patterns.pattern import WAYS, read_pattern
from ecs_games.rules.rulebook import Search

_QUANTITIES = {"every": "every", "all": "every", "some": "some", "any": "some", "no": "no"}
_VERBS = {"is": "is", "has": "has", "on": "has", "faces": "faces"}
_LINKS = ("and", "or", "if", "else")
_FUNCTIONS = {"roll": "roll(6)", "abs": "abs(a.x - b.x)", "min": "min(hp, 9)", "max": "max(hp, 0)"}
_FUNCTIONS |= {"apart": "apart(self, hero)", "count": "count(mine nearby self)", "sum": "sum(tile.n)"}
_FUNCTIONS |= {"matches": "matches(a:tile | b:tile, eight if a.n == b.n)"}
_FACTS = {"width": Reads.NOTHING, "height": Reads.NOTHING, "changed": Reads.TURN, "hovered": Reads.POINTER}
_TRUTHS = {"false": 0, "true": 1}
_CELL = "write a column and a row, as in (width - 1, 3)"
NO_IMPACT = "impact is known only as a bump happens; use it in a rule with bumps, before any wait"
AMOUNTS = 'write a number with no unit, such as 2, or a sum such as "2 * level"'
SUMS = 'write a sum such as "score + 2 * self.hp", and several effects as a list'
FORMS = 'write one such as "score >= 100", "no pellet", "self.hp < 2 * level" or "every goal has crate"'


def parse_expression(text: str, vocabulary: Vocabulary) -> Expression:
    parser = Parser(TokenStream(text), vocabulary)
    expression = parser.expression()
    parser.reader.finish(FORMS)
    return expression


def parse_cell(text: str, vocabulary: Vocabulary) -> Expression:
    """`(x, y)`, as a place."""
    parser = Parser(TokenStream(text), vocabulary)
    expression = parser.expression(is_cell=True)
    parser.reader.finish(_CELL)
    return expression


class Parser:
    def __init__(self, reader: TokenStream, vocabulary: Vocabulary, forms: str = FORMS) -> None:
        self.reader, self._vocabulary, self._forms = reader, vocabulary, forms
        self._reads, self._names = Reads.NOTHING, set[str]()
        self._owner = "self" if vocabulary.own_fields else None
        """The entity whose field a bare name such as `hp` is."""
        self._text_fields: list[Token] = []
        self._may_be_text = False
        self._decimals: list[Token] = []
        self._fractional_operands = 0
        """How many operands so far can hold a fraction, as `self.vy` can."""
        self._operands: list[tuple[str, Term]] = []

    def expression(self, may_be_text: bool = False, is_cell: bool = False) -> Expression:
        """With `may_be_text` it may be a text field, and may leave out its `else` to show nothing."""
        self._may_be_text = may_be_text
        first, term = self.reader.peek(), self.cell() if is_cell else self._conditional()
        bare = term.if_so if isinstance(term, terms.Conditional) else term
        is_shown = (
            may_be_text
            and len(self._text_fields) == 1
            and isinstance(bare, terms.FieldOf)
            and bare.field.is_text
        )
        if self._text_fields and not is_shown:
            name, offset = self._text_fields[0][1:]
            raise ParseError(
                f"{name} holds text, which can only be shown in braces; for a number, declare it as one",
                offset,
                "wrong-type",
            )
        if self._decimals and not (self._vocabulary.exact or self._fractional_operands):
            raise _not_whole(self._decimals[0])
        wording = Wording([(self.reader.text_since(first), term)], self._operands)
        return Expression(term, self._reads, frozenset(self._names), wording)

    def cell(self) -> Term:
        """`(x, y)`."""
        self.reader.expect("(", _CELL)
        column = self._conditional()
        self.reader.expect(",", _CELL)
        row = self._conditional()
        self.reader.expect(")", _CELL)
        return terms.Pair(column, row)

    def _conditional(self) -> Term:
        with self.reader.nested():
            term = self._joined("or")
            if not self.reader.take("if"):
                return term
            condition = self._joined("or")
            if self._may_be_text and self.reader.peek().sort == "end":
                return terms.Conditional(condition, term, terms.Blank())
            self.reader.expect("else", "write both sides, as in 10 if level > 2 else 5")
            return terms.Conditional(condition, term, self._conditional())

    def _joined(self, word: str) -> Term:
        found = [self._joined("and") if word == "or" else self._negation()]
        while self.reader.take(word):
            found.append(self._joined("and") if word == "or" else self._negation())
        return terms.Joined(word == "or", tuple(found)) if len(found) > 1 else found[0]

    def _negation(self) -> Term:
        if self._is_games_own("not") or not self.reader.take("not"):
            return self._comparison()
        with self.reader.nested():
            return terms.Not(self._negation())

    def _comparison(self) -> Term:
        offset, term = self.reader.peek().offset, self._chain(tuple(COMPARISONS), self._sum, terms.Comparison)
        sides = [term.first, *(side for _, side in term.rest)] if isinstance(term, terms.Comparison) else []
        if {type(side) for side in sides} >= {terms.KindOf, EntityCount}:
            raise ParseError(
                'here a kind\'s name means how many there are; to test the kind, write as in "a is ruby"',
                offset,
            )
        return term

    def _sum(self) -> Term:
        return self._chain(("+", "-"), self._product, terms.Arithmetic)

    def _product(self) -> Term:
        return self._chain(("*", "/", "%"), self._signed, terms.Arithmetic)

    def _chain(self, signs: tuple[str, ...], operand: Callable[[], Term], make: Callable[..., Term]) -> Term:
        before = self._fractional_operands + len(self._decimals)
        first, rest = operand(), []
        while sign := self.reader.take(*signs):
            term = operand()
            is_exact = self._vocabulary.exact or self._fractional_operands + len(self._decimals) > before
            rest.append((sign, terms.Exact(term) if sign == "/" and is_exact else term))
        return make(first, tuple(rest)) if rest else first

    def _signed(self) -> Term:
        if not (sign := self.reader.take("-", "+")):
            return self._atom()
        with self.reader.nested():
            return terms.Arithmetic(terms.Number(0), ((sign, self._signed()),))

    def _atom(self) -> Term:
        reader = self.reader
        if reader.take("("):
            term = self._conditional()
            reader.expect(")", "close the bracket")
            return term
        if reader.peek().sort == "number":
            number = _number(token := reader.next())
            self._decimals += [token] if isinstance(number.number, float) else []
            return number
        first, term = reader.peek(), self._operand()
        if not isinstance(term, terms.Number):
            self._operands.append((reader.text_since(first), term))
        return term

    def _operand(self) -> Term:
        reader = self.reader
        word, following = reader.name(self._forms), reader.peek()
        if word.text in _QUANTITIES and following.sort == "name" and following.text not in (*_LINKS, *_VERBS):
            return self._quantified(word, reader.next())
        is_entity = word.text in self._vocabulary.bound or self._vocabulary.is_selector(word.text)
        if following.text == "sees" and is_entity:
            return self._sees(word)
        if following.text in _VERBS and (is_entity or word.text not in self._vocabulary.variables):
            return self._predicate("", word)
        condition = self._vocabulary.pack.named(Condition).get(word.text)
        if condition and not self._is_games_own(word.text):
            return self._condition_call(condition)
        if reader.take("("):
            return self._call(word)
        return self._member(word) if following.text == "." else self._name(word)

    # Names

    def _is_games_own(self, name: str) -> bool:
        return name in self._vocabulary.variables or name in self._vocabulary.kinds

    def _name(self, word: Token) -> Term:
        name, vocabulary = word.text, self._vocabulary
        field = field_named(name, vocabulary.components) if self._owner else None
        is_own_field = field is not None and (name in COORDINATES or field.is_own)
        if name in vocabulary.bound:
            raise ParseError(
                f"{name} is not a number; name one of its fields, as in {name}.x", word.offset, "wrong-type"
            )
        if name in vocabulary.variables:
            self._reads |= Reads.VARIABLES
            return terms.Variable(name)
        if vocabulary.is_selector(name) and not is_own_field:
            self._reads |= Reads.COUNTS
            return EntityCount(name)
        if field and self._owner and (is_own_field or name not in _FACTS):
            return self._field_of(self._owner, field, word)
        if name in _TRUTHS:
            return terms.Number(_TRUTHS[name])
        if name == "empty":
            self._reads |= Reads.ANYTHING
            return Aggregate("count", None)
        if name in _FACTS:
            return self._fact(word, _FACTS[name])
        if name == "impact":
            if "other" not in vocabulary.bound:
                raise ParseError(NO_IMPACT, word.offset, "unknown-name")
            self._reads |= Reads.IMPACT
            self._fractional_operands += 1
            return terms.Impact()
        if name == "time":
            raise ParseError(
                "time is only shown, and cannot be tested; write a rule with after = SECONDS", word.offset
            )
        if (field := field_named(name, vocabulary.components)) and field.is_own:
            raise ParseError(f"{name} is a field; say whose, as in self.{name}", word.offset, "unknown-name")
        own = field_names(vocabulary.components) if self._owner else []
        raise word.unknown(
            "variable or kind", [*vocabulary.variables, *vocabulary.selectors, *own, *_FACTS, *_TRUTHS, "empty"]
        )

    def _fact(self, word: Token, reads: Reads) -> Term:
        if reads is Reads.POINTER and not self._vocabulary.only_shown:
            message = "only looks and labels can use the pointer's position; in a rule, use click or drag"
            raise ParseError(message, word.offset, "wrong-type")
        self._reads |= reads
        return terms.Fact(word.text)

    def who(self, word: Token) -> str:
        """Check a word that names an entity of the rule, or a kind."""
        if word.text in self._vocabulary.bound:
            self._names.add(word.text)
        elif word.text in WHO_WORDS:
            remedy = "add who, or name a kind" if word.text == "self" else "name a kind in its place"
            raise ParseError(f'there is no "{word.text}" here; {remedy}', word.offset, "unknown-name")
        elif self._vocabulary.is_selector(word.text):
            self._reads |= Reads.COUNTS
        elif len(word.text) == 1:
            remedy = f"give that name to a cell of the match, or pass it to a step: run STEP {word.text}"
            raise ParseError(f'there is no "{word.text}" here; {remedy}', word.offset, "unknown-name")
        else:
            raise word.unknown("kind or component", [*self._vocabulary.bound, *self._vocabulary.selectors])
        return word.text

    def field(self) -> tuple[Field, Token]:
        """`.hp`, or `.health.hp`."""
        reader, components = self.reader, self._vocabulary.components
        reader.expect(".", "name a field, as in tile.n")
        word = reader.name("name a field after the dot, as in self.hp")
        if word.text in components and reader.take("."):
            owners, word = scalar_fields(components[word.text]), reader.name("name a field after the dot")
            if word.text not in owners:
                raise word.unknown("field with a number or text", owners)
            return Field(word.text, (owners[word.text],)), word
        if (field := field_named(word.text, components)) is None:
            if not self._vocabulary.is_selector(word.text):
                raise word.unknown("field", field_names(components))
            remedy = f"to test for it, write self is {word.text}"
            if word.text in components and (own := scalar_fields(components[word.text])):
                remedy = f"add one of its fields, as in .{word.text}.{next(iter(own))}, or {remedy}"
            raise ParseError(f"{word.text} is not a field; {remedy}", word.offset)
        return field, word

    def _member(self, word: Token) -> Term:
        reader = self.reader
        if (
            word.text == "pointer"
            and not self._vocabulary.is_selector("pointer")
            and reader.peek(1).text in COORDINATES
        ):
            reader.next()
            return self._fact(reader.next(), Reads.POINTER)
        who = self.who(word)
        if reader.peek(1).text == "kind" and not (
            (field := field_named("kind", self._vocabulary.components)) and field.is_own
        ):
            reader.next(), reader.next()
            self._reads |= Reads.NAMED
            return terms.KindOf(who)
        return self._field_of(who, *self.field())

    def _field_of(self, who: str, field: Field, word: Token) -> Term:
        self._reads |= Reads.NAMED if who in self._vocabulary.bound else Reads.ANYTHING
        self._names |= {who} & set(self._vocabulary.bound)
        self._text_fields += [word] if field.is_text else []
        self._fractional_operands += field.is_fractional
        return terms.FieldOf(who, field)

    def _selector(self, word: Token) -> str | None:
        """None for `empty`."""
        if not self._vocabulary.is_selector(word.text) and word.text != "empty":
            raise word.unknown("kind or component", [*self._vocabulary.selectors, "empty"])
        return word.text if self._vocabulary.is_selector(word.text) else None

    # Functions

    def _call(self, word: Token) -> Term:
        reader, name = self.reader, word.text
        if name not in _FUNCTIONS:
            raise word.unknown("function", _FUNCTIONS)
        remedy = f"write it as in {_FUNCTIONS[name]}"
        if name == "apart":
            first = self.who(reader.name(remedy))
            reader.expect(",", remedy)
            term: Term = terms.Apart(first, self.who(reader.name(remedy)))
            self._reads |= Reads.NAMED
        elif name == "matches":
            term = self._matches(remedy)
        elif name in ("count", "sum") or (name in ("min", "max") and self._is_aggregate_next()):
            term = self._aggregate(name, remedy)
        else:
            if name == "roll" and self._vocabulary.only_shown:
                raise ParseError(
                    "a look or a label cannot use roll; store the roll in a field, and show that", word.offset
                )
            self._reads |= Reads.ANYTHING if name == "roll" else Reads.NOTHING
            found = [self._conditional()]
            while name in ("min", "max") and reader.take(","):
                found.append(self._conditional())
            term = terms.Function(name, tuple(found))
        reader.expect(")", remedy)
        return term

    def _matches(self, remedy: str) -> Term:
        reader, pattern = self.reader, read_pattern(self.reader, self._vocabulary)
        way = reader.name(remedy) if reader.take(",") else None
        if way and way.text not in WAYS:
            raise way.unknown("way", WAYS)
        inner = Parser(reader, replace(self._vocabulary, bound=(*self._vocabulary.bound, *pattern.names)))
        guard = inner.expression() if reader.take("if") else None
        self._reads |= Reads.ANYTHING | inner._reads
        in_pattern = {word.text for square in pattern.squares for word in square.words}
        self._names |= (inner._names | in_pattern).intersection(self._vocabulary.bound)
        return MatchCount(Search(pattern, WAYS[way.text] if way else pattern.usual_ways), guard)

    def _is_aggregate_next(self) -> bool:
        """`max(tile.n)` is the greatest of any tile, and `max(tile.n, 4)` the greater of two numbers."""
        depth = ahead = 0
        while depth >= 0 and (token := self.reader.peek(ahead)).sort != "end":
            if token.text == "," and not depth:
                return False
            depth, ahead = depth + (token.text == "(") - (token.text == ")"), ahead + 1
        return self._vocabulary.is_selector(self.reader.peek().text) and self.reader.peek(1).text == "."

    def _aggregate(self, function: str, remedy: str) -> Term:
        reader, word = self.reader, self.reader.name(remedy)
        if function == "count" and word.text in self._vocabulary.bound:
            # The + says that it reads the whole run, and so is not evaluated for each member.
            self._names.add(f"{word.text}+")
            return RunLength(word.text)
        aggregate = Aggregate(function, self._selector(word))
        self._reads |= Reads.ANYTHING
        if function != "count":
            aggregate = replace(aggregate, measure=self._field_of(EACH, *self.field()))
        if self._is_name_next():
            aggregate = self._at_place(aggregate)
        if reader.take("if"):
            outer, self._owner = self._owner, EACH
            aggregate, self._owner = replace(aggregate, condition=self._conditional()), outer
        if aggregate.selector and aggregate == Aggregate("count", aggregate.selector):
            return EntityCount(aggregate.selector)
        return aggregate

    def _at_place(self, aggregate: Aggregate) -> Aggregate:
        """`at` and any place that an effect takes, or with no `at`, a place around someone."""
        reader, vocabulary = self.reader, self._vocabulary
        has_at, places = bool(reader.take("at")), vocabulary.pack.named(Place)
        if has_at and reader.peek().text == "(":
            return replace(aggregate, place=self.cell())
        word = reader.next() if self._is_name_next() else reader.peek()._replace(text="here")
        name, myself = word.text, word._replace(text="self")
        if has_at and (name in (*WHO_WORDS, *vocabulary.bound) or vocabulary.is_selector(name)):
            return replace(aggregate, place=self.who(word))
        if name not in places and not (has_at and name in vocabulary.landmarks):
            known = (
                [*vocabulary.bound, *places, *vocabulary.landmarks, *vocabulary.selectors]
                if has_at
                else ["at", *places]
            )
            raise word.unknown("place", known)
        if name == "random" and vocabulary.only_shown:
            raise ParseError("a look or a label cannot use a random place; name another", word.offset)
        if not has_at:
            return replace(
                aggregate, place=name, centre=self.who(reader.next() if self._is_name_next() else myself)
            )
        if name in places and self._is_name_next():
            return replace(aggregate, place=f"{name} {self.who(reader.next())}")
        if name in RELATIVE_PLACES:
            self.who(myself)
        return replace(aggregate, place=name)

    def _is_name_next(self) -> bool:
        return self.reader.peek().sort == "name" and self.reader.peek().text != "if"

    def _condition_call(self, condition: Condition) -> Term:
        reader = self.reader
        start = end = reader.peek().offset
        depth = 0
        while condition.takes_words and (token := reader.peek()).sort != "end":
            depth += (token.text == "(") - (token.text == ")")
            if depth < 0 or (not depth and token.text in (*_LINKS, *COMPARISONS, ",")):
                break
            end = reader.next().offset + len(token.text)
        # A condition in Python may read any of the rule's entities.
        self._reads, self._names = self._reads | Reads.ANYTHING, self._names | set(self._vocabulary.bound)
        read = self._vocabulary.arguments
        return ConditionCall(condition, *(read(condition, start, reader.text[start:end]) if read else ({}, {})))

    # Predicates

    def _sees(self, watcher: Token) -> Term:
        self.reader.next()
        target = self.reader.name('say whom, as in "self sees hero"')
        self._reads |= Reads.ANYTHING
        return Sees(self.who(watcher), self.who(target))

    def _quantified(self, quantity: Token, subject: Token) -> Term:
        if self.reader.peek().text == "sees" and _QUANTITIES[quantity.text] != "every":
            return terms.Not(self._sees(subject)) if quantity.text == "no" else self._sees(subject)
        if self.reader.peek().text in _VERBS:
            return self._predicate(_QUANTITIES[quantity.text], subject)
        if _QUANTITIES[quantity.text] == "every":
            raise self.reader.unexpected(
                'say what each must be, as in "every goal has crate", or use count(... if ...)'
            )
        selector = self._selector(subject)
        self._reads |= Reads.COUNTS if selector else Reads.ANYTHING
        count = EntityCount(selector) if selector else Aggregate("count", None)
        return terms.Not(count) if quantity.text == "no" else terms.Not(terms.Not(count))

    def _predicate(self, quantity: str, subject: Token) -> Term:
        reader, who = self.reader, self.who(subject)
        verb = _VERBS[reader.next().text]
        is_negated = (
            reader.peek(1).sort == "name"
            and reader.peek(1).text not in _LINKS
            and bool(reader.take("not", "no"))
        )
        word = reader.name('end it with a kind, as in "self is falling", or a direction, as in "self faces up"')
        if (
            verb == "faces"
            and f"{word.text}{reader.peek().text}{reader.peek(1).text}" in DIRECTIONS
            and reader.take("-")
        ):
            word = word._replace(text=f"{word.text}-{reader.next().text}")
        if verb == "faces" and word.text not in DIRECTIONS:
            raise word.unknown("direction", DIRECTIONS)
        complement = DIRECTIONS[word.text] if verb == "faces" else self._selector(word)
        is_named = who in self._vocabulary.bound
        if verb != "is" or complement is None:
            self._reads |= Reads.NAMED if is_named else Reads.ANYTHING
        predicate = Predicate(quantity, who, is_named, verb, complement, is_negated and bool(quantity))
        # Without a quantity, "ghost is not eaten" means that no ghost is eaten.
        return terms.Not(predicate) if is_negated and not quantity else predicate


def _number(token: Token) -> terms.Number:
    number = Decimal(token.text)
    if number > limits.LARGEST_NUMBER:
        raise ParseError(
            f"this is not a usable number; keep within {limits.LARGEST_NUMBER:,}", token.offset, "over-limit"
        )
    return terms.Number(int(number) if number == int(number) else float(number))


def _not_whole(token: Token) -> ParseError:
    """A decimal among whole numbers would be lost when the result is rounded."""
    top, bottom = Decimal(token.text).as_integer_ratio()
    remedy = (
        f"to multiply by it, write n = n * {top} / {bottom}; "
        f"otherwise make every value of this quantity {bottom} times as large, and write {top} here"
    )
    reason = "only times, speeds, sizes and a body's numbers have fractions"
    return ParseError(
        f"expected a whole number, not {token.text}; {reason}; {remedy}", token.offset, "wrong-type"
    )
