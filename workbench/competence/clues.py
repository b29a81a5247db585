"""What the kitchen knows of the ingredients and places that a wrong answer to a question might name."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from workbench.competence.answers import Equipment, Things
from workbench.competence.drafts import Draft, Noun, keys_of
from workbench.competence.families.common import is_named
from workbench.competence.generation import drafted_again
from workbench.competence.options import Options
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import equals, listed
from workbench.corpus import Document, Question
from workbench.corpus.question import DOUBTFUL
from workbench.corpus.run import Clue
from workbench.language.en import foods
from workbench.language.en import inflection as english
from workbench.recipes.kitchen.model import Food, Moment, Use, Utensil

# These ask what one food holds at one moment. Of the other lists, only what is left out can be told.
_OF_ONE_FOOD = (
    "elision.companion",
    "elision.object",
    "elision.target",
    "habitat_state.contents",
    "implicit.medium",
    "lifespan.contents",
    "lifespan.group",
    "lifespan.stage",
    "semantic_role.co_patient",
    "semantic_role.destination",
)
_OF_TOOLS = ("implicit.tool", "semantic_role.instrument")
_MIXING = ("add", "mix", "cook", "bake", "dress")


class _Stay(NamedTuple):
    """Where a food is during an event, or after it."""

    moment: Moment
    uses: dict[Utensil, Use]
    is_partial: bool


def clues_of(document: Document, options: Options, wordings: Container[str]) -> dict[Question, tuple[Clue, ...]]:
    """For each of the recipe's questions that has one of the `wordings`, and asks for a food's place or ingredients."""
    if document.kind != "recipe" or not document.has_events:
        return {}
    questions, drafted = drafted_again(document, options)
    wanted = {question: drafted[question.id] for question in questions if question.question in wordings}
    clues = {question: tuple(_clues(recipe, asked.draft)) for question, (recipe, asked) in wanted.items()}
    return {question: found for question, found in clues.items() if found}


def _clues(recipe: Recipe, draft: Draft) -> Iterator[Clue]:
    if draft.answer and not draft.offers_answer and not draft.flaw:
        if all(isinstance(form, Things) for form in draft.answer):
            yield from _ingredients(recipe, draft)
        elif isinstance(draft.answer[0], Equipment) and draft.rule not in _OF_TOOLS:
            yield from _places(recipe, draft)


def _ingredients(recipe: Recipe, draft: Draft) -> Iterator[Clue]:
    """One can be left out only if every valid answer holds it, and some valid answer names it."""
    forms = [form for form in draft.answer if isinstance(form, Things)]
    if not (lists := [lines for form in forms if (lines := _lines(recipe, keys_of(form.nouns)))]):
        return
    by_noun = [_lines(recipe, noun.keys) for form in forms for noun in form.nouns]
    accepted = set.union(*lists)
    needed = {line for line in set.intersection(*lists) if {line} in by_noun}
    now, leaves = _moment_asked_about(recipe, draft, accepted), {leaf.line: leaf for leaf in _leaves(recipe)}
    for line, ingredient in enumerate(recipe.kitchen.ingredients):
        noun = recipe.ingredients_in([leaves[line]])[0] if line in leaves else Noun(ingredient.name)
        heads = _nouns_for(recipe, line)
        words = heads | ingredient.words | ingredient.remarks | ingredient.kinds | english.content_words(noun.name)
        clue = Clue(noun.name, tuple(sorted(heads)), tuple(sorted(words)))
        is_doubtful = noun.is_garbled or (not ingredient.is_listed and bool(recipe.kitchen.document.ingredients))
        if line in accepted:  # 'the lemon' may be the lemon juice, and 'the vegetables' the leeks
            loosely = tuple(sorted(heads | ingredient.words | ingredient.kinds))
            yield clue._replace(heads=loosely, role="left_out" if line in needed else "right")
        elif now and not is_doubtful and (found := _whereabouts(recipe, draft, now, line)):
            yield clue._replace(role=found[0], step=found[1].event.step)
        else:
            yield clue


def _leaves(recipe: Recipe) -> Iterator[Food]:
    for moment in reversed(recipe.kitchen.moments):
        for food in (*moment.outputs, *moment.inputs):
            yield from food.ingredients


def _lines(recipe: Recipe, keys: frozenset[int]) -> set[int]:
    return {leaf.line for leaf in _leaves(recipe) if leaf.key in keys and leaf.line is not None}


def _nouns_for(recipe: Recipe, line: int) -> frozenset[str]:
    heads = recipe.kitchen.ingredients[line].heads
    return heads.union(*map(foods.synonyms, heads))


def _moment_asked_about(recipe: Recipe, draft: Draft, lines: set[int]) -> Moment | None:
    """A question about a mixture is about the moment that makes it whole."""
    if draft.rule not in _OF_ONE_FOOD:
        return None
    if draft.clause:
        return draft.clause.moment
    return next((moment for moment in recipe.kitchen.moments if lines <= set(moment.lines)), None)


def _whereabouts(recipe: Recipe, draft: Draft, now: Moment, line: int) -> tuple[str, Moment] | None:
    """Of an ingredient that is not in the answer; None unless the text bears the kitchen out."""
    history, index = recipe.history, now.event.index
    handled = history.of_line.get(line, [])
    if not handled or not all(_is_named_at(recipe, entry, line) for entry in history.entries(line)):
        return None
    if draft.rule == "habitat_state.contents" and _is_brought_by(recipe, now, line):
        return "comes_later", now
    if any(history.leads_to(moment.event.index, index) for moment in handled) or _is_named_at(recipe, now, line):
        return None
    joining = next((moment for moment in handled if history.leads_to(index, moment.event.index)), None)
    if joining is None or not history.fresh[joining.event.index] >> line & 1:
        apart = [moment for moment in handled if joining is None or moment.event.step < joining.event.step]
        if mixing := next((m for m in apart if len(m.lines) > 1 and m.event.kind in _MIXING), None):
            is_sure = history.is_settled(mixing.event.index) and history.is_settled(index)
            return ("goes_elsewhere", mixing) if is_sure else None
    return ("comes_later", joining) if joining and _is_named_at(recipe, joining, line) else None


def _is_brought_by(recipe: Recipe, now: Moment, line: int) -> bool:
    """Whether the event puts it into a vessel that it has not been in before."""
    vessel = now.position.vessel
    earlier = (
        moment.position.vessel for moment in recipe.history.of_line[line] if moment.event.index < now.event.index
    )
    has_been_there = any(use and vessel and use.utensil is vessel.utensil for use in earlier)
    return line in _lines(recipe, _keys_of_objects(now)) and not has_been_there


def _keys_of_objects(moment: Moment) -> frozenset[int]:
    return frozenset().union(*(referent.holder.keys for referent in moment.objects))


def _is_named_at(recipe: Recipe, moment: Moment, line: int) -> bool:
    """By its own name, or by that of its kind."""
    nouns = _nouns_for(recipe, line) | recipe.kitchen.ingredients[line].kinds
    return not nouns.isdisjoint(english.content_words(recipe.sentence(moment)))


def _places(recipe: Recipe, draft: Draft) -> Iterator[Clue]:
    if draft.clause is None:
        return
    named = [form.noun for form in draft.answer if isinstance(form, Equipment)]
    names = {name for noun in named for name in (noun.name, *noun.also[:1])}
    right = [utensil for utensil in recipe.kitchen.utensils if recipe.name(utensil).name in names]
    stays, now = list(_stays(recipe, draft)), draft.clause.index
    there = [n for n, stay in enumerate(stays) if not stay.uses.keys().isdisjoint(right)]
    if not there:
        return
    asked = min(there, key=lambda n: abs(stays[n].moment.event.index - now))
    for utensil in recipe.kitchen.utensils:
        heads = _names_of(utensil)
        words = heads | english.content_words(f"{utensil.name} {recipe.name(utensil).name}")
        name = recipe.naming.utensils.unranked(utensil).name
        clue = Clue(name, tuple(sorted(heads)), tuple(sorted(words)), is_place=True)
        if utensil in right:
            yield clue._replace(role="right")
        elif utensil in stays[asked].uses or not is_named(utensil) or any(_may_be_one(utensil, u) for u in right):
            yield clue
        else:
            yield _dated(clue, utensil, stays[:asked], stays[asked + 1 :])


def _stays(recipe: Recipe, draft: Draft) -> Iterator[_Stay]:
    """Those of the food that the question is about, in order."""
    assert draft.clause is not None
    now = draft.clause.moment
    keys = draft.thing.keys if draft.thing else _keys_of_objects(now)
    lines = _lines(recipe, keys)
    main = {line for line in lines if not recipe.is_minor(line)} or lines
    handled = [moment for moment in recipe.kitchen.moments if any(keys & food.keys for food in moment.outputs)]
    latest = now if now in handled else next((m for m in reversed(handled) if m.event.index < now.event.index), now)
    for moment in handled:
        earlier, later = sorted((moment.event.index, latest.event.index))
        if recipe.history.leads_to(earlier, later) and not main.isdisjoint(moment.lines):
            for position in (moment.position, moment.left_at):
                uses = {use.utensil: use for use in position.uses}
                yield _Stay(moment, uses, not main <= set(moment.lines))


def _dated(clue: Clue, utensil: Utensil, before: Sequence[_Stay], after: Sequence[_Stay]) -> Clue:
    """By the nearest time that the food is surely there."""
    for role, stays in (("earlier_place", before[::-1]), ("later_place", after)):
        for stay in stays:
            if utensil in stay.uses and stay.uses[utensil].confidence >= DOUBTFUL:
                return clue._replace(role=role, step=stay.moment.event.step, is_partial=stay.is_partial)
    return clue


def _names_of(utensil: Utensil) -> frozenset[str]:
    return frozenset((*map(english.head, utensil.name.split(" or ")), *equals(utensil.name)))


def _may_be_one(other: Utensil, right: Utensil) -> bool:
    """A recipe may call its large skillet 'the skillet' or 'the pan', and the kitchen may take that for a second."""
    is_any = other.sort == right.sort and not listed("any_vessel").isdisjoint((other.name, right.name))
    shares_a_name = not _names_of(other).isdisjoint(_names_of(right))
    modifiers = [english.content_words(utensil.name) - _names_of(utensil) for utensil in (other, right)]
    return is_any or (shares_a_name and modifiers[1] <= modifiers[0])
