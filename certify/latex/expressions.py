"""Reads sums of terms, and each term as a product of factors."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NoReturn

from certify.latex.calls import operand_end, raised, starts_operand, symbolic, unscripted
from certify.latex.cases import CASES, cases, indicator, is_indicator
from certify.latex.cleaning import MAX_DEPTH
from certify.latex.ellipses import without_dots
from certify.latex.errors import LatexError
from certify.latex.functions import extremum, function
from certify.latex.nodes import Node, look, texts_of, tree
from certify.latex.operators import big_operator, derivative, evaluated, is_derivative
from certify.latex.reach import term_end
from certify.latex.reader import (
    END,
    GROUPED,
    PRODUCT,
    SIGNED,
    SUM,
    Cursor,
    Reader,
    Text,
    call,
    grouped,
    power,
    product,
    quotient,
)
from certify.latex.symbols import symbol_of, word_of
from certify.latex.tokens import Token, is_command
from certify.latex.unknowns import unknown
from certify.latex.vocabulary import (
    ACCENTS,
    ARGUMENTS,
    BIG,
    BRACKETS,
    CLOSINGS,
    DOUBTFUL_BREAK,
    EXTREMA,
    FOREIGN,
    FUNCTIONS,
    MARKS,
    OPERATORS,
    RELATIONS,
    TEXTS,
    TIMES,
    TOO_DEEP,
)
from certify.latex.words import with_words

MAX_OPERATORS = 100  # sums, integrals and dots side by side
_FENCES = {"\\lfloor": "floor", "\\lceil": "ceil", "\\lvert": "abs"}
_SETS = ("\\{", "\\cap", "\\cup", "\\setminus", "\\mathcal", "\\mathscr", "\\bigcup", "\\bigcap")
_TRANSPOSES = ("\\top", "\\intercal", "\\mathrm{T}")
_COMPLAINTS = {
    "\\pm": "stands for two values: write each case on its own",
    "\\mp": "stands for two values: write each case on its own",
    "\\infty": "is no number: it may be an end of a range, or the value of a limit",
    "|": "has no partner, or several: write \\lvert and \\rvert",
    "\\|": "has no partner",
    "^": "has no base, or is a second superscript",
    "_": "has no base, or is a second subscript",
    ",": "is not expected here",
    "\\dots": "stands for something that is not written out",
}


def _refuse(reader: Reader, node: Node) -> NoReturn:
    """For a node that cannot stand where it does."""
    text = node.text
    if text == END:
        raise LatexError("something is missing after this", node.token)
    if text == TOO_DEEP:
        raise LatexError(f"the formula is nested too deeply; the limit is {MAX_DEPTH} levels", node.token)
    if text in BRACKETS:
        reader.refuse([node], f"is closed by {node.closing}" if node.closing else "is never closed")
    if text in CLOSINGS:
        reader.refuse([node], "closes no bracket")
    known = text in OPERATORS or text in RELATIONS or text in ARGUMENTS or text in MARKS or text in TEXTS
    if is_command(text) and not known and text not in _COMPLAINTS and not text.startswith("\\begin"):
        reader.refuse([node], "is not known: if it is your macro, give its definition in a preamble")
    reader.refuse([node], _COMPLAINTS.get(text, "cannot be read here"))


def _is_integer(nodes: Sequence[Node]) -> bool:
    return len(nodes) == 1 and nodes[0].text.isdigit() and nodes[0].is_bare


def _typed(node: Node, offset: int = 0) -> str:
    """A few characters as the author typed them, from this far after the start of the node."""
    start = node.token.start + offset
    return node.token.source.text[max(start, 0) : start + 16]


def _column(node: Node) -> list[list[Node]]:
    """The two rows of an array that is all that a round bracket holds."""
    inner = node.args[0] if node.is_bracket("(") else []
    tokens = inner[0].inside if texts_of(inner) == ["\\begin{array}"] else []
    cuts = [at for at, token in enumerate(tokens) if token.text in ("\\\\", "&")]
    if len(cuts) != 1 or tokens[cuts[0]].text == "&":
        return []
    return [tree(tokens[: cuts[0]]), tree(tokens[cuts[0] + 1 :])]


class Expressions(Reader):
    def expression(self, nodes: Sequence[Node], near: Token) -> Text:
        if not nodes:
            raise LatexError("something is missing here", near)
        texts = texts_of(nodes)
        if (
            sum(bool(node.text in (*BIG, "\\dots") or (node.text in EXTREMA and node.sub)) for node in nodes)
            > MAX_OPERATORS
        ):
            raise LatexError(
                f"more than {MAX_OPERATORS} operators stand side by side, which is the limit", near
            )
        if DOUBTFUL_BREAK in texts:
            self.warn(nodes[texts.index(DOUBTFUL_BREAK) + 1 :], "is read as going on from the row before it")
            return self.expression([node for node in nodes if node.text != DOUBTFUL_BREAK], near)
        for text, name in (("\\wedge", "min"), ("\\vee", "max")):
            if text in texts:
                at = texts.index(text)
                value = call(name, self.expression(nodes[:at], near), self.expression(nodes[at + 1 :], near))
                return self.guess(nodes, value, "for a connective, write \\land or \\lor")
        nodes = self._as_printed(nodes)
        cursor = Cursor(with_words(self, without_dots(self, nodes) if "\\dots" in texts else nodes))
        terms: list[str] = []
        while cursor.peek().text != END:
            signs = self._signs(cursor)
            if terms and not signs:
                _refuse(self, cursor.peek())
            value = self._term(cursor)
            if terms:
                terms.append(f" {signs[0]} {self._signed(value, signs[1:]).at(GROUPED)}")
            else:
                first = self._signed(value, signs)
                terms.append(first.at(SIGNED))
        if terms[1:] and "\\bmod" in texts:
            self.warn(nodes, "is read with \\bmod on one term only: use brackets")
        return Text("".join(terms), SUM) if terms[1:] else first

    def _as_printed(self, nodes: Sequence[Node]) -> list[Node]:
        """Braces print as nothing, so that a script after them is that of their last part."""
        found: list[Node] = []
        for node in nodes:
            inner = node.args[0] if node.is_bracket("{") else []
            if len(inner) > 1 and not (inner[-1].sup and node.sup) and not (inner[-1].sub and node.sub):
                last = replace(inner[-1], sub=inner[-1].sub or node.sub, sup=inner[-1].sup or node.sup)
                if not (len(inner) == 2 and last.closing):
                    self.warn([node], "is read as it prints, with the script on its last part: use brackets")
                found += [*inner[:-1], last]
            else:
                found.append(node)
        return found

    def _signs(self, cursor: Cursor) -> str:
        signs = ""
        while cursor.peek().text in ("+", "-") and cursor.peek().is_bare:
            signs += cursor.take().text
        return signs

    def _signed(self, value: Text, signs: str) -> Text:
        for _ in range(signs.count("-")):
            value = Text(f"-{value.at(GROUPED)}", SIGNED)
        return value

    def _term(self, cursor: Cursor) -> Text:
        start, parts = cursor.at, [product(self._side_by_side(cursor))]
        while (text := cursor.peek().text) in (*TIMES, "/", "\\div", "\\bmod") and cursor.peek().is_bare:
            cursor.take()
            signs, first, at = self._signs(cursor), cursor.peek(), cursor.at
            factors = self._side_by_side(cursor)
            if text in TIMES:
                parts.append(self._signed(product(factors), signs))
                continue
            if text == "\\bmod":
                parts = [call("mod", product(parts), self._signed(product(factors), signs))]
                continue
            second = cursor.nodes[at + 1] if factors[1:] else first
            numeric = first.is_number and _is_integer(cursor.nodes[start : at - 1]) and not symbol_of(second)
            apart = second.text in BIG or second.spaced or (first.closing and second.text in FUNCTIONS)
            below = 1 if numeric or apart else len(factors)
            bottom = self._signed(product(factors[:below]), signs)
            parts[-1:] = [quotient(parts[-1], bottom), *factors[below:]]
            if factors[1:]:
                self.guess(cursor.since(start), product(parts), "put the divisor in brackets, or use \\frac")
        return product(parts)

    def _side_by_side(self, cursor: Cursor) -> list[Text]:
        start, factors = cursor.at, [self.factor(cursor)]
        while starts_operand(node := cursor.peek()):
            before = cursor.peek(-1)
            if node.is_number and before.is_number and before.is_bare:
                self.refuse([before, node], "are two numbers with only a space between them")
            if re.match(r"[_^]\d\d|\^-\w", _typed(node, -2)):
                self.warn(
                    [before, node], "is read as it prints, with one character in the script: use braces"
                )
            if (
                before.is_number
                and (node.spaced or node.text == "\\text")
                and word_of(node) not in (None, "e")
            ):
                self.warn([before, node], "is read as a product with a variable, not as a unit")
            if node.text == "\\frac" and _is_integer([before]) and all(map(_is_integer, node.args)):
                self.warn([before, node], "is read as a product, not as a mixed number")
            factors.append(self.factor(cursor))
        if (
            factors[1:]
            and Text("i") in factors
            and "i" not in self.bound
            and "i" not in self.known.subscripted
        ):
            self.warn(cursor.since(start), "is read with i as a real variable, not as the imaginary unit")
        return factors

    def factor(self, cursor: Cursor) -> Text:
        start = cursor.at
        value = self._primary(cursor)
        while cursor.peek().text in ("!", "\\%"):
            node, before = cursor.take(), cursor.peek(-2)
            if before.text == "!" or node.sub:
                self.refuse(
                    cursor.since(start), "is a double factorial, or has a subscript, which cannot be read"
                )
            if re.match(r" !=", _typed(node, -1)):
                self.warn([before, node], "is read as a factorial: for an inequation, write \\ne")
            value = call("factorial", value) if node.text == "!" else quotient(value, Text("100"))
            value = raised(self, value, node.sup)
        return value

    def _primary(self, cursor: Cursor) -> Text:
        node = cursor.peek()
        text = node.text
        if is_indicator(node):
            return indicator(self, cursor)
        if look(node.sup or []) in _TRANSPOSES and starts_operand(cursor.peek(1)):
            return unknown(self, cursor.until(operand_end(cursor)), "inner")
        if text in FUNCTIONS:
            return function(self, cursor)
        if text in BIG:
            return big_operator(self, cursor)
        if text == "\\frac" and is_derivative(self, node):
            return derivative(self, cursor)
        cursor.take()
        if node.is_number:
            return self._number(node, cursor)
        if symbol := symbol_of(node):
            return symbolic(self, symbol, cursor)
        if text in EXTREMA:
            return extremum(self, cursor)
        if text in FOREIGN or text == "\\#":
            return self._foreign(node, cursor)
        if text == "\\lVert" and node.closing:
            return self._unknown_bracket(node, "norm")
        if node.is_bracket("\\langle"):
            return self._unknown_bracket(
                node, "inner" if {",", "|", "\\mid"} & {*texts_of(node.args[0])} else "other"
            )
        if node.is_bracket("\\lvert") and any(one.text in _SETS for one in node.args[0]):
            if self.known.unknowns is not None or texts_of(node.args[0])[0] not in _SETS[4:6]:
                return self._unknown_bracket(node, "cardinality")
        if text in ACCENTS and node.args[0] and not node.args[0][0].is_number:
            return unknown(self, [node], "other")
        if node.is_bracket("(", "[", "\\{") and ["+"] in (texts_of(node.sub), texts_of(node.sup)):
            value = call("max", self.expression(node.args[0], node.token), "0")
            return (
                raised(self, value, node.sup)
                if texts_of(node.sub) == ["+"]
                else self._scripted(value, replace(node, sup=None))
            )
        if node.is_bracket("(", "[") and node.sub and (found := evaluated(self, node)):
            return found
        return self._scripted(self._compound(node, cursor), node)

    def _scripted(self, value: Text, node: Node) -> Text:
        if node.sub:
            self.refuse([node], "has a subscript that cannot be read")
        if texts_of(node.sup)[:1] in (["\\prime"], ["*"], ["\\star"]):
            self.refuse([node], "has a mark that cannot be read: for a derivative, write \\frac{d}{dx}")
        value = raised(self, value, node.sup)
        if node.sup and node.text in ("\\frac", "{", "\\underbrace"):
            self.guess([node], value, "use brackets to show what the power is of")
        return value

    def _number(self, node: Node, cursor: Cursor) -> Text:
        start, digits = cursor.at - 1, node.text
        while (
            node.is_bare and cursor.peek().text == "," and re.fullmatch(r"\d{3}(\.\d+)?", cursor.peek(1).text)
        ):
            node = [cursor.take(), cursor.take()][1]
            digits += node.text
        value = Text("0" * digits.startswith(".") + digits)
        if cursor.at > start + 1:
            self.guess(cursor.since(start), value, "the comma is taken to mark thousands")
        elif re.match(r"[1-9]\d{0,2}\{,\}(?!000)\d{3}(?![\d.]|\{,\})", _typed(node)):
            self.guess([node], value, "the comma is taken to mark thousands")
        if cursor.peek().is_bare and re.match(r"\d[eE]-?\d", _typed(cursor.peek(), -1)):
            self.warn([node, cursor.peek()], "is read as a product: for a power of ten, write 10^{...}")
        if texts_of(node.sup) == ["\\circ"] and not node.sub:
            return Text(f"{value.text}*pi/180", PRODUCT)
        return self._scripted(value, node)

    def _unknown_bracket(self, node: Node, kind: str) -> Text:
        plain = bool(node.sup) and texts_of(node.sup)[0] not in ("*", "\\star", "\\prime")
        return (
            raised(self, unknown(self, [unscripted(node)], kind), node.sup)
            if plain
            else unknown(self, [node], kind)
        )

    def _foreign(self, node: Node, cursor: Cursor) -> Text:
        kind = {"\\Pr": "probability", "\\#": "cardinality"}.get(node.text, "other")
        if cursor.peek().closing and node.text not in ("\\iint", "\\iiint", "\\oint"):
            bracket = cursor.take()
            return raised(self, unknown(self, [node, unscripted(bracket)], kind), bracket.sup)
        end = term_end(cursor.nodes, cursor.at) if "int" in node.text else operand_end(cursor)
        nodes = [node, *cursor.until(end)]
        value = unknown(self, nodes, kind)
        return self.guess(nodes, value, "its argument has no brackets") if nodes[3:] else value

    def _compound(self, node: Node, cursor: Cursor) -> Text:
        """A node with arguments, without its scripts."""
        text = node.text
        if text in CASES and node.closing:
            return cases(self, node)
        if rows := _column(node):
            value = call("binomial", *(self.expression(row, node.token) for row in rows))
            return self.guess([node], value, "it is taken for a binomial coefficient, not for a vector")
        if text in BRACKETS and not (node.is_bracket(text) and text != "\\llbracket"):
            _refuse(self, node)
        if not node.args or text not in (*BRACKETS, "\\frac", "\\binom", "\\sqrt", "\\root", "\\underbrace"):
            _refuse(self, node)
        values = [self.expression(argument, node.token) for argument in node.args]
        if text == "\\frac":
            return quotient(grouped(values[0]) if "/" in values[0].text else values[0], values[1])
        if text == "\\root":
            return power(values[1], quotient(Text("1"), values[0]))
        if text == "\\lvert" and re.fullmatch("[01]+", values[0].text):
            self.warn([node], "is read as an absolute value, not as the length of a string")
        if text in ("\\binom", "\\sqrt", *_FENCES):
            return call({"\\binom": "binomial", "\\sqrt": "sqrt", **_FENCES}[text], *values)
        around = cursor.peek(-2).text, cursor.peek().text
        if (
            text == "\\underbrace"
            and values[0].level == SUM
            and not (around[0] in ("+", END) and around[1] in ("+", "-", END))
        ):
            self.warn([node], "is read as if it stood in brackets")
        elif (
            text == "\\{"
            and not starts_operand(cursor.peek())
            and not any(one.closing for one in node.args[0])
        ):
            self.guess(
                [node], values[0], "the braces are taken for brackets, not for a set or a fractional part"
            )
        elif text == "[" and values[0].level > SUM and not any(one.closing for one in node.args[0]):
            self.guess([node], values[0], "for an integer part, write \\lfloor and \\rfloor")
        return grouped(values[0])
