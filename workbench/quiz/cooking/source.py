"""What a recipe offers towards each form."""

from collections.abc import Callable
from itertools import takewhile

from workbench.competence.answers import Count, Equipment, Things
from workbench.competence.generation import drafted_again
from workbench.competence.options import Options
from workbench.corpus import Document, Question
from workbench.corpus.question import GAP
from workbench.language.en.word_classes import HEDGES, PREPOSITIONS
from workbench.quiz.cooking import amounts, foods, order, quantities, states
from workbench.quiz.cooking.cases import Case
from workbench.quiz.cooking.equipment import equipment
from workbench.quiz.cooking.refuting import REFUTATIONS
from workbench.quiz.cooking.sequences import sequence
from workbench.quiz.offers import Gap, Offer, Steps
from workbench.recipes.reading.quantities import temperatures

_Offerer = Callable[[Case], Offer | None]
_BY_FORM: dict[type, _Offerer] = {Count: quantities.count, Equipment: equipment}
_BY_RULE: dict[str, _Offerer] = {
    **dict.fromkeys(REFUTATIONS, foods.food),
    "cardinality.more": amounts.most,
    "cardinality.pieces": amounts.pieces,
    "cardinality.total_time": quantities.duration,
    "elision.amount": amounts.amount,
    "elision.state": states.prepared,
    "event_order.added_first": order.added_first,
    "event_order.first": order.first,
    "event_order.following": order.following,
    "event_order.meanwhile": order.meanwhile,
    "implicit.heat": quantities.heat,
    "implicit.temperature": quantities.temperature,
    "lifespan.outsider": foods.among_its_own,
    "semantic_role.alternative": foods.substitute,
    "semantic_role.goal": quantities.temperature,
    "semantic_role.manner": quantities.heat,
    "semantic_role.quantity": amounts.amount,
    "semantic_role.stay": quantities.duration,
    "semantic_role.temperature": quantities.temperature,
    "semantic_role.time": quantities.duration,
}
_LONGEST_GAP = 3  # words


class RecipeSource:
    def __init__(self, document: Document, options: Options) -> None:
        _, self.drafted = drafted_again(document, options)

    def _case(self, question: Question) -> Case | None:
        """None for a question that today's rules do not ask."""
        drafted = self.drafted.get(question.id)
        return Case(question, *drafted) if drafted and drafted.asked.draft.answer else None

    def options(self, question: Question) -> Offer | None:
        case = self._case(question)
        offer = _offer(case) if case else None
        return offer._replace(wording=case.worded("choices")) if case and offer else None

    def statements(self, question: Question) -> Offer | None:
        case = self._case(question)
        offer = _offer(case) if case and case.template("statements") else None
        if case is None or offer is None or not offer.distractors:
            return None
        wrong = offer.distractors[0]
        false = wrong._replace(text=case.worded("statements", wrong.text, offer.answer))
        return Offer(case.worded("statements", offer.answer, wrong.text), [false])

    def gap(self, question: Question) -> Gap | None:
        """The words that lead up to the answer stay in the sentence: 'for about _____'."""
        case = self._case(question)
        if case is None or "{answer}" not in case.template("statements").replace("{done}", "{answer}"):
            return None
        lead, core = _split(question.answer)
        is_a_list = isinstance(case.answer, Things) and len(case.answer.nouns) > 1
        is_open = case.draft.offers_answer or (question.family == "event_order" and question.rule.endswith("following"))
        is_open |= (
            question.family == "cardinality" and question.rule != "cardinality.pieces"
        )  # readers add up differently
        if is_a_list or is_open or not core or core.count(" ") >= _LONGEST_GAP:
            return None
        accepted = [core, *(_split(answer)[1] for answer in question.answers if "," not in answer)]
        accepted += [found[0].strip() for found in temperatures(core)]  # either of "175°C/350°F"
        lead = [word for word in lead if word != "still"]
        return Gap(case.worded("statements", " ".join((*lead, GAP))), list(filter(None, accepted)))

    def steps(self, question: Question) -> Steps | None:
        case = self._case(question)
        return sequence(case) if case else None


def _offer(case: Case) -> Offer | None:
    offerer = _BY_FORM.get(type(case.answer)) or _BY_RULE.get(case.draft.rule)
    return offerer(case) if offerer else None


def _split(answer: str) -> tuple[list[str], str]:
    """'a pinch' keeps its article, which is its number."""
    words = answer.split()
    lead = list(takewhile(lambda word: word in PREPOSITIONS | HEDGES | {"the", "still"}, words))
    return lead, " ".join(words[len(lead) :])
