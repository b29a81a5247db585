"""Checking a question against every event of its recipe, and adding the least that singles one out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from workbench.competence import wording
from workbench.competence.drafts import Adjunct, Anchor, Clause, Draft, Noun
from workbench.competence.recipe import Recipe
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import lexicon
from workbench.recipes.reading.model import Mood, Origin, Role

Choice = tuple[tuple[Adjunct, ...], Anchor | None]

_MAX_LANDMARK_WORDS = 9
_MAX_ORDINAL = 3
_MAX_ADJUNCTS = 2
_MAX_CANDIDATES = 5
_GRAMMAR = frozenset("in on to into onto from with by using a an your another still".split())
# Every event has an object and a time, so a rival that yields no draft on these topics still has its own answer.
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


class Disambiguator:
    def __init__(self, recipe: Recipe, drafts: Iterable[Draft]) -> None:
        self._recipe = recipe
        self._answers: dict[tuple[int, str], list[Draft]] = defaultdict(list)
        for draft in drafts:
            if draft.clause:
                self._answers[draft.clause.moment.event.index, draft.topic].append(draft)

    def choices(self, draft: Draft) -> list[Choice]:
        """The ways to ask it with only one right answer, the one with the fewest additions first."""
        clause = draft.clause
        assert clause is not None
        objects = () if draft.topic == "object" else clause.objects
        alike = [other for other in like_events(self._recipe, clause) if fits(objects, draft.fixed, other)]
        rivals = [other for other in alike if self._conflicts(draft, other)]
        ranked = sorted((a for a in draft.optional if not gives_answer(wording.phrase(a), draft)), key=_rank)
        extras = [
            extra
            for size in range(self._needs_an_adjunct(draft), _MAX_ADJUNCTS + 1)
            for extra in combinations(ranked[:_MAX_CANDIDATES], size)
        ]
        found: list[Choice] = [
            (in_order(draft, extra), None) for extra in extras if not any(fits((), extra, rival) for rival in rivals)
        ]
        # An anchor does what no adjunct can. "Added to the bowl after ..." reads better with its bowl.
        utensils = [(adjunct,) for adjunct in ranked if adjunct.utensil and draft.topic == "object"]
        is_bare = self._needs_an_adjunct(draft) and utensils
        for extra in utensils if is_bare else [(), *utensils]:
            if (shown := in_order(draft, extra), None) not in found:
                left = [rival for rival in rivals if fits((), extra, rival)]
                anchor = next(self._anchors(draft, clause, alike, left), None)
                found += [(shown, anchor)] if anchor else []
        return found

    def is_only_bare(self, draft: Draft) -> bool:
        """Whether it has no rival, so that a lack of choices is a lack of adjuncts."""
        return draft.clause is not None and not like_events(self._recipe, draft.clause)

    def _needs_an_adjunct(self, draft: Draft) -> bool:
        """Section 7: 'What should be cooked?' is too bare, even where one answer fits."""
        assert draft.clause is not None
        is_common = draft.clause.moment.event.verb in lexicon().verb_lists["common"]
        return is_common and not draft.fixed and not draft.stranded and not draft.subset

    def _conflicts(self, draft: Draft, other: Clause) -> bool:
        theirs = self._answers.get((other.moment.event.index, draft.topic))
        if not theirs:
            return draft.topic.startswith(_ALWAYS_ANSWERED)
        if draft.topic == "object" and other.moment.event.mood is not Mood.DONE:
            return False  # what *should* be done is not what may be
        return not any(
            d.answer.forms[0] in draft.answer.forms or draft.answer.forms[0] in d.answer.forms for d in theirs
        )

    def _anchors(self, draft: Draft, clause: Clause, alike: list[Clause], rivals: list[Clause]) -> Iterator[Anchor]:
        index = clause.moment.event.index
        others = [other.moment.event.index for other in rivals]
        names = {noun.name for noun in clause.objects}
        countable = all({n.name for n in o.objects} == names and o.moment.event.mood is Mood.DONE for o in alike)
        if rivals and draft.topic != "object" and countable and len(alike) < _MAX_ORDINAL:
            rank = sum(other.moment.event.index < index for other in alike)
            yield Anchor(f"the {english.ordinal(rank)} time")
        if draft.rule.startswith(("location_change", "habitat_state")):
            return  # they have a clause of time already
        done = [c for c in self._recipe.done if not c.moment.event.concurrent or c is clause]
        if clause not in done:
            return
        at, marks = done.index(clause), landmarks(self._recipe)
        for distance in (1, 2, 3):
            for position, word in ((at - distance, "after"), (at + distance, "before")):
                mark = marks.get(done[position]) if 0 <= position < len(done) else None
                if mark is None or _gives_away(mark, draft):
                    continue
                marked = done[position].moment.event.index
                beyond = [other for other in others if (other > marked) == (word == "after") and other != marked]
                if not beyond:
                    yield Anchor(f"{word} you", mark.clause, mark.adjuncts)
                elif distance == 1:
                    yield Anchor(f"right {word} you", mark.clause, mark.adjuncts)


def _rank(adjunct: Adjunct) -> tuple[bool, int]:
    return not adjunct.stated, _BEST_FIRST.index(adjunct.role) if adjunct.role in _BEST_FIRST else len(_BEST_FIRST)


def gives_answer(words: str, draft: Draft) -> bool:
    given = _telling_words(draft.answer.forms[0]) if draft.answer.forms else ()
    # Looking for the words' beginnings first spares most texts the inflection of every word.
    return (
        bool(given)
        and all(word[:3] in words.lower() for word in given)
        and english.content_words(words).issuperset(given)
    )


@lru_cache(maxsize=1024)
def _telling_words(answer: str) -> frozenset[str]:
    """Numbers always tell something, so an answer with one is never given away."""
    return frozenset() if any(map(str.isdigit, answer)) else english.content_words(answer) - _GRAMMAR


def _gives_away(mark: Anchor, draft: Draft) -> bool:
    return gives_answer(wording.describe(mark), draft)


def in_order(draft: Draft, extra: Sequence[Adjunct]) -> tuple[Adjunct, ...]:
    assert draft.clause is not None
    own = [adjunct for adjunct in draft.clause.adjuncts if adjunct in draft.fixed or adjunct in extra]
    return (*(adjunct for adjunct in draft.fixed if adjunct not in own), *own)


@lru_cache(maxsize=256)
def like_events(recipe: Recipe, clause: Clause) -> list[Clause]:
    """The other events that the clause's verb could mean. To fry is to cook, and to stir in is to add."""
    event = clause.moment.event
    covers = {"cook": ("cook",), "add": ("add",)}.get(event.sense, ())
    return [
        other
        for other in recipe.clauses
        if other is not clause
        and other.moment.event.mood is not Mood.NEGATED
        and (
            (other.moment.event.kind in covers and other.moment.event.sense not in ("heat", "melt"))
            or (
                other.moment.event.sense == event.sense
                and event.particle in ("", "together", other.moment.event.particle)
            )
        )
    ]


