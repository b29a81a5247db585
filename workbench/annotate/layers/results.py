"""Hidden results that the text never goes on to name."""

import re
from collections.abc import Iterator, Sequence

from workbench.annotate.layers.context import contexts, is_done
from workbench.annotate.layers.step import Step
from workbench.annotate.sheet import FOOD, Act, Sheet
from workbench.corpus.sentence import chain_name
from workbench.language.en.inflection import head, participle
from workbench.language.en.lexicon import is_food
from workbench.learning.network import NOTHING, Answer, Decision, Odds, bucket

_MIXTURE = "mixture"
_NAMES = ("dough", "batter", "soup", "salad", "cake", "cookie", "dressing", "sauce", "filling", "marinade", "stew")
_AFTERWARDS = ("serve", "rest", "remove", "move", "dress", "tend", "prepare", "")
_LIKELY = 0.16
_SURE_OF_THE_NAME = 0.5


def _named_later(sheet: Sheet) -> list[Act]:
    written = {thing.chain for thing in sheet.things}
    return [act for act in sheet.acts if written.intersection(act.chains("Result"))]


def _cases(sheet: Sheet) -> Iterator[tuple[Act, Decision]]:
    named = {act: act.handled for act in _named_later(sheet)}
    text = sheet.document.text.lower().rpartition("\n\n")[2]
    hints = [f"text has={name}" for name in _NAMES if name in text]
    for act, features in zip(sheet.acts, contexts(sheet), strict=True):
        if act in named or not is_done(act) or act.moment is None:
            continue
        keys = act.handled
        related = [other.index - act.index for other in named if named[other] & keys]
        leaves = [leaf for food in act.moment.outputs for leaf in food.ingredients]
        following = next((t for t in sheet.things if t.act > act.index and t.sort == FOOD and t.keys & keys), None)
        own = [
            f"result before={bucket(max((d for d in related if d < 0), default=0))}",
            f"result after={bucket(min((d for d in related if d > 0), default=0))}",
            f"mentioned again={bucket(following.act - act.index) if following else ''}",
            *{f"has={head(leaf.name)}": 0 for leaf in leaves[:12]},
        ]
        yield act, Decision(features + own + hints)


def _lessons(sheet: Sheet, act: Act) -> Iterator[Sequence[Answer]]:
    names = [head(chain_name(chain)) for chain in act.annotated("Result")]
    yield [name if name in _NAMES else _MIXTURE for name in names] or [NOTHING]


def _apply(sheet: Sheet, weighed: list[tuple[Act, Odds]]) -> None:
    likelihood = {act.index: odds.of_something for act, odds in weighed}
    for act, odds in weighed:
        is_a_peak = all(odds.of_something >= likelihood.get(act.index + side, 0) for side in (-1, 1))
        is_written = any(thing.result_of == act.start for thing in act.line.things)
        if odds.of_something >= _LIKELY and is_a_peak and not is_written and (name := _name(sheet, act, odds)):
            chain = act.line.new_chain(name, act.start)
            act.hidden.append(("Result", chain))
            act.line.note("hidden", act.start, f"Result={chain}", odds.of_something)


def _name(sheet: Sheet, act: Act, odds: Odds) -> str:
    """As a cook would call it; '' where nothing fits, since a baked cake is no mixture."""
    foods = act.moment.outputs if act.moment else ()
    if len(foods) != 1:
        return ""
    later = [other for other in sheet.acts[act.index + 1 :] if is_done(other) and other.handled & act.handled]
    dish = _last_word(dict(sheet.document.metadata).get("title", ""))
    is_finished = act.kind in ("bake", "cook", "rest", "mix", "add") and all(
        other.kind in _AFTERWARDS for other in later
    )
    is_all_of_it = 3 * len(foods[0].ingredients) >= 2 * len(sheet.listed)
    if is_finished and is_all_of_it and is_food(head(dish), "made", "dish") and not is_food(head(dish), "generic"):
        return dish
    name, probability = odds.ranked()[0]
    if name != _MIXTURE and probability >= _SURE_OF_THE_NAME * odds.of_something:
        return "cookies" if name == "cookie" else str(name)
    mains = [food for food in foods[0].ingredients if not food.is_minor]
    if len(mains) == 1 and mains[0].sort == "solid" and act.kind in ("bake", "cook") and " " not in mains[0].name:
        return f"{participle(act.verb)} {mains[0].name}"
    return _MIXTURE if len(foods[0].ingredients) > 1 and act.kind in ("add", "mix", "cook") else ""


def _last_word(title: str) -> str:
    """'Chicken Soup with Rice' -> 'soup'."""
    words = re.findall(r"[^\W\d_]+", re.split(r" (?:with|in|for|alla|au|à) |[(,:]", title.lower())[0])
    return words[-1] if words else ""


RESULTS = Step("results", "hidden", _cases, _lessons, _apply)
