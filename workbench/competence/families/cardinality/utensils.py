"""How many of a vessel or tool there are, and how often one is used."""

from collections import defaultdict
from collections.abc import Iterator

from workbench.competence.answers import Count
from workbench.competence.drafts import (
    Draft,
    Noun,
    Support,
)
from workbench.competence.families.common import (
    UNUSUAL_TOOL,
    first_flaw,
    listing,
)
from workbench.competence.naming.utensil_names import short_name, usual_name
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import UNCLEAN, is_clean
from workbench.language.en import inflection as english
from workbench.recipes.kitchen.model import Moment, Utensil
from workbench.recipes.reading.model import Kind, Origin
from workbench.recipes.reading.places import says_another
from workbench.recipes.usage import is_far_fetched

_SAME_OR_NOT = "the text does not say whether it is the same one each time"


def papers_count(rule: str, thing: Noun, count: int, support: Support, flaw: str) -> Draft:
    """The paper asks it whatever the number."""
    answer, slight = (Count(count, rule == "times"),), "the count is one, or readers would not agree on it"
    draft = Draft(f"cardinality.{rule}", answer, support, thing=thing, subset="hidden", flaw=flaw, slight=slight)
    draft.unsound_if(not is_clean(f"the {thing.name}"), UNCLEAN)
    return draft


def _by_kind(recipe: Recipe) -> list[list[Utensil]]:
    used = {utensil for moment in recipe.kitchen.done for utensil in moment.utensils.values()}
    kinds: dict[str, list[Utensil]] = defaultdict(list)
    for utensil in recipe.kitchen.utensils:
        if utensil in used:
            kinds[english.head(utensil.name)].append(utensil)
    return list(kinds.values())


def _countable(recipe: Recipe) -> Iterator[tuple[str, list[Utensil]]]:
    """The bowls, and the small bowls among them."""
    for utensils in _by_kind(recipe):
        names = [usual_name(utensil.name) for utensil in utensils]
        if len(set(names)) > 1:
            yield english.head(names[0]), utensils
        for name in dict.fromkeys(names):
            if len(set(names)) == 1 or (" " in name and not says_another(name)):
                yield (
                    name,
                    [u for u in utensils if english.content_words(name) <= english.content_words(u.name)],
                )


def kinds(recipe: Recipe) -> Iterator[Draft]:
    """Put the [rice] in a [bowl|H]. Beat the [eggs] in a [bowl|H=bowl#2].
    -> How many different bowls does the recipe mention? two
    """
    for name, utensils in _countable(recipe):
        last, first = english.head(name), utensils[0]
        is_a_pair = last.removesuffix("s") in ("tong", "scissor") and len(utensils) == 1
        unwritten = [utensil for utensil in utensils if utensil.origin is not Origin.WRITTEN]
        other_pans = [
            u for u in recipe.kitchen.utensils if u.sort == "pan" and english.head(u.name) not in ("pan", "pot")
        ]
        flaw = first_flaw(
            (not is_a_pair and any(map(_has_no_number, utensils)), "the text gives no number for it"),
            (first.sort == "tool" and unwritten and len(utensils) > 1, _SAME_OR_NOT),
            (_is_unlikely_tool(recipe, utensils), UNUSUAL_TOOL),
            (name == "pan" and other_pans, "ambiguous: other vessels may count as pans"),
            (unwritten == utensils and _lacks_a_vessel(recipe, first), "other events may use one too"),
        )
        lines = tuple(
            f"{n}. {u.name} (step {recipe.prover.step(u.event)}{', hidden' if u in unwritten else ''})"
            for n, u in enumerate(utensils, 1)
        )
        spans = tuple(u.span or recipe.kitchen.moments[u.event].event.span for u in utensils)
        support = Support(tuple(utensil.event for utensil in utensils), spans, lines)
        draft = papers_count("things", Noun(f"pairs of {name}" if is_a_pair else name), len(utensils), support, flaw)
        if len(utensils) > 1 and name == last and first.mixes and _are_all_introduced(recipe, utensils):
            draft.slight = ""
        yield draft


