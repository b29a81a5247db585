"""The order of a recipe's actions."""

from collections.abc import Iterator
from functools import partial
from heapq import nsmallest
from itertools import combinations, groupby, pairwise

from workbench.competence.answers import Doing, Quoted
from workbench.competence.drafts import IT, Anchor, Clause, Deed, Draft, Support, keys_of
from workbench.competence.families.common import quoted_steps
from workbench.competence.families.event_order.pairs import (
    EVENTS_TO_PAIR,
    best_pairs,
    has_a_fixed_time,
    is_swapped,
    order_support,
)
from workbench.competence.landmarks import deed_of
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import is_clean
from workbench.competence.word_lists import listed, says
from workbench.competence.wording import phrases
from workbench.competence.wording.phrases import noun_phrase, pronoun
from workbench.language.en import inflection as english
from workbench.language.en.conditions import Condition, condition
from workbench.language.en.lexicon import lexicon
from workbench.language.en.word_classes import DETERMINERS, PRONOUNS
from workbench.recipes.reading.model import Role

_NEXT_STEPS_PER_RECIPE = 5
_MAX_MEANWHILE = 2
_TELLING = (Role.CO_PATIENT, Role.DESTINATION, Role.SHAPE)


def first(recipe: Recipe) -> Iterator[Draft]:
    """Peel the [pears]. Melt the [butter].
    -> Which comes first, melting the butter or peeling the pears? peeling the pears
    """
    timed = [clause for clause in recipe.landmarks if has_a_fixed_time(recipe, clause) and not clause.is_vague]
    clauses = sorted(nsmallest(EVENTS_TO_PAIR, timed, key=recipe.lot), key=lambda clause: clause.index)
    pairs = [pair for pair in combinations(clauses, 2) if are_in_order(recipe, *pair)]
    for earlier, later in best_pairs(recipe, pairs, partial(_is_foregone, recipe)):
        marks = [recipe.landmarks[earlier], recipe.landmarks[later]]
        position, choices = ("second", marks[::-1]) if is_swapped(recipe, earlier, later) else ("first", marks)
        answer = (Doing((marks[0],), is_gerund=True), Quoted(f"the {position} event"), Quoted(f"the {position}"))
        draft = Draft("event_order.first", answer, order_support(recipe, earlier, later), subset="extra")
        draft.offer(*choices)
        draft.slight_if(tells_the_order(*marks), "its words give the order away")
        yield draft


def tells_the_order(earlier: Deed, later: Deed) -> bool:
    """'adding the remaining flour', 'dipping the floured chicken'."""
    words, done = phrases.deed(later), english.participle(earlier.clause.event.sense)
    return says(words, "of_a_second_time") or done in words.split()


def are_in_order(recipe: Recipe, earlier: Clause, later: Clause) -> bool:
    one, other = earlier.event, later.event
    heads, later_heads = ({english.head(noun.name) for noun in clause.brief} for clause in (earlier, later))
    only_brings_its_food = one.kind in ("move", "add") and other.kind not in ("move", "add") and heads & later_heads
    if one.sentence == other.sentence or only_brings_its_food:
        return False
    between = english.content_words(recipe.kitchen.document.text[one.span[0] : other.span[0]])
    may_overlap = not between.isdisjoint(lexicon().verb_lists["meanwhile"])
    return not may_overlap or recipe.history.leads_to(one.index, other.index)


def _is_foregone(recipe: Recipe, earlier: Clause, later: Clause) -> bool:
    """Food is cut before it is cooked. Only additions, or steps on two foods, could go either way."""
    one, other = earlier.event, later.event
    is_near = other.step - one.step <= 2 and not all(referent.food.is_medium for referent in earlier.moment.objects)
    if not is_near or other.kind in ("serve", "rest"):
        return True
    if recipe.history.leads_to(one.index, other.index):
        are_additions = {one.kind, other.kind} <= {"add", "cook"} and one.sense not in ("heat", "melt")
        return not are_additions or bool(keys_of(earlier.brief) & keys_of(later.brief))
    return not (earlier.moment.objects and later.moment.objects)


