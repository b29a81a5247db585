"""What the decisions about hidden roles know of an event: its words, its neighbours and the kitchen."""

from functools import lru_cache

from workbench.annotate.sheet import FOOD, Act, Sheet
from workbench.language.en.inflection import head
from workbench.learning.network import bucket
from workbench.recipes.kitchen.model import Use
from workbench.recipes.reading.model import Mood, Origin, Role


def is_done(act: Act) -> bool:
    return act.moment is not None and act.moment.event.mood is Mood.DONE


@lru_cache(maxsize=64)
def contexts(sheet: Sheet) -> list[list[str]]:
    """The features of each act."""
    done = [act for act in sheet.acts if is_done(act)]
    found = []
    for act in sheet.acts:
        earlier, later = [a for a in done if a.index < act.index], [a for a in done if a.index > act.index]
        features = [*_words(act), *_kitchen(act), f"from start={bucket(len(earlier))}", f"to end={bucket(len(later))}"]
        for side, others in (("last", earlier[::-1]), ("next", later)):
            same_food = [other for other in others if not act.handled.isdisjoint(other.handled)]
            features += [f"{side} with food={other.verb}" for other in same_food[:1]]
            features += [f"{side} kinds with food={' '.join(other.kind for other in same_food[:2])}"]
            features += {f"{side} ever={other.kind}": 0 for other in same_food}
            for other in others[:1]:
                features += [
                    f"{side}={other.verb}",
                    f"{side} kind={other.kind} {other.line is act.line} {other.line.step == act.line.step}",
                    f"{side} has={' '.join(sorted({thing.sort for thing in other.things}))} {other in same_food}",
                ]
        found.append(features)
    return found


def _words(act: Act) -> list[str]:
    line, start = act.line, act.start
    sorts = " ".join(sorted({thing.sort for thing in act.things}))
    foods = [thing for thing in act.things if thing.sort == FOOD]
    return [
        *[f"verb={act.verb}"] * 4,  # or a rare verb is outweighed by its surroundings
        f"verb has={act.verb} {sorts}",
        f"kind has={act.kind} {sorts}",
        f"form={'base' if line.words[start] == act.verb else line.words[start][-2:]}",
        f"-1={line.word(start - 1)}",
        f"+1={line.word(start + 1)}",
        f"+2={line.word(start + 2)}",
        f"verb+1={act.verb} {line.word(start + 1)}",
        f"foods={bucket(len(foods))} {act.kind}",
        f"in line={min(line.acts.index(act), 2)} {act is line.acts[-1]}",
        f"ends step={act is line.acts[-1]} {line.number}",
        *(f"with={thing.head}" for thing in (*act.things[:2], *act.things[2:][-1:])),
        *{f"line has={t.sort} {t.start < start}": 0 for t in line.things if t.participant_of != start},
    ]


def _kitchen(act: Act) -> list[str]:
    if (moment := act.moment) is None:
        return ["no moment"]
    event = moment.event
    leaves = [leaf for food in moment.outputs for leaf in food.ingredients]
    return [
        f"kind={event.kind}",
        f"mood={event.mood} {event.concurrent}",
        f"particle={event.particle} {bool(event.complement)}",
        f"objects={event.kind} {' '.join(sorted({entity.kind for entity in event.objects}))}",
        f"inferred={[any(r.entity.origin is Origin.INFERRED for r in rs) for rs in (moment.objects, moment.targets)]}",
        f"targets={bool(moment.targets)} {event.kind}",
        f"inputs={bucket(len(moment.inputs))} {event.kind}",
        f"leaves={bucket(len(leaves))}",
        f"mixtures={sum(len(food.ingredients) > 1 for food in moment.inputs)} of {bucket(len(moment.before))}",
        f"vessel={_described(moment.position.vessel)} {event.kind}",
        f"appliance={_described(moment.position.appliance)}",
        *{f"holds={leaf.sort}": 0 for leaf in leaves},
        *(f"main={head(food.name)}" for food in moment.outputs[:1]),
        *(f"role={phrase.role} {phrase.preposition}" for phrase in event.phrases),
        *(f"source={head(entity.name)}" for entity in event.entities(Role.SOURCE)),
    ]


def _described(use: Use | None) -> str:
    return f"{use.utensil.sort} {use.origin}" if use else ""
