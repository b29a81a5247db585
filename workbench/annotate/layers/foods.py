"""Hidden ingredients: an elided one (`Drop`) among the things in play, or an implied one (`Shadow`) like water."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.annotate.layers.context import contexts
from workbench.annotate.layers.step import Step
from workbench.annotate.sheet import FOOD, TOOL, Act, Sheet, Thing
from workbench.corpus.sentence import chain_name
from workbench.language.en.inflection import head
from workbench.language.en.lexicon import is_food
from workbench.learning.network import NOTHING, Answer, Decision, Odds, bucket
from workbench.recipes.kitchen.model import Referent, food_sort
from workbench.recipes.reading.model import Origin

_IMPLIED = ("water", "oil", "butter", "salt", "flour")
_IN_PLAY = 12
_LIKELY = 0.22
_ALSO_LIKELY = 0.22


@dataclass
class _InPlay:
    """A chain, as it was last seen."""

    chain: str
    act: int
    keys: frozenset[int]
    features: list[str]
    is_result: bool = False
    absorbed: int = 0  # how many later results hold it


class _Case(NamedTuple):
    act: Act
    chains: list[str]
    keys: list[frozenset[int]]


def _cases(sheet: Sheet) -> Iterator[tuple[_Case, Decision]]:
    in_play: dict[str, _InPlay] = {}  # the most recent last
    waiting = list(reversed(sheet.things))
    for act, features in zip(sheet.acts, contexts(sheet), strict=True):
        while waiting and waiting[-1].act < act.index:
            _see(in_play, waiting.pop(), sheet)
        own = {thing.chain for thing in act.things}
        recent = [thing for thing in reversed(in_play.values()) if thing.chain not in own]
        recent = recent[:_IN_PLAY] + [thing for thing in recent[_IN_PLAY:] if thing.is_result and not thing.absorbed]
        views = _views(act)
        options = [[*thing.features, *_in_relation(thing, act, n, views)] for n, thing in enumerate(recent)]
        # "Peel and cut the apples"
        ahead = [t for t in act.line.things if t.start > act.start and t.chain not in own and t.sort == FOOD][:3]
        options += [
            [f"ahead={n} {bucket(t.act - act.index)} {bucket(t.start - act.start)}", f"seen={t.chain in in_play}"]
            for n, t in enumerate(ahead)
        ]
        has_result = [f"makes={bool(act.chains('Result'))}"]
        offered: list[_InPlay | Thing] = [*recent, *ahead]
        yield (
            _Case(act, [thing.chain for thing in offered], [thing.keys for thing in offered]),
            Decision(features + has_result, options),
        )
        if results := act.chains("Result"):
            while waiting and waiting[-1].act == act.index and waiting[-1].line is act.line:
                _see(in_play, waiting.pop(), sheet)
            _see_result(in_play, act, results[0])


def _see(in_play: dict[str, _InPlay], thing: Thing, sheet: Sheet) -> None:
    if thing.sort == TOOL or not thing.chain:
        return
    known = in_play.pop(thing.chain, None)
    act = next((act for act in thing.line.acts if act.start == thing.participant_of), None)
    fellows = [other for other in act.things if other.sort == FOOD] if act else []
    is_result = bool(known and known.is_result) or is_food(thing.head, "made")
    features = [
        f"t head={thing.head}",
        f"t sort={food_sort(thing.name) if thing.sort == FOOD else thing.sort} {is_result} {known is not None}",
        f"t verb={act.verb if act else ''}",
        f"t place={bucket(fellows.index(thing)) if thing in fellows else ''} of {bucket(len(fellows))}",
        f"t -1={thing.line.word(thing.start - 1 - (thing.line.word(thing.start - 1) == 'the'))}",
    ]
    keys = thing.keys | (known.keys if known else frozenset())
    in_play[thing.chain] = _InPlay(thing.chain, act.index if act else thing.act, keys, features, is_result)


def _see_result(in_play: dict[str, _InPlay], act: Act, chain: str) -> None:
    keys, own = act.handled, {thing.chain for thing in act.things}
    for thing in in_play.values():
        thing.absorbed += bool(thing.keys & keys) or thing.chain in own
    in_play.pop(chain, None)
    sure = next((round(5 * p.confidence) for p in act.line.predictions if p.value == f"Result={chain}"), "")
    in_play[chain] = _InPlay(
        chain,
        act.index,
        keys,
        ["t result", f"t verb={act.verb}", f"t made={head(chain_name(chain))}", f"t sure={sure}"],
        is_result=True,
    )


def _views(act: Act) -> list[frozenset[int]]:
    """The foods that the kitchen infers as the object, as the target, and that go with the written ones."""

    def keys(referents: Sequence[Referent], inferred: bool) -> frozenset[int]:
        return frozenset().union(
            *(r.holder.keys for r in referents if (r.entity.origin is Origin.INFERRED) == inferred)
        )

    objects, targets = (act.moment.objects, act.moment.targets) if act.moment else ((), ())
    return [keys(objects, True), keys(targets, True), keys(objects + targets, False), act.handled]


def _in_relation(thing: _InPlay, act: Act, rank: int, views: list[frozenset[int]]) -> list[str]:
    seen_in = "".join(["-" if view.isdisjoint(thing.keys) else "x" for view in views])
    return [
        f"t kitchen={seen_in} {thing.is_result} {min(thing.absorbed, 2)}",
        f"t rank={bucket(rank)}",
        f"t distance={bucket(act.index - thing.act)} {thing.is_result} {thing.absorbed > 0}",
    ]


def _lessons(sheet: Sheet, case: _Case) -> Iterator[Sequence[Answer]]:
    """An example for each hidden ingredient, so that several can be likely at once."""
    wanted = case.act.annotated("Drop", "Shadow")
    if not wanted:
        yield [NOTHING]
    for chain in wanted[:3]:
        name = head(chain_name(chain))
        right = [n for n, other in enumerate(case.chains) if head(chain_name(other)) == name]
        if right or name in _IMPLIED:
            yield right or [name]


def _apply(sheet: Sheet, weighed: list[tuple[_Case, Odds]]) -> None:
    for (act, chains, keys), odds in weighed:
        for rank, (answer, probability) in enumerate(odds.ranked(_ALSO_LIKELY)):
            if isinstance(answer, str):
                role = "Shadow", act.line.new_chain(answer, act.start)
            else:
                role = "Drop", chains[answer]
            if role not in act.hidden and (rank or probability >= _LIKELY):
                act.hidden.append(role)
                act.line.note("hidden", act.start, "=".join(role), _confidence(act, answer, keys, odds))


def _confidence(act: Act, answer: Answer, keys: list[frozenset[int]], odds: Odds) -> float:
    """Given that something is hidden. Naming another part of the same mixture would come to the same."""
    own = keys[answer] if isinstance(answer, int) else frozenset()
    together = [*(food.keys for food in (act.moment.before if act.moment else ())), act.handled]
    whole = own.union(*(group for group in together if group & own))
    same = [p for other, p in odds.ranked(0.01) if other == answer or (isinstance(other, int) and keys[other] & whole)]
    return min(sum(same) / odds.of_something, 1)


FOODS = Step("foods", "hidden", _cases, _lessons, _apply)
