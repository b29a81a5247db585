"""Checking a question against every event of its recipe, and adding the least that singles one out."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from workbench.competence.drafts import Adjunct, Anchor, Clause, Draft, Noun
from workbench.competence.filters import gives_away
from workbench.competence.parts import part_of_recipe
from workbench.competence.recipe import Recipe
from workbench.competence.rivals import fits
from workbench.competence.styles import Style
from workbench.competence.word_lists import listed
from workbench.competence.wording import phrases
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait
from workbench.recipes.reading.model import Mood, Role

_MAX_ORDINAL = 3
_MAX_ADJUNCTS = 2
_MAX_CANDIDATES = 5
_MAX_DISTANCE = 3
# Every event has an object and a place, so a rival that yields no draft on these topics still has its own answer.
_ALWAYS_ANSWERED = ("object", "target", "during", "before", "holds")
_BEST_FIRST = (
    Role.DESTINATION,
    Role.CO_PATIENT,
    Role.SHAPE,
    Role.LOCATION,
    Role.TIME,
    Role.SOURCE,
    Role.UNTIL,
    Role.TEMPERATURE,
    Role.SETTING,
    Role.INSTRUMENT,
)
# What a cook says to tell one step from another. How long it takes tells only which food is meant.
_PLACING = (Role.DESTINATION, Role.CO_PATIENT, Role.SHAPE, Role.LOCATION, Role.SOURCE)
_TIMING = (Role.TIME, Role.UNTIL, Role.TEMPERATURE)

_OF_A_STRETCH = ("semantic_role.time", "semantic_role.result")  # "stop right after" would say when to stop


class Choice(NamedTuple):
    adjuncts: tuple[Adjunct, ...]
    anchor: Anchor | None = None


class Disambiguator:
    def __init__(self, recipe: Recipe, style: Style, answered: Iterable[tuple[Draft, tuple[str, ...]]]) -> None:
        self._recipe, self._style = recipe, style
        self._answers: dict[tuple[int, str], list[tuple[str, ...]]] = defaultdict(list)
        for draft, answers in answered:
            if draft.clause and answers:
                self._answers[draft.clause.index, draft.topic].append(answers)
        self._timeline = [clause for clause in recipe.done if not clause.event.concurrent]

    def choices(self, draft: Draft, answers: tuple[str, ...]) -> list[Choice]:
        """The ways to ask it with only one right answer, the one with the fewest additions first."""
        clause, answer = draft.clause, "".join(answers[:1])
        assert clause is not None
        objects = () if draft.topic == "object" else tuple(self._as_read(noun, clause) for noun in clause.brief)
        alike = [other for other in self._like(draft, clause) if fits(objects, draft.fixed, other)]
        rivals = [other for other in alike if self._conflicts(draft, answers, other)]
        shown = [a for a in draft.optional if self._may_show(a, draft) and not gives_away(phrases.phrase(a), answer)]
        ranked, is_bare = sorted(shown, key=_rank), _needs_an_adjunct(draft)
        extras = [
            extra
            for size in range(is_bare, _MAX_ADJUNCTS + 1)
            for extra in combinations(ranked[:_MAX_CANDIDATES], size)
        ]
        if draft.preferred and self._style.tells_apart_by_sense:
            extras = [extra for extra in extras if draft.preferred[0] in (*extra, *draft.fixed)]
        found = [Choice(_in_order(draft, e)) for e in extras if not any(fits((), e, rival) for rival in rivals)]
        # An anchor does what no adjunct can. "Added to the bowl after ..." reads better with its bowl.
        utensils = [(adjunct,) for adjunct in ranked if adjunct.utensil and draft.topic == "object"]
        is_placed = is_bare or (draft.preferred and self._style.tells_apart_by_sense)
        for extra in (utensils or extras[:1] or [()]) if is_placed else [(), *utensils]:
            if Choice(adjuncts := _in_order(draft, extra)) not in found:
                left = [rival for rival in rivals if fits((), extra, rival)]
                anchor = next(self._anchors(draft, answer, alike, left), None)
                found += [Choice(adjuncts, anchor)] if anchor else []
        return found

    def _as_read(self, noun: Noun, clause: Clause) -> Noun:
        """To cook the garlic is the sentence that names it, and not every later step with garlic in the pan."""
        is_named_there = clause.has_in_its_sentence(noun.span) and not noun.is_loose
        return noun._replace(keys=frozenset()) if is_named_there and self._style.tells_apart_by_sense else noun

    def _like(self, draft: Draft, clause: Clause) -> list[Clause]:
        """Whatever the verb, all that goes into a place answers "What do you put in it?"."""
        is_of_adding = draft.topic == "object" and clause.event.kind in ("add", "move")
        if is_of_adding and self._style.tells_apart_by_sense and clause.event.verb in listed("handling"):
            return [
                other for other in self._recipe.done if other is not clause and self._recipe.history.fresh[other.index]
            ]
        return self._recipe.rivals.like(clause)

    def _may_show(self, adjunct: Adjunct, draft: Draft) -> bool:
        if self._style.is_exhaustive:
            return True
        is_known = adjunct.stated and (
            bool(adjunct.nouns) or adjunct.role not in _PLACING or adjunct.role is Role.SHAPE
        )
        return is_known and adjunct.role in (*_PLACING, *(_TIMING if draft.topic == "object" else ()))

    def _conflicts(self, draft: Draft, answers: tuple[str, ...], other: Clause) -> bool:
        theirs = self._answers.get((other.index, draft.topic))
        is_done = other.event.mood is Mood.DONE
        if not theirs:
            is_timed = draft.topic in ("time", "result") and is_done and self._style.tells_apart_by_sense
            is_timed = is_timed and not other.event.complement.startswith("to a ")
            return is_timed or draft.topic.startswith(_ALWAYS_ANSWERED)
        if draft.topic == "object" and not is_done:
            return False  # what *should* be done is not what may be
        return not answers or not any(forms[0] in answers or answers[0] in forms for forms in theirs)

    def _anchors(self, draft: Draft, answer: str, alike: list[Clause], rivals: list[Clause]) -> Iterator[Anchor]:
        assert draft.clause is not None
        ordinals = _ordinals(draft, alike) if rivals else []
        yield from ordinals if self._style.prefers_ordinals else ()
        moment = draft.clause.moment
        is_empty = not (moment.position.vessel and moment.contents_before(moment.position.vessel.utensil))
        is_first = is_empty and rivals and all(rival.index > draft.clause.index for rival in rivals)
        is_of_what_goes_in = draft.topic == "object" and draft.preferred and draft.clause.stated
        if is_first and is_of_what_goes_in and self._style.tells_apart_by_sense:
            yield Anchor("first")
        part = part_of_recipe(self._recipe.kitchen, draft.clause.moment)
        is_its_own = all(part_of_recipe(self._recipe.kitchen, rival.moment) != part for rival in rivals)
        if part and is_its_own and not gives_away(part, answer) and all(part not in n.name for n in draft.clause.brief):
            yield Anchor(f"for the {part}", is_of_a_part=True)
        if not draft.rule.startswith(("location_change", "habitat_state")):  # they have a clause of time already
            marks = list(self._landmarks(draft, answer, [rival.index for rival in rivals]))
            yield from (mark for mark in marks if not (ordinals and mark.words.startswith("right")))
        yield from ordinals

    def _landmarks(self, draft: Draft, answer: str, rivals: list[int]) -> Iterator[Anchor]:
        clause, history = draft.clause, self._recipe.history
        assert clause is not None
        start, end = (find(self._timeline, clause.index, key=_index) for find in (bisect_left, bisect_right))
        earlier, later = self._timeline[:start][::-1], self._timeline[end:]
        for distance in range(_MAX_DISTANCE):
            for word, others in (("after", earlier), ("before", later)):
                mark = self._recipe.landmarks.get(others[distance]) if distance < len(others) else None
                if mark is None or gives_away(phrases.deed(mark), answer) or _repeats(clause, mark.clause):
                    continue
                first, second = sorted((clause.index, marked := mark.clause.index))
                if self._style.tells_apart_by_sense and not (
                    history.leads_to(first, second) or draft.topic == "object"
                ):
                    continue
                if not any((rival > marked) == (word == "after") and rival != marked for rival in rivals):
                    yield Anchor(word, mark)
                elif distance == 0 and not (self._style.tells_apart_by_sense and draft.rule in _OF_A_STRETCH):
                    yield Anchor(f"right {word}", mark)


def _index(clause: Clause) -> int:
    return clause.index


def _ordinals(draft: Draft, alike: list[Clause]) -> list[Anchor]:
    assert draft.clause is not None
    are_repeats = all(
        phrases.is_the_same(other.brief, draft.clause.brief)
        and (other.event.mood, other.event.verb) == (Mood.DONE, draft.clause.event.verb)
        for other in alike
    )
    if draft.topic == "object" or not are_repeats or len(alike) >= _MAX_ORDINAL:
        return []
    return [Anchor(f"the {english.ordinal(sum(other.index < draft.clause.index for other in alike))} time")]


def _repeats(clause: Clause, mark: Clause) -> bool:
    """As in "cook the halved figs after you halve the figs"."""
    state = english.participle(mark.event.verb)
    shared = {noun.name for noun in clause.brief} & {noun.name for noun in mark.brief}
    is_said_twice = bool(shared) and not phrases.is_the_same(clause.brief, mark.brief)
    return is_said_twice or any(state in noun.name.split() for noun in clause.brief)


def _needs_an_adjunct(draft: Draft) -> bool:
    """Section 7: 'What should be cooked?' is too bare, even where one answer fits."""
    assert draft.clause is not None
    is_common = has_trait(draft.clause.event.verb, "common")
    return draft.topic == "object" and is_common and not draft.fixed


def _rank(adjunct: Adjunct) -> tuple[bool, int]:
    return not adjunct.stated, _BEST_FIRST.index(adjunct.role) if adjunct.role in _BEST_FIRST else len(_BEST_FIRST)


def _in_order(draft: Draft, extra: Sequence[Adjunct]) -> tuple[Adjunct, ...]:
    assert draft.clause is not None
    own = [adjunct for adjunct in draft.clause.adjuncts if adjunct in draft.fixed or adjunct in extra]
    return (*(adjunct for adjunct in draft.fixed if adjunct not in own), *own)
