"""The one place that knows which generator a document goes to."""

from dataclasses import replace

from workbench import competence, wh
from workbench.competence import Options
from workbench.corpus import ASPECTS, FAMILIES, SUBSETS, Document, Question
from workbench.corpus.question import PATTERN_SOURCES
from workbench.study.handout import best


def why_unaskable(document: Document) -> str:
    has_nothing = document.kind == "recipe" and not document.has_events
    return f"{document.id}: skipped, because no cooking event was found in it" if has_nothing else ""


def ask(document: Document, options: Options) -> list[Question]:
    if document.kind == "recipe":
        return competence.generate(document, options)
    # Options that leave no recipe question out were not meant to leave passages out.
    aspects = [a for a in ASPECTS if a in options.families] or ASPECTS * (set(FAMILIES) <= set(options.families))
    sources = [s for s in PATTERN_SOURCES if s in options.subsets] or PATTERN_SOURCES * (
        set(SUBSETS) <= set(options.subsets)
    )
    questions = [q for q in wh.generate(document, aspects, options.patterns) if q.subset in sources]
    questions = [
        _dropped(q, "it is ranked below the least confidence", q.confidence < options.min_confidence) for q in questions
    ]
    within = {question.id for question in best(questions, options.cap)} if options.cap else None
    return [_dropped(q, "over the cap for its passage", within is not None and q.id not in within) for q in questions]


def _dropped(question: Question, reason: str, applies: bool) -> Question:
    return replace(question, status="dropped", reason=reason) if applies and question.status == "kept" else question
