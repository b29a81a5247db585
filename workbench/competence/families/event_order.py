"""Which of two events comes first, and what happens at the same time."""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import combinations

from workbench.competence.answers import Doing, Quoted, things
from workbench.competence.drafts import Anchor, Clause, Deed, Draft, Noun, Support
from workbench.competence.families.common import PLAIN, Family, is_named, quoted_steps, written_foods
from workbench.competence.landmarks import deed_of
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.rivals import fits
from workbench.competence.soundness import is_clean
from workbench.competence.word_lists import listed, says
from workbench.competence.wording.phrases import as_one, noun_phrase
from workbench.language.en import inflection as english
from workbench.language.en.conditions import Condition, condition
from workbench.language.en.word_classes import DETERMINERS, PRONOUNS
from workbench.recipes.reading.model import Role

_PAIRS_PER_RECIPE = 3
_EVENTS_TO_PAIR = 30
_MAX_MEANWHILE = 2


def first(recipe: Recipe) -> Iterator[Draft]:
    """Peel the [pears]. Melt the [butter].
    -> Which comes first, peeling the pears or melting the butter? peeling the pears
    """
    timed = [clause for clause in recipe.landmarks if _has_a_fixed_time(recipe, clause) and not any(noun.is_vague for noun in clause.brief)]
    clauses = sorted(nsmallest(_EVENTS_TO_PAIR, timed, key=recipe.lot), key=lambda clause: clause.index)
    pairs = [(a, b) for a, b in combinations(clauses, 2) if _are_in_order(recipe, a, b)]
    paired: set[Clause] = set()
    for earlier, later in sorted(pairs, key=lambda pair: (_is_foregone(recipe, *pair), recipe.lot(*pair))):
        if len(paired) < 2 * _PAIRS_PER_RECIPE and paired.isdisjoint((earlier, later)):
            paired |= {earlier, later}
            yield _draft(recipe, recipe.landmarks[earlier], recipe.landmarks[later])


def _are_in_order(recipe: Recipe, earlier: Clause, later: Clause) -> bool:
    one, other = earlier.moment.event, later.moment.event
    overlap = says(recipe.kitchen.document.text[one.span[0] : other.span[0]], "meanwhile")
    names = [{english.head(noun.name) for noun in clause.brief} for clause in (earlier, later)]
    is_given_away = one.kind in ("move", "add") and other.kind not in ("move", "add") and bool(names[0] & names[1])
    return one.sentence != other.sentence and not is_given_away and (not overlap or recipe.history.leads_to(one.index, other.index))


def _is_foregone(recipe: Recipe, earlier: Clause, later: Clause) -> bool:
    """Food is cut before it is cooked, and baked after it is mixed. Only steps of one kind, or of two foods, could go either way."""
    one, other = earlier.moment.event, later.moment.event
    is_near = other.step - one.step <= 2 and not all(referent.food.is_medium for referent in earlier.moment.objects)
    if not is_near or other.kind in ("serve", "rest"):
        return True
    if recipe.history.leads_to(one.index, other.index):
        is_same_food = not frozenset().union(*(noun.keys for noun in later.brief)).isdisjoint(k for n in earlier.brief for k in n.keys)
        return is_same_food or {one.kind, other.kind} - {"add", "cook"} != set() or one.sense in ("heat", "melt")
    return not (earlier.moment.objects and later.moment.objects)


def _has_a_fixed_time(recipe: Recipe, clause: Clause) -> bool:
    event = clause.moment.event
    if event.concurrent or says(recipe.sentence(clause.moment), "out_of_order") or clause.of(Role.FREQUENCY):
        return False
    # "Rolling the balls" may mean rolling them into shape, or later in sugar.
    return not (clause.of(Role.SHAPE) and any(fits(clause.objects, (), other) for other in recipe.rivals.like(clause)))


def _draft(recipe: Recipe, earlier: Deed, later: Deed) -> Draft:
    is_swapped = recipe.lot(later.clause, earlier.clause) < 0.5
    position = "second" if is_swapped else "first"
    answer = (Doing((earlier,), is_gerund=True), Quoted(f"the {position} event"), Quoted(f"the {position}"))
    support = recipe.prover.objects(later.clause) + recipe.prover.objects(earlier.clause) + _order(earlier.clause, later.clause)
    return Draft("event_order.first", answer, support, choices=(later, earlier) if is_swapped else (earlier, later), subset="extra")


