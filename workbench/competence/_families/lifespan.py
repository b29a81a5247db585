"""What a made thing holds, and how it came to be (Algorithm 1)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from workbench.competence import _english as english
from workbench.competence import _wording as wording
from workbench.competence._disambiguation import landmarks
from workbench.competence._drafts import Adjunct, Anchor, Clause, Draft, Noun, Support
from workbench.competence._families.common import PLACES
from workbench.competence._kitchen.model import Food
from workbench.competence._kitchen.participants import inferred
from workbench.competence._kitchen.simulation import LOOSE_END
from workbench.competence._paraphrase import is_generic, part_nouns, understood_nouns
from workbench.competence._reading.model import Origin, Role
from workbench.competence._recipe import Recipe

NAMESAKE = "ambiguous: the name fits several things, or one at several stages"
_BARE = ("mixture", "mix")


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
        moment, food, event = thing.clause.moment, thing.last, thing.last_event
        anchor, unclear = None, ""
        if _has_namesake(thing, made) or (is_generic(food) and len(food.ingredients) != len(thing.first.ingredients)):
            food, event, anchor = _until_it_changes(recipe, thing)
            unclear = NAMESAKE if not anchor and (_has_namesake(thing, made) or food.name in _BARE) else ""
        parts = food.parts
        while len(parts) == 1 and parts[0].parts and is_generic(parts[0]):
            parts = parts[0].parts
        telling, raw = part_nouns(parts, recipe.dense, "telling"), part_nouns(parts, False, "raw")
        best = raw if recipe.dense or len(telling) == 1 else telling
        answer = wording.things_answer(best, telling, part_nouns(food.parts, False, "direct"), raw)
        support = Support((moment.event.index,)) + recipe.prover.contents([food], event)
        flaw = unclear or food.doubt or (LOOSE_END if recipe.kitchen.may_lack_something(food, event) else "")
        if len(raw) == 1:
            flaw = "the answer is one ingredient, which the question all but names"
        if food.name in ("dish", "ingredients"):
            flaw = flaw or NAMESAKE
        name = Noun(thing.first.name, keys=food.keys)
        yield Draft("lifespan.contents", answer, support, thing=name, anchor=anchor, subset=_subset(thing), flaw=flaw)


def origin(recipe: Recipe) -> Iterator[Draft]:
    """Mix[Result=batter] the [flour] and [milk]. -> How did you get the batter? by mixing the flour and milk"""
    made = _made_things(recipe)
    for thing in made:
        clause, moment = thing.clause, thing.clause.moment
        event = moment.event
        stated = [a for a in clause.adjuncts if a.required or a.role in (Role.CO_PATIENT, Role.SHAPE) or (a.role in PLACES and a.nouns and not a.utensil)]
        named = {r.holder for r in (*moment.objects, *moment.referents.values()) if r.entity.origin is Origin.WRITTEN or r in moment.objects}
        targets = [inferred(food) for food in moment.inputs if food not in named]
        with_target = stated
        if targets and not any(a.role is Role.DESTINATION and not a.utensil for a in stated):
            preposition = "to" if event.verb == "add" else "into" if event.kind == "add" else "over" if event.kind == "move" else "with"
            role = Role.CO_PATIENT if preposition == "with" else Role.DESTINATION
            with_target = [a for a in stated if not a.utensil] + [Adjunct(role, preposition, understood_nouns(targets, recipe.dense))]
        equipped = [a for a in clause.adjuncts if a in stated or a.utensil]
        forms = [wording.by_doing(clause, adjuncts) for adjuncts in (with_target, equipped, stated)]
        if event.kind in ("mix", "cook", "bake") and len(thing.first.parts) > 1 and not event.particle:
            spelled_out = replace(clause, objects=part_nouns(thing.first.parts, False, "direct"))
            forms.insert(0 if not clause.stated and len(thing.first.parts) <= 5 else 2, wording.by_doing(spelled_out, [a for a in equipped if a.utensil]))
        forms.append(wording.by_doing(clause, [a for a in equipped if a.required or a.utensil]))
        if event.kind in ("add", "dress") and len(thing.first.parts) > 1:
            forms.append(f"by combining {wording.noun_phrase(part_nouns(thing.first.parts, False, 'direct'))}")
        support = recipe.prover.objects(clause) + Support(reasoning=(f"its result is the {thing.first.name}",))
        flaw = clause.flaw or moment.doubt or (NAMESAKE if _has_namesake(thing, made) else "")
        if event.kind in ("serve", "tend", "adjust", "remove", "discard", "") or (event.kind == "rest" and event.sense not in ("marinate", "freeze", "chill", "soak")):
            flaw = flaw or "the step only names the thing, and does not make it"
        if english.content_words(thing.first.name) <= english.content_words(forms[0]) and not clause.of(Role.SHAPE) and any(english.head(n.name) == english.head(thing.first.name) for n in clause.objects) and clause.stated:
            flaw = flaw or "the answer names the thing itself"
        if event.kind == "add" and len(moment.inputs) == len(moment.objects) and recipe.kitchen.may_lack_something(thing.first, event.index):
            flaw = flaw or LOOSE_END
        if (event.concurrent and event.verb == "stir") or (is_generic(thing.first) and len(thing.first.ingredients) == 1):
            flaw = flaw or "the step only names the thing, and does not make it"
        if thing.first.name == f"{english.participle(event.sense)} {clause.objects[0].name if clause.objects else ''}" and not stated:
            flaw = flaw or "the question holds its own answer"
        name = Noun(thing.first.name, keys=thing.first.keys)
        yield Draft("lifespan.origin", wording.answer(*forms), support, thing=name, subset=_subset(thing), flaw=flaw)


def _subset(thing: _Made) -> str:
    return "hidden" if thing.clause.moment.event.has_hidden_roles else "explicit"


RECIPE_RULES = (contents, origin)
