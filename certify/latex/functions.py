"""Reads `\\log`, `\\sin`, `\\max` and their like, whose argument may have no brackets."""

from __future__ import annotations

from collections.abc import Sequence

from certify.latex.calls import arguments, raised, starts_operand, unscripted
from certify.latex.nodes import Node, items, look, texts_of
from certify.latex.reach import body_end, bound_by
from certify.latex.reader import SIGNED, Cursor, Reader, Text, call, product, quotient
from certify.latex.symbols import symbol_of
from certify.latex.unknowns import unknown
from certify.latex.vocabulary import BIG, CIRCULAR, FUNCTIONS

_BRACKETS = "put the argument in brackets"
_ANGLES = ("x", "t", "\\theta", "\\phi", "\\varphi", "\\alpha", "\\beta")
_ENDINGS = frozenset({*_ANGLES, "\\frac"})  # what follows one of these may be outside the argument
_INVERTIBLE = ("sin", "cos", "tan", "sinh", "cosh", "tanh")


def _is_simple(node: Node) -> bool:
    """Whether an argument without brackets may go on with this factor."""
    return not node.spaced and (symbol_of(node) is not None or node.is_number or node.text == "\\sqrt")


def _bare_argument(reader: Reader, name: str, cursor: Cursor) -> tuple[Text, bool]:
    """It runs to the next operator, function, bracket or space. Also says whether that is open to doubt."""
    negative = cursor.peek().text == "-" and bool(cursor.take())
    first, start = cursor.peek(), cursor.at
    factors = [reader.factor(cursor)]
    closed = first.text in FUNCTIONS or first.text in BIG or bool(cursor.peek(-1).closing)
    while not closed and _is_simple(cursor.peek()) and not (first.text == "\\frac" and name not in CIRCULAR):
        factors.append(reader.factor(cursor))
    texts = texts_of(cursor.since(start))
    angle = name in CIRCULAR and _ENDINGS.isdisjoint(texts[:-1]) and "\\sqrt" not in texts
    usual = len(factors) == 1 or angle or texts == ["2", "\\pi"]
    value, following = product(factors), cursor.peek()
    if following.text == "/" and cursor.peek(1).text not in FUNCTIONS and not closed:
        usual = False
        if value.text == "1" or (name in CIRCULAR and cursor.peek(1).is_number):
            cursor.take()
            value = quotient(value, reader.factor(cursor))
    elif starts_operand(following) and following.text not in FUNCTIONS and following.text not in BIG:
        usual = usual and (
            following.spaced or (closed and first.text not in FUNCTIONS) or following.text == "d"
        )
    return (Text(f"-{value.at(SIGNED + 1)}", SIGNED) if negative else value), not usual or negative


def _applied(reader: Reader, node: Node, name: str, values: Sequence[Text]) -> Text:
    if len(values) != (2 if name == "xlogy" else 1) and not (name in ("min", "max") and values[1:]):
        reader.refuse([node], f"cannot take {len(values)} argument{'s' * (len(values) > 1)}")
    if node.sub is None:
        if node.text == "\\ln":
            return call(name, *values)
        defined = f"{name}_" if reader.known.functions.get(f"{name}_") == len(values) else name
        return call(reader.known.meanings.get(name, defined), *values)
    if name != "log":
        reader.refuse([node], "has a subscript that cannot be read")
    base = reader.expression(node.sub, node.token)
    if base.text in ("2", "10", "e"):
        return call(f"log{base.text.strip('e')}", *values)
    return quotient(call("log", *values), call("log", base))


def extremum(reader: Reader, cursor: Cursor) -> Text:
    """One over a set. The cursor stands after the operator."""
    node = cursor.peek(-1)
    end, extended = body_end(cursor.nodes, cursor.at, bound_by(cursor.nodes, cursor.at - 1))
    nodes = [node, *cursor.until(cursor.at + 1 if cursor.peek().closing and not node.sub else end)]
    value = unknown(reader, nodes, "extremum")
    if extended or "/" in texts_of(nodes):
        reader.warn(nodes, "is taken as one extremum: put its body in brackets")
    return value


def function(reader: Reader, cursor: Cursor) -> Text:
    start, node = cursor.at, cursor.take()
    name, exponent, bracket = FUNCTIONS[node.text], node.sup, cursor.peek()
    enclosed = bracket.is_bracket("(", "[", "\\{") and bracket.sub is None
    if name in ("min", "max") and (node.sub or not enclosed or not _is_list(bracket)):
        return extremum(reader, cursor)
    if look(exponent or []) == "- 1" and name in _INVERTIBLE:
        name, exponent = f"a{name}", None
    elif exponent and exponent[0].text in ("(", "*", "\\star", "\\prime", "+"):
        reader.refuse([node], "has a superscript that is no plain power")
    elif look(exponent or []) == "- 1" and name != "log":
        reader.refuse([node], "is an inverse function that the language lacks")
    doubt, outer = "", None
    if not starts_operand(bracket) and bracket.text != "-":
        reader.refuse([node], "lacks its argument")
    if enclosed and cursor.peek(1).text != "!":
        cursor.take()
        values, outer, following = arguments(reader, unscripted(bracket)), bracket.sup, cursor.peek()
        is_sum = any(text in ("+", "-") for text in texts_of(bracket.args[0]))
        if name in CIRCULAR and is_sum and not outer and symbol_of(following) and not following.spaced:
            if following.text in (*_ANGLES, "\\pi"):
                values, doubt = [product([*values, reader.factor(cursor)])], _BRACKETS
        elif name.startswith("log") and (
            outer or (is_sum and following.text == "(" and not following.spaced)
        ):
            doubt = "put brackets around the whole argument, or around the logarithm"
    else:
        value, doubtful = _bare_argument(reader, name, cursor)
        values, doubt = [value], _BRACKETS * doubtful
    value = _applied(reader, node, name, values)
    if (
        value.text.startswith("log(gamma(")
        and bracket.spaced
        and cursor.at == start + 3
        and cursor.peek(-1).is_bare
    ):
        value = Text("l" + values[0].text)
    value = raised(reader, raised(reader, value, exponent), outer)
    if look(exponent or []) == "- 1":
        doubt = "for the inverse function, write \\exp"
    if node.text == "\\lg" and not node.sub:
        doubt = "for another base, write \\log_{10}"
    return reader.guess(cursor.since(start), value, doubt) if doubt else value


def _is_list(bracket: Node) -> bool:
    texts = texts_of(bracket.args[0])
    return len(items(bracket.args[0])) > 1 and not {":", "|", "\\mid", "\\dots"}.intersection(texts)
