"""The post-processing of section 7. Each filter returns its reason to drop a question, or ''."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from workbench.competence.disambiguation import gives_answer
from workbench.competence.drafts import Draft
from workbench.competence.utensil_names import verb_implies
from workbench.corpus import Question
from workbench.language.en.inflection import participle

MAX_WORDS = 28
AMBIGUOUS = "ambiguous: it fits several events, and nothing singles one out"
TOO_BARE = "a common verb needs an adjunct"
UNSURE = "it rests on a prediction below the least confidence"
_PRONOUNS = frozenset({"it", "them", "this", "these", "those"})
_DEBRIS = re.compile(r"[_{}|*()\[\]]| [,.;:]| - (?=[a-z])")
_BROKEN_PHRASE = re.compile(r"\b(with|to|of|the) (and|or) (?!at\b)|\bthe (size|sized|is|each|you|\w*spoons? or)( |$)")
_AFTER = re.compile(r" after you (\w+) the (.+)\?")
_ARTICLES = ("the", "a", "an")


def flaw(draft: Draft, question: str) -> str:
    answer = draft.answer.forms[0] if draft.answer.forms else ""
    if question.count(" ") >= MAX_WORDS:
        return "the question is too long"
    if _is_garbled(question) or _is_garbled(answer):
        return "the source's words do not make a clean phrase"
    if _repeats_its_anchor(question):
        return "it says twice what came before"
    return _pronoun(draft, question, answer) or _leak(draft, question, answer)


def _repeats_its_anchor(question: str) -> bool:
    """As in "cook the halved figs after you halve the figs"."""
    anchor = _AFTER.search(question)
    return anchor is not None and f" {participle(anchor[1])} {anchor[2]} " in question[: anchor.start() + 1]


@lru_cache(maxsize=256)
def _is_garbled(text: str) -> bool:
    """Stray marks, a dangling word, or a stutter."""
    words = text.lower().rstrip("?").split()
    if _DEBRIS.search(text) or (words and words[-1] in (*_ARTICLES, "and", "of", "or")):
        return True
    if any(word in _ARTICLES and following in _ARTICLES for word, following in pairwise(words)):
        return True
    if _BROKEN_PHRASE.search(text) or (' "' in text and text.count('"') % 2):
        return True
    repeated = [n for n, word in enumerate(words) if word in words[n + 1 : n + 5]]
    return any(words[n : n + size] == words[n + size : n + 2 * size] for n in repeated for size in range(1, 5))


def _pronoun(draft: Draft, question: str, answer: str) -> str:
    """A pronoun may stay where the question holds its antecedent."""
    has_antecedent = draft.thing is not None or draft.topic != "object"
    if re.search(r"\bthe (it|them|this|these|everything)\b", f"{question} {answer}"):
        return "a pronoun has no antecedent"
    if (not has_antecedent and _PRONOUNS.intersection(question.rstrip("?").split())) or (
        answer.split(" ")[-1] in _PRONOUNS and draft.topic not in ("result", "purpose")
    ):
        return "a pronoun has no antecedent"
    return ""


def _leak(draft: Draft, question: str, answer: str) -> str:
    if draft.rule.startswith(("cardinality", "event_order", "unanswerable")):
        return ""
    if gives_answer(question, draft):
        return "the question holds its own answer"
    verb = draft.clause.moment.event.sense if draft.clause else ""
    if draft.topic in ("tool", "place") and verb_implies(verb, answer.split(" ")[-1]) and draft.inferred:
        return "the question holds its own answer"
    return ""


def without_repeats(questions: list[Question]) -> list[Question]:
    """Keep each wording once in a subset, and only where all its copies share a valid answer."""
    unique: dict[str, Question] = {}
    for question in questions:
        identity = "\0".join((question.family, question.subset, question.question, question.answer))
        if identity not in unique or (unique[identity].status == "dropped" and question.status == "kept"):
            unique[identity] = question
    by_wording: dict[str, list[str]] = defaultdict(list)
    for identity, question in unique.items():
        if question.status == "kept":
            by_wording[question.question.lower()].append(identity)
    for identities in by_wording.values():
        if len(identities) > 1:
            shared = set.intersection(*(set(unique[i].answers) or {""} for i in identities))
            subsets = set()
            for identity in identities:
                question = unique[identity]
                if not shared or question.subset in subsets:
                    unique[identity] = dropped(question, "it repeats another question" if shared else AMBIGUOUS)
                subsets.add(question.subset)
    return list(unique.values())


def dropped(question: Question, reason: str) -> Question:
    return replace(question, status="dropped", reason=reason)
