"""What the list says of an ingredient and its step leaves out. Several families ask about it."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple

from workbench.competence.drafts import Answer, Clause, Draft, Noun, Support
from workbench.competence.families.common import written_foods
from workbench.competence.families.made import made_thing_with
from workbench.competence.landmarks import deed_of
from workbench.competence.naming.ingredients import plain_name
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import says
from workbench.language.en import inflection as english
from workbench.language.en.word_classes import MEASURES
from workbench.recipes.reading.model import Mood, Role
from workbench.recipes.reading.quantities import Amount, listed_amount


class Addition(NamedTuple):
    clause: Clause
    noun: Noun  # as the step has it
    line: int
    amount: Amount | None  # by the list
    rest: str  # of its line, after the amount

    @property
    def listed_name(self) -> str:
        """Without the remarks that follow it."""
        return self.rest.partition(",")[0].partition("(")[0]

    @property
    def is_measured(self) -> bool:
        """Whether the line gives one amount, in a unit."""
        return bool(self.amount and self.amount.unit) and not any(map(str.isnumeric, self.listed_name))


@lru_cache(maxsize=1)  # many rules ask for those of the recipe in hand
def additions(recipe: Recipe) -> tuple[Addition, ...]:
    """Of each listed ingredient that goes in once, all of it, and has no namesake."""
    return tuple(_additions(recipe))


def _additions(recipe: Recipe) -> Iterator[Addition]:
    for line, sentence in enumerate(recipe.kitchen.document.ingredients):
        entries, text = recipe.history.entries(line), sentence.surface.strip()
        clause = recipe.clause_of.get(entries[0]) if len(entries) == 1 else None
        if clause is None or clause.event.mood is not Mood.DONE or says(text, "divided"):
            continue
        noun = next((noun for noun, its_line in written_foods(recipe, clause.moment) if its_line == line), None)
        noun = noun or recipe.noun(recipe.kitchen.ingredients[line].name)
        noun = noun._replace(name=plain_name(noun.name))
        is_one_food = _is_one_food(noun, text) and recipe.is_known(noun.name)
        if is_one_food and _names_only(recipe, noun, line) and not _is_measured_again(recipe, line):
            amount, rest = listed_amount(text) or (None, text)
            yield Addition(clause, noun, line, amount, rest)


def _is_one_food(noun: Noun, listing: str) -> bool:
    """A choice in the list counts as one food where the step names the first."""
    named = listing.partition("(")[0]
    is_the_first = noun.span is not None and english.head(noun.name) in english.content_words(
        named.partition(" or ")[0]
    )
    has_a_slash = any(letter.isalpha() and following == "/" for letter, following in pairwise(named))
    is_open = has_a_slash or (" or " in named and not is_the_first)
    return noun.article == "the" and not noun.also and " and " not in noun.name and not is_open


def _names_only(recipe: Recipe, noun: Noun, line: int) -> bool:
    ingredient, words = recipe.kitchen.ingredients[line], english.content_words(noun.name)
    last, listing = english.head(noun.name), recipe.kitchen.document.ingredients[line].surface
    others = (other for other in recipe.kitchen.ingredients if other is not ingredient)
    fits_it = last in ingredient.heads | ingredient.kinds and words - {last} <= english.content_words(listing)
    return fits_it and not any(words <= other.words | other.kinds for other in others)


def _is_measured_again(recipe: Recipe, line: int) -> bool:
    """Whether a step takes a part of it, or another amount than the list has."""
    amount = recipe.kitchen.ingredients[line].amount
    for said in (said for action in recipe.kitchen.script.actions for said in action.said if said.best >> line & 1):
        lead = said.mention.lead
        is_measured = any(word[:1].isnumeric() or word in MEASURES for word in lead)
        if said.cue in ("rest", "part", "more") or (is_measured and amount not in lead):
            return True
    return False


def line_support(recipe: Recipe, line: int) -> Support:
    lines = recipe.kitchen.document.ingredients
    start, text = sum(len(earlier.surface) + 1 for earlier in lines[:line]), lines[line].surface
    return Support(spans=((start, start + len(text)),), reasoning=(f"the list has “{text}”",))


def listing_of(recipe: Recipe, addition: Addition) -> Support:
    return recipe.prover.quoted(addition.clause.moment, addition.noun.span) + line_support(recipe, addition.line)


def best_drafts(recipe: Recipe, rule: str, asked: list[tuple[Addition, Answer]], limit: int) -> list[Draft]:
    """Those that the dish depends on come before its seasonings, and those that need a step before the others."""
    drafts = [(addition, _draft(recipe, rule, addition, answer)) for addition, answer in asked]

    def rank(pair: tuple[Addition, Draft]) -> tuple[bool, bool, float]:
        addition, draft = pair
        return recipe.is_minor(addition.line), draft.case == "list", recipe.lot(addition.clause)

    best = [draft for _, draft in nsmallest(limit, drafts, rank)]
    return sorted(best, key=lambda draft: draft.case == "list")


def _draft(recipe: Recipe, rule: str, addition: Addition, answer: Answer) -> Draft:
    """It says where the ingredient goes: into a named thing, or by a step. Its `case` is 'list' if it cannot."""
    clause, event = addition.clause, addition.clause.event
    draft = Draft(rule, answer, listing_of(recipe, addition), thing=addition.noun, subset="hidden", inferred=True)
    made = made_thing_with(recipe, clause.moment, addition.line)
    deed = deed_of(clause, Role.DESTINATION)
    is_worked_alone = event.kind in ("cook", "mix", "prepare") and len(clause.objects) == 1
    is_taken = event.kind in ("add", "move") or is_worked_alone
    if made and english.content_words(made.name).isdisjoint(english.content_words(addition.noun.name)):
        draft.other = recipe.noun(made.name)
        draft.support += recipe.prover.contents([made.last], made.last_event)
    elif deed and clause.has_object(addition.noun) and is_taken and not event.complement:
        draft.case, draft.clause, draft.fixed, draft.objects = "step", clause, deed.adjuncts, ()
    else:
        draft.case, draft.subset = "list", "explicit"
    return draft
