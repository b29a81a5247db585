"""The heat, the fat and the sort of food that a step takes over from earlier lines."""

from collections.abc import Iterator

from workbench.competence.answers import Quoted, things
from workbench.competence.drafts import Answer, Clause, Draft, Support
from workbench.competence.families.common import IN_THE_SENTENCE, UNSETTLED, about
from workbench.competence.families.listed import Addition, additions, best_drafts
from workbench.competence.naming.ingredients import plain_name
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed, says
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait
from workbench.recipes.reading.model import Role
from workbench.recipes.reading.quantities import temperatures

_HEAT_HOLDS_FOR = 4  # events
_VARIETIES_PER_RECIPE = 3
_UNCHANGED = Support(reasoning=("nothing changes it",))


def temperature(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Heat the [oven|H] to 200 C. Bake the [fish]. -> At what temperature do you bake the fish? at 200 C"""
    if not has_trait(clause.event.sense, "at_a_temperature") or temperatures(recipe.sentence(clause.moment)):
        return
    settings = [(c, a) for c in recipe.clauses for a in c.said(Role.GOAL, Role.TEMPERATURE) if temperatures(a.words)]
    if len(settings) != 1:
        return
    ((other, setting),) = settings
    if other.index < clause.index and not other.moment.objects:
        support = recipe.prover.quoted(clause.moment) + recipe.prover.quoted(other.moment, setting.span) + _UNCHANGED
        answer = (Quoted(f"at {temperatures(setting.words)[0][0]}"),)
        draft = about(clause, "implicit.temperature", answer, support, "", without=Role)
        draft.inferred, draft.fact = True, "oven"
        yield draft


def heat(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Heat the [oil] over low heat. Fry the [leeks] in the [oil].
    -> Over what heat do you fry the leeks? over low heat
    """
    moment = clause.moment
    if moment.event.kind != "cook" or says(recipe.sentence(moment), "how_hot") or moment.event.complement:
        return
    recent = (other for other in recipe.done if 0 < clause.index - other.index <= _HEAT_HOLDS_FOR)
    settings = [(other, adjunct) for other in recent for adjunct in other.said(Role.SETTING, Role.GOAL)]
    for other, setting in settings[-1:]:
        level = setting.words.partition(" ")[2].removesuffix("heat").strip(" -")
        between = recipe.kitchen.document.text[other.event.sentence[1] : moment.event.span[0]]
        is_the_same_pan = recipe.history.leads_to(other.index, clause.index) or not other.moment.objects
        is_unchanged = not says(between, "how_hot") and not says(between, "heat")
        if level.replace(" ", "-") in listed("heat_levels") and is_the_same_pan and is_unchanged:
            support = recipe.prover.quoted(moment) + recipe.prover.quoted(other.moment, setting.span) + _UNCHANGED
            draft = about(clause, "implicit.heat", (Quoted(f"over {level} heat"),), support, "heat", without=Role)
            draft.inferred, draft.fact = True, ("heat", other)
            yield draft


def medium(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Melt the [butter]. Add the [leeks]. Fry gently. -> What fat do you use to fry the leeks? the butter"""
    moment, sense = clause.moment, clause.event.sense
    leaves = [leaf for food in moment.inputs for leaf in food.ingredients]
    liquids = [leaf for leaf in leaves if recipe.is_of_sort(leaf.line, "cooking_liquid")]
    if sense in listed("frying") and not liquids:
        case, media = "", [leaf for leaf in leaves if recipe.is_of_sort(leaf.line, "cooking_fat")]
    else:
        case, media = "liquid", liquids if sense in listed("boiling") and len(liquids) == 1 else []
    nouns = recipe.ingredients_in(media)
    is_a_solid = not any(noun.is_loose or noun.keys <= {leaf.key for leaf in media} for noun in clause.brief)
    if moment.event.kind != "cook" or not 0 < len(nouns) <= 2 or not is_a_solid:
        return
    support = recipe.prover.quoted(moment) + recipe.prover.contents(moment.outputs, clause.index)
    draft = about(clause, "implicit.medium", things(nouns), support, "medium", without=Role)
    draft.case, draft.inferred, draft.fact = case, True, ("medium", media[0].line)
    draft.slight_if(any(leaf.span is None or clause.has_in_its_sentence(leaf.span) for leaf in media), IN_THE_SENTENCE)
    draft.slight_if(not recipe.history.is_settled(clause.index), UNSETTLED)
    draft.slight_if([english.head(noun.name) for noun in nouns] == ["water"], "every cook knows")
    yield draft


def variety(recipe: Recipe) -> Iterator[Draft]:
    """1 cup basmati rice | Boil the [rice]. -> What kind of rice do you boil? basmati rice"""
    asked: list[tuple[Addition, Answer]] = []
    for addition in additions(recipe):
        said = addition.noun.name
        name = recipe.naming.spelled(plain_name(recipe.kitchen.ingredients[addition.line].name))
        is_a_sort = english.head(said) in listed("of_many_sorts") and " " not in said and " or " not in addition.rest
        tells_more = english.content_words(name) - english.content_words(said)
        if is_a_sort and addition.noun.span and tells_more and recipe.is_known(name):
            asked.append((addition, (Quoted(name),)))
    yield from best_drafts(recipe, "implicit.variety", asked, _VARIETIES_PER_RECIPE)
