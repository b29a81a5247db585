"""The steps that a few words can stand for, as options."""

from collections.abc import Callable

from workbench.competence.drafts import Clause, Deed, Noun
from workbench.competence.families.common import written_foods
from workbench.competence.families.event_order.pairs import has_a_fixed_time
from workbench.competence.landmarks import deed_of
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed, says
from workbench.competence.wording import phrases
from workbench.language.en import inflection as english
from workbench.recipes.reading.model import Role

_MOST_FOODS = 3
_LONGEST_PHRASE = 3  # words after its preposition


def _plain_steps(recipe: Recipe) -> dict[Clause, Deed]:
    """Those whose food has a name, that a few words tell from all others, and whose time is fixed."""
    plain = {}
    for clause, mark in recipe.landmarks.items():
        is_named = all(map(_reads_well, clause.brief))
        is_sure = clause.stated or (len(clause.brief) == 1 and recipe.history.is_settled(clause.index))
        if is_named and is_sure and has_a_fixed_time(recipe, clause):
            deed = deed_of(clause, Role.CO_PATIENT, Role.SHAPE, *(adjunct.role for adjunct in mark.adjuncts))
            if (
                deed
                and is_well_worded(deed)
                and not says(phrases.deed(deed), "of_a_second_time")
                and not _is_said_twice(recipe, clause)
            ):
                plain[clause] = deed
    return plain


def _reads_well(noun: Noun) -> bool:
    return not (noun.is_vague or noun.is_garbled)


def is_well_worded(deed: Deed) -> bool:
    """Not 'pour in the tin' or 'cook the oil', and no choice of foods or piece of a phrase."""
    event, moment = deed.clause.event, deed.clause.moment
    is_misread = bool(event.particle) and any(entity in moment.utensils for entity in event.objects)
    is_misread |= event.sense == "cook" and all(referent.food.is_medium for referent in moment.objects)
    is_torn = any("," in adjunct.words or adjunct.words.count(" ") > _LONGEST_PHRASE for adjunct in deed.adjuncts)
    is_torn |= any(
        noun.article == "each" or noun.also or not noun.name[:1].isalpha() for noun in deed.nouns if noun.span
    )
    return not (is_misread or is_torn)


def _is_in_passing(clause: Clause) -> bool:
    return clause.event.kind in ("tend", "adjust") or (
        clause.event.verb in listed("passing") and not clause.event.particle and not clause.said(Role.CO_PATIENT)
    )


def steps_that(recipe: Recipe, holds: Callable[[Clause], bool]) -> list[Deed]:
    """The plain ones, and then those whose words fit other steps too, if it holds of them all."""
    plain = _plain_steps(recipe)
    deeds = [deed for clause, deed in plain.items() if holds(clause)]
    for clause in recipe.done:
        deed = None if clause in plain else _loose_step(recipe, clause)
        verb = clause.event.verb
        meant = [c for c in recipe.clauses if are_alike(clause, c) or c.event.verb == verb != "add"]
        if deed and all(map(holds, (clause, *meant, *(() if clause.stated else recipe.rivals.like(clause))))):
            deeds.append(deed)
    return deeds


def _loose_step(recipe: Recipe, clause: Clause) -> Deed | None:
    """One that names its food, or that cooks whatever there is by then: 'simmer the mixture'."""
    deed = deed_of(clause, Role.CO_PATIENT)
    if deed is None or len(deed.nouns) > _MOST_FOODS or _is_in_passing(clause) or _goes_in_twice(recipe, clause):
        return None
    is_of_the_whole = clause.event.kind in ("cook", "bake", "rest") and len(deed.nouns) == 1 and deed.nouns[0].is_loose
    is_named = is_of_the_whole or (clause.stated and all(map(_reads_well, deed.nouns)))
    is_plain = is_named and has_a_fixed_time(recipe, clause) and not says(phrases.deed(deed), "of_a_second_time")
    return deed if is_plain and is_well_worded(deed) else None


def _is_said_twice(recipe: Recipe, clause: Clause) -> bool:
    """A reader may take another sentence with its verb and its food for it, whatever the kitchen made of that one."""
    event, heads = clause.event, {english.head(noun.name) for noun in clause.objects}
    others = (c for c in recipe.clauses if c.event.verb == event.verb and c.event.sentence != event.sentence)
    return _goes_in_twice(recipe, clause) or any(
        heads <= english.content_words(recipe.sentence(o.moment)) for o in others
    )


def _goes_in_twice(recipe: Recipe, clause: Clause) -> bool:
    """'Adding the salt' is no one step where another mixes salt in."""
    lines = [line for _, line in written_foods(recipe, clause.moment)] if clause.event.kind == "add" else []
    heads = {english.head(noun.name) for noun in clause.objects} if clause.event.kind == "add" else set()
    others = (c for c in recipe.clauses if c.event.kind in ("add", "mix") and c.event.sentence != clause.event.sentence)
    is_mixed_in = any(heads <= {english.head(noun.name) for noun in c.objects} for c in others if c.stated and heads)
    return is_mixed_in or (bool(lines) and all(len(recipe.history.entries(line)) > 1 for line in lines))


def are_alike(one: Clause, other: Clause) -> bool:
    heads, others = ({english.head(noun.name) for noun in clause.objects} for clause in (one, other))
    return bool(heads & others) and (one.event.kind == other.event.kind or one.event.kind in ("add", "move"))
