"""What a made thing holds and how it came to be (Algorithm 1), and what becomes of an ingredient."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.competence.answers import Making, things
from workbench.competence.drafts import IT, Adjunct, Anchor, Clause, Deed, Draft, Noun, Support
from workbench.competence.families.common import BOTH, PLACES, UNSETTLED, Family, at_landmark, first_flaw, written_foods
from workbench.competence.families.handling import between, method, preparation, rest, twice, use
from workbench.competence.families.made import has_namesake, sound_things
from workbench.competence.filters import SAME_FACT
from workbench.competence.landmarks import deed_of
from workbench.competence.naming.cooks import plain_name
from workbench.competence.naming.model import Made
from workbench.competence.naming.paraphrase import is_generic
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait, is_food
from workbench.recipes.confidence import contents_claim
from workbench.recipes.kitchen.model import Food
from workbench.recipes.kitchen.referents import inferred
from workbench.recipes.reading.model import Origin, Role

NAMESAKE = "ambiguous: the name fits several things, or one at several stages"
_BARE = ("mixture", "mix")
_MAX_SPELLED_OUT = 5
_MAX_INGREDIENTS = 8
_MAX_STEPS = 4


def _until_it_changes(recipe: Recipe, thing: Made) -> tuple[Food, int, Anchor | None]:
    """The thing just before a later event that is easy to name, and the words for that moment."""
    for clause in recipe.done:
        current = next((held for held in clause.moment.inputs if thing.first.key in held.keys), None)
        if clause.index <= thing.event or current is None:
            continue
        if len(current.ingredients) != len(thing.first.ingredients):
            break
        if mark := recipe.landmarks.get(clause):
            return thing.first, thing.event, Anchor("before", mark)
    return thing.first, thing.event, None


def contents(recipe: Recipe) -> Iterator[Draft]:
    """Mix the [flour] and [milk]. Rest the [batter]. -> What goes into the batter? the flour and milk"""
    made, naming = recipe.naming.made_things(), recipe.naming
    for thing in made:
        food, event, anchor = thing.last, thing.last_event, None
        is_unclear = has_namesake(thing, made) or thing.name in ("dish", "ingredients")
        if is_unclear or (thing.name in _BARE and len(food.ingredients) != len(thing.first.ingredients)):
            food, event, anchor = _until_it_changes(recipe, thing)
            is_unclear = thing.name in ("dish", "ingredients") or not anchor
        telling, raw = naming.contents(food.parts, "telling"), naming.contents(food.parts, "raw")
        best = raw if naming.is_dense or len(telling) == 1 else telling
        answer = things(best, telling, naming.contents(food.parts, "direct"), raw)
        support = Support((thing.event,)) + recipe.prover.contents([food], event)
        flaw = first_flaw(
            (len(raw) < 2, "the answer is one ingredient, which the question all but names"),
            (is_unclear, NAMESAKE),
            (food.doubt, food.doubt),
        )
        name = Noun(naming.spelled(thing.name), keys=food.keys)
        draft = Draft("lifespan.contents", answer, support, thing=name, anchor=anchor, subset=_subset(recipe, thing), flaw=flaw)
        draft.slight_if(anchor, NAMESAKE)
        draft.slight_if(len(raw) > _MAX_INGREDIENTS, "the answer would be most of the list")
        draft.slight_if(not recipe.history.is_settled(event), UNSETTLED)
        yield draft


def group(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """flour; salt; milk | Mix the [dry ingredients]. Add the [milk].
    -> Which ingredients does the recipe mean by “the dry ingredients”? the flour and salt
    """
    for entity in clause.moment.event.objects:
        food = clause.moment.referents[entity].food if entity in clause.moment.referents else None
        last, words = english.head(entity.name), english.content_words(entity.name)
        is_a_kind = is_food(last, "collective") or (last == "ingredient" and (len(words) > 1 or entity.portion == "remaining"))
        if food and food.parts and is_a_kind and food.event == clause.index and english.is_plural(entity.name):
            noun, raw = recipe.naming.written(clause.moment, entity), recipe.naming.contents([food], "raw")
            support = recipe.prover.quoted(clause.moment, entity.span) + recipe.prover.contents([food], clause.index)
            draft = Draft("lifespan.group", things(raw), support, thing=noun, subset="hidden", flaw=clause.flaw)
            draft.slight_if(not 1 < len(raw) <= _MAX_INGREDIENTS, "the answer would be most of the list")
            draft.slight_if("(" in recipe.sentence(clause.moment) or "other" in recipe.sentence(clause.moment).split() or noun.article not in ("the", "the remaining"), "its own sentence says")
            draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
            yield draft


def outsider(recipe: Recipe) -> Iterator[Draft]:
    """Mix the [flour], [eggs] and [milk]. Fry the [batter] in [butter].
    -> Which of these does not go into the batter: the eggs, the milk or the butter? the butter
    """
    written = [(noun, line, clause) for clause in recipe.done for noun, line in written_foods(recipe, clause.moment)]
    for thing in sound_things(recipe):
        inside, history = recipe.naming.contents([thing.last], "raw"), recipe.history
        words = english.content_words(" ".join((thing.name, *(noun.name for noun in inside))))
        # What is added straight to it afterwards might be taken for a part of it.
        outside = [
            (Noun(plain_name(noun.name)), clause)
            for noun, line, clause in written
            if words.isdisjoint(english.content_words(noun.name)) and not noun.also and history.is_settled(clause.index)
            if not history.leads_to(thing.event, clause.index) or clause.moment.event.kind in ("dress", "serve", "cook")
            if not history.sequels[clause.index] or not any(history.leads_to(thing.event, m.event.index) and m.event.kind in ("add", "mix") for m in history.sequels[clause.index])
        ]
        choices = [n for n in inside if " and " not in n.name and english.head(n.name) not in thing.name][-2:]
        if outside and len(choices) == 2 < len(inside) and history.is_settled(thing.last_event):
            odd, clause = min(outside, key=lambda pair: recipe.lot(pair[1]))
            choices.insert(int(3 * recipe.lot(clause, clause)), odd)
            support = recipe.prover.contents([thing.last], thing.last_event) + recipe.prover.quoted(clause.moment)
            name = Noun(recipe.naming.spelled(thing.name))
            yield Draft("lifespan.outsider", things((odd,)), support, thing=name, choices=tuple(choices), subset="hidden")


def stage(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [leeks]. Add the [peas], [stock] and [cream]. Blend.
    -> Which ingredients are in the mixture when you blend it? the leeks, peas, stock and cream
    """
    moment, event, mark = clause.moment, clause.moment.event, recipe.landmarks.get(clause)
    is_a_stage = event.kind == "bake" or event.sense in listed("transforming") | listed("unattended") - {"cook"}
    if mark is None or not is_a_stage or len(mark.nouns) != 1 or not mark.nouns[0].is_loose or len(moment.inputs) != 1:
        return
    raw = recipe.naming.contents(moment.inputs, "raw")
    draft = at_landmark("lifespan.stage", mark, things(raw), recipe.prover.quoted(moment))
    draft.support += recipe.prover.contents(moment.inputs, clause.index)
    draft.thing, draft.fact = mark.nouns[0], ("contents", moment.inputs[0].lines)
    is_parted = any(m.event.kind in ("drain", "remove", "discard") for m in recipe.history.lineage(clause.index))
    draft.slight_if(is_parted, UNSETTLED)
    draft.slight_if(not 2 < len(raw) <= _MAX_INGREDIENTS, "the answer would be most of the list")
    draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
    draft.slight_if(any(thing.last.lines == moment.inputs[0].lines for thing in recipe.naming.made_things()), SAME_FACT)
    yield draft


