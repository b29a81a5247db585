"""What the list says of an ingredient and its step leaves out. Several families ask about it."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple

from workbench.competence.drafts import Answer, Clause, Draft, Noun, Support
from workbench.competence.families.common import made_thing_with, written_foods
from workbench.competence.landmarks import deed_of
from workbench.competence.naming.cooks import plain_name
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import says
from workbench.language.en import inflection as english
from workbench.language.en.word_classes import MEASURES
from workbench.recipes.reading.model import Mood, Role
from workbench.recipes.reading.quantities import Amount, listed_amount

_FROM_THE_LIST = 6  # a rule asks no more that the list alone answers


class Addition(NamedTuple):
    clause: Clause
    noun: Noun  # as the step has it
    line: int
    amount: Amount | None  # by the list
    rest: str  # of its line, after the amount


def additions(recipe: Recipe) -> Iterator[Addition]:
    """Of each listed ingredient that goes in once, all of it, and has no namesake."""
    lines = recipe.kitchen.ingredients
    for line, sentence in enumerate(recipe.kitchen.document.ingredients):
        entries, text = recipe.history.entries(line), sentence.surface.strip()
        clause = recipe.clause_of.get(entries[0]) if len(entries) == 1 else None
        if clause is None or clause.moment.event.mood is not Mood.DONE or says(text, "divided"):
            continue
        noun = next((noun for noun, its_line in written_foods(recipe, clause.moment) if its_line == line), None)
        noun = noun or Noun(recipe.naming.spelled(lines[line].name))
        name = plain_name(noun.name)
        last, words = english.head(name), english.content_words(name)
        has_namesake = any(words <= other.words | other.kinds for other in lines if other is not lines[line])
        is_itself = last in lines[line].heads | lines[line].kinds and words - {last} <= english.content_words(text)
        is_plain = noun.article == "the" and not noun.also and " and " not in name and recipe.is_known(name)
        is_plain &= " or " not in text.partition("(")[0] or (noun.span is not None and last in english.content_words(text.partition(" or ")[0]))
        is_plain &= not any(a.isalpha() and b == "/" for a, b in pairwise(text.partition("(")[0]))
        if is_itself and is_plain and not has_namesake and not _is_measured_again(recipe, line):
            amount, rest = listed_amount(text) or (None, text)
            yield Addition(clause, replace(noun, name=name), line, amount, rest)


def _is_measured_again(recipe: Recipe, line: int) -> bool:
    """Whether a step takes a part of it, or another amount than the list has."""
    amount = recipe.kitchen.ingredients[line].amount
    for said in (said for action in recipe.kitchen.script.actions for said in action.said if said.best >> line & 1):
        lead = said.mention.lead
        is_measured = any(word[:1].isnumeric() or word in MEASURES for word in lead)
        if said.cue in ("rest", "part", "more") or (is_measured and amount not in lead):
            return True
    return False


def listing_of(recipe: Recipe, addition: Addition) -> Support:
    lines = recipe.kitchen.document.ingredients
    start, text = sum(len(line.surface) + 1 for line in lines[: addition.line]), lines[addition.line].surface
    support = recipe.prover.quoted(addition.clause.moment, addition.noun.span)
    return support + Support(spans=((start, start + len(text)),), reasoning=(f"the list has “{text}”",))


def best_drafts(recipe: Recipe, rule: str, asked: list[tuple[Addition, Answer]], limit: int) -> list[Draft]:
    """Those that the dish depends on come before its seasonings, and those that need a step before the others."""
    drafts = [(addition, _draft(recipe, rule, addition, answer)) for addition, answer in asked]

    def rank(pair: tuple[Addition, Draft]) -> tuple[int, bool, float]:
        addition, draft = pair
        return recipe.kitchen.script.minor >> addition.line & 1, draft.case == "list", recipe.lot(addition.clause)

    best = [draft for _, draft in nsmallest(limit, drafts, rank)]
    return [draft for draft in best if draft.case != "list"] + [d for d in best if d.case == "list"][:_FROM_THE_LIST]


def _draft(recipe: Recipe, rule: str, addition: Addition, answer: Answer) -> Draft:
    """It says where the ingredient goes: into a named thing, or by a step. Its `case` is 'list' if it cannot."""
    clause, event = addition.clause, addition.clause.moment.event
    draft = Draft(rule, answer, listing_of(recipe, addition), thing=addition.noun, subset="hidden", inferred=True)
    made = made_thing_with(recipe, clause.moment, addition.line)
    deed = deed_of(clause, Role.DESTINATION)
    is_an_object = any(noun.span and noun.span == addition.noun.span for noun in clause.objects)
    if made and english.content_words(made.name).isdisjoint(english.content_words(addition.noun.name)):
        draft.other = Noun(recipe.naming.spelled(made.name))
        draft.support += recipe.prover.contents([made.last], made.last_event)
    elif deed and is_an_object and (event.kind in ("add", "move") or (event.kind in ("cook", "mix", "prepare") and len(clause.objects) == 1)) and not event.complement:
        draft.case, draft.clause, draft.fixed, draft.objects = "step", clause, deed.adjuncts, ()
    else:
        draft.case, draft.subset = "list", "explicit"
    return draft
