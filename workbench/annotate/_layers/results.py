"""Hidden results that the text never goes on to name."""

from collections.abc import Iterator, Sequence

from workbench.annotate._layers.context import contexts, handled, is_done
from workbench.annotate._layers.step import Step, bucket
from workbench.annotate._network import NOTHING, Answer, Decision, Odds
from workbench.annotate._sheet import FOOD, Act, Sheet
from workbench.competence._english import head
from workbench.corpus._sentence import chain_name

_MIXTURE = "mixture"
_NAMES = ("dough", "batter", "soup", "salad")
_LIKELY = 0.22
_SURE_OF_THE_NAME = 0.6


def _named_later(sheet: Sheet) -> list[Act]:
    written = {thing.chain for thing in sheet.things}
    return [act for act in sheet.acts if written.intersection(act.chains("Result"))]


def _cases(sheet: Sheet) -> Iterator[tuple[Act, Decision]]:
    named = {act: handled(act) for act in _named_later(sheet)}
    for act, features in zip(sheet.acts, contexts(sheet), strict=True):
        if act in named or not is_done(act) or act.moment is None:
            continue
        keys = handled(act)
        related = [other.index - act.index for other in named if named[other] & keys]
        leaves = [leaf for food in act.moment.outputs for leaf in food.ingredients]
        following = next((t for t in sheet.things if t.act > act.index and t.sort == FOOD and t.keys & keys), None)
        own = [
            f"result before={bucket(max((d for d in related if d < 0), default=0))}",
            f"result after={bucket(min((d for d in related if d > 0), default=0))}",
            f"mentioned again={bucket(following.act - act.index) if following else ''}",
            *{f"has={head(leaf.name)}": 0 for leaf in leaves[:12]},
        ]
        yield act, Decision(features + own)


def _lessons(sheet: Sheet, act: Act) -> Iterator[Sequence[Answer]]:
    names = [head(chain_name(chain)) for chain in act.annotated("Result")]
    yield [name if name in _NAMES else _MIXTURE for name in names] or [NOTHING]


def _apply(sheet: Sheet, weighed: list[tuple[Act, Odds]]) -> None:
    likelihood = {act.index: odds.of_something for act, odds in weighed}
    for act, odds in weighed:
        is_a_peak = all(odds.of_something >= likelihood.get(act.index + side, 0) for side in (-1, 1))
        is_written = any(thing.result_of == act.start for thing in act.line.things)
        if odds.of_something >= _LIKELY and is_a_peak and not is_written:
            name, probability = odds.ranked()[0]
            is_sure = probability >= _SURE_OF_THE_NAME * odds.of_something
            chain = act.line.new_chain(str(name) if is_sure else _MIXTURE, act.start)
            act.hidden.append(("Result", chain))
            act.line.note("hidden", act.start, f"Result={chain}", odds.of_something)


RESULTS = Step("results", "hidden", _cases, _lessons, _apply)