def origin(recipe: Recipe) -> Iterator[Draft]:
    """Melt the [butter]. Stir in the [flour]. Cook the [roux].
    -> How do you make the roux? by melting the butter, then stirring in the flour
    """
    made = recipe.naming.made_things()
    for thing in made:
        if (clause := recipe.clause_of.get(recipe.kitchen.moments[thing.event])) is None:
            continue
        steps = _steps(recipe, thing)
        support = recipe.prover.objects(clause) + Support(reasoning=(f"its result is the {thing.name}",))
        support = sum((recipe.prover.quoted(step.clause.moment) for step in steps), support)
        support += Support(claims=(contents_claim(clause.moment),))
        answer = (Making(steps, tuple(_last_step(recipe, thing, clause))),)
        name = Noun(recipe.naming.spelled(thing.name), keys=thing.first.keys)
        draft = Draft("lifespan.origin", answer, support, thing=name, subset=_subset(recipe, thing))
        draft.flaw = clause.flaw or (NAMESAKE if has_namesake(thing, made) else _origin_flaw(thing, clause))
        draft.slight_if(not steps, "its making cannot be told in a few steps")
        draft.slight_if(not recipe.history.is_settled(thing.last_event), UNSETTLED)
        draft.slight_if(len(steps) == 1 and steps[0].clause.moment.event.kind in ("mix", "move", "add"), "its ingredients say it all")
        yield draft


