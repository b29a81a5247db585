"""Wrong answers from a closed scale, where the passage has too few of its own: a count, a date, a feeling."""

import re

from workbench.quiz.items import counts_around, lots
from workbench.quiz.offers import MOST, Distractor, Offer
from workbench.quiz.prose.cases import Case
from workbench.quiz.prose.figures import figure_in, written_like
from workbench.quiz.words import quiz_words, words_of
from workbench.wh.entities import is_year
from workbench.wh.roles import role_of

_LAST_SMALL_COUNT = 12
_OF_TODAY = 2000


def on_a_scale(case: Case) -> Offer | None:
    return _count(case) or _year(case) or _feeling(case) or _time(case)


def _count(case: Case) -> Offer | None:
    figure = figure_in(case) if case.way == "amount" or role_of(case.tree, case.head) == "dur" else None
    if figure is None or figure.size > _LAST_SMALL_COUNT or figure.size % 1:
        return None
    why = f"sentence {case.sentence + 1} says “{figure.node.form}”"
    numbers = [number for number in counts_around(case.question, int(figure.size), least=2) if number != figure.size]
    wrong = [Distractor(figure.replaced(written_like(case.tree, figure.node, n)), why) for n in numbers]
    return Offer(figure.answer, wrong)


def _year(case: Case) -> Offer | None:
    """Four years a few apart, of which the answer is any."""
    figure = figure_in(case)
    if figure is None or not is_year(figure.node):
        return None
    draw, year = lots(case.question.id), int(figure.size)
    apart, place = draw.randint(1, 2 if year >= _OF_TODAY else 5), draw.randrange(MOST + 1)
    why = f"sentence {case.sentence + 1} says {year}"
    years = [year + apart * (n - place) for n in range(MOST + 1) if n != place]
    told = words_of(case.tree.text)
    return Offer(figure.answer, [Distractor(figure.replaced(str(y)), why) for y in years if str(y) not in told])


def _feeling(case: Case) -> Offer | None:
    """Those of the other sort, good for bad, unless the passage names them."""
    sorts = quiz_words(case.tree.words.code)["feelings"]
    answer = case.question.answer
    plain = case.tree.words.morphology.plain_adjective(answer.rpartition(" ")[2])
    own = next((sort for sort in sorts if plain in sorts[sort].split()), None)
    if case.way != "feeling" or own is None:
        return None
    told = {
        node.lemma
        for tree in case.asker.cast.trees[max(case.sentence - 2, 0) : case.sentence + 3]
        for node in tree.nodes
    }
    feeler = case.draft.beings[0] if case.draft.beings else None
    opposed = [word for word in quiz_words(case.tree.words.code)["unlike_feelings"][own].split() if word not in told]
    why, degree = f"sentence {case.sentence + 1} shows another feeling", answer.rpartition(" ")[0]
    words = [f"{degree} {case.asker.grammar.feeling(word, feeler)}".lstrip() for word in opposed]
    return Offer(answer, [Distractor(text, why) for text in words]) if " " not in degree else None


def _time(case: Case) -> Offer | None:
    """Another part of the day, day of the week, month or season."""
    answer = case.as_an_option
    if role_of(case.tree, case.head) != "tmp" or case.draft.reworded or case.head.upos == "VERB":
        return None
    said = words_of(case.tree.text)
    for scale in map(str.split, quiz_words(case.tree.words.code)["times"]):
        own = [word for word in scale if re.search(rf"\b{word}\b", answer)]
        if len(own) == 1:
            why = f"sentence {case.sentence + 1} says “{own[0]}”"
            others = [word for word in scale if word.lower() not in said]
            others = lots(case.question.id).sample(others, len(others))
            return Offer(answer, [Distractor(re.sub(rf"\b{own[0]}\b", word, answer), why) for word in others])
    return None
