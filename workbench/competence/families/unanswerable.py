"""Questions that suit the recipe, and that its words provably do not answer."""

import re
from collections.abc import Iterator
from dataclasses import replace

from workbench.competence.drafts import Answer, Clause, Draft, Noun, Support
from workbench.competence.families.common import PLACES, PLAIN, Family, about
from workbench.competence.recipe import Recipe
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait, lexicon
from workbench.recipes.reading.model import Role

_PER_RULE = 2
_NO_ANSWER = Answer(())
_HOW_LONG = re.compile(
    r"\b(min|hour|hr|sec|overnight|night|day|until|till?\b|when|once|briefly|quick|while|long|direct|instruct|packag|according)",
    re.IGNORECASE,
)
_HOW_HOT = re.compile(
    r"\d{3}|°|deg|gas mark|\b(hot|moderate|slow|warm|low|high|medium|quick|direct\w*|instruct\w*)\b",
    re.IGNORECASE,
)


def _sound(recipe: Recipe) -> list[Clause]:
    clauses = [c for c in recipe.done if not c.flaw and 0 < len(c.objects) <= 2 and c.moment.objects]
    return sorted(clauses, key=recipe.lot)


def _draft(recipe: Recipe, clause: Clause, rule: str, why: str) -> Draft:
    support = recipe.prover.quoted(clause.moment) + Support(reasoning=(why,))
    draft = about(clause, f"unanswerable.{rule}", _NO_ANSWER, support, "", without=[*PLACES] * rule.endswith("place"))
    draft.optional, draft.subset = (), "extra"
    return draft


def _is_the_only(recipe: Recipe, clause: Clause) -> bool:
    """Whether no other event cooks in a like way, and so might supply the answer."""
    event = clause.moment.event
    return sum(m.event.sense in (event.sense, "cook") for m in recipe.kitchen.moments) == 1


def unstated_time(recipe: Recipe) -> Iterator[Draft]:
    """Roast the [beets]. -> For how long do you roast the beets?"""
    text = recipe.kitchen.document.text
    found = []
    for clause in _sound(recipe):
        event = clause.moment.event
        following = next(
            (m.event.sentence for m in recipe.kitchen.moments if m.event.sentence > event.sentence),
            (0, len(text)),
        )
        is_timed = event.sense in lexicon().verb_lists["timed"] and not event.complement and not event.particle
        if is_timed and _is_the_only(recipe, clause) and not _HOW_LONG.search(text, event.sentence[0], following[1]):
            found.append(
                _draft(
                    recipe,
                    clause,
                    "unstated_time",
                    "neither that sentence nor the next gives a time or a sign to stop",
                )
            )
    yield from found[:_PER_RULE]


def unstated_temperature(recipe: Recipe) -> Iterator[Draft]:
    """Roast the [beets] for an hour. -> At what temperature do you roast the beets?"""
    if not _HOW_HOT.search(recipe.kitchen.document.text):
        for clause in _sound(recipe):
            if clause.moment.event.sense in lexicon().verb_lists["at_a_temperature"]:
                yield _draft(recipe, clause, "unstated_temperature", "the recipe gives no temperature anywhere")
                return


def _what_to_ask(clause: Clause) -> str:
    """A question that the recipe does answer for the real ingredient, so that the false one is a fair trap."""
    event = clause.moment.event
    if clause.of(Role.TIME):
        return "absent_ingredient"
    if clause.moment.tools and has_trait(event.verb, "cut_anything"):
        return "absent_ingredient_tool"
    is_placed = event.kind == "cook" or event.verb in ("place", "put")
    return "absent_ingredient_place" if is_placed and clause.of(*PLACES) else ""


def absent_ingredient(recipe: Recipe) -> Iterator[Draft]:
    """Roast the [carrots] for an hour. -> For how long do you roast the parsnips?"""
    words = english.content_words(recipe.kitchen.document.text)
    found: dict[str, Draft] = {}
    for clause in _sound(recipe):
        event = clause.moment.event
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
    """Boil the [rice] for 10 minutes. -> For how long do you soak the rice?"""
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
                event = replace(clause.moment.event, verb=verb, sense=verb, particle="", complement="")
                imagined = Clause(replace(clause.moment, event=event), (Noun(noun.name),), (), stated=True)
                draft = _draft(recipe, imagined, "absent_event", f"no step says to {verb} anything")
                draft.support = recipe.prover.objects(clause) + Support(reasoning=draft.support.reasoning[1:])
                yield draft
                return


FAMILY = Family(PLAIN, recipe_rules=(unstated_time, unstated_temperature, absent_ingredient, absent_event))
