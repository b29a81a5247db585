"""Questions that suit the recipe, and that its words provably do not answer."""

import re
from collections.abc import Iterator
from dataclasses import replace

from workbench.competence.drafts import Clause, Draft, Noun, Support
from workbench.competence.families.common import PLACES, PLAIN, Family, about, is_named
from workbench.competence.families.listed import additions, listing_of
from workbench.competence.naming.ingredients import plain_name
from workbench.competence.naming.utensil_names import short_name
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed, says
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait, is_food, lexicon
from workbench.recipes.kitchen.model import Utensil
from workbench.recipes.reading.food_names import is_amount
from workbench.recipes.reading.model import Role
from workbench.recipes.reading.quantities import count_times

_PER_RULE = 2


def _sound(recipe: Recipe) -> list[Clause]:
    clauses = [c for c in recipe.done if not c.flaw and 0 < len(c.objects) <= 2 and c.moment.objects]
    return sorted(clauses, key=recipe.lot)


def _draft(recipe: Recipe, clause: Clause, rule: str, why: str) -> Draft:
    support = recipe.prover.quoted(clause.moment) + Support(reasoning=(why,))
    draft = about(clause, f"unanswerable.{rule}", (), support, "", without=PLACES if rule.endswith("place") else ())
    draft.optional, draft.subset = (), "extra"
    draft.slight_if(rule.startswith("absent"), "its premise is false")
    return draft


def _is_the_only(recipe: Recipe, clause: Clause) -> bool:
    """Whether no other event cooks in a like way, and so might supply the answer."""
    event = clause.event
    senses = (event.sense, "cook") if event.kind in ("cook", "bake") else (event.sense,)
    alike = [m for m in recipe.kitchen.moments if m.event.sense in senses and m is not clause.moment]
    return not any(m.event.sense == event.sense or recipe.history.leads_to(event.index, m.event.index) for m in alike)


def unstated_time(recipe: Recipe) -> Iterator[Draft]:
    """Roast the [beets]. -> How long do you roast the beets?"""
    text, found = recipe.kitchen.document.text, []
    for clause in _sound(recipe):
        event = clause.event
        later = (m.event.sentence for m in recipe.kitchen.moments if m.event.sentence > event.sentence)
        nearby = text[event.sentence[0] : next(later, (0, len(text)))[1]]
        has_an_end = event.complement.startswith("to a ") or event.particle
        is_timed = has_trait(event.sense, "timed") and not has_an_end and english.head(clause.brief[0].name) != "egg"
        if is_timed and _is_the_only(recipe, clause) and not says(nearby, "how_long") and not count_times(nearby):
            why = "neither that sentence nor the next gives a time or a sign to stop"
            found.append(_draft(recipe, clause, "unstated_time", why))
    yield from found[:_PER_RULE]


def unstated_temperature(recipe: Recipe) -> Iterator[Draft]:
    """Roast the [beets] for an hour. -> At what temperature do you roast the beets?"""
    yield from _without_heat(recipe, lexicon().verb_lists["at_a_temperature"], "unstated_temperature")


def unstated_heat(recipe: Recipe) -> Iterator[Draft]:
    """Fry the [beets] for 5 minutes. -> Over what heat do you fry the beets?"""
    yield from _without_heat(recipe, listed("on_a_burner"), "unstated_heat")


def _without_heat(recipe: Recipe, verbs: frozenset[str], rule: str) -> Iterator[Draft]:
    for clause in [clause for clause in _sound(recipe) if clause.event.sense in verbs][:1]:
        is_baked = clause.event.kind == "bake"
        text = recipe.steps_text
        if not says(text, "how_hot") and not (is_baked and any(word[:3].isdigit() for word in text.split())):
            yield _draft(recipe, clause, rule, "the recipe gives no temperature for it")


def unstated_amount(recipe: Recipe) -> Iterator[Draft]:
    """Butter | Melt the [butter]. -> How much butter does the recipe call for?"""
    found = []
    for clause, noun, line, amount, listing in additions(recipe):
        said = f"{listing} {recipe.sentence(clause.moment)}"
        has_no_figure = not any(map(str.isnumeric, said)) and not any(map(is_amount, english.content_words(listing)))
        has_only_its_name = english.head(listing.partition(",")[0].partition(" for ")[0]) == english.head(noun.name)
        is_unsaid = not amount and has_no_figure and has_only_its_name and not says(said, "how_much")
        if is_unsaid and _is_measurable(noun, recipe.kitchen.document.text):
            why = f"neither the list (“{listing}”) nor the step gives an amount"
            support = recipe.prover.quoted(clause.moment, noun.span) + Support(reasoning=(why,))
            case = "count" if english.is_plural(noun.name) and english.head(noun.name) in listed("counted") else ""
            draft = Draft("unanswerable.unstated_amount", (), support, thing=noun, subset="extra", case=case)
            found.append((recipe.is_minor(line), recipe.lot(clause), draft))
    yield from (draft for *_, draft in sorted(found, key=lambda ranked: ranked[:2])[:_PER_RULE])


def _is_measurable(noun: Noun, said: str) -> bool:
    """Not 'a tab of butter', nor a word for several ingredients."""
    last = english.head(noun.name)
    return last not in ("salt", "pepper") and not is_food(last, "collective") and f"of {noun.name}" not in said.lower()


