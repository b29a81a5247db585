"""Which spellings earn a short answer its mark."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, product

from workbench.corpus import Document, Question
from workbench.corpus.text import without_accents
from workbench.formats.handouts.sheet import language_of
from workbench.quiz.marking import numbers
from workbench.quiz.marking.habits import habits_of
from workbench.quiz.marking.leads import Lead, parted, with_each_lead
from workbench.quiz.marking.names import People
from workbench.quiz.marking.tagged_text import TaggedText
from workbench.selection.sets import stems

# No platform reads these as syntax, and a pupil can type them.
_PLAIN = re.compile(r"(?!.*&&)(?=.*\w)[\w .,:;!?'’\"“”«»%°/+=$€£&()–-]+")
_EDGES = ' .,;:!?"“”«»'
_MOST_WORDS = 3
_MOST_WORDS_TO_COPY = 4  # of a gap or a name
_MOST_WAYS = 40  # to write one answer's numbers and measures
_MOST_SPELLINGS = 150


class Marker:
    def __init__(self, document: Document) -> None:
        self._document, self._language = document, language_of(document)
        self._habits = habits_of(self._language)
        self._people = People(document, self._habits)

    @cached_property
    def _text(self) -> TaggedText:
        return TaggedText(self._document)

    def accepted(self, question: Question, is_listed: bool = False) -> tuple[str, ...]:
        """The answer first; none if a pupil could be right in words that are not foreseen. Case does not count.

        `is_listed` says that a person has listed what is right.
        """
        best, *others = (" ".join(answer.split()).strip(_EDGES) for answer in question.answers or ("",))
        if not _PLAIN.fullmatch(best) or not (is_listed or self._is_short(best, question)):
            return ()
        answers = [best, *filter(_PLAIN.fullmatch, others)]
        cores = [parted(answer, self._language) for answer in answers]
        ways = [(lead, way) for lead, core in cores for way in self._ways(core, question)]
        spellings = [*answers, *(way for _, way in ways)]
        if question.form == "gap":
            spellings += [lead.before(way, self._habits) for lead, way in ways]
        else:
            spellings += [f"{best}.", f"{cores[0][1]}."]
            spellings += [led for lead, way in ways for led in self._led(way, lead, question)]
        distinct: dict[str, str] = {}
        for spelling in spellings:
            for typed in _as_typed(spelling):
                distinct.setdefault(typed.casefold(), typed)
        return tuple(distinct.values())[:_MOST_SPELLINGS]

    def _is_short(self, answer: str, question: Question) -> bool:
        habits, (_, core) = self._habits, parted(answer, self._language)
        if numbers.dates(core, self._language) or self._names(core, question):
            return True
        parts = [spellings[0].lower() for spellings in self._parts(core)]
        if ", " in core:
            return False
        if question.form == "gap":
            return len(parts) <= _MOST_WORDS_TO_COPY
        if self._asks_for_own_words(question.question) or self._text.has_a_verb(core):
            return False
        if self._pair(core) or self._is_a_name(core) or habits.opening(core, "set_phrases") == core.lower():
            return True
        small = {*habits.articles, *habits.contractions, *habits["prepositions"], *habits["linking"]}
        small |= {*habits["joining"], *habits["possessives"]}
        return (
            len(parts) <= _MOST_WORDS and small.isdisjoint(parts[1:]) and set(habits["inner_words"]).isdisjoint(parts)
        )

    def _asks_for_own_words(self, wording: str) -> bool:
        habits, words = self._habits, re.findall(r"\w+", wording.lower())
        if habits.opening(" ".join(words), "explaining_openings"):
            return True
        if not habits.opening(" ".join(words), "what"):
            return False
        if auxiliary := next((word for word in words if word in habits["auxiliaries"]), ""):
            words.remove(auxiliary)  # "What do you use" is not "What do you do"
        return not set(words).isdisjoint(habits["explaining_verbs"])

    def _is_a_name(self, core: str) -> bool:
        """'Battle of Hastings'."""
        habits, words = self._habits, core.split()
        inner = {*habits["linking"], *habits.articles, *habits.contractions}
        are_capitals = words[0][0].isupper() and all(word[0].isupper() for word in words if word not in inner)
        return are_capitals and len(words) <= _MOST_WORDS_TO_COPY

    def _pair(self, core: str) -> list[str]:
        """'salt and pepper', in either order."""
        words = [word for word in core.split() if word not in self._habits.articles]
        if len(words) != 3 or words[1] not in self._habits["joining"] or len(self._parts(core)) == 1:
            return []
        first, joining, second = words
        return [sign.join(order) for order in ((first, second), (second, first)) for sign in (f" {joining} ", ", ")]

    def _parts(self, core: str, counts: bool = False) -> list[list[str]]:
        """Its numbers, measures and other words, each with its spellings."""
        habits = self._habits
        words, parts, is_after_a_number = numbers.with_units_apart(core, habits).split(), [], False
        while words:
            length, spellings = numbers.number_at(words, self._language, counts)
            known = habits.same | habits.measures if is_after_a_number else habits.same
            phrases = (" ".join(words[:count]).lower() for count in range(_MOST_WORDS_TO_COPY, 0, -1))
            phrase = next((phrase for phrase in phrases if phrase in known), "")
            is_after_a_number = bool(length)
            if phrase and len(phrase.split()) >= length:
                length, spellings = len(phrase.split()), known[phrase]
            parts.append(list(dict.fromkeys([" ".join(words[: length or 1]), *spellings])))
            words = words[length or 1 :]
        return parts

    def _ways(self, core: str, question: Question) -> list[str]:
        """To say the same, without the small words that lead up to it."""
        asked = stems(question.question)
        if names := self._names(core, question):
            return [core, *(name for name in names if not stems(name) <= asked)]
        if others := numbers.dates(core, self._language) or self._pair(core):
            return [core, *others]
        counted = self._words_after("counting", question)
        parts, ways = self._parts(core, counts=bool(counted)), [core]
        wordings = [parts]
        if len(parts) > 1 and any(
            stems(word) == stems(parts[-1][0]) for word in self._words_after("sorting", question)
        ):
            wordings.append(parts[:-1])  # "What kind of noodles?" "Lasagna."
        elif counted and numbers.number_at(core.split(), self._language)[0] == len(core.split()):
            wordings.append([*parts, counted[:1]])  # "How many trunks?" "Two trunks."
        elif question.form != "gap":
            wordings += [[[shorter]] for shorter in self._text.shorter(core) if not stems(shorter) <= asked]
        for wording in wordings:
            for words in islice(product(*wording), _MOST_WAYS):
                ways += numbers.with_units_joined(" ".join(words), self._habits)
        return list(dict.fromkeys(ways))

    def _words_after(self, name: str, question: Question) -> list[str]:
        """Those of the question that follow an entry of that list."""
        following = re.findall(rf"\b(?:{'|'.join(self._habits[name])}) (?=(\w+))", question.question.lower())
        return [word for word in following if word not in self._habits["linking"]]

    def _names(self, core: str, question: Question) -> list[str]:
        """The parser misses some people, whom the question word and the capitals show."""
        is_whole = question.answer.strip(_EDGES) == core and self._is_a_name(core)
        return self._people.names_of(core, is_whole and bool(self._habits.opening(question.question, "who")))

    def _led(self, core: str, lead: Lead, question: Question) -> list[str]:
        """A pupil may also repeat the question's preposition, or the text's article."""
        habits, words = self._habits, re.findall(r"\w+", question.question.lower())
        asked_with = [word for word in words[:1] + words[-1:] if word in habits["prepositions"]]
        lead = lead._replace(preposition=lead.preposition or next(iter(asked_with), ""))
        articles = sorted(self._text.words_before(core) & habits.articles.keys())
        if self._names(core, question):
            articles += habits["before_names"]
        return with_each_lead(core, lead, articles, habits)


def _as_typed(spelling: str) -> Iterator[str]:
    """On another keyboard, or in haste."""
    straight = spelling.replace("’", "'").replace("–", "-")
    yield from (spelling, straight, spelling.replace("'", "’"))
    yield re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", straight)
    yield without_accents(straight)
