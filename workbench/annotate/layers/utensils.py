"""Hidden tools and habitats: one that the recipe names elsewhere, or a common one that it never does."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from workbench.annotate.layers.context import contexts, is_done
from workbench.annotate.layers.step import Step
from workbench.annotate.sheet import FOOD, HABITAT, TOOL, Act, Sheet, Thing
from workbench.corpus.sentence import chain_name
from workbench.language.en.inflection import head
from workbench.language.en.lexicon import lexicon
from workbench.learning.network import NOTHING, Answer, Decision, Odds, bucket
from workbench.recipes.reading.kinds import habitat_sort

_KEYS = {TOOL: "Tool", HABITAT: "Habitat"}
_LIKELY = 0.22
_LIKELY_IF_CLEAR = 0.12
_IN_PLAY = 5


class _Case(NamedTuple):
    act: Act
    things: list[Thing]


def _cases(sort: str, sheet: Sheet) -> Iterator[tuple[_Case, Decision]]:
    mentions = [thing for thing in sheet.things if thing.sort != FOOD and (sort == HABITAT or _is_used(thing))]
    linked = {thing: act for act in sheet.acts for thing in act.things}
    for act, features in zip(sheet.acts, contexts(sheet), strict=True):
        own = {thing.chain for thing in act.things}
        earlier = {t.chain: t for t in mentions if t.act < act.index and t.chain not in own}
        recent = sorted(earlier.values(), key=lambda thing: (-thing.act, -thing.start))[:_IN_PLAY]
        ahead = [t for t in mentions if act.index <= t.act <= act.index + 2 and t.chain not in {*own, *earlier}][:1]
        options = [_option(t, n, act, linked.get(t), sheet) for n, t in enumerate(recent + ahead)]
        named = [f"named={' '.join(sorted({habitat_sort(thing.name) for thing in recent}))}"]
        yield _Case(act, recent + ahead), Decision(features + named, options)


def _is_used(thing: Thing) -> bool:
    return thing.sort == TOOL or thing.head in lexicon().noun_lists["machines"]


def _option(thing: Thing, rank: int, act: Act, source: Act | None, sheet: Sheet) -> list[str]:
    position = act.moment.position if act.moment else None
    uses = position.uses if position else []
    sort = habitat_sort(thing.name) or thing.sort
    between = sheet.acts[thing.act + 1 : act.index]
    return [
        f"u head={thing.head}",
        f"u sort={sort} {act.kind}",
        f"u rank={rank} {thing.act >= act.index}",
        f"u distance={bucket(act.index - thing.act)}",
        f"u near={thing.line is act.line} {thing.line.step == act.line.step}",
        f"u verb={source.verb if source else ''}",
        f"u same={source is not None and source.verb == act.verb} {source is not None and source.kind == act.kind}",
        f"u -1={thing.line.word(thing.start - 1 - (thing.line.word(thing.start - 1) in ('the', 'a')))}",
        f"u kitchen={any(head(use.utensil.name) == thing.head for use in uses)} {bool(uses)}",
        f"u food={bool(source and source.handled & act.handled)} {bool(source and source.handled)}",
        *{f"u past={other.kind}": 0 for other in between if other.kind in ("remove", "drain", "move", "bake", "cook")},
    ]


def _right(case: _Case, chain: str, sort: str) -> Sequence[Answer]:
    name = chain_name(chain).lower()
    written = [n for n, thing in enumerate(case.things) if thing.annotated_chain == chain]
    namesakes = [n for n, thing in enumerate(case.things) if thing.head == head(name)]
    return written or [*namesakes[:1], *[usual for usual in _usual(sort) if head(usual) == head(name)]]


def _usual(sort: str) -> list[str]:
    return lexicon().unwritten[sort]


def _lessons(sort: str, sheet: Sheet, case: _Case) -> Iterator[Sequence[Answer]]:
    act = case.act
    if chains := act.annotated(_KEYS[sort]):
        yield from filter(None, [_right(case, chains[0], sort)])
    elif sort == HABITAT and (carried := _carried_over(sheet, act)):
        yield [NOTHING, *_right(case, carried, sort)]
    else:
        yield [NOTHING]


def _carried_over(sheet: Sheet, act: Act) -> str:
    """Annotators often leave out a habitat that stays the same, so there both answers are right."""
    if not is_done(act) or act.kind not in ("add", "mix", "cook", "dress", "tend"):
        return ""
    for other in reversed(sheet.acts[: act.index + 1]):
        if chains := [t.annotated_chain for t in other.things if t.sort == HABITAT] + other.annotated("Habitat"):
            return chains[-1] if other is not act else ""
    return ""


def _as_written(answer: Answer, act: Act, things: list[Thing]) -> Answer:
    """'A pan' is the wok, once the recipe has named one."""
    if isinstance(answer, int) or habitat_sort(answer) not in ("pan", "chamber"):
        return answer
    alike = (n for n, t in enumerate(things) if t.act < act.index and habitat_sort(t.name) == habitat_sort(answer))
    return next((n for n in alike if habitat_sort(answer) == "pan" or things[n].head == head(answer)), answer)


def _makes_sense(answer: Answer, act: Act, things: list[Thing], sort: str) -> bool:
    """Nothing is hidden that the event names, food stays in its vessel, and nobody fries in a bowl."""
    name = things[answer].name if isinstance(answer, int) else answer
    if any(thing.sort == sort and habitat_sort(thing.name) == habitat_sort(name) for thing in act.things):
        return False
    if head(name) == "knife" and act.verb in ("grate", "zest", "sift", "mash", "grind"):
        return False
    if head(name) in ("lid", "cover"):
        return act.kind in ("tend", "cook")
    vessel = act.moment.position.vessel if act.moment else None
    if sort == TOOL and vessel and head(vessel.utensil.name) in lexicon().noun_lists["machines"]:
        return act.kind != "mix"
    if sort == HABITAT and habitat_sort(name) in ("bowl", "pan", "bakeware"):
        is_there = vessel is not None and habitat_sort(vessel.utensil.name) == habitat_sort(name)
        is_made_up = isinstance(answer, str) and vessel is not None and vessel.utensil.mixes
        if not is_there and (is_made_up or act.kind in ("dress", "serve")):
            return False
    unfit = {"cook": ("bowl", "surface", "station"), "add": ("chamber", "station"), "mix": ("chamber",)}
    return sort == TOOL or habitat_sort(name) not in unfit.get(act.kind, ())


def _apply(sort: str, sheet: Sheet, weighed: list[tuple[_Case, Odds]]) -> None:
    made_up: dict[str, tuple[str, frozenset[int]]] = {}  # by name: the chain, and the foods that it has held
    for (act, things), odds in weighed:
        ranked = [(_as_written(answer, act, things), p) for answer, p in odds.ranked(0.01)]
        for answer in [answer for answer, _ in ranked[:1] if _makes_sense(answer, act, things, sort)]:
            probability = sum(p for other, p in ranked if other == answer)
            # Annotators skip half the tools; one that is clear, if there is any, is worth giving.
            if probability < (_LIKELY_IF_CLEAR if probability > 0.55 * odds.of_something and is_done(act) else _LIKELY):
                continue
            if isinstance(answer, int):
                chain = things[answer].chain
            else:
                chain, held = made_up.get(answer, ("", frozenset()))
                is_another = habitat_sort(answer) in ("bowl", "pan") and sort == HABITAT and not held & act.handled
                chain = act.line.new_chain(answer, act.start) if not chain or is_another else chain
                made_up[answer] = chain, act.handled
            act.hidden.append((_KEYS[sort], chain))
            act.line.note("hidden", act.start, f"{_KEYS[sort]}={chain}", probability / odds.of_something)


TOOLS, HABITATS = (
    Step(f"{sort}s", "hidden", partial(_cases, sort), partial(_lessons, sort), partial(_apply, sort)) for sort in _KEYS
)
