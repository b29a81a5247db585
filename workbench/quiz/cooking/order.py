"""Steps and additions that the recipe has at another time."""

from collections.abc import Iterator, Sequence

from workbench.competence.answers import Doing, Things
from workbench.competence.drafts import Clause, Deed, Noun
from workbench.competence.families.event_order import additions, steps
from workbench.competence.families.event_order.pairs import has_a_fixed_time
from workbench.competence.recipe import Recipe
from workbench.competence.wording import phrases
from workbench.language.en import inflection as english
from workbench.quiz.cooking.cases import Case, in_step
from workbench.quiz.cooking.deeds import are_alike, is_well_worded, steps_that
from workbench.quiz.offers import Distractor, Offer
from workbench.recipes.kitchen.model import Utensil


def _meanings(deed: Deed) -> frozenset[object]:
    """One sentence's deeds can be two options, unless they have one food."""
    return frozenset((deed.clause.event.sentence, english.head(noun.name)) for noun in deed.nouns)


def first(case: Case) -> Offer | None:
    assert isinstance(case.answer, Doing)
    recipe, (earliest,) = case.recipe, case.answer.deeds
    rival = next(choice for choice in case.draft.choices if isinstance(choice, Deed) and choice != earliest)
    if not is_well_worded(earliest):
        return None
    later = steps_that(recipe, lambda clause: clause.event.sentence > earliest.clause.event.sentence)
    distractors = [
        Distractor(phrases.deed(deed, english.gerund), _comes_later(deed.clause, earliest.clause), _meanings(deed))
        for deed in (rival, *later)
        if is_well_worded(deed)
        and steps.are_in_order(recipe, earliest.clause, deed.clause)
        and not steps.tells_the_order(earliest, deed)
    ]
    return Offer(case.question.answer, distractors)


def _comes_later(later: Clause, earlier: Clause) -> str:
    is_same_step = later.event.step == earlier.event.step
    return f"that comes later in {in_step(later)}" if is_same_step else f"that comes later, in {in_step(later)}"


def following(case: Case) -> Offer | None:
    """Steps before the one named, or well after the answer."""
    mark = case.draft.choices[0]
    assert isinstance(case.answer, Doing) and isinstance(mark, Deed)
    right, distractors = case.answer.deeds[0].clause, []

    def is_apart(clause: Clause) -> bool:
        is_near = mark.clause.event.sentence <= clause.event.sentence <= right.event.sentence
        return not (is_near or are_alike(clause, right) or are_alike(clause, mark.clause))

    for deed in steps_that(case.recipe, is_apart):
        is_later = deed.clause.index > right.index
        why = _comes_later(deed.clause, right) if is_later else f"that is done earlier, in {in_step(deed)}"
        distractors.append((abs(deed.clause.index - right.index), Distractor(phrases.deed(deed), why, _meanings(deed))))
    return Offer(case.question.answer, [distractor for _, distractor in sorted(distractors, key=lambda pair: pair[0])])


def meanwhile(case: Case) -> Offer | None:
    """Steps that are over before the wait begins, or that need its food."""
    assert isinstance(case.answer, Doing)
    right, history = case.answer.deeds[0].clause, case.recipe.history
    waiting = case.question.evidence.events[-1]

    def is_apart(clause: Clause) -> bool:
        needs_it = waiting < right.index < clause.index and history.leads_to(waiting, clause.index)
        return (clause.event.step < right.event.step - 1 or needs_it) and not are_alike(clause, right)

    deeds = steps_that(case.recipe, is_apart)
    wrong = [Distractor(phrases.deed(d), f"that is done in {in_step(d)}, at another time", _meanings(d)) for d in deeds]
    return Offer(case.question.answer, wrong)


def added_first(case: Case) -> Offer | None:
    assert isinstance(case.answer, Things)
    recipe = case.recipe
    added = {clause: noun for clause in recipe.done if (noun := additions.main_addition(recipe, clause))}
    earliest = next(clause for clause, noun in added.items() if noun == case.answer.nouns[0])
    later = [clause for clause in recipe.done if clause.event.sentence > earliest.event.sentence]
    later = [c for c in later if has_a_fixed_time(recipe, c) and recipe.history.leads_to(earliest.index, c.index)]
    if case.draft.thing:  # the question names a vessel
        later = [clause for clause in later if _vessel(clause) is _vessel(earliest)]
    offered = sorted(_newly_added(recipe, later), key=lambda pair: pair[1] not in case.draft.choices)
    distractors = [
        Distractor(phrases.noun_phrase([noun]), f"that goes in later, in {in_step(clause)}", frozenset({noun.keys}))
        for clause, noun in offered
    ]
    return Offer(case.question.answer, distractors)


def _vessel(clause: Clause) -> Utensil | None:
    use = clause.moment.position.vessel
    return use.utensil if use else None


def _newly_added(recipe: Recipe, clauses: Sequence[Clause]) -> Iterator[tuple[Clause, Noun]]:
    text, start = recipe.kitchen.document.text, recipe.kitchen.document.step_starts[0]
    for clause in clauses:
        earlier_words = english.content_words(text[start : clause.event.sentence[0]])
        for noun, _ in additions.only_additions(recipe, clause):
            if english.head(noun.name) not in earlier_words or noun == additions.main_addition(recipe, clause):
                yield clause, noun
