"""Semantic roles. The candidates are the phrases of the reading rules, and the verb's dependents in the tree."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.annotate.layers.step import Step
from workbench.annotate.sheet import Line, Sheet
from workbench.language.en.inflection import singular, verb_lemma
from workbench.language.en.lexicon import lexicon
from workbench.learning.network import NOTHING, Answer, Decision, Odds, bucket

_ARGUMENTS = ("obj", "iobj", "obl", "nsubj", "advmod", "advcl", "xcomp", "ccomp")
_LIKELY = 0.4
_ALIKE = {"Patient": "Theme", "Theme": "Patient", "Co-Patient": "Co-Theme", "Co-Theme": "Co-Patient"}

_Span = tuple[int, int]


class _Case(NamedTuple):
    line: Line
    verb: int
    span: _Span


def _predicates(line: Line) -> list[int]:
    return sorted({*line.frames, *(act.start for act in line.acts)})


def _cases(sheet: Sheet) -> Iterator[tuple[_Case, Decision]]:
    for line in sheet.lines:
        extents = _extents(line)
        for verb in _predicates(line):
            phrases, dependents = _phrases(line, verb), _dependents(line, verb, extents)
            for span in {**phrases, **dependents}:
                clashes = any(s != span and s[0] < span[1] and span[0] < s[1] for s in phrases)
                sources = phrases.get(span, "none"), dependents.get(span, "none"), clashes, bool(phrases)
                yield _Case(line, verb, span), Decision(_features(line, verb, span, *sources))


def _phrases(line: Line, verb: int) -> dict[_Span, str]:
    moment = next((act.moment for act in line.acts if act.start == verb), None)
    starts = [line.offset + start for start, _ in line.sentence.offsets]
    spans = {
        (bisect_left(starts, phrase.span[0]), bisect_left(starts, phrase.span[1])): str(phrase.role)
        for phrase in (moment.event.phrases if moment else ())
        if phrase.label != "linked"
    }
    return {span: role for span, role in spans.items() if not span[0] <= verb < span[1]}


def _extents(line: Line) -> list[_Span]:
    """The stretch that each word's subtree covers, less punctuation at its edges."""
    extents = [(n, n + 1) for n in range(len(line.tree))]
    for n, node in enumerate(line.tree):
        head = node.head if node.upos != "PUNCT" else None
        while head is not None and not extents[head][0] <= n < extents[head][1]:
            extents[head] = min(extents[head][0], n), max(extents[head][1], n + 1)
            head = line.tree[head].head
    return extents


def _dependents(line: Line, verb: int, extents: list[_Span]) -> dict[_Span, str]:
    return {
        extents[n]: node.relation
        for n, node in enumerate(line.tree)
        if node.head == verb and node.relation.partition(":")[0] in _ARGUMENTS
        if not extents[n][0] <= verb < extents[n][1]
    }


def _features(line: Line, verb: int, span: _Span, role: str, relation: str, clashes: bool, is_read: bool) -> list[str]:
    start, end = span
    lemma = verb_lemma(line.words[verb]) or line.words[verb]
    kind, first = lexicon().verb_kinds.get(lemma, ""), line.words[start]
    sorts = " ".join(sorted({thing.sort for thing in line.things if start <= thing.start < end}))
    opener = first if line.tree[start].upos in ("ADP", "SCONJ", "PART", "ADV") else ""
    return [
        f"role={role}",
        f"role kind={role} {kind}",
        f"role verb={role} {lemma}",
        f"role frame={role} {line.frames.get(verb, '')}",
        f"role opener={role} {opener}",
        f"verb opener={lemma} {opener}",
        f"kind opener={kind} {opener} {sorts}",
        f"relation={relation} {role == 'none'}",
        f"sources={role == 'none'} {relation == 'none'} {clashes} {is_read}",
        f"first={first}",
        f"last={singular(line.words[end - 1])}",
        f"sorts={sorts}",
        f"tags={line.tree[start].upos} {line.tree[end - 1].upos}",
        f"side={bucket(start - verb) if start > verb else 'before'}",
        f"framed={verb in line.frames}",
    ]


def _lessons(sheet: Sheet, case: _Case) -> Iterator[Sequence[Answer]]:
    start, end = case.span
    for predicate in case.line.sentence.predicates:
        if predicate.start == case.verb:
            yield [
                a.role
                for a in predicate.arguments
                if 2 * (min(end, a.end) - max(start, a.start)) >= max(end, a.end) - min(start, a.start)
            ][:1] or [NOTHING]


def _apply(sheet: Sheet, weighed: list[tuple[_Case, Odds]]) -> None:
    columns = {(line, verb): [""] * len(line.words) for line in sheet.lines for verb in sorted(line.frames)}
    found = []
    for case, odds in weighed:
        ranked = dict(odds.ranked(0.02))
        for role, probability in list(ranked.items())[:1]:
            found.append((probability + ranked.get(_ALIKE.get(str(role), ""), 0), str(role), case))
    for confidence, role, (line, verb, (start, end)) in sorted(found, key=lambda item: -item[0]):
        column = columns.get((line, verb))
        if confidence >= _LIKELY and column and not any(column[start:end]):
            column[start:end] = [f"B-{role}", *[f"I-{role}"] * (end - start - 1)]
            line.note("roles", start, f"{role} of {verb}", confidence)
    for (line, verb), column in columns.items():
        column[verb] = "B-V"
        line.roles = [*(line.roles or ()), column]


ROLES = Step("roles", "roles", _cases, _lessons, _apply)