def unstated_variety(recipe: Recipe) -> Iterator[Draft]:
    """1 cup cheese | Grate the [cheese]. -> What kind of cheese does the recipe call for?"""
    steps = recipe.steps_text.lower()
    for addition in additions(recipe):
        name, said = addition.noun.name, english.content_words(plain_name(addition.rest.lower()))
        is_bare_in_the_steps = steps.count(f"the {name}") + steps.count(f", {name}") >= steps.count(name) - 1
        has_sorts = english.singular(name) in listed("of_many_sorts") - {"flour"}
        is_left_open = says(addition.rest, "any_kind") or any(
            says(s, "any_kind") for s in steps.splitlines() if name in s
        )
        if has_sorts and not is_left_open and said == english.content_words(name) and is_bare_in_the_steps:
            support = listing_of(recipe, addition) + Support(reasoning=("nothing says which kind",))
            yield Draft("unanswerable.unstated_variety", (), support, thing=addition.noun, subset="extra")
            return


def unstated_size(recipe: Recipe) -> Iterator[Draft]:
    """Put the [batter] in a [tin|H]. Bake for an hour. -> What size should the tin be?"""
    for moment in recipe.kitchen.done:
        vessel = moment.position.vessel.utensil if moment.position.vessel else None
        if moment.event.kind != "bake" or vessel is None or not is_named(vessel) or _has_namesake(recipe, vessel):
            continue
        last, name = english.head(vessel.name), recipe.name(vessel)
        sentences = [s for s in re.split(r"\n|\. (?=[A-Z])", recipe.kitchen.document.text) if last in s.lower()]
        is_sized = any(says(sentence, "how_large") or any(map(str.isnumeric, sentence)) for sentence in sentences)
        if not is_sized and last in listed("sized") and not english.is_plural(name.name):
            support = recipe.prover.quoted(moment, vessel.span) + Support(reasoning=("no sentence gives its size",))
            yield Draft("unanswerable.unstated_size", (), support, thing=Noun(short_name(name.name)), subset="extra")
            return


def _has_namesake(recipe: Recipe, vessel: Utensil) -> bool:
    others = (other for other in recipe.kitchen.utensils if other is not vessel and not other.is_a_guess)
    return any(f" {recipe.name(other).name}".endswith(f" {recipe.name(vessel).name}") for other in others)


def unstated_thickness(recipe: Recipe) -> Iterator[Draft]:
    """Roll out the [dough]. -> How thick do you roll out the dough?"""
    for clause in _sound(recipe):
        event = clause.event
        is_flattened = (event.sense, event.particle) in (("roll", "out"), ("slice", ""))
        is_solid = event.sense == "roll" or english.head(clause.brief[0].name) in listed("sliced")
        if is_flattened and is_solid and not clause.said(*Role) and not says(recipe.kitchen.document.text, "how_thick"):
            yield _draft(recipe, clause, "unstated_thickness", "the recipe gives no thickness")
            return


def _what_to_ask(clause: Clause) -> str:
    """A question that the recipe does answer for the real ingredient, so that the false one is a fair trap."""
    event = clause.event
    if clause.of(Role.TIME):
        return "absent_ingredient"
    if clause.moment.tools and has_trait(event.verb, "cut_anything"):
        return "absent_ingredient_tool"
    is_placed = event.kind == "cook" or event.verb in ("place", "put")
    return "absent_ingredient_place" if is_placed and clause.of(*PLACES) else ""


def absent_ingredient(recipe: Recipe) -> Iterator[Draft]:
    """Roast the [carrots] for an hour. -> paper: For how long do you roast the parsnips?"""
    words = english.content_words(recipe.kitchen.document.text)
    found: dict[str, Draft] = {}
    for clause in _sound(recipe):
        event = clause.event
        group = next(
            (g for g in lexicon().alike for n in clause.objects if english.head(n.name) in map(english.singular, g)),
            (),
        )
        absent = next((name for name in group if english.singular(name) not in words), "")
        rule = _what_to_ask(clause)
        if absent and rule and absent not in found and not event.particle:
            found[absent] = _draft(recipe, clause, rule, f"the recipe has no {absent}")
            found[absent].objects = (Noun(absent),)
    yield from list(found.values())[:_PER_RULE]


def absent_event(recipe: Recipe) -> Iterator[Draft]:
    """Boil the [rice] for 10 minutes. -> paper: For how long do you soak the rice?"""
    text = recipe.kitchen.document.text.lower()
    senses = {moment.event.sense for moment in recipe.kitchen.moments}
    kinds = {moment.event.kind for moment in recipe.kitchen.done}
    for clause in _sound(recipe):
        for verb, foods in lexicon().never_done.items():
            noun = next((noun for noun in clause.objects if english.head(noun.name) in foods), None)
            kind = lexicon().verb_kinds[verb]
            # Chilling for an hour would answer "marinate"; baking would answer "roast".
            near = kind in kinds if kind != "cook" else bool(senses & {"boil", "cook", "simmer"})
            if noun and verb[:-1] not in text and not near and not any(map(english.is_participle, noun.name.split())):
                event = replace(clause.event, verb=verb, sense=verb, particle="", complement="")
                imagined = Clause(replace(clause.moment, event=event), (Noun(noun.name),), (Noun(noun.name),), (), True)
                draft = _draft(recipe, imagined, "absent_event", f"no step says to {verb} anything")
                draft.support = recipe.prover.objects(clause) + Support(reasoning=draft.support.reasoning[1:])
                yield draft
                return


FAMILY = Family(
    PLAIN,
    recipe_rules=(
        unstated_time,
        unstated_temperature,
        unstated_heat,
        unstated_amount,
        unstated_variety,
        unstated_size,
        unstated_thickness,
        absent_ingredient,
        absent_event,
    ),
)
