"""Wrong foods: ingredients of the recipe that have no part in what is asked."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.competence.answers import Things
from workbench.competence.drafts import Noun
from workbench.competence.naming.ingredients import plain_name
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed, says
from workbench.competence.wording import phrases
from workbench.language.en import foods
from workbench.language.en import inflection as english
from workbench.quiz.cooking.cases import Case
from workbench.quiz.items import lots
from workbench.quiz.offers import MOST, Distractor, Offer

_LONGEST_LIST = 6
_OF_WHAT_A_VERB_TAKES = ("elision.object", "implicit.medium", "semantic_role.co_patient")


class _Line(NamedTuple):
    number: int
    noun: Noun
    written: str
    sort: str


_Wrong = tuple[_Line, str]  # with why
# Why the ingredient is no right answer; '' if it may be one.
_Refutation = Callable[[Case, _Line], str]


def _lines(recipe: Recipe) -> Iterator[_Line]:
    """The ingredients that one plain name tells from all the others."""
    kitchen = recipe.kitchen
    for number, (ingredient, line) in enumerate(zip(kitchen.ingredients, kitchen.document.ingredients, strict=False)):
        name = plain_name(ingredient.name)
        has_a_namesake = any(english.content_words(name) <= o.words for o in kitchen.ingredients if o is not ingredient)
        is_plain = (
            recipe.is_known(name)
            and not re.search(r" (and|or) |/", name)
            and (name.count(" ") < 2 or name in recipe.steps_text.lower())
        )
        if ingredient.is_food and is_plain and not has_a_namesake and recipe.history.entries(number):
            yield _Line(number, recipe.noun(name), line.surface.strip(), kitchen.script.sorts[number])


def _is_named_in(recipe: Recipe, line: _Line, text: str) -> bool:
    """By its own name, or by that of its kind: 'the cheese', 'the vegetables', 'the dry ingredients'."""
    ingredient = recipe.kitchen.ingredients[line.number]
    said = english.content_words(text)
    said |= {synonym for word in said for synonym in foods.synonyms(word)}
    return not said.isdisjoint(ingredient.heads | ingredient.kinds | english.content_words(line.noun.name))


def _is_elsewhere(case: Case, line: _Line) -> str:
    recipe = case.recipe
    if any(line.number in c.moment.lines or _is_named_in(recipe, line, recipe.sentence(c.moment)) for c in case.meant):
        return ""
    step = recipe.history.entries(line.number)[0].event.step
    is_sure = case.meant and (case.meant[0].stated or recipe.history.is_settled(case.meant[0].index))
    return _is_still_to_come(case, line) or (f"step {step} uses that, in another food" if is_sure else "")


def _is_not_the_one_named(case: Case, line: _Line) -> str:
    """The step itself names what it takes, so an ingredient that went in earlier is no answer either."""
    recipe = case.recipe
    if any(_is_named_in(recipe, line, recipe.sentence(clause.moment)) for clause in case.meant):
        return ""
    step = recipe.history.entries(line.number)[0].event.step
    return "" if step == case.meant[0].event.step else f"that goes in at another time, in step {step}"


def _object(case: Case, line: _Line) -> str:
    clause = case.meant[0]
    is_brought = clause.stated and clause.event.kind in ("add", "move")
    return (_is_not_the_one_named if is_brought else _is_elsewhere)(case, line)


def _is_no_substitute(case: Case, line: _Line) -> str:
    is_offered = says(line.written, "substituting")
    return "" if is_offered else f"the list has “{line.written}” as an ingredient of its own"


def _is_still_to_come(case: Case, line: _Line) -> str:
    recipe, document = case.recipe, case.recipe.kitchen.document
    now = max(recipe.kitchen.moments[event].event.sentence[1] for event in case.question.evidence.events)
    entry = recipe.history.entries(line.number)[0].event
    is_later = entry.sentence[0] >= now and _is_named_in(recipe, line, document.text[slice(*entry.sentence)])
    is_later &= not _is_named_in(recipe, line, document.text[document.step_starts[0] : now])
    return f"that is not used until step {entry.step}" if is_later else ""


def _goes_in_at_another_time(case: Case, line: _Line) -> str:
    recipe, clause = case.recipe, case.meant[0]
    entries = [moment.event for moment in recipe.history.entries(line.number)]
    is_apart = all(event.step != clause.event.step or event.sentence < clause.event.sentence for event in entries)
    if _is_named_in(recipe, line, recipe.sentence(clause.moment)) or not is_apart:
        return _is_still_to_come(case, line)
    return f"that goes in at another time, in step {entries[0].step}"


def _is_never_in_it(case: Case, line: _Line) -> str:
    made = [thing for thing in case.recipe.naming.made_things() if thing.name == case.asked.thing.name.lower()]
    is_outside = bool(made) and not any(thing.last.lines >> line.number & 1 for thing in made)
    return _is_still_to_come(case, line) if is_outside else ""


def _is_in_already(case: Case, line: _Line) -> str:
    recipe, now = case.recipe, case.recipe.kitchen.moments[case.question.evidence.events[0]]
    entries = recipe.history.entries(line.number)
    is_earlier = all(entry.event.sentence < now.event.sentence for entry in entries) and line.number in now.lines
    is_earlier &= not _is_named_in(recipe, line, recipe.kitchen.document.text[now.event.sentence[0] :])
    return f"that went in earlier, in step {entries[0].event.step}" if is_earlier else ""


def _is_required(case: Case, line: _Line) -> str:
    recipe = case.recipe
    sentences = [recipe.sentence(moment) for moment in recipe.history.entries(line.number)]
    remarks = recipe.kitchen.ingredients[line.number].remarks
    is_open = any(says(text, "unsettled_by_a_step") for text in (line.written, *sentences, *remarks))
    return "" if is_open or not re.search(r"\d|[½¼¾⅓⅔⅛]", line.written) else f"the list has “{line.written}”"


REFUTATIONS: dict[str, _Refutation] = {
    "elision.object": _object,
    "elision.target": _is_still_to_come,
    "elision.companion": _goes_in_at_another_time,
    "event_order.added_last": _is_in_already,
    "habitat_state.contents": _is_still_to_come,
    "habitat_state.not_yet": _is_in_already,
    "implicit.medium": _is_elsewhere,
    "lifespan.contents": _is_never_in_it,
    "lifespan.stage": _is_still_to_come,
    "semantic_role.co_patient": _is_not_the_one_named,
    "semantic_role.destination": _is_elsewhere,
    "semantic_role.optional": _is_required,
    "semantic_role.to_taste": _is_required,
}


def food(case: Case) -> Offer | None:
    form, recipe, refute = case.answer, case.recipe, REFUTATIONS[case.draft.rule]
    if case.draft.offers_answer:
        return among_its_own(case)
    if not isinstance(form, Things) or len(form.nouns) > _LONGEST_LIST or not _is_listed(case, form.nouns):
        return None
    if any(noun.is_loose or noun.is_vague or re.search(" (or|and) ", noun.name) for noun in form.nouns):
        return None
    said = f"{case.question.question} {case.question.answer}"
    wrong = [(line, refute(case, line)) for line in _lines(recipe) if not _is_named_in(recipe, line, said)]
    wrong = [(line, why) for line, why in wrong if why]
    nouns = tuple(replace(noun, name=plain_name(noun.name), article="the") for noun in form.nouns)
    if any(noun.article not in ("the", "", "a", "an", "some") for noun in form.nouns):
        return None
    if len(nouns) > 1:
        return _other_lists(case, form, nouns, wrong)
    alike = _most_alike(case, nouns[0], wrong)
    return Offer(_worded(form, nouns), [Distractor(_worded(form, [line.noun]), why) for line, why in alike])


def _is_listed(case: Case, nouns: Sequence[Noun]) -> bool:
    """A mixture would stand out among ingredients."""
    heads = frozenset().union(*(line.heads for line in case.recipe.kitchen.ingredients))
    return all(english.head(noun.name) in heads for noun in nouns)


def substitute(case: Case) -> Offer | None:
    recipe, answer = case.recipe, case.question.answer
    said = f"{case.question.question} {answer}"
    wrong = [(line, _is_no_substitute(case, line)) for line in _lines(recipe) if not _is_named_in(recipe, line, said)]
    alike = _most_alike(case, case.asked.thing, [(line, why) for line, why in wrong if why])
    return Offer(answer, [Distractor(line.noun.name, why) for line, why in alike])


def _worded(form: Things, nouns: Sequence[Noun]) -> str:
    return f"{form.preposition} {phrases.noun_phrase(nouns)}".lstrip()


def _most_alike(case: Case, noun: Noun, wrong: Sequence[_Wrong]) -> list[_Wrong]:
    """One does not fry the salt, nor fry in the sugar: a solid stands for a solid, and a fat for a fat."""
    kitchen, head = case.recipe.kitchen, english.head(noun.name)
    own = next((kitchen.script.sorts[n] for n, line in enumerate(kitchen.ingredients) if head in line.heads), "")
    clause = case.draft.clause
    liquids = listed("cooking_fat") | listed("cooking_liquid")
    kind = clause.event.kind if clause and case.draft.rule in _OF_WHAT_A_VERB_TAKES else "add"
    if kind == "cook" and own in liquids:
        wrong = [pair for pair in wrong if pair[0].sort in liquids]
    elif kind not in ("add", "mix", "move") or case.draft.rule in ("elision.target", "semantic_role.destination"):
        wrong = [pair for pair in wrong if (pair[0].sort in listed("solid")) == (own in listed("solid"))]
    is_solid = own in listed("solid")
    return sorted(wrong, key=lambda pair: (pair[0].sort != own, (pair[0].sort in listed("solid")) != is_solid))


def _exchanges(case: Case, nouns: Sequence[Noun], wrong: Sequence[_Wrong]) -> list[dict[int, _Wrong]]:
    """Which places get which wrong foods. Each option is as like the others as the answer is, so no vote finds it."""
    places = lots(case.question.id).sample(range(len(nouns)), len(nouns))
    for first in _most_alike(case, nouns[places[0]], wrong)[:1]:
        for second in _most_alike(case, nouns[places[1]], [pair for pair in wrong if pair is not first])[:1]:
            return [{places[0]: first}, {places[1]: second}, {places[0]: first, places[1]: second}]
        return [{place: first} for place in places[:MOST]]
    return []


def _other_lists(case: Case, form: Things, nouns: Sequence[Noun], wrong: Sequence[_Wrong]) -> Offer:
    distractors = []
    for exchanged in _exchanges(case, nouns, wrong):
        changed = [exchanged[place][0].noun if place in exchanged else noun for place, noun in enumerate(nouns)]
        why = "; ".join(f"{line.noun.name}: {why}" for line, why in exchanged.values())
        distractors.append(Distractor(_worded(form, changed), why))
    return Offer(_worded(form, nouns), distractors)


def among_its_own(case: Case) -> Offer | None:
    """'Which of these is not in the pot: the leeks, the peas or the mint?' has its options already."""
    names = [phrases.noun_phrase([choice]) for choice in case.draft.choices if isinstance(choice, Noun)]
    why = f"that is in {phrases.noun_phrase([case.asked.thing])}" if case.draft.thing else "that has been added"
    return Offer(case.question.answer, [Distractor(name, why) for name in names if name != case.question.answer])
