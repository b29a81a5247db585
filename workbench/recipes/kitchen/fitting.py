"""Fitting the kitchen's networks on recipes that have labels of their states."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from workbench.corpus import Document
from workbench.corpus.states import EventState
from workbench.learning.network import Answer, Example, Network
from workbench.learning.training import Regime, fit_further, fit_network
from workbench.recipes.following.constraints import Limits
from workbench.recipes.following.course import Course, follow
from workbench.recipes.following.networks import Networks
from workbench.recipes.following.script import Script, members
from workbench.recipes.following.search import WIDTH
from workbench.recipes.following.teaching import Lessons
from workbench.recipes.kitchen.placing import Question, by_network, right_answers
from workbench.recipes.kitchen.scoring import mark
from workbench.recipes.kitchen.simulation import place_all
from workbench.recipes.kitchen.trust import trust_decisions, verdict

ENOUGH_RECIPES = 300  # with fewer, fitting goes on from the networks that there are
_FOLDS = 3
REGIMES = {
    "acting": Regime(),
    "entering": Regime(epochs=8),
    "taking": Regime(epochs=8, feature_dropout=0.3, least_sightings=10),
    "leaving": Regime(rate=0.001, least_sightings=15),
    "vessel": Regime(least_sightings=8),
    "appliance": Regime(least_sightings=8, width=24),
    "trust": Regime(epochs=4, rate=0.001, feature_dropout=0, unit_dropout=0.1, least_sightings=40, width=16),
}

Examples = Mapping[str, list[Example]]


def fit_kitchen(documents: Sequence[Document], earlier: Networks) -> dict[str, Network]:
    """The documents are annotated, and have `states`."""
    scripts = [Script(document) for document in documents]
    lessons = [_examples(script) for script in scripts]
    if len(scripts) < ENOUGH_RECIPES:
        return {name: fit_further(earlier[name], examples) for name, examples in _pooled(lessons).items() if examples}
    # Trust is learnt from mistakes on recipes that the other networks have not seen.
    mistakes = []
    for fold in range(_FOLDS):
        networks = _fitted([examples for n, examples in enumerate(lessons) if n % _FOLDS != fold])
        mistakes += [example for script in scripts[fold::_FOLDS] for example in _trust_examples(script, networks)]
    return _fitted([*lessons, {"trust": mistakes}])


def _pooled(lessons: Sequence[Examples]) -> Examples:
    pooled: dict[str, list[Example]] = defaultdict(list)
    for examples in lessons:
        for name, some in examples.items():
            pooled[name] += some
    return pooled


def _fitted(lessons: Sequence[Examples]) -> dict[str, Network]:
    return {name: fit_network(examples, REGIMES[name]) for name, examples in _pooled(lessons).items()}


def _examples(script: Script) -> Examples:
    lessons = Lessons(script)
    examples = lessons.examples

    def teach(question: Question) -> tuple[Answer, float]:
        if (label := lessons.labels[question.turn.number]) is None:  # a pot of water: it is where the text says
            return (0 if question.turn.vessel and question.decision.options else ""), 1.0
        right = right_answers(question, label.place)
        examples[question.network].append(Example(question.decision, right))
        return right[0], 1.0

    place_all(script, Course(lessons.turns, lessons.readings, [Limits()] * len(lessons.turns), [], []), teach)
    return examples


def _trust_examples(script: Script, networks: Networks) -> Iterator[Example]:
    course = follow(script, networks, WIDTH)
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
