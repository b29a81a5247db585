"""Steps to put in order. They are the recipe's own sentences, since one misread step would spoil the whole."""

import re
from itertools import dropwhile, groupby
from typing import NamedTuple

from workbench.competence.drafts import Clause
from workbench.competence.families.common import quoted_steps
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import is_clean
from workbench.competence.word_lists import listed, says
from workbench.corpus.text import capitalised
from workbench.language.en import inflection as english
from workbench.language.en.dictionary import word_classes
from workbench.language.en.foods import is_a_food
from workbench.language.en.word_classes import (
    DETERMINERS,
    MEASURES,
    NUMBER_WORDS,
    PREPOSITIONS,
    SEQUENCERS,
    SUBORDINATORS,
)
from workbench.quiz.cooking.cases import Case
from workbench.quiz.offers import Steps, run_near
from workbench.quiz.words import quiz_words, words_of
from workbench.recipes.reading.model import Mood

_FEWEST_WORDS, _MOST_WORDS = 3, 14
_ALIKE = 0.75  # the share of a sentence's words that another may not have


class _Step(NamedTuple):
    words: str
    clause: Clause  # its first


def sequence(case: Case) -> Steps | None:
    """The steps are dealt into runs, and a question about order gives the run that is nearest to its answer."""
    recipe, events = case.recipe, case.question.evidence.events
    if case.question.family != "event_order" or not events:
        return None
    run = run_near(_steps(recipe), lambda step: abs(step.clause.index - events[0]))
    evidence = recipe.prover.evidence(quoted_steps(recipe, [step.clause.moment for step in run]))
    return Steps(quiz_words("cooking")["ordering"], [step.words for step in run], evidence) if run else None


def _steps(recipe: Recipe) -> list[_Step]:
    firsts = [next(clauses) for _, clauses in groupby(recipe.clauses, lambda clause: clause.event.sentence)]
    sentences = {clause: english.content_words(recipe.sentence(clause.moment)) for clause in firsts}
    steps = []
    for clause, own in sentences.items():
        words = _without_its_opening(recipe.sentence(clause.moment))
        is_said_again = any(len(own & other) >= _ALIKE * len(own) for c, other in sentences.items() if c is not clause)
        if _stands_alone(recipe, clause, words) and not is_said_again:
            steps.append(_Step(f"{capitalised(recipe.naming.spelled(english.cased(words)))}.", clause))
    return steps


def _without_its_opening(sentence: str) -> str:
    """'Next, drain the pasta.' -> 'drain the pasta'."""
    words = dropwhile(lambda word: word.lower().strip(",") in SEQUENCERS, sentence.split())
    return " ".join(words).rstrip(".!; ")


def _is_spelled_right(word: str) -> bool:
    is_small = word in PREPOSITIONS | SUBORDINATORS | DETERMINERS | NUMBER_WORDS | MEASURES
    return is_small or bool(word_classes(word)) or is_a_food(english.singular(word))


def _stands_alone(recipe: Recipe, clause: Clause, words: str) -> bool:
    """It is a plain order that names its food, and has no word that tells or loosens its place."""
    event, sentence = clause.event, recipe.sentence(clause.moment)
    is_an_order = event.mood is Mood.DONE and english.verb_lemma(words.partition(" ")[0].lower()) == event.verb
    names_its_food = clause.stated and bool(clause.objects) and not clause.is_vague and event.kind != "serve"
    tells_its_place = any(says(sentence, name) for name in ("out_of_order", "of_a_second_time", "repeating"))
    leans = says(words, "leaning") or not words_of(words).isdisjoint(listed("leaning_in_a_step"))
    is_tidy = is_clean(words) and not re.search(r"[:;!]|\. ", words)
    is_tidy &= all(map(_is_spelled_right, re.findall(r"[a-z]{4,}", words.lower())))
    is_short = _FEWEST_WORDS <= len(words.split()) <= _MOST_WORDS
    return is_an_order and names_its_food and is_tidy and is_short and not (tells_its_place or leans)
