"""Wrong figures: another step's time, and a heat or a count that is a little out."""

import re
from collections.abc import Iterator

from workbench.competence.answers import Count
from workbench.competence.word_lists import ordered, says
from workbench.competence.wording.replies import replies
from workbench.quiz.cooking.amounts import Measure, figures
from workbench.quiz.cooking.cases import Case
from workbench.quiz.items import counts_around, lots
from workbench.quiz.offers import MOST, Distractor, Offer
from workbench.quiz.words import words_of
from workbench.recipes.reading.quantities import Minutes, durations_in, temperatures, with_times_in_figures

_APART_IN_TIME, _ABSURD_AS_A_TIME, _ABSURD = 1.3, 6, 31  # ratios
_LAST_ODD_MINUTE, _LAST_ROUND_MINUTE = 12, 60
_APART_IN_DEGREES, _HOTTEST_IN_CELSIUS = 15, 275
_HEAT = re.compile(r"((?:over |on |at |to )?(?:an? )?)(low|medium|high|medium[- ](?:low|high))( heat| flame|)")


def duration(case: Case) -> Offer | None:
    """Each has the answer's own 'for about'."""
    answer = _in_figures(case.question.answer)
    found = list(durations_in(answer))
    if len(found) != 1 or says(answer, "open_ended"):
        return None
    ((right, (start, end)),) = found
    sentences = [case.recipe.sentence(clause.moment) for clause in case.meant if _may_be_meant(case, clause.index)]
    true = [right, *(time for sentence in sentences for time, _ in durations_in(_in_figures(sentence)))]
    own, ranked = _measure(right), []
    for time, why, limit in _times(case, right):
        measure = _measure(time)
        if all(measure.ratio(_measure(known)) >= _APART_IN_TIME for known in true) and measure.ratio(own) < limit:
            distractor = Distractor(answer[:start] + _time(time) + answer[end:], why, frozenset(time), measure.least)
            ranked.append(((-limit, measure.ratio(own)), distractor))
    distractors = [distractor for _, distractor in sorted(ranked, key=lambda pair: pair[0])]
    return Offer(answer[:start] + _time(right) + answer[end:], distractors, size=own.least)


def _times(case: Case, right: Minutes) -> Iterator[tuple[Minutes, str, float]]:
    """The recipe's times, and then its other whole figures in the answer's unit; each with how far off it may be."""
    for step, _, sentence in case.recipe.kitchen.document.step_sentences():
        for time, _ in durations_in(_in_figures(sentence.surface)):
            yield time, f"step {step} gives that time for something else", _ABSURD
    for amount, where in figures(case):
        least, most = (bound * (60 if "hour" in _time(right) else 1) for bound in amount.bounds)
        is_round = least.denominator == most.denominator == 1 and (
            most <= _LAST_ODD_MINUTE or not (least % 5 or most % 5)
        )
        if 0 < least <= most <= max(_LAST_ROUND_MINUTE, int(right.most * 3)) and is_round:
            yield Minutes(least, most), f"that figure is from {where}", _ABSURD_AS_A_TIME


def _measure(time: Minutes) -> Measure:
    return Measure(float(time.least), float(time.most))


def _may_be_meant(case: Case, event: int) -> bool:
    """The event itself, or another with its verb and its food, unless the question says which."""
    own, lines = case.meant[0], case.recipe.kitchen.moments[event].lines
    return event == own.index or (not case.asked.anchor and not set(lines).isdisjoint(own.moment.lines))


def _in_figures(text: str) -> str:
    return with_times_in_figures(text.replace("half an hour", "30 minutes"))


def _time(time: Minutes) -> str:
    """One way for all, so that no spelling stands out."""
    is_in_hours = time.least >= 60 and not any(bound % 30 for bound in time)
    unit, scale = ("hour", 1 / 60) if is_in_hours else ("second", 60) if time.least < 1 else ("minute", 1)
    ends = list(dict.fromkeys(f"{float(bound) * scale:g}" for bound in time))
    return f"{'-'.join(ends)} {unit}{'' if ends == ['1'] else 's'}"


def temperature(case: Case) -> Offer | None:
    """Four marks in a row on an oven's dial, of which the answer is any. It keeps only the first of its two scales."""
    answer, recipe = case.question.answer, case.recipe
    found = temperatures(answer)
    if not found:
        return heat(case)
    own = int(found[0][0][:3])
    if re.search(r"\d ?(-|–|to|or) ?\d", answer) or says(answer, "open_ended"):
        return None
    is_celsius = "C" in found[0][0] or ("F" not in found[0][0] and own < _HOTTEST_IN_CELSIUS)
    mark, words = 20 if is_celsius else 25, answer[: found[0].end()].strip()
    sentences = (recipe.sentence(clause.moment) for clause in case.meant)
    true = [own, *(int(other[0][:3]) for sentence in sentences for other in temperatures(sentence))]
    place = lots(case.question.id).randrange(MOST + 1)
    marks = [own + mark * (n - place) for n in range(MOST + 1)]
    wrong = [degrees for degrees in marks if all(abs(degrees - known) > _APART_IN_DEGREES for known in true)]
    return Offer(words, [Distractor(words.replace(str(own), str(n)), f"the recipe says {answer}") for n in wrong])


def heat(case: Case) -> Offer | None:
    """No level that is next to the right one."""
    found, clause = _HEAT.fullmatch(case.question.answer), case.draft.clause
    if found is None or clause is None:
        return None
    (before, level, after), levels = found.groups(), ordered("heat_levels")
    own, said = levels.index(level.replace(" ", "-")), words_of(case.recipe.sentence(clause.moment))
    if clause.event.kind == "adjust" and clause.event.verb not in ("set", "turn", "preheat"):
        return None  # "lower" tells which way
    others = [other for n, other in enumerate(levels) if abs(n - own) > 1 and other not in said]
    why = f"the recipe says {case.question.answer}"
    return Offer(case.question.answer, [Distractor(f"{before}{other}{after}", why) for other in others])


def count(case: Case) -> Offer | None:
    form, style = case.answer, case.asked.style
    if not isinstance(form, Count):
        return None
    least = 1 if form.is_of_times else 2  # "one eggs" would not do
    numbers = sorted(counts_around(case.question, form.number, least), key=lambda number: -abs(number - form.number))
    worded = {number: replies((Count(number, form.is_of_times),), style)[0] for number in numbers}
    if len({words.isdigit() for words in worded.values()}) > 1 and not form.is_of_times:
        worded = {number: str(number) for number in numbers}
    why = f"the count is {form.number}"
    return Offer(worded[form.number], [Distractor(worded[number], why) for number in numbers if number != form.number])
