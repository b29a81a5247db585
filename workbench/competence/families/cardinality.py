"""Counts and totals across the whole recipe."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from heapq import nsmallest
from itertools import pairwise

from workbench.competence.answers import Count, Doing, Quoted, Total
from workbench.competence.drafts import Answer, Clause, Draft, Noun, Support
from workbench.competence.families.listed import Addition, additions, best_drafts
from workbench.competence.families.common import PLAIN, UNSETTLED, Family, about, written_foods
from workbench.competence.families.counting import actions, listing, things, times
from workbench.competence.families.made import sound_things
from workbench.competence.naming.cooks import plain_name
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed, says
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import is_food
from workbench.recipes.following.script import members
from workbench.recipes.reading.food_names import names_in
from workbench.recipes.reading.model import Mood, Role
from workbench.recipes.reading.quantities import Minutes, count_times, minutes

_COUNTABLE = range(3, 9)
_MAX_TERMS = 4


def ingredients(recipe: Recipe) -> Iterator[Draft]:
    """Mix the [flour], [eggs] and [milk]. Rest the [batter]. -> How many ingredients go into the batter? three"""
    for made in sound_things(recipe):
        nouns, lines = recipe.naming.contents([made.last], "raw"), list(members(made.last.lines))
        support = Support((made.event,)) + recipe.prover.contents([made.last], made.last_event)
        thing = Noun(recipe.naming.spelled(made.name))
        draft = Draft("cardinality.ingredients", (Count(len(nouns)),), support, thing=thing, subset="hidden")
        texts = [line.surface for n, line in enumerate(recipe.kitchen.document.ingredients) if n in lines]
        is_arguable = any(" and " in noun.name for noun in nouns) or any(says(text, "unsettled") for text in texts)
        is_listed = len(texts) == len(nouns) or not recipe.kitchen.document.ingredients
        draft.fact = "count", made.last.lines
        draft.slight_if(is_arguable or not is_listed or len(nouns) not in _COUNTABLE, "readers would not agree on the count")
        draft.slight_if(not recipe.history.is_settled(made.last_event), UNSETTLED)
        yield draft


def whole_list(recipe: Recipe) -> Iterator[Draft]:
    """rice; peas; salt | Boil the [rice]. -> How many ingredients does the recipe list? three"""
    lines, foods = recipe.kitchen.document.ingredients, recipe.kitchen.ingredients
    names = {food.name for food in foods if food.is_listed and food.is_food and recipe.is_known(plain_name(food.name))}
    is_one_a_line = all(len(names_in(line.surface)) == 1 or " or " in line.surface for line in lines)
    if 2 < len(lines) == len(names) <= 10 and is_one_a_line and recipe.kitchen.moments:
        support = Support((0,), reasoning=tuple(f"{n}. {line.surface}" for n, line in enumerate(lines, 1)))
        yield Draft("cardinality.ingredients", (Count(len(lines)),), support, case="list", subset="explicit")


def combined(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Mix the [flour], [salt], [sugar] and [yeast] in a [bowl|H]. -> How many ingredients do you mix in the bowl? four"""
    moment, foods = clause.moment, list(written_foods(recipe, clause.moment))
    places = [adjunct for adjunct in clause.said(Role.LOCATION, Role.DESTINATION) if adjunct.utensil]
    is_all = len(foods) == len(clause.objects) == len(moment.lines) and all(" and " not in recipe.kitchen.ingredients[line].name and not is_food(english.head(noun.name), "collective") for noun, line in foods)
    if moment.event.kind in ("mix", "add", "move") and places and is_all and len(foods) > 3:
        support = recipe.prover.objects(clause)
        draft = about(clause, "cardinality.ingredients", (Count(len(foods)),), support, "object", Role, places[:1])
        draft.case, draft.objects, draft.subset = "step", (), "explicit"
        draft.fact = "count", moment.outputs[0].lines
        yield draft


