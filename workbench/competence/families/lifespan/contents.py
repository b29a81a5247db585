"""What is in a mixture, or in a group of ingredients."""

from collections.abc import Iterator

from workbench.competence.answers import things
from workbench.competence.drafts import Anchor, Clause, Draft, Noun, Retold, Support
from workbench.competence.families.common import IN_THE_SENTENCE, TOO_LONG, UNSETTLED, at_landmark, written_foods
from workbench.competence.families.made import NAMESAKE, has_namesake, sound_things, subset_of
from workbench.competence.filters import SAME_FACT
from workbench.competence.naming.ingredients import plain_name
from workbench.competence.naming.model import Made
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import is_food
from workbench.recipes.kitchen.model import Food
from workbench.recipes.reading.model import Entity

_BARE = ("mixture", "mix")
_NO_THING = ("dish", "ingredients")
_MAX_INGREDIENTS = 8


def contents(recipe: Recipe) -> Iterator[Draft]:
    """Mix the [flour] and [milk]. Rest the [batter|I]. -> What goes into the batter? the flour and milk"""
    made, naming = recipe.naming.made_things(), recipe.naming
    for thing in made:
        food, event, anchor = thing.last, thing.last_event, None
        is_unclear = has_namesake(thing, made) or thing.name in _NO_THING
        if is_unclear or (thing.name in _BARE and len(food.ingredients) != len(thing.first.ingredients)):
            food, event, anchor = _until_it_changes(recipe, thing)
            is_unclear = thing.name in _NO_THING or not anchor
        telling, raw = naming.contents(food.parts, "telling"), recipe.ingredients_in(food.parts)
        best = raw if naming.is_dense or len(telling) == 1 else telling
        answer = things(best, telling, naming.contents(food.parts, "direct"), raw)
        support = Support((thing.event,)) + recipe.prover.contents([food], event)
        draft = Draft("lifespan.contents", answer, support, anchor=anchor, subset=subset_of(recipe, thing))
        draft.thing = recipe.noun(thing.name)._replace(keys=food.keys)
        draft.unsound_if(len(raw) < 2, "the answer is one ingredient, which the question all but names")
        draft.unsound_if(is_unclear, NAMESAKE)
        draft.unsound_if(food.doubt, food.doubt)
        draft.slight_if(anchor, NAMESAKE)
        draft.slight_if(len(raw) > _MAX_INGREDIENTS, TOO_LONG)
        draft.slight_if(not recipe.history.is_settled(event), UNSETTLED)
        yield draft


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


def group(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """flour; salt; milk | Mix the [dry ingredients]. Add the [milk].
    -> Which ingredients does the recipe mean by “the dry ingredients”? the flour and salt
    """
    moment, sentence = clause.moment, recipe.sentence(clause.moment)
    for entity in filter(_is_a_group, clause.event.objects):
        food = moment.referents[entity].food if entity in moment.referents else None
        if food and food.parts and food.event == clause.index:
            noun, raw = recipe.naming.written(moment, entity), recipe.ingredients_in([food])
            support = recipe.prover.quoted(moment, entity.span) + recipe.prover.contents([food], clause.index)
            draft = Draft("lifespan.group", things(raw), support, thing=noun, subset="hidden", flaw=clause.flaw)
            draft.slight_if(not 1 < len(raw) <= _MAX_INGREDIENTS, TOO_LONG)
            is_explained = "(" in sentence or "other" in sentence.split()
            draft.slight_if(is_explained or noun.article not in ("the", "the remaining"), IN_THE_SENTENCE)
            draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
            yield draft


def _is_a_group(entity: Entity) -> bool:
    """'the spices', 'the dry ingredients' or 'the remaining ingredients'."""
    last = english.head(entity.name)
    is_narrowed = len(english.content_words(entity.name)) > 1 or entity.portion == "remaining"
    return english.is_plural(entity.name) and (is_food(last, "collective") or (last == "ingredient" and is_narrowed))


def outsider(recipe: Recipe) -> Iterator[Draft]:
    """Mix the [flour], [eggs] and [milk]. Rest the [batter|I]. Melt the [butter].
    -> Which of these does not go into the batter: the eggs, the milk or the butter? the butter
    """
    for thing in sound_things(recipe):
        inside = recipe.ingredients_in([thing.last])
        words = english.content_words(" ".join((thing.name, *(noun.name for noun in inside))))
        outside = [
            (Noun(plain_name(noun.name)), clause)
            for clause in recipe.done
            if _is_apart_from(recipe, clause, thing)
            for noun, _ in written_foods(recipe, clause.moment)
            if words.isdisjoint(english.content_words(noun.name)) and not noun.also
        ]
        choices = [n for n in inside if " and " not in n.name and english.head(n.name) not in thing.name][-2:]
        if outside and len(choices) == 2 < len(inside) and recipe.history.is_settled(thing.last_event):
            odd, clause = min(outside, key=lambda pair: recipe.lot(pair[1]))
            choices.insert(int(3 * recipe.lot(clause, clause)), odd)
            support = recipe.prover.contents([thing.last], thing.last_event) + recipe.prover.quoted(clause.moment)
            support += Support(reasoning=(Retold(f"that step uses the {odd.name}, apart from the {thing.name}"),))
            draft = Draft("lifespan.outsider", things((odd,)), support, thing=recipe.noun(thing.name), subset="hidden")
            draft.offer(*choices)
            yield draft


def _is_apart_from(recipe: Recipe, clause: Clause, thing: Made) -> bool:
    """What is mixed into a thing afterwards, here or in the next step, might be taken for a part of it."""
    history = recipe.history
    if history.leads_to(thing.event, clause.index) and clause.event.kind not in ("dress", "serve", "cook"):
        return False
    mixing = (moment.event for moment in history.sequels[clause.index] if moment.event.kind in ("add", "mix"))
    return history.is_settled(clause.index) and not any(history.leads_to(thing.event, event.index) for event in mixing)


def stage(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [leeks]. Add the [peas], [stock] and [cream]. Blend.
    -> Which ingredients are in the pea mixture when you blend it? the leeks, peas, stock and cream
    """
    moment, event, mark = clause.moment, clause.event, recipe.landmarks.get(clause)
    is_a_stage = event.kind == "bake" or event.sense in listed("transforming") | listed("unattended") - {"cook"}
    if mark is None or not is_a_stage or len(mark.nouns) != 1 or not mark.nouns[0].is_loose or len(moment.inputs) != 1:
        return
    raw = recipe.ingredients_in(moment.inputs)
    draft = at_landmark("lifespan.stage", mark, things(raw), recipe.prover.quoted(moment))
    draft.support += recipe.prover.contents(moment.inputs, clause.index)
    draft.thing, draft.fact = mark.nouns[0], ("contents", moment.inputs[0].lines)
    is_parted = any(m.event.kind in ("drain", "remove", "discard") for m in recipe.history.lineage(clause.index))
    draft.slight_if(is_parted or not recipe.history.is_settled(clause.index), UNSETTLED)
    draft.slight_if(not 2 < len(raw) <= _MAX_INGREDIENTS, TOO_LONG)
    draft.slight_if(any(thing.last.lines == moment.inputs[0].lines for thing in recipe.naming.made_things()), SAME_FACT)
    yield draft
