"""Why an ingredient is no answer to a question about a food."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from workbench.competence.drafts import Noun
from workbench.competence.naming.ingredients import plain_name
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import says
from workbench.language.en import foods
from workbench.language.en import inflection as english
from workbench.quiz.cooking.cases import Case


class Line(NamedTuple):
    number: int
    noun: Noun
    written: str
    sort: str


# Why the ingredient is no right answer; '' if it may be one.
_Refutation = Callable[[Case, Line], str]


def plain_lines(recipe: Recipe) -> Iterator[Line]:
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
            yield Line(number, recipe.noun(name), line.surface.strip(), kitchen.script.sorts[number])


def is_named_in(recipe: Recipe, line: Line, text: str) -> bool:
    """By its own name, or by that of its kind: 'the cheese', 'the vegetables', 'the dry ingredients'."""
    ingredient = recipe.kitchen.ingredients[line.number]
    said = english.content_words(text)
    said |= {synonym for word in said for synonym in foods.synonyms(word)}
    return not said.isdisjoint(ingredient.heads | ingredient.kinds | english.content_words(line.noun.name))


def _is_elsewhere(case: Case, line: Line) -> str:
    recipe = case.recipe
    if any(line.number in c.moment.lines or is_named_in(recipe, line, recipe.sentence(c.moment)) for c in case.meant):
        return ""
    step = recipe.history.entries(line.number)[0].event.step
    is_sure = case.meant and (case.meant[0].stated or recipe.history.is_settled(case.meant[0].index))
    return _is_still_to_come(case, line) or (f"step {step} uses that, in another food" if is_sure else "")


def _is_not_the_one_named(case: Case, line: Line) -> str:
    """The step itself names what it takes, so an ingredient that went in earlier is no answer either."""
    recipe = case.recipe
    if any(is_named_in(recipe, line, recipe.sentence(clause.moment)) for clause in case.meant):
        return ""
    step = recipe.history.entries(line.number)[0].event.step
    return "" if step == case.meant[0].event.step else f"that goes in at another time, in step {step}"


def _object(case: Case, line: Line) -> str:
    clause = case.meant[0]
    is_brought = clause.stated and clause.event.kind in ("add", "move")
    return (_is_not_the_one_named if is_brought else _is_elsewhere)(case, line)


def is_no_substitute(case: Case, line: Line) -> str:
    is_offered = says(line.written, "substituting")
    return "" if is_offered else f"the list has “{line.written}” as an ingredient of its own"


def _is_still_to_come(case: Case, line: Line) -> str:
    recipe, document = case.recipe, case.recipe.kitchen.document
    now = max(recipe.kitchen.moments[event].event.sentence[1] for event in case.question.evidence.events)
    entry = recipe.history.entries(line.number)[0].event
    is_later = entry.sentence[0] >= now and is_named_in(recipe, line, document.text[slice(*entry.sentence)])
    is_later &= not is_named_in(recipe, line, document.text[document.step_starts[0] : now])
    steps = {recipe.kitchen.moments[event].event.step for event in case.question.evidence.events}
    when = f"later in step {entry.step}" if entry.step in steps else f"step {entry.step}"
    return f"that is not used until {when}" if is_later else ""


def _goes_in_at_another_time(case: Case, line: Line) -> str:
    recipe, clause = case.recipe, case.meant[0]
    entries = [moment.event for moment in recipe.history.entries(line.number)]
    is_apart = all(event.step != clause.event.step or event.sentence < clause.event.sentence for event in entries)
    if is_named_in(recipe, line, recipe.sentence(clause.moment)) or not is_apart:
        return _is_still_to_come(case, line)
    return f"that goes in at another time, in step {entries[0].step}"


def _is_never_in_it(case: Case, line: Line) -> str:
    made = [thing for thing in case.recipe.naming.made_things() if thing.name == case.asked.thing.name.lower()]
    is_outside = bool(made) and not any(thing.last.lines >> line.number & 1 for thing in made)
    return _is_still_to_come(case, line) if is_outside else ""


def _is_in_already(case: Case, line: Line) -> str:
    recipe, now = case.recipe, case.recipe.kitchen.moments[case.question.evidence.events[0]]
    entries = recipe.history.entries(line.number)
    is_earlier = all(entry.event.sentence < now.event.sentence for entry in entries) and line.number in now.lines
    is_earlier &= not is_named_in(recipe, line, recipe.kitchen.document.text[now.event.sentence[0] :])
    return f"that went in earlier, in step {entries[0].event.step}" if is_earlier else ""


def _is_required(case: Case, line: Line) -> str:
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
