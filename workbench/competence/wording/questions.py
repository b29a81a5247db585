"""Filling a draft's template."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from workbench.competence.drafts import IT, Adjunct, Anchor, Deed, Draft, Noun, Use
from workbench.competence.styles import Style
from workbench.competence.wording import phrases
from workbench.competence.wording.templates import template_for
from workbench.corpus.text import capitalised
from workbench.language.en import inflection as english


class Asked(NamedTuple):
    draft: Draft
    adjuncts: tuple[Adjunct, ...]
    anchor: Anchor | None
    style: Style

    @property
    def deed(self) -> Deed:
        assert self.draft.clause is not None
        return Deed(self.draft.clause, self.adjuncts, self.draft.objects)

    @property
    def thing(self) -> Noun:
        return self.draft.thing or IT

    def agreeing(self, singular: str, plural: str) -> str:
        return plural if english.is_plural(self.thing.name) else singular

    def action(self, inflect: phrases.Inflection = english.spelled, stranded: str = "") -> str:
        known = [self.draft.thing] if self.draft.thing and self.draft.objects is None else []
        said = phrases.deed(self.deed, inflect, known, stranded)
        return said + self.when(self.deed.nouns, self.style.shortens_anchors)

    def when(self, known: Sequence[Noun], is_short: bool = False) -> str:
        if self.anchor is None or self.anchor.deed is None:
            return f" {self.anchor.words}" if self.anchor else ""
        if is_short:
            return f" {self.anchor.words} {phrases.deed(self.anchor.deed, english.gerund, known)}"
        return f" {self.anchor.words} you {phrases.deed(self.anchor.deed, english.spelled, known)}"

    def choice(self, number: int) -> str:
        choice = self.draft.choices[number]
        if isinstance(choice, Noun):
            return phrases.noun_phrase([choice])
        return phrases.deed(choice, english.gerund, [self.draft.thing] if self.draft.thing else [])


def _use(use: Use) -> str:
    return f"to {phrases.deed(use.deed)}" if use.deed else f"in {phrases.noun_phrase([use.thing or IT])}"


SLOTS: dict[str, Callable[[Asked], str]] = {
    "clause": lambda asked: asked.action(stranded=asked.draft.stranded),
    "action": lambda asked: asked.action(),
    "bare": lambda asked: asked._replace(adjuncts=()).action(),
    "doing": lambda asked: asked.action(english.gerund),
    "passive": lambda asked: phrases.passive(asked.deed, asked.draft.stranded) + asked.when([asked.thing]),
    "thing": lambda asked: phrases.noun_phrase([asked.thing]),
    "name": lambda asked: asked.thing.name,
    "much": lambda asked: asked.agreeing("how much", "what quantity of"),
    "things": lambda asked: english.plural(asked.thing.name),
    "other": lambda asked: phrases.noun_phrase([asked.draft.other or IT]),
    "is": lambda asked: asked.agreeing("is", "are"),
    "was": lambda asked: asked.agreeing("was", "were"),
    "does": lambda asked: asked.agreeing("does", "do"),
    "it": lambda asked: asked.agreeing("it", "they"),
    "in": lambda asked: asked.draft.preposition,
    "after": lambda asked: asked.when([asked.thing]),
    "first": lambda asked: asked.choice(0),
    "second": lambda asked: asked.choice(1),
    "third": lambda asked: asked.choice(2),
    "uses": lambda asked: " and ".join(map(_use, asked.draft.uses)),
}


def question(draft: Draft, adjuncts: tuple[Adjunct, ...], anchor: Anchor | None, style: Style) -> str:
    template, asked = template_for(draft, style.name, frozenset(SLOTS)), Asked(draft, adjuncts, anchor, style)
    text = template.text.format_map({slot: SLOTS[slot](asked) for slot in template.slots})
    return capitalised(text)
