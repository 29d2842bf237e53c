"""Walks through a paper, and makes a problem of each step, with what is in force there."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from certify.latex.documents import AnyPath, Begin, Document, End, load
from certify.scanning import cues
from certify.scanning.links import Reader
from certify.scanning.posing import Setting, pose
from certify.scanning.problems import Premise, Problem
from certify.scanning.remarks import Said
from certify.scanning.results import Step
from certify.scanning.scopes import Scope
from certify.scanning.sentences import Sentence, sentences

_KINDS = {
    "proof": r"proof|^pf|^dem|solution",
    "definition": r"^def|notation",
    "theorem": r"theo|thm|lem|prop|^cor|claim|fact|observation|exercise|problem",
    "aside": r"algorithm|figure|table|conj|question|abstract",
    "paper": r"^ass(?!ign)|hypothesis",
    "text": r"rem|examp|note",
}
_PROOF_OF = re.compile(r"(?i)proof of .{0,40}?\\\w*ref\*? ([^ \]]+)")


class _Walk:
    def __init__(self, document: Document) -> None:
        self.titles, self.numbers, self.reader = document.theorems, count(1), Reader()
        self.paper = Scope("paper")
        self.section = Scope("text", self.paper)
        self.stack = [self.section]
        self.theorem: Scope | None = None  # the latest that has no proof yet
        self.labelled: dict[str, Scope] = {}
        self.paragraph, self.starting = 1, False
        self.lead_in = ""  # the last sentence that is no item of a list
        self.starts = deque[tuple[int, int]](maxlen=3)  # of the last paragraphs: number, and first order
        self.waiting: Setting | None = None  # its steps wait for the next sentence, which may explain them
        self.steps: list[tuple[Step, Problem | None]] = []

    def flush(self, following: Said | None = None) -> None:
        if self.waiting:
            self.steps += pose(self.waiting, following, self.reader)
            self._remember(self.waiting)
        self.waiting = None

    def _remember(self, setting: Setting) -> None:
        said = setting.said
        for _, remark in said.remarks:
            remark.paragraph = setting.paragraph
            everywhere = cues.THROUGHOUT.search(said.text)
            (self.paper if everywhere and not remark.brief else said.scope).add(remark)

    def begin(self, name: str) -> None:
        title = f"{name} {self.titles.get(name, '')}".lower().split()
        kinds = (kind for kind, pattern in _KINDS.items() if any(re.search(pattern, word) for word in title))
        kind, outer = next(kinds, "theorem" if name in self.titles else ""), self.stack[-1]
        if not kind:
            return
        self.flush()
        scope = Scope("theorem" if kind == "paper" else kind, outer, name, next(self.numbers))
        scope.assumed = kind == "paper"
        if scope.kind == "theorem" and outer.kind == "text":
            outer.proves = None
        if kind == "proof":
            scope.proves = outer if outer.kind == "theorem" else self.theorem
            self.theorem, outer.proves = None, None if outer.kind == "text" else outer.proves
        self.stack.append(scope)
        self.paragraph, self.starting = self.paragraph + 1, True

    def end(self, name: str) -> None:
        if len(self.stack) > 1 and self.stack[-1].environment == name:
            self.flush()
            scope = self.stack.pop()
            self.paragraph += 1
            if scope.kind == "theorem" and not scope.assumed:
                self.theorem = scope
                if self.stack[-1].kind == "text":
                    self.stack[-1].proves = scope
            elif scope.kind in ("definition", "theorem"):
                for remark in {remark: None for kept in scope.remarks.values() for remark in kept}:
                    firm = remark.premise.defines or (scope.assumed and len(remark.premise.symbols) == 1)
                    kind = "soft" if remark.kind == "firm" and not firm else remark.kind
                    (self.paper if scope.assumed else self.stack[-1]).add(replace(remark, kind=kind))
                self.stack[-1].functions |= scope.functions

    def _heading(self, command: str) -> None:
        """What the last section has said becomes a mere possibility."""
        if len(self.stack) > 1 or "paragraph" in command:
            return
        self.flush()
        for remark in {remark: None for kept in self.section.remarks.values() for remark in kept}:
            if not remark.brief and remark.kind not in ("described", "unread"):
                premise = remark.premise._replace(lapsed=bool(remark.premise.defines))
                self.paper.add(replace(remark, kind=remark.kind.replace("firm", "soft"), premise=premise))
        kept = self.section.functions.items()
        self.paper.functions |= {name: one for name, one in kept if name.split("_")[0] not in ("f", "g")}
        self.section = Scope("text", self.paper)
        self.stack, self.theorem = [self.section], None
        if "sub" not in command:
            self.reader.forget()

    def sentence(self, sentence: Sentence) -> None:
        if sentence.opens.startswith("\\"):
            self._heading(sentence.opens)
        scope = self.stack[-1]
        self.paragraph += bool(sentence.opens) and sentence.opens != "item"
        if scope.kind == "theorem":
            self.labelled |= dict.fromkeys(sentence.labels, scope)
        elif (self.starting or sentence.opens) and (found := _PROOF_OF.search(sentence.text[:200])):
            scope.proves = self.labelled.get(found[1].rstrip(".,"))
        self.starting = False
        before = cues.role_of_items(self.lead_in) if sentence.opens == "item" else "claim"
        before = "suppose" if cues.THROUGHOUT.search(sentence.text) else before
        self.lead_in = self.lead_in if sentence.opens == "item" else sentence.text[-300:]
        first, functions = next(self.numbers), self.reader.functions(scope)
        said = Said(sentence, self.reader.read(sentence, scope), scope, self.numbers, before)
        self.flush(said if sentence.opens in ("", "paragraph") else None)
        scope.functions |= dict.fromkeys(self.reader.defined & said.renewed)
        self._define(said, first)
        if functions != self.reader.functions(scope):  # that bears on the rest of the sentence
            said = Said(sentence, self.reader.read(sentence, scope), scope, self.numbers, before)
        scope.fresh |= {name: (first, wholly) for name, wholly in said.introduced.items()}
        if re.search(r"(?i)contradict|contrary|suppose not", said.text) and not said.text.endswith(
            "contradiction."
        ):
            scope.doubt = "the argument is by contradiction"
        if said.text.startswith("Case"):
            scope.first_case, scope.case = scope.first_case or first, first
        if cues.OTHERWISE.search(said.text):
            scope.turned = first
        if not self.starts or self.starts[-1][0] != self.paragraph:
            self.starts.append((self.paragraph, first))
        self.waiting = Setting(said, self.paragraph, self.reader.functions(scope), self.starts[0][1])

    def _define(self, said: Said, order: int) -> None:
        for index, read in enumerate(said.reads):
            if read.head and said.defines_function(index):
                (name, parameters), token = read.head, read.links[0].sign.token
                said.scope.functions[name] = said.scope.functions[f"{name}_prime"] = None
                if read.body:
                    head = f"{name}({', '.join(parameters)})"
                    body = Premise(read.body.text, read.body.symbols - {*parameters}, file=token.file)
                    said.scope.functions[name] = head, (body := body._replace(line=token.line, group=order))
                    self.reader.defined |= {name, f"{name}_prime"}
                    if len(parameters) == 1:
                        slope = body._replace(text=f"diff({head}, {parameters[0]})")
                        said.scope.functions[f"{name}_prime"] = head.replace("(", "_prime("), slope


def steps_of(document: Document) -> list[tuple[Step, Problem | None]]:
    """Each step, with its problem if it is to be tried. Its id is its file and line."""
    walk = _Walk(document)
    for item in sentences(document):
        if isinstance(item, Begin):
            walk.begin(item.name)
        elif isinstance(item, End):
            walk.end(item.name)
        else:
            walk.sentence(item)
    walk.flush()
    seen: dict[str, int] = {}
    for index, (step, problem) in enumerate(walk.steps):
        stem = re.sub(r"[^\w/.-]+", "-", step.file.removesuffix(".tex"), flags=re.ASCII)[-40:]
        id = f"{stem}:{step.line}"
        seen[id] = seen.get(id, 0) + 1
        walk.steps[index] = replace(step, id=id + f"-{seen[id]}" * (seen[id] > 1)), problem
    return walk.steps


def read_paper(
    path: AnyPath, preambles: Iterable[AnyPath]
) -> tuple[list[tuple[Step, Problem | None]], list[str]]:
    """The steps, and a message for each part that could not be read at all."""
    document = load(path, preambles)
    return steps_of(document), [str(problem) for problem in document.problems]