def _order(earlier: Clause, later: Clause) -> Support:
    one, other = earlier.moment.event, later.moment.event
    return Support(reasoning=(f"“{one.verb}” (step {one.step}) comes before “{other.verb}” (step {other.step})",))


def added_first(recipe: Recipe) -> Iterator[Draft]:
    """Heat the [oil] in a [pot|H]. Add the [leeks]. Add the [peas]. -> Which goes into the pot first, the leeks or the peas? the leeks"""
    history, lines = recipe.history, recipe.kitchen.ingredients
    added = [
        (clause, noun)
        for clause in recipe.done
        if clause.moment.event.kind in ("add", "mix", "cook", "move") and _has_a_fixed_time(recipe, clause) and not clause.flaw
        for noun, line in written_foods(recipe, clause.moment)
        if noun.article == "the" and not noun.also and len(history.entries(line)) == 1
        if sum(english.head(noun.name) in other.words for other in lines) <= 1 and not recipe.kitchen.script.minor >> line & 1
    ][:_EVENTS_TO_PAIR]
    pairs = [
        (one, other)
        for one, other in combinations(added, 2)
        if one[0].moment.event.sentence != other[0].moment.event.sentence and history.leads_to(one[0].index, other[0].index)
        if other[0].moment.event.kind == "add" and (one[0].moment.event.kind == "add" or _share_a_named_vessel(one[0], other[0]))
    ]
    paired: set[Clause] = set()
    for (earlier, one), (later, other) in sorted(pairs, key=lambda p: (p[1][0].index - p[0][0].index > 4, recipe.lot(p[0][0], p[1][0]))):
        if len(paired) < 2 * _PAIRS_PER_RECIPE and paired.isdisjoint((earlier, later)):
            paired |= {earlier, later}
            support = recipe.prover.objects(later) + recipe.prover.objects(earlier) + _order(earlier, later)
            draft = Draft("event_order.added_first", things((one,)), support, subset="extra", case="unnamed")
            draft.choices = (other, one) if recipe.lot(later, earlier) < 0.5 else (one, other)
            if (vessel := earlier.moment.position.vessel) and _share_a_named_vessel(earlier, later):
                draft.case, draft.thing = "", recipe.naming.utensils.unranked(vessel.utensil)
            yield draft


def added_last(recipe: Recipe) -> Iterator[Draft]:
    """Fry the [leeks] in a [pot|H]. Add the [stock]. Add the [cream]. -> What is the last ingredient to go into the pot? the cream"""
    history = recipe.history
    bringing = [moment for moment in recipe.kitchen.done if history.fresh[moment.event.index] or len(history.sources[moment.event.index]) > 1]
    bringing = [moment for moment in bringing if moment.event.kind != "serve"]
    last = recipe.clause_of.get(bringing[-1]) if len(bringing) > 2 else None
    foods = list(written_foods(recipe, last.moment)) if last else []
    if last and not last.flaw and foods and len(recipe.history.entries(foods[0][1])) == 1 and len(foods) == 1 == history.fresh[last.index].bit_count() and len(last.objects) == 1:
        rest = english.content_words(recipe.kitchen.document.text[last.moment.event.sentence[1] :])
        is_final = not any(line.heads & rest for n, line in enumerate(recipe.kitchen.ingredients) if n not in last.moment.lines)
        support = recipe.prover.objects(last) + quoted_steps(recipe, bringing[-2:-1])
        draft = Draft("event_order.added_last", things((foods[0][0],)), support, subset="extra")
        if (vessel := last.moment.position.vessel) and _share_a_named_vessel(last, last) and last.moment.event.kind == "add":
            draft.case, draft.thing = "vessel", recipe.naming.utensils.unranked(vessel.utensil)
        yield from [draft] if is_final else []


def _share_a_named_vessel(one: Clause, other: Clause) -> bool:
    vessel, theirs = one.moment.position.vessel, other.moment.position.vessel
    if vessel is None or theirs is None or vessel.utensil is not theirs.utensil:
        return False
    return is_named(vessel.utensil) and resting_preposition(vessel.utensil.name) == "in"


