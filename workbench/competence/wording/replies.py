"""An answer's forms in words."""

from collections.abc import Iterator
from fractions import Fraction

from workbench.competence.answers import Count, Doing, Equipment, Making, Quoted, Sign, Things, Total
from workbench.competence.drafts import IT, Answer, Deed, Form, Noun, Nouns
from workbench.competence.styles import Style
from workbench.competence.wording import phrases
from workbench.language.en import inflection as english
from workbench.language.en.word_classes import AUXILIARIES, PREPOSITIONS

_MAX_FORMS = 10
_MAX_RENAMINGS = 3


def replies(answer: Answer, style: Style) -> tuple[str, ...]:
    """The best wording of each form, and then their lesser ones."""
    worded = [list(_wordings(form, style)) for form in answer]
    ordered = [*(forms[0] for forms in worded), *(lesser for forms in worded for lesser in forms[1:])]
    return tuple(dict.fromkeys(filter(None, ordered)))[:_MAX_FORMS]


def is_unordered(answer: Answer) -> bool:
    return any(isinstance(form, Things) and len(form.nouns) > 1 for form in answer)


def _wordings(form: Form, style: Style) -> Iterator[str]:
    match form:
        case Things():
            own = [form.as_written] if form.as_written else []
            yield from (*own, *_things(form)) if style.quotes_things else (*_things(form), *own)
        case Equipment():
            yield from _equipment(form)
        case Quoted(words, is_bare):
            first, _, rest = words.partition(" ")
            bare = rest if first in PREPOSITIONS and rest else words
            yield from (bare, words) if is_bare else (words, bare)
        case Sign():
            forms = f"when {_with_its_subject(form)}", f"until {form.words}"
            yield from forms if style.tells_signs else reversed(forms)
        case Count(number, is_of_times):
            word = english.number_word(number)
            times = {1: "once", 2: "twice"}.get(number, f"{word} times") if is_of_times else word
            yield from (times, str(number), word) if style.spells_numbers else (str(number), word, times)
        case Total((least, most)):
            yield from _total(least, most)
        case Doing(deeds, is_gerund, known, preposition):
            yield f"{preposition} {_in_order(deeds, english.gerund if is_gerund else english.spelled, known)}".lstrip()
        case Making(steps, last):
            ways = [f"by {phrases.deed(deed, english.gerund)}" for deed in last]
            whole = [f"by {_in_order(steps, english.gerund, ())}"] if steps else []
            yield from (*whole, *ways) if style.tells_every_step else (*ways, *whole)


def _with_its_subject(sign: Sign) -> str:
    """'soft' -> 'they are soft'; 'the dough is smooth' -> 'it is smooth'."""
    subject, verb = ("it", "is") if phrases.pronoun(sign.food) is IT else ("they", "are")
    if not sign.is_a_clause:
        return f"{subject} {verb} {sign.words}"
    rest = sign.words.removeprefix(f"{phrases.noun_phrase(sign.food)} ")
    return f"{subject} {rest}" if rest != sign.words and rest.split()[0] in AUXILIARIES else sign.words


def _things(form: Things) -> Iterator[str]:
    nouns = form.nouns
    yield f"{form.preposition} {phrases.noun_phrase(nouns)}".lstrip()
    for choice in range(min(max(len(noun.also) for noun in nouns), _MAX_RENAMINGS)):
        renamed = [Noun(n.also[min(choice, len(n.also) - 1)], n.article) if n.also else n for n in nouns]
        yield f"{form.preposition} {phrases.noun_phrase(renamed)}".lstrip()
    yield phrases.noun_phrase(nouns)
    yield english.listed([noun.name for noun in nouns])


def _equipment(form: Equipment) -> Iterator[str]:
    noun = form.noun
    if noun.article != "the":
        best = f"{noun.article} {noun.name}"
    elif form.cue == "another":
        best = f"another {noun.name}"
    else:
        best = english.indefinite(noun.name.removeprefix("first ")) if form.is_new else f"the {noun.name}"
    placed = f"{form.preposition} {best}".lstrip()
    if form.holding:
        yield f"{placed} with {phrases.noun_phrase(form.holding)}"
    if form.cue == "still":
        yield f"still {placed}"
    yield placed
    yield from (noun.name, *noun.also)
    yield from (f"{form.preposition} the {name}".lstrip() for name in (noun.name, *noun.also))


def _total(least: Fraction, most: Fraction) -> Iterator[str]:
    in_minutes = f"{_figure(least)} minutes" if least == most else f"{_figure(least)} to {_figure(most)} minutes"
    if least > 60:
        yield _hours(least) if least == most else f"{_hours(least)} to {_hours(most)}"
    yield in_minutes


def _figure(number: Fraction) -> str:
    return f"{float(number):g}"


def _hours(minutes: Fraction) -> str:
    hours, rest = divmod(minutes, 60)
    whole = f"{hours} hours" if hours > 1 else "1 hour"
    return f"{whole} {_figure(rest)} minutes" if rest else whole


def _in_order(deeds: tuple[Deed, ...], inflect: phrases.Inflection, known: Nouns) -> str:
    """'peel and dice them'; 'melting the butter, then adding the flour'."""
    said: list[str] = []
    for number, deed in enumerate(deeds):
        event, following = deed.clause.event, deeds[number + 1 : number + 2]
        is_bare = not (deed.adjuncts or event.particle or event.complement) and event.kind == "prepare"
        shares = is_bare and following and following[0].clause.event.kind == "prepare"
        if shares and phrases.is_the_same(deed.nouns, following[0].nouns) and len(deeds) == 2:
            return (
                f"{phrases.deed(deed._replace(objects=()), inflect)} and {phrases.deed(following[0], inflect, known)}"
            )
        said.append(phrases.deed(deed, inflect, known))
        known = deed.nouns if inflect is english.gerund else known
    return said[0] if len(said) == 1 else f"{', '.join(said[:-1])}, then {said[-1]}"
