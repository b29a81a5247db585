"""Sums and comparisons of the times that a recipe states."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from heapq import nsmallest
from itertools import pairwise

from workbench.competence.answers import Doing, Total
from workbench.competence.drafts import Clause, Draft, Support
from workbench.competence.recipe import Recipe
from workbench.competence.word_lists import listed
from workbench.recipes.reading.model import Mood, Role
from workbench.recipes.reading.quantities import Minutes, count_times, minutes

_MAX_TERMS = 4
_TOTALS_PER_RECIPE = 2


def total_time(recipe: Recipe) -> Iterator[Draft]:
    """Fry the [leeks] for 5 minutes. Add the [stock]. Simmer for 20 minutes.
    -> What is the total stated cooking time for the leeks? 25 minutes
    """
    drafts: dict[tuple[Clause, ...], Draft] = {}
    for line, moments in recipe.history.of_line.items():
        leaves = [leaf for food in moments[0].inputs for leaf in food.ingredients if leaf.line == line]
        clauses = [recipe.clause_of[moment] for moment in moments if moment in recipe.clause_of]
        heated = tuple(clause for clause in clauses if clause.event.kind in ("cook", "bake"))
        rested = tuple(clause for clause in clauses if clause.event.sense in listed("resting"))
        is_solid = recipe.is_of_sort(line, "solid") and len(recipe.history.entries(line)) == 1
        if leaves and is_solid and heated not in drafts and (draft := _total(recipe, heated)):
            draft.thing = recipe.ingredients_in(leaves)[0]
            drafts[heated] = draft
        baked = heated if all(clause.event.sense == "bake" for clause in heated) else ()
        for case, terms in (("bake", baked), ("rest", rested)):
            if terms and _has_a_name(terms[0]) and (draft := _total(recipe, terms)):
                draft.thing, draft.case = terms[0].brief[0], case
                drafts[terms] = draft
    for terms in nsmallest(_TOTALS_PER_RECIPE, drafts, key=lambda terms: -len(terms)):
        yield drafts[terms]


def _has_a_name(clause: Clause) -> bool:
    """Whether its food is a mixture with a name of its own."""
    return len(clause.brief) == 1 and clause.brief[0].is_loose and not clause.is_vague


def _total(recipe: Recipe, clauses: tuple[Clause, ...]) -> Draft | None:
    """None unless each of them that takes a while has one plain time."""
    timed = [clause for clause in clauses if clause.said(Role.TIME)]
    terms = [minutes(adjunct.words) for clause in timed for adjunct in clause.said(Role.TIME)]
    known = [term for term in terms if term]
    if not 1 < len(known) == len(terms) <= _MAX_TERMS or any(c.event.mood is not Mood.DONE for c in timed):
        return None
    untimed = (clause.event for clause in clauses if clause not in timed)
    if not all(event.complement or event.sense in ("heat", "melt") for event in untimed):
        return None
    if not recipe.history.is_settled(timed[-1].index) or _times_between(recipe, timed[0], clauses) != len(known):
        return None
    total = Minutes(*(sum(bounds, Fraction()) for bounds in zip(*known, strict=True)))
    return Draft("cardinality.total_time", (Total(total),), _times_quoted(recipe, reversed(timed)), subset="hidden")


def _times_between(recipe: Recipe, first: Clause, clauses: tuple[Clause, ...]) -> int:
    """How many the text states from the first on, less those that are known to be another food's."""
    text = recipe.kitchen.document.text[first.event.sentence[0] : clauses[-1].event.sentence[1]]
    between = [c for c in recipe.clauses if first.index < c.index < clauses[-1].index and c not in clauses]
    elsewhere = [other for other in between if not recipe.history.leads_to(first.index, other.index)]
    return count_times(text) - sum(len(other.said(Role.TIME)) for other in elsewhere)


def _times_quoted(recipe: Recipe, clauses: Iterable[Clause]) -> Support:
    quoted = (recipe.prover.quoted(c.moment, *(time.span for time in c.said(Role.TIME))) for c in clauses)
    return sum(quoted, Support())


def longer(recipe: Recipe) -> Iterator[Draft]:
    """Fry the [leeks] for 5 minutes. Boil the [rice] for 20 minutes.
    -> Which takes longer, frying the leeks or boiling the rice? boiling the rice
    """
    times = {c: minutes(c.said(Role.TIME)[0].words) for c in recipe.landmarks if len(c.said(Role.TIME)) == 1}
    timed = sorted(((time, c) for c, time in times.items() if time and _lasts(c)), key=lambda pair: pair[0])
    pairs = [(short, long) for (less, short), (more, long) in pairwise(timed) if less.most < more.least]
    for short, long in nsmallest(1, pairs, key=lambda pair: recipe.lot(*pair)):
        answer = (Doing((recipe.landmarks[long],), is_gerund=True),)
        draft = Draft("cardinality.longer", answer, _times_quoted(recipe, (long, short)), subset="hidden")
        draft.offer(*(recipe.landmarks[clause] for clause in sorted((short, long), key=recipe.lot)))
        yield draft


def _lasts(clause: Clause) -> bool:
    event = clause.event
    is_plain = not (clause.is_vague or event.verb == "leave" or event.particle or event.complement.startswith("to a "))
    return is_plain and event.kind in ("cook", "bake", "rest", "mix")