def following(recipe: Recipe) -> Iterator[Draft]:
    """Drain the [pasta]. Grate the [cheese]. -> What do you do right after draining the pasta? grate the cheese"""
    drafts = []
    for one, other, beyond in zip(recipe.done, recipe.done[1:], [*recipe.done[2:], None], strict=False):
        mark, deed = recipe.landmarks.get(one), deed_of(other, Role.CO_PATIENT, Role.DESTINATION, Role.SHAPE)
        event = other.moment.event
        is_next = not any(c for c in recipe.clauses if one.index < c.index < other.index)
        is_a_step = other.stated and len(other.objects) <= 3 and event.sense not in listed("passing") and event.kind not in ("tend", "adjust", "remove")
        is_apart = one.moment.event.sentence != event.sentence and (beyond is None or beyond.moment.event.kind != "add" or beyond.moment.event.sentence != event.sentence)
        if mark and deed and is_next and is_a_step and is_apart and all(_has_a_fixed_time(recipe, c) for c in (one, other)) and not any(noun.is_vague for noun in (*mark.nouns, *other.objects)):
            support = recipe.prover.objects(other) + recipe.prover.objects(one) + _order(one, other)
            answer = (Doing((Deed(other, deed.adjuncts, other.objects),)),)
            drafts.append((recipe.lot(other), Draft("event_order.following", answer, support, choices=(mark,), subset="extra")))
    yield from (draft for _, draft in nsmallest(_PAIRS_PER_RECIPE + 1, drafts, key=lambda pair: pair[0]))


def meanwhile(recipe: Recipe) -> Iterator[Draft]:
    """Boil the [rice] for 10 minutes. Meanwhile, grate the [cheese]. -> What can you do while the rice is boiling? grate the cheese"""
    by_sentence: dict[tuple[int, int], list[Clause]] = {}
    for clause in recipe.done:
        by_sentence.setdefault(clause.moment.event.sentence, []).append(clause)
    for clauses in by_sentence.values():
        opening = recipe.sentence(clauses[0].moment).lower().split()[:3]
        if listed("meanwhile").isdisjoint(word.strip(",") for word in opening):
            continue
        deeds = [deed_of(clause, Role.CO_PATIENT, Role.DESTINATION, Role.SHAPE) for clause in clauses if clause.stated]
        said = tuple(Deed(d.clause, d.adjuncts, d.clause.objects) for d in deeds if d and d.clause.moment.objects)
        if 0 < len(said) == len(deeds) <= _MAX_MEANWHILE and (waiting := _waiting(recipe, clauses[0])):
            words, support = waiting
            support = quoted_steps(recipe, [deed.clause.moment for deed in said]) + support
            yield Draft("event_order.meanwhile", (Doing(said),), support, anchor=Anchor(f"while {words}"), subset="extra")


def _waiting(recipe: Recipe, clause: Clause) -> tuple[str, Support] | None:
    """What goes on by itself: as the sentence says, or else the last thing that was given a time."""
    for phrase in clause.moment.event.phrases:
        first_word, _, words = phrase.text.partition(" ")
        subject = words.partition(" ")[0]
        if first_word in ("while", "whilst") and subject.partition("'")[0] not in PRONOUNS | {"that", "you"} and condition(words) is Condition.CLAUSE and is_clean(words):
            return recipe.naming.spelled(words if subject in DETERMINERS else f"the {words}"), Support(spans=(phrase.span,))
    earlier = [c for c in recipe.done if c.index < clause.index and c.moment.event.sense not in listed("passing")][-1:]
    for other in earlier:
        event = other.moment.event
        if event.sense in listed("unattended") and not other.flaw and not any(noun.is_vague for noun in other.brief):
            verb = "are" if english.is_plural(as_one(other.brief).name) else "is"
            return f"{noun_phrase(other.brief)} {verb} {english.gerund(event.sense)}", recipe.prover.objects(other)
    return None


FAMILY = Family(PLAIN, recipe_rules=(first, added_first, added_last, following, meanwhile))