def pieces(recipe: Recipe) -> Iterator[Draft]:
    """3 eggs | Mix the [flour] and [eggs]. Rest the [batter]. -> How many eggs go into the batter? three"""
    asked: list[tuple[Addition, Answer]] = []
    for addition in additions(recipe):
        amount, name = addition.amount, addition.noun.name
        if amount is None or amount.unit or not amount.number.replace("-", "").isdigit() or amount.number == "1":
            continue
        words = addition.rest.partition(",")[0].partition("(")[0].lower().split()
        unit = next((word for word in words if english.singular(word) in listed("counted_in") and english.is_plural(word)), "")
        is_measured = any(english.singular(word) in listed("counted_by") or word[0].isdigit() for word in words)
        if unit and english.head(name) != english.singular(unit):
            name = f"{unit} of {name}"
        elif is_measured or not english.is_countable(name) or english.plural(name).lower().split()[-1] not in words[:4]:
            continue
        else:
            name = english.plural(name)
        answer = Count(int(amount.number)) if amount.number.isdigit() else Quoted(amount.number.replace("-", " to "))
        asked.append((addition._replace(noun=replace(addition.noun, name=name)), (answer,)))
    yield from best_drafts(recipe, "cardinality.pieces", asked, limit=3)


def repeats(recipe: Recipe) -> Iterator[Draft]:
    """Knead the [dough]. Rest the [dough]. Knead the [dough]. -> How many times do you knead the dough? twice"""
    by_verb: dict[str, list[Clause]] = defaultdict(list)
    for clause in recipe.done:
        if clause.moment.event.sense in listed("countable"):
            by_verb[clause.moment.event.sense].append(clause)
    words = [english.verb_lemma(word) for word in recipe.steps_text.lower().replace(",", " ").replace(".", " ").split()]
    for verb, clauses in by_verb.items():
        first, last = clauses[0], clauses[-1]
        are_apart = len({clause.moment.event.sentence for clause in clauses}) == len(clauses) == words.count(verb)
        is_one_food = all(recipe.history.leads_to(clause.index, last.index) for clause in clauses)
        is_one_name = len(first.brief) == 1 and not first.brief[0].is_vague and all(c.brief[:1] and c.brief[0].name == first.brief[0].name for c in clauses)
        if 1 < len(clauses) <= _MAX_TERMS and are_apart and is_one_food and is_one_name and not first.flaw:
            support = listing([clause.moment for clause in clauses])
            draft = Draft("cardinality.repeats", (Count(len(clauses), True),), support, first, subset="hidden")
            draft.slight_if(says(recipe.steps_text, "repeating"), "the recipe says to repeat a step")
            yield draft


def uses(recipe: Recipe) -> Iterator[Draft]:
    """Add the [salt]. Boil the [rice]. Add more [salt]. -> How many times do you add salt? twice"""
    named: dict[int, list[tuple[Noun, Clause]]] = defaultdict(list)
    for clause in recipe.done:
        for noun, line in written_foods(recipe, clause.moment):
            named[line].append((noun, clause))
    steps = [english.content_words(step) for step in recipe.steps_text.splitlines()]
    drafts = []
    for line, found in named.items():
        noun, moments = found[0][0], [clause.moment for _, clause in found]
        last = english.head(noun.name)
        is_exact = len({m.event.step for m in moments}) == len(moments) == sum(last in words for words in steps)
        has_namesake = sum(last in other.words for other in recipe.kitchen.ingredients) > 1
        if 1 < len(moments) <= _MAX_TERMS and is_exact and not has_namesake:
            answer = (Count(len(moments), True),)
            drafts.append(Draft("cardinality.uses", answer, listing(moments), thing=Noun(plain_name(noun.name)), subset="hidden"))
    yield from drafts[:2]


