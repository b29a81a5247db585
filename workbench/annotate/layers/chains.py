"""Coreference. A mention is new, or repeats an earlier one, or names what an earlier event made."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from workbench.annotate.layers.context import is_done
from workbench.annotate.layers.step import Step
from workbench.annotate.sheet import FOOD, Act, Sheet, Thing
from workbench.corpus.sentence import chain_name
from workbench.language.en.inflection import content_words
from workbench.language.en.lexicon import is_food
from workbench.language.en.word_classes import DETERMINERS
from workbench.learning.network import NOTHING, Answer, Decision, Odds, bucket
from workbench.recipes.kitchen.model import food_sort
from workbench.recipes.reading.kinds import habitat_sort

_RECENT_THINGS = 4
_RECENT_ACTS = 10
_MAKE_NOTHING = ("adjust", "tend", "discard", "serve")
_LIKELY = 0.3
_LIKELY_IF_RENAMED = 0.5  # a wrong link between unlike names gives nonsense


class _Case(NamedTuple):
    thing: Thing
    antecedents: list[Thing | Act]


def _cases(sheet: Sheet) -> Iterator[tuple[_Case, Decision]]:
    last: dict[str, Thing] = {}  # by name, the most recent last
    makers = [_Maker(act, sheet) for act in sheet.acts if act.kind not in _MAKE_NOTHING]
    for thing in sheet.things:
        is_listed = thing.head in sheet.listed_words
        is_made = is_food(thing.head, "made", "generic", "shape", "part") or thing.line.word(thing.end) == "mixture"
        earlier = [other for other in reversed(last.values()) if (other.sort == FOOD) == (thing.sort == FOOD)]
        may_be_renamed = thing.sort != FOOD or is_made or not is_listed
        things = [o for n, o in enumerate(earlier) if o.words & thing.words or (may_be_renamed and n < _RECENT_THINGS)]
        acts = []
        if thing.sort == FOOD and (may_be_renamed or (things and thing.keys != things[0].keys)):
            acts = [m for m in reversed(makers) if m.act.index <= thing.act and (may_be_renamed or m.made & thing.keys)]
            del acts[_RECENT_ACTS:]
        own = next((act for act in thing.line.acts if act.start == thing.participant_of), None)
        options = [_repeats(thing, other, n, sheet) for n, other in enumerate(things)]
        options += [maker.option(thing, acts[:n], own) for n, maker in enumerate(acts)]
        features = [*(_features(thing, own, sheet) if options else ()), f"listed={is_listed} {is_made} {thing.sort}"]
        features.append(f"seen={thing.name in last} {any(other.head == thing.head for other in things)} {is_made}")
        yield _Case(thing, [*things, *(maker.act for maker in acts)]), Decision(features, options)
        last.pop(thing.name, None)
        last[thing.name] = thing


def _features(thing: Thing, act: Act | None, sheet: Sheet) -> list[str]:
    line = thing.line
    lead = line.words[max(thing.start - 3, 0) : thing.start]
    determiner = next((word for word in reversed(lead) if word in DETERMINERS), "")
    return [
        f"head={thing.head}",
        f"first={line.words[thing.start] if thing.end > thing.start + 1 else ''}",
        f"sort={food_sort(thing.name) if thing.sort == FOOD else habitat_sort(thing.name)}",
        f"determiner={determiner} {thing.sort}",
        f"-1={line.word(thing.start - 1)}",
        f"-2={line.word(thing.start - 2)}",
        f"+1={line.word(thing.end)}",
        f"amount={any(word[:1].isnumeric() for word in lead)}",
        f"verb={act.verb if act else ''}",
        f"kind={act.kind if act else ''} {bucket(len(act.things)) if act else ''}",
        f"list lines={bucket(sum(thing.head in words for words in sheet.listed))}",
        f"in one line={any(thing.words <= words for words in sheet.listed)}",
    ]


def _repeats(thing: Thing, other: Thing, rank: int, sheet: Sheet) -> list[str]:
    ours, theirs = thing.words, other.words
    overlap = (
        "same" if ours == theirs else "less" if ours < theirs else "more" if ours > theirs else bool(ours & theirs)
    )
    match = f"{overlap} {thing.head == other.head}"
    same_line = any(ours & words and theirs & words and ours | theirs <= words for words in sheet.listed)
    return [
        f"m match={match} {thing.sort}",
        f"m rank={bucket(rank)} {thing.head == other.head}",
        f"m head={other.head}",
        f"m heads={thing.head} {other.head if thing.head != other.head else '='}",
        f"m inside={thing.head in theirs} {other.head in ours}",
        f"m kitchen={bool(thing.keys & other.keys)} {bool(thing.keys)} {thing.head == other.head}",
        f"m distance={bucket(thing.act - other.act)}",
        f"m one line={same_line} {match}",
        f"m sort={other.sort} {habitat_sort(other.name) == habitat_sort(thing.name)} {is_food(other.head, 'made')}",
        f"m -1={other.line.word(other.start - 1)}",
        f"m verb={sheet.acts[other.act].kind if other.act >= 0 else ''}",
    ]


class _Maker:
    """An event that may have made what a later mention names, with the features that are its own."""

    def __init__(self, act: Act, sheet: Sheet) -> None:
        inputs = act.moment.inputs if act.moment else ()
        leaves = [leaf for food in inputs for leaf in food.ingredients]
        sorts = [leaf.sort for leaf in leaves]
        previous, following = (sheet.acts[min(max(act.index + by, 0), len(sheet.acts) - 1)] for by in (-1, 1))
        has_flour = [any(leaf.sort == "powder" for leaf in food.ingredients) for food in inputs]
        self.act, self.made, self.following = act, act.handled, following
        self.foods = [thing for thing in act.things if thing.sort == FOOD]
        self.inside = " ".join(leaf.name for leaf in leaves)
        self.joins, self.mixes = is_done(act) and len(inputs) > 1, is_done(act) and act.kind == "mix"
        self.role = f"{act.kind} {min(len(inputs), 2)}"
        self.make_up = f"{round(2 * sorts.count('solid') / max(len(sorts), 1))} {any(has_flour)} {all(has_flour)}"
        self.features = [
            f"e verb={act.verb}",
            f"e form={act.moment.event.mood if act.moment else ''} {act.line.word(act.start + 1)}",
            f"e kind={act.kind} {bucket(len(inputs))} {len(self.foods) < len(act.things)}",
            f"e then={following.kind} {following.line is act.line} {bool(following.handled & self.made)}",
            f"e then verb={following.verb} {following.line.step == act.line.step}",
            f"e after={previous.kind} {previous.line is act.line} {bool(previous.handled & self.made)}",
            f"e leaves={bucket(len(leaves))} {bucket(len(self.foods))}",
            f"e mixtures={sum(len(food.ingredients) > 1 for food in inputs)}",
            *(f"e holds={sort}" for sort in dict.fromkeys(sorts)),
        ]

    def option(self, thing: Thing, later: list["_Maker"], own: Act | None) -> list[str]:
        act, made = self.act, self.made
        since = [other for other in later if other.act is not own and not made.isdisjoint(other.made)]
        grown, mixed = sum([other.joins for other in since]), sum([other.mixes for other in since])
        telling = thing.words - {"mixture", "mix"}
        named_here = next((min(n, 2) for n, other in enumerate(self.foods) if other.words & telling), "")
        named_inside = any(word in self.inside for word in telling)
        is_used = own is not None and not made.isdisjoint(own.handled)
        is_other_one = own is not None and any(o is not thing and o.keys & made for o in own.things)
        share = round(4 * len(made & thing.keys) / len(made | thing.keys)) if made & thing.keys else "no"
        return [
            *self.features,
            f"e role={self.role} {min(grown, 2)} {min(mixed, 2)}",
            f"e head role={thing.head} {act.kind} {grown > 0}",
            f"e head holds={thing.head} {self.make_up}",
            f"e is own={act is own} {self.following is own} {bucket(thing.line.step - act.line.step)}",
            f"e rank={bucket(len(later))}",
            f"e since={bucket(len(since))} {bucket(grown)}",
            f"e named={named_here} {named_inside} {len(telling - {thing.head}) > 0}",
            f"e used={is_used} {is_other_one} {grown > 0}",
            f"e share={share} {bool(thing.keys)} {any(other.head == thing.head for other in self.foods)}",
        ]


def _lessons(sheet: Sheet, case: _Case) -> Iterator[Sequence[Answer]]:
    chain = case.thing.chain
    things = [n for n, a in enumerate(case.antecedents) if isinstance(a, Thing) and a.chain == chain]
    acts = [n for n, a in enumerate(case.antecedents) if isinstance(a, Act) and chain in a.annotated("Result")]
    is_known = any(t.chain == chain for t in sheet.things[: sheet.things.index(case.thing)]) or any(
        chain in act.annotated("Result") for act in sheet.acts
    )
    if chain and case.antecedents and (things or acts or (not is_known and _ties_repeats(sheet))):
        yield things or acts[-1:] or [NOTHING]


@lru_cache(maxsize=1)
def _ties_repeats(sheet: Sheet) -> bool:
    """In some recipes the annotator gave nearly every mention a chain of its own, which says nothing."""
    first: dict[str, str] = {}
    tied = []
    for thing in sheet.things:
        if thing.sort == FOOD and food_sort(thing.name) in ("solid", "generic"):
            tied += [first[thing.name] == thing.chain] if thing.name in first else []
            first[thing.name] = thing.chain
    return 2 * sum(tied) > len(tied) or not tied


def _apply(sheet: Sheet, weighed: list[tuple[_Case, Odds]]) -> None:
    for (thing, antecedents), odds in weighed:
        by_chain: dict[str | Act, float] = {}
        for answer, probability in odds.ranked(0.01):
            source = antecedents[int(answer)]
            key = source.chain if isinstance(source, Thing) else next(iter(source.chains("Result")), source)
            by_chain[key] = by_chain.get(key, 0) + probability
        best = max(by_chain, key=by_chain.__getitem__, default="")
        confidence = by_chain.get(best, 0)
        exact, is_made = confidence, isinstance(best, Act) and _may_be_made(thing, sheet)
        if is_made:  # which event made it matters less than that one did
            confidence = sum(p for key, p in by_chain.items() if isinstance(key, Act))
        is_renamed = not isinstance(best, Act) and thing.words.isdisjoint(content_words(chain_name(best)))
        least = _LIKELY_IF_RENAMED if is_renamed or (isinstance(best, Act) and not is_made) else _LIKELY
        if confidence < least or thing.result_of is not None:
            best, confidence = "", 1 - odds.of_something
        if isinstance(best, Act):
            best = _name_the_result(sheet, best, thing, exact)
        thing.chain = best or thing.line.new_chain(thing.name, thing.start)
        thing.line.note("chains", thing.start, thing.chain, confidence)


def _may_be_made(thing: Thing, sheet: Sheet) -> bool:
    return is_food(thing.head, "made", "generic") and not any(thing.words <= line for line in sheet.listed)


def _name_the_result(sheet: Sheet, act: Act, thing: Thing, confidence: float) -> str:
    if "hidden" not in sheet.missing:
        return ""
    chain = act.line.new_chain(thing.name, act.start)
    act.hidden.append(("Result", chain))
    act.line.note("hidden", act.start, f"Result={chain}", confidence)
    return chain


CHAINS = Step("chains", "chains", _cases, _lessons, _apply)