def fits(objects: Sequence[Noun], adjuncts: Sequence[Adjunct], other: Clause) -> bool:
    """Whether all that a question says is also true of the other event."""
    return all(_is_among(noun, other) for noun in objects) and all(_holds(adjunct, other) for adjunct in adjuncts)


def _is_among(noun: Noun, other: Clause) -> bool:
    words = english.content_words(noun.name)
    if noun.article == "the remaining":
        return any(
            theirs.article == noun.article and words <= english.content_words(theirs.name) for theirs in other.objects
        )
    if any(words <= english.content_words(" ".join((theirs.name, *theirs.also))) for theirs in other.objects):
        return True
    if words == {"mixture"}:
        return any(len(referent.holder.ingredients) > 1 for referent in other.moment.objects)
    if other.moment.event.kind in ("add", "move", "prepare", "remove") and other.stated:
        return any(noun.keys and noun.keys == theirs.keys for theirs in other.objects)
    return any(noun.keys and noun.keys <= referent.holder.keys for referent in other.moment.objects)


def _holds(adjunct: Adjunct, other: Clause) -> bool:
    if adjunct.nouns and adjunct.nouns[0] in (wording.IT, wording.THEM):
        return True
    if adjunct.utensil:
        moment, kind = other.moment, english.head(adjunct.utensil.name)
        uses = [use.utensil for use in (moment.position.vessel, moment.position.appliance, *moment.tools) if use]
        if adjunct.utensil.sort == "burner" and not adjunct.stated:
            return True
        if adjunct.nouns[0].name == kind and any(english.head(u.name) == kind for u in uses):
            return True  # "the bowl" is any bowl
        if adjunct.utensil.sort == "tool":
            # An unwritten spoon is as good for one stirring as for another.
            has_its_own = any(use.origin is Origin.WRITTEN for use in moment.tools)
            return any(english.head(u.name) == kind for u in uses) or not (adjunct.stated or has_its_own)
        return (
            adjunct.utensil in uses
            or adjunct.utensil in moment.utensils.values()
            or not (adjunct.stated or moment.position.habitat)
        )
    words = _said(wording.phrase(adjunct))
    if any(theirs.role is adjunct.role and words <= _said(wording.phrase(theirs)) for theirs in other.adjuncts):
        return True
    keys = frozenset().union(*(noun.keys for noun in adjunct.nouns))
    return adjunct.role is Role.DESTINATION and bool(keys) and any(keys & r.holder.keys for r in other.moment.targets)


def _said(text: str) -> set[str]:
    return set(text.split()) - {"the", "a", "about", "another", "in", "into", "to", "on", "onto", "over"}


@lru_cache(maxsize=2)
def landmarks(recipe: Recipe) -> dict[Clause, Anchor]:
    """The events that a few words pick out from all the others, with those words."""
    marks = {}
    for clause in recipe.done:
        event = clause.moment.event
        is_vague = not clause.stated and (clause.moment.doubt or len(clause.objects) > 2 or event.kind == "tend")
        if clause.flaw or event.kind == "" or is_vague or event.verb in ("keep", "leave"):
            continue
        required = tuple(adjunct for adjunct in clause.adjuncts if adjunct.required)
        if (event.kind in ("move", "dip") and not required and not clause.of(Role.DESTINATION)) or not all(
            a.usable for a in required
        ):
            continue
        first = next((a for a in clause.of(Role.SOURCE, Role.DESTINATION) if a.stated and a.usable), None)
        mark = Anchor("", clause, required or ((first,) if first else ()))
        is_short = len(wording.describe(mark).split()) <= _MAX_LANDMARK_WORDS
        if is_short and not any(fits(clause.objects, mark.adjuncts, other) for other in like_events(recipe, clause)):
            marks[clause] = mark
    return marks