def _steps(recipe: Recipe, thing: Made) -> tuple[Deed, ...]:
    """Each event that brings or cooks something; none if there are too many, or if one cannot be said."""
    history, deeds = recipe.history, []
    for moment in history.lineage(thing.last_event):
        event, clause = moment.event, recipe.clause_of.get(moment)
        brings = history.fresh[event.index] or len(history.sources[event.index]) > 1
        is_shaped = bool(event.entities(Role.SHAPE)) and event.sense in listed("shaping")
        changes = event.kind in ("cook", "bake") or event.sense in listed("transforming") or is_shaped
        if not (brings or changes):
            continue
        deed = deed_of(clause, Role.CO_PATIENT, Role.SHAPE) if clause and all(not noun.is_vague for noun in clause.objects if clause.stated) else None
        is_named = clause and any(noun.name == thing.name for noun in clause.objects)
        if clause is None or deed is None or is_named or (brings and not clause.stated):
            return ()
        if event.verb in listed("mixing_in") and deeds and clause.stated and history.sources[event.index] and not event.particle:
            deed = replace(deed, clause=replace(clause, moment=replace(moment, event=replace(event, particle="in"))))
        deeds.append(replace(deed, objects=clause.objects if clause.stated else (IT,)))
    said = frozenset().union(*(noun.keys for deed in deeds for noun in _nouns_of(deed)))
    is_complete = all(leaf.key in said for leaf in thing.last.ingredients)
    return tuple(deeds) if is_complete and len(deeds) <= _MAX_STEPS and len(said) <= _MAX_INGREDIENTS else ()


def _nouns_of(deed: Deed) -> list[Noun]:
    return [*deed.nouns, *(noun for adjunct in deed.adjuncts for noun in adjunct.nouns)]


def _last_step(recipe: Recipe, thing: Made, clause: Clause) -> list[Deed]:
    """The event that makes it, with more or less of its clause."""
    event = clause.moment.event
    partners = [a for a in clause.adjuncts if a.role in (Role.CO_PATIENT, *PLACES) and a.nouns and not a.utensil]
    essential = [a for a in clause.adjuncts if a.required or a.role is Role.SHAPE or a in partners]
    equipped = [a for a in clause.adjuncts if a in essential or a.utensil]
    bare = [a for a in equipped if a.required or a.utensil]
    slots = (_with_target(recipe, clause, essential), equipped, essential, bare)
    deeds = [Deed(clause, tuple(adjuncts), clause.objects) for adjuncts in slots]
    parts = recipe.naming.contents(thing.first.parts, "direct")
    if len(parts) > 1 and event.kind in ("mix", "cook", "bake") and not event.particle:
        spelled_out = Deed(clause, tuple(a for a in equipped if a.utensil), parts)
        deeds.insert(0 if not clause.stated and len(parts) <= _MAX_SPELLED_OUT else 2, spelled_out)
    elif len(parts) > 1 and event.kind in ("add", "dress"):
        combining = replace(clause.moment, event=replace(event, verb="combine", particle="", complement=""))
        deeds.append(Deed(replace(clause, moment=combining), (), parts))
    return deeds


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
    target = Adjunct(role, preposition, recipe.naming.understood(moment, targets))
    return [*(adjunct for adjunct in adjuncts if not adjunct.utensil), target]


def _origin_flaw(thing: Made, clause: Clause) -> str:
    food, moment, event = thing.first, clause.moment, clause.moment.event
    changes_nothing = event.kind in ("serve", "tend", "adjust", "remove", "discard", "") or (
        event.kind == "rest" and not has_trait(event.sense, "make_by_resting")
    )
    is_incidental = (event.concurrent and event.verb == "stir") or (is_generic(food) and len(food.ingredients) == 1)
    names = [noun.name for noun in clause.objects]
    is_circular = clause.stated and any(f" {name}".endswith(f" {thing.name}") for name in names)
    is_its_name = [f"{english.participle(event.sense)} {name}" for name in names] == [thing.name]
    return first_flaw(
        (changes_nothing or is_incidental, "the step only names the thing, and does not make it"),
        (is_circular and not clause.of(Role.SHAPE), "the answer names the thing itself"),
        (is_its_name and len(moment.inputs) == 1, "the question holds its own answer"),
    )


def _subset(recipe: Recipe, thing: Made) -> str:
    """Explicit only where the step itself names its result."""
    event = recipe.kitchen.moments[thing.event].event
    return "explicit" if event.results and not event.has_hidden_roles else "hidden"


FAMILY = Family(BOTH, event_rules=(group, stage), recipe_rules=(contents, outsider, origin, method, preparation, between, rest, twice, use))
