"""Which event of its sentence each mention takes part in, or results from."""

from collections.abc import Iterator, Sequence

from workbench.annotate.layers.step import Step
from workbench.annotate.sheet import FOOD, Act, Line, Sheet, Thing
from workbench.language.en.lexicon import is_food
from workbench.language.en.word_classes import PREPOSITIONS, SUBORDINATORS
from workbench.learning.network import NOTHING, Answer, Decision, Odds, bucket

_MAKING = ("form", "make", "create", "obtain", "get", "produce", "become", "shape")
_NEAREST = 6
_BY_RULE = 0.8  # the confidence of a result that the network did not link


def _candidates(thing: Thing) -> list[Act]:
    return sorted(thing.line.acts, key=lambda act: abs(act.start - thing.start))[:_NEAREST]


def _ancestors(line: Line, token: int) -> list[int]:
    path = [token]
    while (head := line.tree[path[-1]].head) is not None and head not in path:
        path.append(head)
    return path


def _cases(sheet: Sheet) -> Iterator[tuple[Thing, Decision]]:
    for line in sheet.lines:
        opener, previous = "", None
        for thing in line.things if line.acts else ():
            lead = line.words[previous.end if previous else 0 : thing.start]
            acts_in_lead = [
                act.start for act in line.acts if (previous.end if previous else 0) <= act.start < thing.start
            ]
            since_verb = line.words[acts_in_lead[-1] + 1 : thing.start] if acts_in_lead else lead
            opener = next(
                (w for w in reversed(since_verb) if w in PREPOSITIONS | SUBORDINATORS), "" if acts_in_lead else opener
            )
            before = line.words[: thing.start]
            features = [
                f"sort={thing.sort}",
                f"head={thing.head}",
                f"opener={opener} {thing.sort}",
                f"-1={line.word(thing.start - 1)}",
                f"-2={line.word(thing.start - 2)}",
                f"+1={line.word(thing.end)}",
                f"relation={line.tree[thing.end - 1].relation}",
                f"bracketed={before.count('(') > before.count(')')}",
                f"after={previous.sort if previous and not acts_in_lead else ''} {bucket(len(lead))}",
                f"repeated={any(t.head == thing.head for t in line.things if t.start < thing.start)}",
            ]
            path = _ancestors(line, thing.end - 1)
            yield thing, Decision(features, [_option(thing, act, path) for act in _candidates(thing)])
            previous = thing


def _option(thing: Thing, act: Act, path: list[int]) -> list[str]:
    line = thing.line
    side = "left" if act.start < thing.start else "right"
    first, last = (act.start + 1, thing.start) if side == "left" else (thing.end, act.start)
    between = [other for other in line.acts if first <= other.start < last]
    words = line.words[first:last]
    above = path.index(act.start) if act.start in path else -1
    is_lowest = above > 0 and not any(other.start in path[:above] for other in line.acts)
    shape = f"{line.words[act.start][-2:] if line.words[act.start] != act.verb else 'base'}"
    return [
        f"o side={side} {len(between)}",
        f"o verb={act.verb}",
        f"o kind={act.kind} {side}",
        f"o form={shape} {side} {len(between)}",
        f"o before={line.word(act.start - 1)}",
        f"o after={line.word(act.start + 1)}",
        f"o relation={line.tree[act.start].relation}",
        f"o distance={side} {bucket(len(words))}",
        f"o above={above > 0} {is_lowest} {line.tree[path[above - 1]].relation if above > 0 else ''}",
        f"o first={act is line.acts[0]} {side}",
        f"o things between={bucket(sum(first <= t.start < last for t in line.things))} {side}",
        *(f"o past={word} {side}" for word in (",", ";", "and", "until", "then", ".") if word in words),
        *(f"o past verb={line.word(o.start - 1)} {line.words[o.start] == o.verb}" for o in between[:2]),
    ]


def _lessons(sheet: Sheet, thing: Thing) -> Iterator[Sequence[Answer]]:
    linked = (thing.participant_of, thing.result_of)
    yield [n for n, act in enumerate(_candidates(thing)) if act.start in linked] or [NOTHING]


def _apply(sheet: Sheet, weighed: list[tuple[Thing, Odds]]) -> None:
    for thing, odds in weighed:
        earlier = [(act, _BY_RULE) for act in thing.line.acts if act.start < thing.start]
        linked = [(_candidates(thing)[int(answer)], confidence) for answer, confidence in odds.ranked(0.25)[:1]]
        makers = [(act, confidence) for act, confidence in (*linked, *earlier[-1:]) if _results_from(thing, act)]
        for act, confidence in (makers or linked)[:1]:
            if makers:
                thing.result_of = act.start
            else:
                thing.participant_of = act.start
            thing.line.note("links", thing.start, str(act.start), confidence)


def _results_from(thing: Thing, act: Act) -> bool:
    """'Mix to form a dough', 'roll into balls'. A rule, because R2VQ's training file has no result links."""
    lead = thing.line.words[act.start + 1 : thing.start]
    if thing.sort != FOOD or thing.start < act.start or "the" in lead[-3:] or not is_food(thing.head, "made", "shape"):
        return False
    is_shaped = "into" in lead[-4:] and (act.kind == "prepare" or "a" in lead[-3:] or is_food(thing.head, "shape"))
    return is_shaped or (act.verb in _MAKING and lead[:1] == ["a"] and len(lead) < 5)


LINKS = Step("links", "links", _cases, _lessons, _apply)
