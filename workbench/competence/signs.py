"""What the judge goes by in a question about a recipe, as `name=value`. assets/judging.toml has words for each name."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from workbench.competence.answers import Doing, Equipment, Making, Quoted, Sign, Things
from workbench.competence.drafts import Clause, Deed, Draft, Noun
from workbench.competence.recipe import Recipe
from workbench.corpus import Question
from workbench.language.en.inflection import head
from workbench.learning.network import bucket, levels
from workbench.recipes.kitchen.model import Moment

_SURENESS = (0.3, 0.5, 0.7, 0.85, 0.95)
_GOES_ON = re.compile(r" (?!and|or|to|for)[a-z]")
_HEDGES = re.compile(r"\b(?:or|if|optional|about|least|more|remaining|rest|half|some|each|again|same|another)\b|[(;:]")


class Signs:
    """Of one recipe. Many questions share a step, so a step's signs are worked out once."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._text, self._steps = recipe.kitchen.document.text.lower(), recipe.steps_text.lower()
        self._list = self._text.removesuffix(self._steps)
        self._verbs = Counter(clause.event.sense for clause in recipe.clauses)
        self._in_sentence = Counter(clause.event.sentence for clause in recipe.clauses)
        self._of_clauses: dict[Clause, list[str]] = {}

    def of_draft(self, draft: Draft) -> list[str]:
        deeds = list(_deeds(draft))
        clauses = dict.fromkeys(filter(None, (draft.clause, *(deed.clause for deed in deeds))))
        of_steps = dict.fromkeys(sign for clause in clauses for sign in self._of_step(clause))
        named = [(draft.clause, draft.objects or draft.clause.brief)] if draft.clause else []
        named += [(deed.clause, deed.nouns) for deed in deeds]
        names = {sign for clause, nouns in named for noun in nouns for sign in self._of_name(noun, clause)}
        things = (noun for noun in (draft.thing, draft.other, *draft.choices) if isinstance(noun, Noun))
        names |= {f"thing={self._source(noun.name, None)} {min(len(noun.keys), 2)}" for noun in things}
        if draft.clause:
            names |= {f"rivals={draft.rule} {min(len(self._recipe.rivals.like(draft.clause)), 2)}"}
        stated = f"unwritten={draft.rule} {all(clause.stated for clause in clauses)}"
        anchor = f"anchor={draft.anchor.words}" if draft.anchor else "anchor=none"
        return [*self._of_recipe, *of_steps, *sorted(names), stated, anchor, *self._of_answer(draft)]

    def of_wording(self, question: Question) -> Iterator[str]:
        words = question.question.split()
        yield from levels("question length", len(words), (5, 7, 10, 13, 17))
        yield from levels("answer length", question.answer.count(" ") + 1, (2, 4, 7, 11))
        yield from levels("reach", question.evidence.reach, (1, 2, 4))
        yield f"subset={question.subset} {question.family}"
        yield f"ending={words[-1] if len(words[-1]) < 6 else ''} {len(words) < 7}"
        yield f"right after={' right ' in question.question} {words[0]}"
        yield f"capital={any(word.istitle() for word in words[1:])}"
        yield f"listing={min(question.question.count(' and ') + question.question.count(', '), 3)}"
        yield from (f"pronoun={word}" for word in ("it", "them") if word in question.answer.split())

    @cached_property
    def _of_recipe(self) -> list[str]:
        document, moments = self._recipe.kitchen.document, self._recipe.kitchen.moments
        trust = sum(moment.trust.contents for moment in moments) / max(len(moments), 1)
        return [
            f"annotation={'predicted' if 'events' in document.predicted else 'given'} {bool(document.ingredients)}",
            *levels("recipe length", len(moments), (8, 14, 22, 32)),
            *levels("recipe trust", trust, _SURENESS),
            *levels("unused", self._unused(), (1, 2, 4)),
        ]

    def _unused(self) -> int:
        """How many lines of the list no step was seen to use."""
        used = {line for moment in self._recipe.kitchen.moments for line in moment.lines}
        return sum(line not in used for line in range(len(self._recipe.kitchen.document.ingredients)))

    def _of_step(self, clause: Clause) -> list[str]:
        if clause not in self._of_clauses:
            event, sentence = clause.event, self._recipe.sentence(clause.moment).lower()
            before = self._text[event.sentence[0] : event.span[0]].split()
            self._of_clauses[clause] = [
                f"verb={event.sense}",
                f"verb={event.kind} {clause.stated}",
                f"particle={event.particle}",
                f"verb follows={before[-1] if before and len(before[-1]) < 5 else bool(before)}",
                f"rivals={min(self._verbs[event.sense], 3)}",
                *levels("contents", clause.moment.trust.contents, _SURENESS, is_below=True),
                *levels("lateness", event.index, (4, 8, 14, 22)),
                *levels("sentence length", sentence.count(" "), (8, 15, 25)),
                *levels("crowded", self._in_sentence[event.sentence], (2, 3, 5)),
                *(f"hedge={word}" for word in sorted(set(_HEDGES.findall(sentence)))),
                *(f"unread={phrase.role}" for phrase in event.phrases if not phrase.whole or phrase.role == "other"),
            ]
        return self._of_clauses[clause]

    def _source(self, name: str, moment: Moment | None) -> str:
        """Where the recipe has these words."""
        name = name.lower()
        sentence = self._recipe.sentence(moment).lower() if moment else ""
        if name in sentence or head(name) in sentence:
            return "sentence" if name in sentence else "partly"
        if moment and name in self._text[max(moment.event.sentence[0] - 120, 0) : moment.event.sentence[0]]:
            return "just before"
        return "steps" if name in self._steps else "list" if name in self._text else "nowhere"

    def _is_cut_short(self, name: str) -> bool:
        """Whether the list goes on after it, as in 'peanut oil'."""
        pieces = self._list.split(name.lower()) if name else []
        return any(not before[-1:].isalnum() and _GOES_ON.match(after) for before, after in pairwise(pieces))

    def _of_name(self, noun: Noun, clause: Clause) -> Iterator[str]:
        source, parts = self._source(noun.name, clause.moment), bucket(len(clause.moment.lines))
        yield f"food name={source} {clause.stated}"
        yield f"food name=listed {head(noun.name) in self._list} {source}"
        yield f"food name={source} {noun.is_vague} {noun.is_loose}"
        if not clause.stated or source != "sentence":
            yield f"food name=for {parts} {source} {min(len(clause.brief), 2)}"
            yield f"food name=as {head(noun.name)}"
            yield f"food name=to {clause.event.kind} {noun.is_vague}"

    def _of_answer(self, draft: Draft) -> Iterator[str]:
        form, moment = draft.answer[0] if draft.answer else None, draft.clause.moment if draft.clause else None
        yield f"answer form={type(form).__name__}"
        if isinstance(form, Things):
            if moment and len(moment.lines) > len(form.nouns) + len(moment.objects):
                yield f"answer parts=fewer than its food {draft.rule}"
            yield from levels("answer parts", len(form.nouns), (2, 3, 5, 7))
            yield from sorted({f"answer name=cut {self._is_cut_short(noun.name)}" for noun in form.nouns})
            yield from sorted({f"answer name={self._source(noun.name, moment)}" for noun in form.nouns})
        elif isinstance(form, Equipment):
            yield f"place={self._source(form.noun.name, moment)} {form.cue}"
            alike = sum(head(utensil.name) == head(form.noun.name) for utensil in self._recipe.kitchen.utensils)
            yield f"place={head(form.noun.name)}"
            yield f"place=one of {min(alike, 3)} {' ' in form.noun.name}"
        elif isinstance(form, Quoted | Sign) and moment:
            rest = self._recipe.sentence(moment).partition(form.words)[2].split()
            yield f"answer is cut={rest[0] if rest and len(rest[0]) < 5 else bool(rest)}"
        if moment and (use := moment.position.vessel) and (isinstance(form, Equipment) or draft.inferred):
            yield f"place={use.origin} {bucket(moment.event.index - use.since)}"
            yield from levels("place trust", min(use.confidence, moment.trust.place), _SURENESS, is_below=True)


def with_signs(signs: Signs, draft: Draft, worded: list[Question]) -> list[Question]:
    shared = signs.of_draft(draft) if any(question.status == "kept" for question in worded) else []
    return [replace(q, signs=(*shared, *signs.of_wording(q))) if q.status == "kept" else q for q in worded]


def _deeds(draft: Draft) -> Iterator[Deed]:
    """Those that the question and its best answer speak of."""
    form = draft.answer[0] if draft.answer else None
    yield from (choice for choice in draft.choices if isinstance(choice, Deed))
    yield from (draft.anchor.deed,) if draft.anchor and draft.anchor.deed else ()
    yield from form.deeds if isinstance(form, Doing) else form.steps if isinstance(form, Making) else ()
