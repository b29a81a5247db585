"""Steps and additions that the recipe has at another time."""

from collections.abc import Callable, Iterator, Sequence

from workbench.competence.answers import Doing, Things
from workbench.competence.drafts import Clause, Deed, Noun
from workbench.competence.families.common import written_foods
from workbench.competence.families.event_order import additions, steps
from workbench.competence.families.event_order.pairs import has_a_fixed_time
from workbench.competence.landmarks import deed_of
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed, says
from workbench.competence.wording import phrases
from workbench.language.en import inflection as english
from workbench.quiz.cooking.cases import Case, in_step
from workbench.quiz.offers import Distractor, Offer
from workbench.recipes.kitchen.model import Utensil
from workbench.recipes.reading.model import Role

_MOST_FOODS = 3
_LONGEST_PHRASE = 3  # words after its preposition


def _plain_steps(recipe: Recipe) -> dict[Clause, Deed]:
    """Those whose food has a name, that a few words tell from all others, and whose time is fixed."""
    plain = {}
    for clause, mark in recipe.landmarks.items():
        is_named = all(map(_reads_well, clause.brief))
        is_sure = clause.stated or (len(clause.brief) == 1 and recipe.history.is_settled(clause.index))
        if is_named and is_sure and has_a_fixed_time(recipe, clause):
            deed = deed_of(clause, Role.CO_PATIENT, Role.SHAPE, *(adjunct.role for adjunct in mark.adjuncts))
            if (
                deed
                and _is_clean(deed)
                and not says(phrases.deed(deed), "of_a_second_time")
                and not _is_said_twice(recipe, clause)
            ):
                plain[clause] = deed
    return plain


def _reads_well(noun: Noun) -> bool:
    return not (noun.is_vague or noun.is_garbled)


def _is_clean(deed: Deed) -> bool:
    """Not 'pour in the tin' or 'cook the oil', and no choice of foods or piece of a phrase."""
    event, moment = deed.clause.event, deed.clause.moment
    is_misread = bool(event.particle) and any(entity in moment.utensils for entity in event.objects)
    is_misread |= event.sense == "cook" and all(referent.food.is_medium for referent in moment.objects)
    is_torn = any("," in adjunct.words or adjunct.words.count(" ") > _LONGEST_PHRASE for adjunct in deed.adjuncts)
    is_torn |= any(
        noun.article == "each" or noun.also or not noun.name[:1].isalpha() for noun in deed.nouns if noun.span
    )
    return not (is_misread or is_torn)


def _is_in_passing(clause: Clause) -> bool:
    return clause.event.kind in ("tend", "adjust") or (
        clause.event.verb in listed("passing") and not clause.event.particle and not clause.said(Role.CO_PATIENT)
    )


def _steps_that(recipe: Recipe, holds: Callable[[Clause], bool]) -> list[Deed]:
    """The plain ones, and then those whose words fit other steps too, if it holds of them all."""
    plain = _plain_steps(recipe)
    deeds = [deed for clause, deed in plain.items() if holds(clause)]
    for clause in recipe.done:
        deed = None if clause in plain else _loose_step(recipe, clause)
        verb = clause.event.verb
        meant = [c for c in recipe.clauses if _are_alike(clause, c) or c.event.verb == verb != "add"]
        if deed and all(map(holds, (clause, *meant, *(() if clause.stated else recipe.rivals.like(clause))))):
            deeds.append(deed)
    return deeds


def _loose_step(recipe: Recipe, clause: Clause) -> Deed | None:
    """One that names its food, or that cooks whatever there is by then: 'simmer the mixture'."""
    deed = deed_of(clause, Role.CO_PATIENT)
    if deed is None or len(deed.nouns) > _MOST_FOODS or _is_in_passing(clause) or _goes_in_twice(recipe, clause):
        return None
    is_of_the_whole = clause.event.kind in ("cook", "bake", "rest") and len(deed.nouns) == 1 and deed.nouns[0].is_loose
    is_named = is_of_the_whole or (clause.stated and all(map(_reads_well, deed.nouns)))
    is_plain = is_named and has_a_fixed_time(recipe, clause) and not says(phrases.deed(deed), "of_a_second_time")
    return deed if is_plain and _is_clean(deed) else None


def _is_said_twice(recipe: Recipe, clause: Clause) -> bool:
    """A reader may take another sentence with its verb and its food for it, whatever the kitchen made of that one."""
    event, heads = clause.event, {english.head(noun.name) for noun in clause.objects}
    others = (c for c in recipe.clauses if c.event.verb == event.verb and c.event.sentence != event.sentence)
    return _goes_in_twice(recipe, clause) or any(
        heads <= english.content_words(recipe.sentence(o.moment)) for o in others
    )


def _goes_in_twice(recipe: Recipe, clause: Clause) -> bool:
    """'Adding the salt' is no one step where another mixes salt in."""
    lines = [line for _, line in written_foods(recipe, clause.moment)] if clause.event.kind == "add" else []
    heads = {english.head(noun.name) for noun in clause.objects} if clause.event.kind == "add" else set()
    others = (c for c in recipe.clauses if c.event.kind in ("add", "mix") and c.event.sentence != clause.event.sentence)
    is_mixed_in = any(heads <= {english.head(noun.name) for noun in c.objects} for c in others if c.stated and heads)
    return is_mixed_in or (bool(lines) and all(len(recipe.history.entries(line)) > 1 for line in lines))


def _meanings(deed: Deed) -> frozenset[object]:
    """One sentence's deeds can be two options, unless they have one food."""
    return frozenset((deed.clause.event.sentence, english.head(noun.name)) for noun in deed.nouns)


def first(case: Case) -> Offer | None:
    assert isinstance(case.answer, Doing)
    recipe, (earliest,) = case.recipe, case.answer.deeds
    rival = next(choice for choice in case.draft.choices if isinstance(choice, Deed) and choice != earliest)
    if not _is_clean(earliest):
        return None
    later = _steps_that(recipe, lambda clause: clause.event.sentence > earliest.clause.event.sentence)
    distractors = [
        Distractor(phrases.deed(deed, english.gerund), _comes_later(deed.clause, earliest.clause), _meanings(deed))
        for deed in (rival, *later)
        if _is_clean(deed)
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
        return not (is_near or _are_alike(clause, right) or _are_alike(clause, mark.clause))

    for deed in _steps_that(case.recipe, is_apart):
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
        return (clause.event.step < right.event.step - 1 or needs_it) and not _are_alike(clause, right)

    deeds = _steps_that(case.recipe, is_apart)
    wrong = [Distractor(phrases.deed(d), f"that is done in {in_step(d)}, at another time", _meanings(d)) for d in deeds]
    return Offer(case.question.answer, wrong)


def _are_alike(one: Clause, other: Clause) -> bool:
    heads, others = ({english.head(noun.name) for noun in clause.objects} for clause in (one, other))
    return bool(heads & others) and (one.event.kind == other.event.kind or one.event.kind in ("add", "move"))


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
