"""The reasoning that leads from the text to an answer, a step at a time."""

from collections.abc import Iterable, Sequence
from itertools import islice

from workbench.competence.drafts import Clause, Retold, Support
from workbench.competence.prepositions import resting_preposition
from workbench.corpus import Evidence, Span
from workbench.language.en import inflection as english
from workbench.recipes.confidence import contents_claim, place_claim, tool_claim
from workbench.recipes.kitchen.model import Food, Moment, Use
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Origin

_MOST_NAMED = 6


def label(food: Food) -> str:
    return food.name or " + ".join(part.name for part in food.parts)


def _spelled_out(leaves: Iterable[Food]) -> str:
    names = list(dict.fromkeys(leaf.name for leaf in leaves))
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return english.listed(names)


def names_in(support: Support) -> str:
    """All that its reasoning speaks of, as the kitchen calls it."""
    return " ".join(line if isinstance(line, str) else line.names for line in support.reasoning)


class Prover:
    def __init__(self, kitchen: Kitchen) -> None:
        self._moments = kitchen.moments
        self._text = kitchen.document.text

    def step(self, event: int) -> int:
        return self._moments[event].event.step

    def quoted(self, moment: Moment, *spans: Span | None) -> Support:
        """The words themselves say so."""
        event = moment.event
        said = " … ".join(self._text[slice(*span)] for span in sorted({event.span, *filter(None, spans)}))
        return Support((event.index,), (event.span, *spans), (f"step {event.step} says “{said}”",))

    def objects(self, clause: Clause) -> Support:
        """What the verb acts on, and for an unwritten object, where it comes from."""
        moment = clause.moment
        if clause.stated:
            return self.quoted(moment, *(noun.span for noun in clause.objects))
        support = self.quoted(moment)
        for food in dict.fromkeys(referent.holder for referent in moment.objects):
            support += self.last_handled(food, moment)
        return support + Support(reasoning=(f"“{moment.event.verb}” acts on that",))

    def last_handled(self, food: Food, moment: Moment) -> Support:
        for earlier in reversed(self._moments[: moment.event.index]):
            if any(food.keys & output.keys for output in earlier.outputs):
                event = earlier.event
                words = f"after “{event.verb}” in step {event.step}, the food holds {_spelled_out(food.ingredients)}"
                line = Retold(words, f"{label(food)} {event.verb}")
                return Support((event.index,), (event.span, food.span), (line,), (contents_claim(moment),))
        return Support(reasoning=(f"the annotation supplies {label(food)}",))

    def utensil(self, use: Use, moment: Moment, what: str = "") -> Support:
        """Why the event, or the food called `what`, has this tool or habitat."""
        utensil, event = use.utensil, moment.event
        source = self._moments[use.since].event
        mention = next((e.span for e, u in self._moments[use.since].utensils.items() if u is utensil and e.span), None)
        lines: tuple[str | Retold, ...]
        if use.since != event.index:
            lines = (self._whereabouts(use, what), "nothing moves it")
        elif use.origin is Origin.INFERRED:
            lines = (f"a cook would take {english.indefinite(utensil.name)} to {english.spelled(event.sense)} this",)
        elif use.origin is Origin.HIDDEN:
            source_of_it = "a correction" if utensil.is_vouched else "the annotation"
            lines = (f"{source_of_it} gives the {utensil.name} for “{event.verb}” in step {event.step}",)
        else:
            lines = (f"step {event.step} names the {utensil.name}",)
        claim = tool_claim(moment, use) if use in moment.tools else place_claim(moment, use)
        support = Support((source.index,), (source.span, mention), lines, (claim,))
        if mention is None and utensil.span and utensil.event < source.index:
            named = f"the {utensil.name} is first used in step {self.step(utensil.event)}"
            support = Support((utensil.event,), (utensil.span,), (named,)) + support
        return support

    def _whereabouts(self, use: Use, what: str, opening: str = "") -> Retold:
        name, step = use.utensil.name, self.step(use.since)
        words = f"{opening}step {step} has the food {resting_preposition(name)} the {name}"
        return Retold(words, f"{what or 'the food'} {name}")

    def moved(self, use: Use, what: str) -> Support:
        source = self._moments[use.since].event
        line = self._whereabouts(use, what, "before that, ")
        return Support((source.index,), (source.span,), (line,), (place_claim(self._moments[use.since], use),))

    def contents(self, foods: Sequence[Food], until: int) -> Support:
        """Each event, up to and with `until`, that brought an ingredient to the foods."""
        leaves = [leaf for food in foods for leaf in food.ingredients]
        keys = frozenset().union(*(food.keys for food in foods))
        handling = (m for m in reversed(self._moments[: until + 1]) if any(keys & food.keys for food in m.outputs))
        claims = tuple(map(contents_claim, islice(handling, 1)))
        support, seen = Support(spans=tuple(leaf.span for leaf in leaves), claims=claims), set[int]()
        unsaid = list(leaves)
        for moment in self._moments[: until + 1]:
            joined = [
                o
                for o in moment.outputs
                if o.keys & keys and (len(moment.inputs) > 1 or moment.event.results or not o.keys & seen)
            ]
            new = [food for food in moment.inputs if food.keys & keys] if joined else []
            if new:
                event = moment.event
                seen.update(*(output.keys for output in joined))
                brought = [f for f in new if f.name or len(new) == 1] or new
                names = " ".join((event.verb, *map(label, brought), joined[0].name if event.results else ""))
                fresh = _spelled_out(leaf for leaf in unsaid if leaf.key in seen)
                unsaid = [leaf for leaf in unsaid if leaf.key not in seen]
                line = Retold(f"“{event.verb}” in step {event.step} brings {fresh}" if fresh else "", names)
                support += Support((event.index,), (event.span,), (line,))
        return support

    def evidence(self, support: Support) -> Evidence:
        events = tuple(dict.fromkeys(support.events))
        steps = [self.step(event) for event in events]
        reach = max((abs(step - steps[0]) for step in steps), default=0)
        spans = tuple(sorted({span for span in support.spans if span}))
        lines = (line if isinstance(line, str) else line.words for line in support.reasoning)
        return Evidence(events, spans, tuple(dict.fromkeys(filter(None, lines))), reach)