def following(recipe: Recipe) -> Iterator[Draft]:
    """Drain the [pasta]. Grate the [cheese]. -> What do you do right after draining the pasta? grate the cheese"""
    drafts = {}
    for one, other in pairwise(recipe.clauses):
        mark, deed = recipe.landmarks.get(one), deed_of(other, *_TELLING)
        if not (mark and deed and _is_a_step_of_its_own(recipe, other)) or one.event.sentence == other.event.sentence:
            continue
        are_named = not any(noun.is_vague for noun in (*mark.nouns, *other.objects))
        if are_named and has_a_fixed_time(recipe, one) and has_a_fixed_time(recipe, other):
            answer, support = (Doing((deed.in_full,)),), order_support(recipe, one, other)
            drafts[other] = Draft("event_order.following", answer, support, choices=(mark,), subset="extra")
    for clause in nsmallest(_NEXT_STEPS_PER_RECIPE, drafts, key=recipe.lot):
        yield drafts[clause]


def _is_a_step_of_its_own(recipe: Recipe, clause: Clause) -> bool:
    """Not one in passing, nor one whose sentence goes on to add more."""
    event = clause.event
    is_passing = event.sense in listed("passing") or event.kind in ("tend", "adjust", "remove")
    after = next((other.event for other in recipe.done if other.index > clause.index), None)
    goes_on = after is not None and after.kind == "add" and after.sentence == event.sentence
    return clause.stated and len(clause.objects) <= 3 and not is_passing and not goes_on


def meanwhile(recipe: Recipe) -> Iterator[Draft]:
    """Boil the [rice] for 10 minutes. !Meanwhile, grate[] the [cheese].
    -> What can you do while the rice is boiling? grate the cheese
    """
    for _, group in groupby(recipe.done, key=lambda clause: clause.event.sentence):
        clauses = list(group)
        opening = recipe.sentence(clauses[0].moment).lower().split()[:3]
        if lexicon().verb_lists["meanwhile"].isdisjoint(word.strip(",") for word in opening):
            continue
        deeds = [deed_of(clause, *_TELLING) for clause in clauses if clause.stated]
        said = tuple(deed.in_full for deed in deeds if deed and deed.clause.moment.objects)
        waiting = _said_to_go_on(recipe, clauses[0]) or _left_to_itself(recipe, clauses[0])
        if waiting and 0 < len(said) == len(deeds) <= _MAX_MEANWHILE:
            words, support = waiting
            support = quoted_steps(recipe, [deed.clause.moment for deed in said]) + support
            anchor = Anchor(f"while {words}")
            yield Draft("event_order.meanwhile", (Doing(said),), support, anchor=anchor, subset="extra")


def _said_to_go_on(recipe: Recipe, clause: Clause) -> tuple[str, Support] | None:
    """'While the rice cooks, ...'."""
    for phrase in clause.event.phrases:
        opener, _, words = phrase.text.partition(" ")
        subject = words.partition(" ")[0]
        names_its_food = subject.partition("'")[0] not in PRONOUNS | {"that", "you"}
        if (
            opener in ("while", "whilst")
            and names_its_food
            and condition(words) is Condition.CLAUSE
            and is_clean(words)
        ):
            words = words if subject in DETERMINERS else f"the {words}"
            return recipe.naming.spelled(words), Support(spans=(phrase.span,))
    return None


def _left_to_itself(recipe: Recipe, clause: Clause) -> tuple[str, Support] | None:
    """The step before, if it goes on without the cook."""
    earlier = [c for c in recipe.done if c.index < clause.index and c.event.sense not in listed("passing")]
    if not earlier or earlier[-1].event.sense not in listed("unattended") or earlier[-1].flaw or earlier[-1].is_vague:
        return None
    food, sense = earlier[-1].brief, earlier[-1].event.sense
    verb = "is" if pronoun(food) is IT else "are"
    return f"{noun_phrase(food)} {verb} {english.gerund(sense)}", recipe.prover.objects(earlier[-1])
