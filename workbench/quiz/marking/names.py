"""The shorter and longer names by which a pupil may call a person of the text."""

from dataclasses import replace
from functools import cached_property

from workbench.corpus import Document, Question
from workbench.corpus.sentence import bio_spans
from workbench.quiz.marking.habits import Habits
from workbench.selection.sets import stems

_NUMERAL = frozenset("IVX")


class People:
    def __init__(self, document: Document, habits: Habits) -> None:
        self._document = document
        self._titles, self._particles = set(habits["titles"]), set(habits["name_particles"])
        self._endings = set(habits["name_endings"])
        self._not_of_people = habits.articles.keys() - set(habits["before_names"])

    @cached_property
    def _mentions(self) -> set[tuple[str, tuple[str, ...]]]:
        """Each as its title, or '', and its name."""
        mentions = set()
        for _, _, sentence in self._document.step_sentences():
            for label, start, end in bio_spans([word.entity for word in sentence.syntax]):
                if label == "per":
                    words = sentence.surface[sentence.offsets[start][0] : sentence.offsets[end - 1][1]].split()
                    before = sentence.surface[: sentence.offsets[start][0]].split()[-1:]
                    if self._not_of_people.isdisjoint(word.lower() for word in (*before, words[0])):
                        mentions.add(self._parted([*filter(self._is_a_title, before), *words]))
        return {(title, name) for title, name in mentions if name and name[-1][0].isupper()}

    def _is_a_title(self, word: str) -> bool:
        return word.lower().rstrip(".") in self._titles

    def _parted(self, words: list[str]) -> tuple[str, tuple[str, ...]]:
        names = [word.removesuffix("'s").removesuffix("’s") for word in words]
        title = names[0].lower().rstrip(".") if len(names) > 1 and self._is_a_title(names[0]) else ""
        return title, tuple(names[bool(title) :])

    def names_of(self, answer: str, is_a_person: bool = False) -> list[str]:
        """None that someone else has too; and none at all if the answer is no person's name."""
        title, name = self._parted(answer.split())
        is_titled = title and all(word[:1].isupper() for word in name)
        if not (is_a_person or is_titled or any(name == mentioned for _, mentioned in self._mentions)):
            return []
        full_names = {other for _, other in self._mentions if set(name) <= set(other) and len(other) > 1}
        full = max(sorted(full_names), key=len, default=name)
        if any(not set(other) <= set(full) for other in full_names):
            return [answer]
        parts = [part for part in self._parts(full) if not self._is_shared(part, full)]
        titled = [f"{title}{stop} {part}" for part in (" ".join(full), *parts[:1]) for stop in ("", ".") if title]
        return [answer, *([] if self._is_shared(" ".join(full), full) else [" ".join(full)]), *parts, *titled]

    def with_other_names(self, question: Question) -> Question:
        """Where the answer is 'Pepys', the text's own 'Samuel Pepys' is right too, and the other way round."""
        written, asked = {" ".join(name) for _, name in self._mentions}, stems(question.question)
        names = [name for answer in question.answers if answer for name in self.names_of(answer)]
        others = [name for name in names if name in written and not stems(name) <= asked]
        return replace(question, answers=tuple(dict.fromkeys([*question.answers, *others]))) if others else question

    def _parts(self, name: tuple[str, ...]) -> list[str]:
        """'Vasco da Gama' -> 'Gama', 'da Gama', 'Vasco'."""
        words = [word.rstrip(",") for word in name if word.lower().rstrip(".") not in self._endings]
        if len(words) < 2 or set(words[-1]) <= _NUMERAL:
            return words[:1]
        with_particle = [" ".join(words[-2:])] if words[-2].lower() in self._particles else []
        first_and_last = [f"{words[0]} {words[-1]}"] if len(words) > 2 and not with_particle else []
        return [words[-1], *with_particle, *first_and_last, *([] if words[0].endswith(".") else words[:1])]

    def _is_shared(self, part: str, full: tuple[str, ...]) -> bool:
        """As by a sister, or by Mr and Mrs."""
        bearers = [(title, name) for title, name in self._mentions if set(part.split()) <= set(name)]
        return any(not set(name) <= set(full) for _, name in bearers) or len({t for t, _ in bearers if t}) > 1
