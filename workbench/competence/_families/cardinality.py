"""Counting things and events across the whole recipe."""

from collections import defaultdict
from collections.abc import Iterator

from workbench.competence import _english as english
from workbench.competence import _wording as wording
from workbench.competence._drafts import Draft, Noun, Support
from workbench.competence._kitchen.equipment import says_another
from workbench.competence._kitchen.model import Food, Moment, Referent, Utensil
from workbench.competence._lexicon import lexicon
from workbench.competence._paraphrase import is_generic, short_name, usual_name
from workbench.competence._reading.model import Kind, Origin, Role
from workbench.competence._recipe import Recipe

_MAX_ACTIONS = 4


def _counted(rule: str, thing: Noun, count: int, support: Support, flaw: str) -> Draft:
    times = {1: "once", 2: "twice"}.get(count, f"{english.number_word(count)} times") if rule == "times" else ""
    answer = wording.answer(str(count), english.number_word(count), times)
    return Draft(f"cardinality.{rule}", answer, support, thing=thing, subset="hidden", flaw=flaw)


def _listing(recipe: Recipe, moments: list[Moment]) -> Support:
    events = [moment.event for moment in moments]
    lines = tuple(f"{number}. “{event.verb}” (step {event.step})" for number, event in enumerate(events, 1))
    return Support(tuple(event.index for event in events), tuple(event.span for event in events), lines)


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
                yield name, [u for u in utensils if english.content_words(name) <= english.content_words(u.name)]


def things(recipe: Recipe) -> Iterator[Draft]:
    """Put the [rice] in a [bowl|H]. Beat the [eggs] in a [small bowl|H]. -> How many bowls are used? 2"""
    for name, utensils in _countable(recipe):
        flaw = ""
        if english.head(name) in ("tong", "tongs", "scissor", "scissors") and len(utensils) == 1:
            name = f"pairs of {name}"
        elif any(english.is_plural(u.name) or not english.is_countable(u.name) or " or " in u.name for u in utensils) or english.head(name) in ("hand", "finger"):
            flaw = "the text gives no number for it"
        elif len(utensils) > 1 and utensils[0].sort == "tool" and any(u.origin is not Origin.WRITTEN for u in utensils):
            flaw = "the text does not say whether it is the same one each time"
        elif name == "pan" and any(u.sort == "pan" and u not in utensils and english.head(u.name) != "pot" for u in recipe.kitchen.utensils):
            flaw = "ambiguous: other vessels may count as pans"
        elif utensils[0].mixes and all(u.origin is not Origin.WRITTEN for u in utensils) and _lacks_a_vessel(recipe, utensils[0]):
            flaw = "other events may use one too"
        lines = tuple(f"{n}. {u.name} (step {recipe.prover.step(u.event)}{'' if u.origin is Origin.WRITTEN else ', hidden'})" for n, u in enumerate(utensils, 1))
        spans = tuple(u.span or recipe.kitchen.moments[u.event].event.span for u in utensils)
        yield _counted("things", Noun(name), len(utensils), Support(tuple(u.event for u in utensils), spans, lines), flaw)


def _lacks_a_vessel(recipe: Recipe, like: Utensil) -> bool:
    """Whether some mixing or cooking starts afresh in a vessel that nobody annotated."""
    kind = {"bowl": "mix", "pan": "cook"}.get(like.sort)
    return any(m.event.kind == kind and m.position.vessel is None and m.objects and all(r.holder not in m.before or r.food.event == m.event.index for r in m.objects) for m in recipe.kitchen.done)


def times(recipe: Recipe) -> Iterator[Draft]:
    """Cut[Tool=knife] the [leeks]. Slice[Tool=knife] the [ham]. -> How many times is the knife used? 2"""
    for utensils in _by_kind(recipe):
        is_tool = utensils[0].sort == "tool"
        for group in [utensils] if is_tool else [[utensil] for utensil in utensils]:
            uses = [m for m in recipe.kitchen.done if _uses(m, group) and m.event.verb != "preheat"]
            carried = [m for m in uses if not any(u in group for u in m.utensils.values())]
            noun = recipe.names[group[0]]
            flaw = ""
            if len({short_name(u.name) for u in group}) > 1 or noun.article != "the" or group[0] in recipe.names.unclear:
                flaw = "the text does not say whether it is the same one each time"
            elif not is_tool and (carried or (len(uses) > 2 and group[0].origin is not Origin.WRITTEN)):
                flaw = "food stays in it, so its uses have no clear number"
            elif group[0].is_appliance and any(m not in uses and m.event.kind == uses[0].event.kind and not m.position.appliance for m in recipe.kitchen.done if uses):
                flaw = "other events may use it too"
            if uses:
                yield _counted("times", noun, len(uses), _listing(recipe, uses), flaw)


def _uses(moment: Moment, utensils: list[Utensil]) -> bool:
    uses = (moment.position.vessel, moment.position.appliance, *moment.tools)
    return any(u in utensils for u in moment.utensils.values()) or any(use and use.utensil in utensils for use in uses)


def _mains(food: Food) -> list[Food]:
    return [food] if not food.parts else [part for part in food.parts if not food.name and not part.is_minor]


def _is_itself(referent: Referent, moment: Moment) -> bool:
    """Whether the ingredient is meant, and not a mixture that the annotation calls after it."""
    if referent.entity.origin is Origin.WRITTEN:
        return english.head(referent.entity.name) not in lexicon().foods["made"] - {english.head(referent.food.name)}
    is_listed = sum(other.holder is referent.holder for other in moment.objects) > 1
    is_main = referent.food.sort == "solid" and not referent.holder.name
    return is_listed or is_main or len(referent.holder.ingredients) == 1


def actions(recipe: Recipe) -> Iterator[Draft]:
    """Peel the [pears]. Slice[Drop=pears] thinly. -> How many actions does it take to process the pears? 2"""
    handled: dict[frozenset[str], tuple[Food, dict[int, Moment]]] = {}
    for moment in recipe.kitchen.done:
        named = [r.food for r in moment.referents.values() if _is_itself(r, moment)]
        alone = [mains[0] for r in moment.objects if len(mains := _mains(r.holder)) == 1 and r.entity.origin is Origin.INFERRED]
        served_with = [e for e in moment.event.entities(Role.CO_PATIENT) if e.kind is Kind.INGREDIENT and e not in moment.referents]
        for food in (*named, *alone, *(Food(0, e.name, span=e.span) for e in served_with)):
            if not food.parts:
                handled.setdefault(english.content_words(food.name), (food, {}))[1][moment.event.index] = moment
    for words, (food, moments) in handled.items():
        flaw = "it is no single ingredient" if is_generic(food) or english.head(food.name) in ("spice", "seasoning", "herb") else food.doubt
        if any(words < other for other in handled):
            flaw = flaw or "ambiguous: the name fits another ingredient too"
        if len(moments) > _MAX_ACTIONS:
            flaw = flaw or "readers would not agree on so long a count"
        support = _listing(recipe, list(moments.values())) + Support(spans=(food.span,))
        yield _counted("actions", Noun(food.name), len(moments), support, flaw)


RECIPE_RULES = (things, times, actions)
