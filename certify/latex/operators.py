"""Reads sums, products, integrals, limits and derivatives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from certify.latex.errors import LatexError
from certify.latex.facts import facts
from certify.latex.nodes import Node, items, look, texts_of, tokens_of
from certify.latex.ranges import INFINITY, MINUS_INFINITY, Range, infinity, number_set, ranges, warn_of_notes
from certify.latex.reach import body_end, bound_by, differential, free_names, is_d, term_end
from certify.latex.reader import AND, Cursor, Reader, Text, call, joined
from certify.latex.splitting import Chain, split
from certify.latex.symbols import lone_name, plain_name, symbol_of
from certify.latex.tokens import Token
from certify.latex.unknowns import unknown
from certify.latex.vocabulary import BIG, TIMES

_SIDES = {"\\to": "", "\\downarrow": "right", "\\searrow": "right", "\\uparrow": "left", "\\nearrow": "left"}
_MARKS = {"+": "right", "-": "left"}


def _body(reader: Reader, cursor: Cursor, names: Sequence[str]) -> Sequence[Node]:
    start = cursor.at - 1
    end, extended = body_end(cursor.nodes, cursor.at, {*names} - reader.bound.keys() or names)
    if extended and reader.bound.keys() >= {*names}:
        end, extended = term_end(cursor.nodes, cursor.at), False
    body = cursor.until(end)
    if cursor.nodes[start].text != "\\sum" and cursor.peek().text in BIG:
        reader.warn(cursor.since(start), "is taken to end before the operator that follows it: use brackets")
    if extended:
        reader.warn(
            cursor.since(start), "is read as one whole, since its later terms hold the bound variable too"
        )
    return body


def _or_unknown(reader: Reader, nodes: Sequence[Node], kind: str, read: Callable[[], Text]) -> Text:
    if reader.known.unknowns is None:
        return read()
    before = len(reader.warnings), set(reader.symbols), dict(reader.unknowns)
    try:
        return read()
    except LatexError:
        del reader.warnings[before[0] :]
        reader.symbols, reader.unknowns = before[1:]
        return unknown(reader, nodes, kind)


def _ranges(reader: Reader, node: Node) -> tuple[list[Range], list[list[Token]]] | None:
    """Those below a sum, and the further conditions there."""
    below = node.sub or []
    tokens = below[0].tokens[2:-1] if texts_of(below) == ["\\substack"] else tokens_of(below)
    rows: dict[int, list[Chain]] = {}
    for part in split(tokens):
        if isinstance(part, Chain):
            rows.setdefault(part.row, []).append(part)
        elif part.text not in (",", ";", ":"):
            return None
    stated = [fact for row in rows.values() for fact in facts(row)]
    warn_of_notes(reader, [sign for fact in stated[1:] for sign in fact.signs])
    found = ranges(reader, stated[0], node.sup) if stated else None
    return (found, [tokens_of(fact.nodes) for fact in stated[1:]]) if found else None


def _warn_of_outer_factors(reader: Reader, node: Node, body: Sequence[Node], names: Sequence[str]) -> None:
    """A factor without the index counts once in a sum, inside or outside. In a product that matters."""
    cuts = [at for at, one in enumerate(body) if one.text in (*TIMES, "/")]
    if cuts and free_names(body[cuts[-1] :]).isdisjoint(names):
        reader.warn([node, *body], "is read with its last factor inside the product: use brackets")


def _sum(reader: Reader, cursor: Cursor) -> Text:
    node = cursor.peek(-1)
    body = _body(reader, cursor, sorted(bound_by(cursor.nodes, cursor.at - 1)))

    def read() -> Text:
        if not (found := _ranges(reader, node)):
            reader.refuse([node], "has no range of integers that can be read, such as _{k=1}^{n}")
        spans, conditions = found
        names = [span.name for span in spans]
        with reader.binding(names, whole=True):
            if "p" in names and "=" not in texts_of(node.sub):
                reader.warn([node], "is read with p running over all integers, not over the primes")
            if node.text == "\\prod":
                _warn_of_outer_factors(reader, node, body, names)
            value = reader.expression(body, node.token)
            if conditions:
                test = joined("and", AND, [reader.condition(tokens, node.token) for tokens in conditions])
                value = call("if", test, value, "0" if node.text == "\\sum" else "1")
        for span in reversed(spans):
            value = call(node.text[1:], value, *span)
        return value

    return _or_unknown(reader, [node, *body], "sum", read)


def _real_end(reader: Reader, nodes: Sequence[Node], near: Token) -> Text:
    return infinity(nodes) or reader.expression(nodes, near)


def _ends(reader: Reader, node: Node, name: str) -> tuple[Text, Text]:
    below = node.sub or []
    if node.sup and below:
        below = below[2:] if texts_of(below[1:2]) == ["="] and lone_name(below[:1]) == name else below
        return _real_end(reader, below, node.token), _real_end(reader, node.sup, node.token)
    if not node.sup and number_set(below) in (("R", ""), ("R", "+")):
        return MINUS_INFINITY if below[0].is_bare else Text("0"), INFINITY
    if not node.sup and len(below) == 1 and below[0].text in "([" and below[0].closing and below[0].is_bare:
        if len(ends := items(below[0].args[0])) == 2:
            return _real_end(reader, ends[0], node.token), _real_end(reader, ends[1], node.token)
    return reader.refuse([node], "has no ends that can be read, such as _{a}^{b}")


def _integral(reader: Reader, cursor: Cursor) -> Text:
    node, start, nodes = cursor.peek(-1), cursor.at, cursor.nodes
    found = differential(nodes, start)
    if found is None:
        whole = [node, *cursor.until(term_end(nodes, start))]
        return _or_unknown(
            reader, whole, "other", lambda: reader.refuse([node], "lacks a differential, such as dx")
        )
    name, holder = lone_name([found.variable]), nodes[found.at]
    body, end, doubtful = list(nodes[start : found.at]), found.end, False
    if holder.text == "\\frac":
        top = holder.args[0][:-2] or [Node("1", [holder.token])]
        body.append(replace(holder, args=[top, holder.args[1]]))
    measure = end < len(nodes) and nodes[end].text == "(" and not nodes[end].spaced and found.at > start
    stop = term_end(nodes, end - 1)
    if found.at == start and not (holder.text == "\\frac" and name not in free_names(nodes[end:stop])):
        body, end = [*body, *nodes[end:stop]], stop  # the differential comes first
    elif measure or name in free_names(nodes[end:stop]) - reader.bound.keys():
        doubtful = True
    whole = [node, *cursor.until(end + measure)]

    def read() -> Text:
        if name is None or measure:
            reader.refuse(whole, "is an integral against a measure, or over several variables")
        ends = _ends(reader, node, name)
        integrand = body[:-1] if body and body[-1].text in TIMES else body
        if texts_of(integrand[:1]) == ["/"]:  # `dx/x`
            integrand = [Node("1", [holder.token]), *integrand]
        with reader.binding([name], whole=False):
            value = reader.expression(integrand, node.token) if integrand else Text("1")
        if doubtful:
            reader.warn(whole, f"ends at its differential, though {name} stands after it too")
        return call("integral", value, name, *ends)

    return _or_unknown(reader, whole, "other", read)


def _side_of(place: Sequence[Node]) -> tuple[str, Sequence[Node]]:
    """The side that `a^+`, `a_+`, `a+` or `a+0` names, and the a."""
    last = place[-1]
    for count in (1, 2):
        if place[count:] and (mark := look(place[-count:]).removesuffix(" 0")) in _MARKS:
            return _MARKS[mark], place[:-count]
    if (mark := look(last.sup or last.sub or [])) in _MARKS:
        return _MARKS[mark], [*place[:-1], replace(last, sup=None) if last.sup else replace(last, sub=None)]
    return "", place


def _limit(reader: Reader, cursor: Cursor) -> Text:
    node = cursor.peek(-1)
    body, below = _body(reader, cursor, sorted(bound_by(cursor.nodes, cursor.at - 1))), node.sub or []

    def read() -> Text:
        name, target = lone_name(below[:1]), below[2:]
        if not name or not target or look(below[1:2]) not in _SIDES or node.sup:
            reader.refuse([node], "has no variable and place that can be read, such as _{x \\to 0}")
        marked, place = _side_of(target)
        side = _SIDES[below[1].text] or marked
        if marked not in ("", side) or (marked and infinity(place)):
            reader.refuse([node], "names a side that does not fit its place")
        with reader.binding([name], whole=infinity(place) is not None and _is_counter(name)):
            value = reader.expression(body, node.token)
        if found := infinity(place):
            return call("limit", value, name, found)
        return call("limit", value, name, reader.expression(place, node.token), *[side] * bool(side))

    return _or_unknown(reader, [node, *body], "other", read)


def _is_counter(name: str) -> bool:
    return name[0] in "ijklmntNMKJT"


def big_operator(reader: Reader, cursor: Cursor) -> Text:
    text = cursor.take().text
    return (_integral if text == "\\int" else _limit if text == "\\lim" else _sum)(reader, cursor)


def _marks_derivative(nodes: Sequence[Node]) -> bool:
    return bool(nodes) and (is_d(nodes[0]) or (nodes[0].text == "\\partial" and not nodes[0].sub))


def is_derivative(reader: Reader, node: Node) -> bool:
    """Whether a fraction is `\\frac{d}{dx}` or `\\frac{dy}{dx}`. A variable d makes that a quotient."""
    top, bottom = node.args
    if not (_marks_derivative(top) and _marks_derivative(bottom) and bottom[1:] and symbol_of(bottom[1])):
        return False
    if top[0].text != "d" or "d" not in reader.known.variables or (len(top) == 1 and len(bottom) == 2):
        return True
    if len(bottom) == 2:
        reader.warn([node], "is read as a quotient, since d is also a variable")
    return False


def derivative(reader: Reader, cursor: Cursor) -> Text:
    node = cursor.take()
    (mark, *body), (_, by, *others) = node.args
    if not body:
        body = list(
            cursor.until(cursor.at + 1 if _stands_alone(cursor) else term_end(cursor.nodes, cursor.at))
        )
    whole = [node, *body] if len(node.args[0]) == 1 else [node]
    if whole[2:] and (body[0].closing or {*TIMES, "/"} & {*texts_of(body)}):
        reader.warn(whole, "is read as the derivative of the whole product: use brackets")

    def read() -> Text:
        symbol, name = symbol_of(by), plain_name(by)
        if (
            others
            or node.args[1][0].sup
            or not symbol
            or not name
            or not node.is_bare
            or look(symbol.power) != look(mark.sup or [])
        ):
            reader.refuse([node], "is a derivative of a form that cannot be read")
        names = free_names(body)
        if name not in names and not any(reader.known.functions.get(one) == 0 for one in names):
            reader.refuse(whole, f"is the derivative of something that is not given in terms of {name}")
        order = [reader.expression(symbol.power, node.token)] if symbol.power else []
        with reader.binding([name], whole=False):
            value = reader.expression(body, node.token)
        if name not in reader.bound:
            reader.use(name)
        return call("diff", value, name, *order)

    return _or_unknown(reader, whole, "other", read)


def _stands_alone(cursor: Cursor) -> bool:
    """Whether a bracket after `\\frac{d}{dx}` is all that it works on: no factor follows it directly."""
    return cursor.peek().is_bracket("(", "[", "\\{") and cursor.peek(1).text in (*TIMES, *BIG)


def evaluated(reader: Reader, node: Node) -> Text | None:
    """`[\\frac{d}{dx} f]_{x = a}`"""
    inner, below = node.args[0], node.sub or []
    if not (inner and inner[0].text == "\\frac" and is_derivative(reader, inner[0]) and node.sup is None):
        return None
    name = plain_name(inner[0].args[1][1])
    if lone_name(below[:1]) != name or texts_of(below[1:2]) != ["="]:
        return None
    cursor, was_free = Cursor(inner), name in reader.symbols
    value = derivative(reader, cursor)
    if cursor.at < len(inner) or not value.text.startswith("diff("):
        return None
    if not was_free:
        reader.symbols.discard(name or "")
    order = ", 1" * (inner[0].args[0][0].sup is None)
    return Text(f"{value.text[:-1]}{order}, {reader.expression(below[2:], node.token).text})")