def total_time(recipe: Recipe) -> Iterator[Draft]:
    """Fry the [leeks] for 5 minutes. Add the [stock]. Simmer for 20 minutes.
    -> What is the total stated cooking time for the leeks? 25 minutes
    """
    drafts: dict[tuple[Clause, ...], Draft] = {}
    for line, moments in recipe.history.of_line.items():
        food = next((leaf for f in moments[0].inputs for leaf in f.ingredients if leaf.line == line), None)
        clauses = [recipe.clause_of[moment] for moment in moments if moment in recipe.clause_of]
        is_solid = recipe.kitchen.script.sorts[line] in listed("solid") and len(recipe.history.entries(line)) == 1
        heated = tuple(clause for clause in clauses if clause.moment.event.kind in ("cook", "bake"))
        rested = tuple(clause for clause in clauses if clause.moment.event.sense in listed("resting"))
        if food and is_solid and heated not in drafts and (draft := _total(recipe, heated)):
            draft.thing = recipe.naming.contents([food], "raw")[0]
            drafts[heated] = draft
        for case, terms in (("bake", heated), ("rest", rested)):
            is_of_it = terms and len(terms[0].brief) == 1 and terms[0].brief[0].is_loose and not terms[0].brief[0].is_vague
            is_case = case == "rest" or all(clause.moment.event.sense == "bake" for clause in terms)
            if is_of_it and is_case and (draft := _total(recipe, terms)):
                draft.thing, draft.case = terms[0].brief[0], case
                drafts[terms] = draft
    for terms in nsmallest(2, drafts, key=lambda terms: -len(terms)):
        yield drafts[terms]


def longer(recipe: Recipe) -> Iterator[Draft]:
    """Fry the [leeks] for 5 minutes. Boil the [rice] for 20 minutes.
    -> Which takes longer, frying the leeks or boiling the rice? boiling the rice
    """
    times = {c: minutes(c.said(Role.TIME)[0].words) for c in recipe.landmarks if len(c.said(Role.TIME)) == 1}
    timed = sorted(((time, c) for c, time in times.items() if time and _lasts(c)), key=lambda pair: pair[0])
    pairs = [(short, long) for (less, short), (more, long) in pairwise(timed) if less.most < more.least]
    for short, long in nsmallest(1, pairs, key=lambda pair: recipe.lot(*pair)):
        marks = tuple(recipe.landmarks[clause] for clause in sorted((short, long), key=recipe.lot))
        support = sum((recipe.prover.quoted(c.moment, c.said(Role.TIME)[0].span) for c in (long, short)), Support())
        answer = (Doing((recipe.landmarks[long],), is_gerund=True),)
        yield Draft("cardinality.longer", answer, support, choices=marks, subset="hidden")


def _lasts(clause: Clause) -> bool:
    event = clause.moment.event
    is_named = not any(noun.is_vague for noun in clause.brief) and event.verb != "leave" and not event.particle
    return is_named and event.kind in ("cook", "bake", "rest", "mix") and not event.complement.startswith("to a ")


def _total(recipe: Recipe, clauses: tuple[Clause, ...]) -> Draft | None:
    """None unless every time in their sentences is a plain one of theirs."""
    timed = [clause for clause in clauses if clause.said(Role.TIME)]
    terms = [minutes(adjunct.words) for clause in timed for adjunct in clause.said(Role.TIME)]
    known = [term for term in terms if term]
    if not 1 < len(known) == len(terms) <= _MAX_TERMS or any(c.moment.event.mood is not Mood.DONE for c in timed):
        return None
    is_untimed = any(not c.said(Role.TIME) and not c.moment.event.complement and c.moment.event.sense not in ("heat", "melt") for c in clauses)
    if is_untimed or not recipe.history.is_settled(timed[-1].index):
        return None
    between = recipe.kitchen.document.text[timed[0].moment.event.sentence[0] : clauses[-1].moment.event.sentence[1]]
    others = [c for c in recipe.clauses if timed[0].index < c.index < clauses[-1].index and c not in clauses]
    elsewhere = sum(len(other.said(Role.TIME)) for other in others if not recipe.history.leads_to(timed[0].index, other.index))
    if count_times(between) != len(known) + elsewhere:
        return None
    total = Minutes(*(sum(bounds, Fraction()) for bounds in zip(*known, strict=True)))
    support = sum((recipe.prover.quoted(c.moment, *(a.span for a in c.said(Role.TIME))) for c in reversed(timed)), Support())
    return Draft("cardinality.total_time", (Total(total),), support, subset="hidden")


FAMILY = Family(PLAIN, event_rules=(combined,), recipe_rules=(things, times, actions, ingredients, whole_list, pieces, repeats, uses, total_time, longer))
