"""How much of an ingredient goes in. Three families ask it: of a measure, of a count, and where it is unsaid."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import NamedTuple

from workbench.competence.drafts import Answer, Clause, Draft, Noun, Support
from workbench.competence.families.common import made_thing_with, written_foods
from workbench.competence.landmarks import deed_of
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import says
from workbench.language.en import inflection as english
from workbench.recipes.reading.model import Role
from workbench.recipes.reading.quantities import Amount, opening_amount


class Addition(NamedTuple):
    clause: Clause
    noun: Noun
    line: int
    amount: Amount | None  # by the list
    rest: str  # of its line, after the amount


def additions(recipe: Recipe) -> Iterator[Addition]:
    """Of each listed ingredient that goes in once, all of it, and has no namesake."""
    document, lines = recipe.kitchen.document, recipe.kitchen.ingredients
    for clause in recipe.done:
        for noun, line in written_foods(recipe, clause.moment):
            if line >= len(document.ingredients) or noun.article != "the" or noun.also or clause.flaw:
                continue
            words, text = english.content_words(noun.name), document.ingredients[line].surface.strip()
            has_namesake = sum(english.head(noun.name) in other.words for other in lines) > 1
            is_itself = english.head(noun.name) in lines[line].heads and words <= english.content_words(text)
            if is_itself and not has_namesake and len(recipe.history.entries(line)) == 1 and not says(text, "divided"):
                amount, rest = opening_amount(text) or (None, text)
                yield Addition(clause, noun, line, amount, rest)


def best_drafts(recipe: Recipe, rule: str, asked: list[tuple[Addition, Answer]], limit: int) -> Iterator[Draft]:
    """Those that the dish depends on come before its seasonings."""
    drafts = [(addition, draft) for addition, answer in asked if (draft := _draft(recipe, rule, addition, answer))]
    minor = recipe.kitchen.script.minor
    for _, draft in nsmallest(limit, drafts, lambda pair: (minor >> pair[0].line & 1, recipe.lot(pair[0].clause))):
        yield draft


def _draft(recipe: Recipe, rule: str, addition: Addition, answer: Answer) -> Draft | None:
    clause, moment, document = addition.clause, addition.clause.moment, recipe.kitchen.document
    start = sum(len(line.surface) + 1 for line in document.ingredients[: addition.line])
    listed = document.ingredients[addition.line].surface
    support = recipe.prover.quoted(moment, addition.noun.span)
    support += Support(spans=((start, start + len(listed)),), reasoning=(f"the list has “{listed}”",))
    draft = Draft(rule, answer, support, thing=addition.noun, subset="hidden", inferred=True)
    made = made_thing_with(recipe, moment, addition.line)
    if made and english.content_words(made.name).isdisjoint(english.content_words(addition.noun.name)):
        draft.other = Noun(recipe.naming.spelled(made.name))
        draft.support += recipe.prover.contents([made.last], made.last_event)
        return draft
    deed = deed_of(clause, Role.DESTINATION)
    is_an_object = any(noun.span == addition.noun.span for noun in clause.objects)
    if deed and is_an_object and (moment.event.kind == "add" or (len(clause.objects) == 1 and moment.event.kind != "dress")):
        draft.case, draft.clause, draft.fixed, draft.objects = "step", clause, deed.adjuncts, ()
        return draft
    return None