def _are_all_introduced(recipe: Recipe, utensils: list[Utensil]) -> bool:
    """Whether the text brings in each of them as a new one, and no others."""
    last, actions = english.head(utensils[0].name), recipe.kitchen.script.actions
    mentions = {place.mention for action in actions for place in action.places if place.noun.endswith(last)}
    introduced = [mention for mention in mentions if mention.determiner in ("a", "another")]
    is_written = all(utensil.origin is Origin.WRITTEN for utensil in utensils)
    return is_written and len(introduced) == len(utensils) and f"{last}s" not in recipe.steps_text


def _is_unlikely_tool(recipe: Recipe, utensils: list[Utensil]) -> bool:
    return any(
        utensil.sort == "tool"
        and utensil.is_a_guess
        and is_far_fetched(recipe.kitchen.moments[utensil.event].event, Kind.TOOL, utensil.name)
        for utensil in utensils
    )


def _has_no_number(utensil: Utensil) -> bool:
    name = utensil.name
    is_vague = english.is_plural(name) or not english.is_countable(name) or " or " in name
    return is_vague or english.head(name) in ("hand", "finger")


def _lacks_a_vessel(recipe: Recipe, like: Utensil) -> bool:
    """Whether some mixing or cooking starts afresh in a vessel that nobody annotated."""
    kind = {"bowl": "mix", "pan": "cook"}.get(like.sort)
    unplaced = [m for m in recipe.kitchen.done if m.event.kind == kind and m.objects and not m.position.vessel]
    return any(all(referent.food.event == m.event.index for referent in m.objects) for m in unplaced)


def times(recipe: Recipe) -> Iterator[Draft]:
    """Cut[Tool=knife] the [leeks]. Slice[Tool=knife] the [ham]. -> paper: How many times is the knife used? 2"""
    for utensils in _by_kind(recipe):
        # Annotators give one knife many chains, so a tool counts by its kind.
        for group in [utensils] if utensils[0].sort == "tool" else [[utensil] for utensil in utensils]:
            if uses := [m for m in recipe.kitchen.done if _uses(m, group) and m.event.verb != "preheat"]:
                flaw = _times_flaw(recipe, group, uses)
                yield papers_count("times", recipe.name(group[0]), len(uses), listing(uses), flaw)


def _times_flaw(recipe: Recipe, group: list[Utensil], uses: list[Moment]) -> str:
    first = group[0]
    is_one_thing = (
        len({short_name(utensil.name) for utensil in group}) == 1 and first not in recipe.naming.utensils.unclear
    )
    # A predicted habitat is mostly one that carries over.
    is_predicted = "hidden" in recipe.kitchen.document.predicted and len(uses) > 2
    carries_over = any(
        not any(u is first and not (is_predicted and e.origin is Origin.HIDDEN) for e, u in moment.utensils.items())
        for moment in uses
    )
    is_guessed = len(uses) > 2 and first.origin is not Origin.WRITTEN
    unplaced = [m for m in recipe.kitchen.done if m.event.kind == uses[0].event.kind and not m.position.appliance]
    return first_flaw(
        (_is_unlikely_tool(recipe, group), UNUSUAL_TOOL),
        (first.sort != "tool" and english.is_plural(first.name), _SAME_OR_NOT),
        (not is_one_thing or recipe.name(first).article != "the", _SAME_OR_NOT),
        (
            first.sort != "tool" and (carries_over or is_guessed),
            "food stays in it, so its uses have no clear number",
        ),
        (
            first.is_appliance and any(moment not in uses for moment in unplaced),
            "other events may use it too",
        ),
    )


def _uses(moment: Moment, utensils: list[Utensil]) -> bool:
    uses = (*moment.position.uses, *moment.tools)
    return any(u in utensils for u in moment.utensils.values()) or any(use.utensil in utensils for use in uses)
