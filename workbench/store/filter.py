"""Choosing documents and questions. Whatever the user typed goes in as a parameter, never as syntax."""

import re
from dataclasses import dataclass

from workbench.corpus.generators import OURS
from workbench.corpus.question import ASPECTS, RIVAL, UNDER_THE_LINE, VOUCHED_FOR
from workbench.corpus.references import REFERENCE

ORDERS = {
    "": ["d.number", "q.position"],
    "least sure first": ["q.quality NULLS LAST", "q.number"],
    "surest first": ["q.quality DESC", "q.number DESC"],
    "by decision": ["q.decision = ''", "q.decision", "q.number"],
    "by kind": ["q.family", "q.rule", "q.number"],
    "from A to Z": ["q.question COLLATE NOCASE", "q.number"],
}
DOCUMENT_ORDERS = {
    "": "number",
    "by title": "title COLLATE NOCASE, number",
    "by kind": "kind, language, number",
    "by annotation": "annotation, number",
    "by split": "split, number",
    "most questions first": "questions DESC, number",
}
IS_OURS = f"q.family != '{RIVAL}'"
WHICH_RIVAL = f"iif({IS_OURS}, '', q.rule)"
_GENERATOR = f"""CASE WHEN NOT {IS_OURS} THEN '{RIVAL}'
    WHEN q.status = 'human' OR q.family = '{REFERENCE}' THEN 'person'
    WHEN q.family IN {ASPECTS} THEN 'wh' ELSE 'competence' END"""
_ENDINGS = ("ing", "ng", "g", "ed", "d")
Condition = tuple[str, list[object]]


@dataclass(frozen=True, kw_only=True)
class Filter:
    """An empty field lets everything through. `text` matches words by their beginnings.

    `min_quality` takes the place of the line that the questions were generated with. It passes over none that a
    person has vouched for, or that the judge has not seen. Among `decisions`, '' stands for undecided.
    `generators` leave a language model's questions out unless they name `llm`, or one model as `llm:MODEL`.
    """

    text: str = ""
    splits: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()
    archived: bool | None = False
    families: tuple[str, ...] = ()
    subsets: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ("kept",)
    min_confidence: float = 0.0
    kinds: tuple[str, ...] = ()  # recipe, passage
    verified: bool = False  # only the recipes that are
    min_quality: float | None = None
    decisions: tuple[str, ...] = ()
    order: str = ""  # of `ORDERS`
    generators: tuple[str, ...] = OURS

    def __post_init__(self) -> None:
        for name in ("splits", "documents", "families", "subsets", "statuses", "kinds", "decisions", "generators"):
            value = getattr(self, name)
            if value and isinstance(value, str):
                value = (value,)
            object.__setattr__(self, name, tuple(value or ()))


def of_documents(chosen: Filter, search: bool = True) -> Condition:
    """A condition on `documents d`. A + keeps SQLite from an index that is meant for sorting."""
    conditions = [
        _one_of("d.id", chosen.documents),
        _one_of("+d.split", chosen.splits),
        _one_of("+d.kind", chosen.kinds),
    ]
    if chosen.archived is not None:
        conditions.append(("d.archived = ?", [chosen.archived]))
    if chosen.verified:
        conditions.append(("+d.annotation = 'verified'", []))
    if search:
        conditions.append(_matches("d.number", "documents_fts", chosen.text))
    return _all(conditions)


def of_questions(chosen: Filter, search: bool = True) -> Condition:
    """A condition on `questions q` and `documents d`."""
    return _all(
        [
            of_documents(chosen, search=False),
            _one_of("q.family", chosen.families),
            _one_of("q.subset", chosen.subsets),
            of_generators(chosen),
            _of_status(chosen),
            _one_of("q.decision", chosen.decisions),
            ("q.confidence >= ?", [chosen.min_confidence]),
            _matches("+q.number", "questions_fts", chosen.text if search else ""),
        ]
    )


def of_generators(chosen: Filter) -> Condition:
    if chosen.generators == OURS:  # which needs no column outside the index
        return IS_OURS, []
    (by_generator, names), (by_model, _) = (_one_of(column, chosen.generators) for column in (_GENERATOR, "q.rule"))
    return f"({by_generator} OR {by_model})", names * 2


def _of_status(chosen: Filter) -> Condition:
    status, values = _one_of("q.status", chosen.statuses)
    if chosen.min_quality is None:
        # The indexes of kept questions serve only a condition that is spelled as theirs.
        return ("q.status = 'kept'", []) if chosen.statuses == ("kept",) else (status, values)
    if "kept" in chosen.statuses:
        status, values = f"({status} OR (q.status = 'dropped' AND q.reason = ?))", [*values, UNDER_THE_LINE]
    is_vouched_for, decisions = _one_of("q.decision", VOUCHED_FOR)
    return f"{status} AND (coalesce(q.quality, 1) >= ? OR {is_vouched_for})", [*values, chosen.min_quality, *decisions]


def _one_of(column: str, values: tuple[str, ...]) -> Condition:
    return (f"{column} IN ({', '.join('?' * len(values))})", [*values]) if values else ("1", [])


def search_query(text: str) -> str:
    """Each typed word is a quoted phrase, so "1/2" and "AND" are only words."""
    tokens_by_word = [re.findall(r"[^\W_]+", word) for word in text.split()]
    phrases = [" ".join(tokens) for tokens in tokens_by_word if tokens]
    if not phrases:
        return ""
    # The index has stems, so "bakin" begins no word in it, though "baking" is found.
    finished = [f'"{phrases[-1]}{ending}"' for ending in _ENDINGS]
    return " AND ".join(
        [*(f'"{phrase}"*' for phrase in phrases[:-1]), f'("{phrases[-1]}"* OR {" OR ".join(finished)})']
    )


def _matches(column: str, index: str, text: str) -> Condition:
    if not (query := search_query(text)):
        return "0" if text.strip() else "1", []
    return f"{column} IN (SELECT rowid FROM {index} WHERE {index} MATCH ?)", [query]


def _all(conditions: list[Condition]) -> Condition:
    return " AND ".join(sql for sql, _ in conditions), [value for _, values in conditions for value in values]
