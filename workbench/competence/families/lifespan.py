"""What a made thing holds, and how it came to be (Algorithm 1)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from workbench.competence import wording
from workbench.competence.disambiguation import landmarks
from workbench.competence.drafts import Adjunct, Anchor, Clause, Draft, Noun, Support
from workbench.competence.families.common import BOTH, PLACES, Family, first_flaw
from workbench.competence.paraphrase import is_generic, part_nouns, understood_nouns
from workbench.competence.recipe import Recipe
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait
from workbench.recipes.confidence import contents_claim
from workbench.recipes.kitchen.model import Food
from workbench.recipes.kitchen.referents import inferred
from workbench.recipes.reading.model import Origin, Role

NAMESAKE = "ambiguous: the name fits several things, or one at several stages"
_BARE = ("mixture", "mix")
_MAX_SPELLED_OUT = 5


@dataclass(frozen=True)
class _Made:
    clause: Clause  # the event that names it
    first: Food
    last: Food  # its state when the recipe last calls it so
    last_event: int


def _made_things(recipe: Recipe) -> list[_Made]:
    made = []
    for clause in recipe.done:
        moment = clause.moment
        for food in moment.outputs:
            if food.parts and food.name and food.event == moment.event.index and moment.event.results:
                made.append(_Made(clause, food, *_last_state(recipe, food, moment.event.index)))
    return made


def _last_state(recipe: Recipe, food: Food, event: int) -> tuple[Food, int]:
    last = food, event
    for moment in recipe.kitchen.done:
        if moment.event.index > event:
            last = next(((f, moment.event.index - 1) for f in moment.before if f.key == food.key), last)
            is_cooked = moment.event.kind in ("cook", "bake") and any(food.key in held.keys for held in moment.inputs)
            if is_cooked and english.head(food.name) in ("batter", "dough"):
                return last  # what goes on the waffles is not in the batter
    final = recipe.kitchen.moments[-1]
    for holder in final.after:
        # What is added at the very end, with no new name, is still in the dish.
        is_base = not holder.name and [p.key for p in holder.parts if len(p.ingredients) > 1] == [food.key]
        if is_base and holder.parts[0].key == food.key:
            base = holder.parts[0]
            return replace(base, parts=(*base.parts, *holder.parts[1:]), doubt=holder.doubt), final.event.index
        if holder.key == food.key:
            return holder, final.event.index
    return last


def _has_namesake(thing: _Made, made: list[_Made]) -> bool:
    name = thing.first.name
    return any(other is not thing and f" {other.first.name}".endswith(f" {name}") for other in made)


def _until_it_changes(recipe: Recipe, thing: _Made) -> tuple[Food, int, Anchor | None]:
    """The thing just before a later event that is easy to name, and the words for that moment."""
    food, made_at = thing.first, thing.clause.moment.event.index
    for clause in recipe.done:
        moment = clause.moment
        current = next((held for held in moment.inputs if thing.first.key in held.keys), None)
        if moment.event.index <= made_at or current is None:
            continue
        if len(current.ingredients) != len(food.ingredients):
            break
        if mark := landmarks(recipe).get(clause):
            return food, made_at, Anchor("before you", mark.clause, mark.adjuncts)
    return food, made_at, None


def contents(recipe: Recipe) -> Iterator[Draft]:
    """Mix[Result=batter] the [flour] and [milk]. -> What is in the batter? the flour and milk"""
    made = _made_things(recipe)
    for thing in made:
        food, event, anchor = thing.last, thing.last_event, None
        is_unclear = _has_namesake(thing, made) or food.name in ("dish", "ingredients")
        if is_unclear or (is_generic(food) and len(food.ingredients) != len(thing.first.ingredients)):
            food, event, anchor = _until_it_changes(recipe, thing)
            is_unclear = food.name in ("dish", "ingredients") or (not anchor and (is_unclear or food.name in _BARE))
        telling, raw = part_nouns(food.parts, recipe.dense, "telling"), part_nouns(food.parts, False, "raw")
        best = raw if recipe.dense or len(telling) == 1 else telling
        answer = wording.things_answer(best, telling, part_nouns(food.parts, False, "direct"), raw)
        support = Support((thing.clause.moment.event.index,)) + recipe.prover.contents([food], event)
        flaw = first_flaw(
            (len(raw) == 1, "the answer is one ingredient, which the question all but names"),
            (is_unclear, NAMESAKE),
            (food.doubt, food.doubt),
        )
        name = Noun(thing.first.name, keys=food.keys)
        yield Draft("lifespan.contents", answer, support, thing=name, anchor=anchor, subset=_subset(thing), flaw=flaw)


def origin(recipe: Recipe) -> Iterator[Draft]:
    """Mix[Result=batter] the [flour] and [milk]. -> How did you get the batter? by mixing the flour and milk"""
    made = _made_things(recipe)
    for thing in made:
        food, clause = thing.first, thing.clause
        support = recipe.prover.objects(clause) + Support(reasoning=(f"its result is the {food.name}",))
        support += Support(claims=(contents_claim(clause.moment),))
        flaw = clause.flaw or clause.moment.doubt or (NAMESAKE if _has_namesake(thing, made) else _origin_flaw(thing))
        answer, name = wording.answer(*_ways_to_say(recipe, thing)), Noun(food.name, keys=food.keys)
        yield Draft("lifespan.origin", answer, support, thing=name, subset=_subset(thing), flaw=flaw)


def _ways_to_say(recipe: Recipe, thing: _Made) -> list[str]:
    clause, event = thing.clause, thing.clause.moment.event
    partners = [a for a in clause.adjuncts if a.role in (Role.CO_PATIENT, *PLACES) and a.nouns and not a.utensil]
    essential = [a for a in clause.adjuncts if a.required or a.role is Role.SHAPE or a in partners]
    equipped = [a for a in clause.adjuncts if a in essential or a.utensil]
    bare = [a for a in equipped if a.required or a.utensil]
    forms = [
        wording.by_doing(clause, slots)
        for slots in (_with_target(recipe, clause, essential), equipped, essential, bare)
    ]
    parts = part_nouns(thing.first.parts, False, "direct")
    if len(parts) > 1 and event.kind in ("mix", "cook", "bake") and not event.particle:
        spelled_out = wording.by_doing(replace(clause, objects=parts), [a for a in equipped if a.utensil])
        forms.insert(0 if not clause.stated and len(parts) <= _MAX_SPELLED_OUT else 2, spelled_out)
    elif len(parts) > 1 and event.kind in ("add", "dress"):
        forms.append(wording.by_combining(parts))
    return forms


def _with_target(recipe: Recipe, clause: Clause, adjuncts: list[Adjunct]) -> list[Adjunct]:
    """'by adding the milk' is half an answer without 'to the roux'."""
    moment, event = clause.moment, clause.moment.event
    written = [referent for referent in moment.referents.values() if referent.entity.origin is Origin.WRITTEN]
    named = {referent.holder for referent in (*moment.objects, *written)}
    targets = [inferred(food) for food in moment.inputs if food not in named]
    if not targets or any(adjunct.role is Role.DESTINATION and not adjunct.utensil for adjunct in adjuncts):
        return adjuncts
    preposition = "to" if event.verb == "add" else {"add": "into", "move": "over"}.get(event.kind, "with")
    role = Role.CO_PATIENT if preposition == "with" else Role.DESTINATION
    target = Adjunct(role, preposition, understood_nouns(targets, recipe.dense))
    return [*(adjunct for adjunct in adjuncts if not adjunct.utensil), target]


def _origin_flaw(thing: _Made) -> str:
    food, clause, moment, event = thing.first, thing.clause, thing.clause.moment, thing.clause.moment.event
    changes_nothing = event.kind in ("serve", "tend", "adjust", "remove", "discard", "") or (
        event.kind == "rest" and not has_trait(event.sense, "make_by_resting")
    )
    is_incidental = (event.concurrent and event.verb == "stir") or (is_generic(food) and len(food.ingredients) == 1)
    names = [noun.name for noun in clause.objects]
    is_circular = clause.stated and any(f" {name}".endswith(f" {food.name}") for name in names)
    return first_flaw(
        (changes_nothing or is_incidental, "the step only names the thing, and does not make it"),
        (is_circular and not clause.of(Role.SHAPE), "the answer names the thing itself"),
        (
            [f"{english.participle(event.sense)} {name}" for name in names] == [food.name] and len(moment.inputs) == 1,
            "the question holds its own answer",
        ),
    )


def _subset(thing: _Made) -> str:
    return "hidden" if thing.clause.moment.event.has_hidden_roles else "explicit"


FAMILY = Family(BOTH, recipe_rules=(contents, origin))
