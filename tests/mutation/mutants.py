"""Small wrong versions of a module: each differs from the source at one node."""

import ast
import copy
from collections.abc import Iterator
from typing import NamedTuple

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE], ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq], ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is], ast.In: [ast.NotIn], ast.NotIn: [ast.In], ast.Add: [ast.Sub], ast.Sub: [ast.Add],
    ast.Mult: [ast.Div], ast.Div: [ast.Mult], ast.FloorDiv: [ast.Mult], ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr], ast.And: [ast.Or], ast.Or: [ast.And],
}  # fmt: skip
RELATIONS = {">": ">=", ">=": ">", "=": ">=", "!=": ">=", "<": "<=", "<=": "<"}
_PAIRS = [
    ("lo", "hi"), ("lo_open", "hi_open"), ("down", "up"), ("min", "max"), ("any", "all"),
    ("above", "below"), ("positive", "negative"), ("INF", "MINUS_INF"), ("rint_floor", "rint_ceil"),
]  # fmt: skip
RECORDS = ("Function", "Domain")  # what builds one of these runs on import, as code outside functions does
OPPOSITES = {**dict(_PAIRS), **{b: a for a, b in _PAIRS}}


class Mutant(NamedTuple):
    lines: range  # of the statement that holds it
    function: str | None  # the outermost function whose body holds it, by its qualified name
    line: int
    change: str
    source: str


def _with(node: ast.AST, **fields) -> ast.AST:
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def _without_each(items: list) -> list[list]:
    return [items[:i] + items[i + 1 :] for i in range(len(items))]


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                yield from (_with(node, ops=[*ops[:i], new(), *ops[i + 1 :]]) for new in OPERATORS[type(op)])
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (_with(node, op=new()) for new in OPERATORS.get(type(op), []))
        case ast.BoolOp(values=values):
            yield from (_with(node, values=rest) if rest[1:] else rest[0] for rest in _without_each(values))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(0 if value == 1 else value + 1)
        case ast.Constant(value=str(value)) if value in RELATIONS:
            yield ast.Constant(RELATIONS[value])
        case ast.Name(id=name, ctx=ast.Load()) if name in OPPOSITES:
            yield _with(node, id=OPPOSITES[name])
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in OPPOSITES:
            yield _with(node, attr=OPPOSITES[name])
        case ast.List(elts=items, ctx=ast.Load()) | ast.Tuple(elts=items, ctx=ast.Load()):
            yield from (_with(node, elts=rest) for rest in _without_each(items))
        case ast.Call(func=ast.Name(id="established"), args=args):
            yield ast.Tuple(args, ast.Load())
        case ast.ListComp(generators=[loop]) | ast.GeneratorExp(generators=[loop]) if loop.ifs:
            yield _with(node, generators=[_with(loop, ifs=[])])
        case ast.Expr(value=ast.Call()) | ast.Raise():
            yield ast.Pass()


def _sites(node: ast.AST, lines: range, scope: str, function: str | None) -> Iterator[tuple]:
    """Each node with its variants. Types, the sizes of limits and the wording of messages are left alone."""
    if not function and isinstance(node, ast.Assign):
        if isinstance(node.value, ast.Subscript) or "MAX_" in ast.unparse(node.targets[0]):
            return
    if isinstance(node, ast.stmt):
        last = node.body[0].lineno - 1 if hasattr(node, "body") else node.end_lineno
        lines = range(node.lineno, max(node.lineno, last) + 1)
    yield from ((lines, function, node, new) for new in _variants(node))
    if isinstance(node, ast.If):
        yield from ((lines, function, node.test, ast.Constant(value)) for value in (True, False))
    if isinstance(node, ast.ClassDef):
        scope += f"{node.name}."
    for field, children in ast.iter_fields(node):
        enters = isinstance(node, ast.FunctionDef) and field == "body" and not function
        enters = enters and getattr(node.returns, "id", None) not in RECORDS
        for child in children if isinstance(children, list) else [children]:
            wording = isinstance(child, ast.JoinedStr) and isinstance(node, ast.Call)
            if isinstance(child, ast.AST) and field not in ("annotation", "returns") and not wording:
                yield from _sites(child, lines, scope, scope + node.name if enters else function)


def mutants(source: str) -> Iterator[Mutant]:
    data = source.encode()
    starts = [0, 0]
    for line in data.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    for lines, function, old, new in _sites(ast.parse(source), range(0), "", None):
        text = ast.unparse(new) if isinstance(new, ast.stmt) else f"({ast.unparse(new)})"
        start, end = starts[old.lineno] + old.col_offset, starts[old.end_lineno] + old.end_col_offset
        change = f"{ast.unparse(old)}  ->  {ast.unparse(new)}"
        yield Mutant(lines, function, old.lineno, change, data[:start].decode() + text + data[end:].decode())
