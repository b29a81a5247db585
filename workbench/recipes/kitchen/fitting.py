"""Fitting the kitchen's networks on recipes that have labels of their states."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from workbench.corpus import Document
from workbench.corpus.states import EventState
from workbench.learning.network import NOTHING, Answer, Example, Network
from workbench.learning.training import Regime, fit_further, fit_network
from workbench.recipes.following.constraints import Limits
from workbench.recipes.following.course import Course, follow
from workbench.recipes.following.networks import Networks
from workbench.recipes.following.script import Script, members
from workbench.recipes.following.teaching import Lessons
from workbench.recipes.kitchen.place_choice import Choice, as_stated, by_network, right_answers
from workbench.recipes.kitchen.scoring import mark
from workbench.recipes.kitchen.simulation import place_all
from workbench.recipes.kitchen.tools import tool_choice
from workbench.recipes.kitchen.trust import trust_decisions, verdict

ENOUGH_RECIPES = 300  # with fewer, fitting goes on from the networks that there are
_FOLDS = 3
_PLACING = ("vessel", "appliance")
REGIMES = {
    "acting": Regime(),
    "entering": Regime(epochs=16),
    "reconsidering": Regime(epochs=16),
    "taking": Regime(epochs=16, feature_dropout=0.3, least_sightings=10),
    "leaving": Regime(rate=0.001, least_sightings=15),
    "vessel": Regime(epochs=8, least_sightings=8),
    "appliance": Regime(least_sightings=8, width=24),
    "tool": Regime(least_sightings=2, width=32),
    "trust": Regime(epochs=4, rate=0.001, feature_dropout=0.1, unit_dropout=0.1, least_sightings=40, width=16),
}

Examples = Mapping[str, list[Example]]


def fit_kitchen(documents: Sequence[Document], earlier: Networks) -> dict[str, Network]:
    """The documents are annotated, and have `states`."""
    lessons = [_lessons(Script(document)) for document in documents]
    if len(lessons) < ENOUGH_RECIPES:
        examples = _pooled([lesson.examples for lesson in lessons])
        return {name: fit_further(earlier[name], some) for name, some in examples.items() if some}
    # Trust is learnt from mistakes on recipes that the other networks have not seen.
    mistakes = []
    for fold in range(_FOLDS):
        networks = fit_networks([lesson for number, lesson in enumerate(lessons) if number % _FOLDS != fold])
        mistakes += [
            example for lesson in lessons[fold::_FOLDS] for example in _trust_examples(lesson.script, networks)
        ]
    return fit_networks(lessons) | _fitted([{"trust": mistakes}])


def fit_networks(lessons: Sequence[Lessons]) -> dict[str, Network]:
    """Placing is fitted again on where its own choices lead, since a label never puts a roast in the mixing bowl."""
    networks = _fitted([lesson.examples for lesson in lessons])
    networks |= _fitted([{"reconsidering": lesson.second_thoughts(networks["entering"])} for lesson in lessons])
    labelled = [{name: lesson.examples[name] for name in _PLACING} for lesson in lessons]
    return networks | _fitted([*labelled, *(_own_placing(lesson.script, networks) for lesson in lessons)])


def _own_placing(script: Script, networks: Networks) -> Examples:
    examples: dict[str, list[Example]] = defaultdict(list)
    choose = by_network(networks)

    def note(choice: Choice) -> tuple[Answer, float]:
        if label := script.document.state_at.get(choice.turn.action.event.verb_start):
            examples[choice.network].append(Example(choice.decision, right_answers(choice, label)))
        return choose(choice)

    place_all(script, follow(script, networks), note)
    return examples


def _pooled(lessons: Sequence[Examples]) -> Examples:
    pooled: dict[str, list[Example]] = defaultdict(list)
    for examples in lessons:
        for name, some in examples.items():
            pooled[name] += some
    return pooled


def _fitted(lessons: Sequence[Examples]) -> dict[str, Network]:
    return {name: fit_network(examples, REGIMES[name]) for name, examples in _pooled(lessons).items()}


def _lessons(script: Script) -> Lessons:
    lessons = Lessons(script)
    examples = lessons.examples

    def teach(choice: Choice) -> tuple[Answer, float]:
        if (label := lessons.labels[choice.turn.number]) is None:
            return as_stated(choice) if choice.turn.vessel else (NOTHING, 1.0)
        right = right_answers(choice, label)
        examples[choice.network].append(Example(choice.decision, right))
        return right[0], 1.0

    unlimited = [Limits()] * len(lessons.turns)
    _, placed = place_all(script, Course(lessons.turns, lessons.readings, unlimited, [], []), teach)
    for turn, reading, label in zip(lessons.turns, lessons.readings, lessons.labels, strict=True):
        choice = tool_choice(script, turn, reading, placed[turn.action.event.index])
        if choice and label and label.tool is not None:
            examples["tool"].append(Example(choice.decision, right_answers(choice, label)))
    return lessons


def _trust_examples(script: Script, networks: Networks) -> Iterator[Example]:
    course = follow(script, networks)
    _, placed = place_all(script, course, by_network(networks))
    labels = script.document.state_at
    for turn, reading, decision in zip(
        course.turns, course.readings, trust_decisions(script, course, placed), strict=True
    ):
        event = turn.action.event
        if label := labels.get(event.verb_start):
            made_of = tuple(line + 1 for line in members(reading.move.lines & script.listed))
            marked = mark(label, EventState(label.step, label.start, made_of, placed[event.index].left_at.names))
            yield Example(decision, [verdict(marked.made_of, marked.place is not False)])
