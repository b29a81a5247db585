"""From a recipe to its questions: rules, disambiguation, wording, filters."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from workbench.competence import filters
from workbench.competence.answers import Things
from workbench.competence.clauses import Clauses
from workbench.competence.disambiguation import Choice, Disambiguator
from workbench.competence.drafts import IT, THEM, Adjunct, Clause, Draft, Noun
from workbench.competence.evidence import Prover, names_in
from workbench.competence.families import FAMILY_RULES
from workbench.competence.naming.known import KnownNames
from workbench.competence.options import Options
from workbench.competence.prepositions import Prepositions
from workbench.competence.recipe import Recipe
from workbench.competence.remembered_prepositions import without_a_model
from workbench.competence.signs import Signs, with_signs
from workbench.competence.soundness import UNCLEAN, is_a_pronoun
from workbench.competence.styles import STYLES, Style
from workbench.competence.variants import variants
from workbench.competence.wording.questions import Asked
from workbench.competence.wording.replies import is_unordered, replies
from workbench.competence.wording.templates import is_in_the_paper
from workbench.corpus import Document, Question
from workbench.recipes.confidence import Claim, Confidence, contents_claim, place_claim, tool_claim, weakest
from workbench.recipes.history import History
from workbench.recipes.kitchen.simulation import Kitchen, cook

_MAX_WORDS = 28
Answered = list[tuple[Draft, tuple[str, ...]]]


class Drafted(NamedTuple):
    recipe: Recipe
    asked: Asked


def questions_of(kitchen: Kitchen, options: Options, prepositions: Prepositions) -> list[Question]:
    return _questions(kitchen, options, prepositions, None)


def drafted_again(document: Document, options: Options) -> tuple[list[Question], dict[str, Drafted]]:
    """All the questions that these options gave, with no cap, and what each was worded from, by its id."""
    drafted: dict[str, Drafted] = {}
    kitchen = cook(document, options.models)
    return _questions(kitchen, replace(options, cap=None), without_a_model(options), drafted), drafted


def _questions(
    kitchen: Kitchen, options: Options, prepositions: Prepositions, drafted: dict[str, Drafted] | None
) -> list[Question]:
    style, seed = STYLES[options.style], f"{options.seed}:{kitchen.document.id}"
    history, is_known = History(kitchen), KnownNames(kitchen.document)
    clauses = Clauses(kitchen, prepositions, is_known)
    naming, *paraphrases = style.namings(kitchen, history, is_known)
    plain = Recipe(kitchen, history, clauses.named(naming), naming, is_known, Prover(kitchen), seed)
    mode = style.variants if options.adjuncts == "auto" else options.adjuncts
    asker = _Asker(style, mode, Confidence(kitchen), drafted)
    drafts = asker.drafts(plain, is_alone=not paraphrases)
    questions = asker.questions(plain, drafts, [])
    for paraphrase in paraphrases:
        dense = replace(plain, naming=paraphrase, clauses=clauses.paraphrased(plain.clauses, paraphrase))
        paraphrased = asker.questions(dense, asker.drafts(dense, asked_plainly=set(plain.clauses)), drafts)
        questions += _new_by_paraphrase(paraphrased, questions)
    # Every family is drafted, so that choosing fewer never changes what the others ask.
    questions = filters.without_repeats(questions, once_in_each_subset=style.is_exhaustive)
    chosen = [q for q in questions if q.family in options.families and q.subset in options.subsets]
    chosen = [_unless_unsure(question, options.min_confidence) for question in chosen]
    chosen.sort(key=lambda question: question.evidence.events[:1])
    return filters.capped(chosen, options.cap, seed) if options.cap else chosen


class _Asker:
    def __init__(self, style: Style, mode: str, confidence: Confidence, drafted: dict[str, Drafted] | None) -> None:
        self._style, self._mode, self._confidence, self._drafted = style, mode, confidence, drafted

    def drafts(self, recipe: Recipe, is_alone: bool = False, asked_plainly: Collection[Clause] = ()) -> Answered:
        """With no paraphrase to follow, a naming words every family."""
        drafts: list[Draft] = []
        for family in FAMILY_RULES.values():
            if is_alone or recipe.naming.is_dense in family.paraphrased:
                clauses = [c for c in recipe.clauses if c not in asked_plainly or False not in family.paraphrased]
                drafts += [draft for clause in clauses for rule in family.event_rules for draft in rule(recipe, clause)]
                drafts += [draft for rule in family.recipe_rules for draft in rule(recipe)]
        # The paper's enhanced subset has only its own kinds of question.
        drafts = [d for d in drafts if not recipe.naming.is_dense or is_in_the_paper(d.rule) or d.subset == "enhanced"]
        if is_alone:  # of two ways to ask one fact, the one that takes more than its sentence comes first
            drafts.sort(key=lambda draft: not draft.inferred)
        return [(draft, replies(draft.answer, self._style)) for draft in drafts]

    def questions(self, recipe: Recipe, drafts: Answered, others: Answered) -> list[Question]:
        """`others` are not to be worded here, but these must be told apart from them."""
        disambiguator = Disambiguator(recipe, self._style, [*drafts, *others])
        asked: set[Hashable] = set()
        questions: list[Question] = []
        signs = Signs(recipe)
        for draft, answers in drafts:
            reason, choices = self._refusal(draft, asked), []
            if draft.clause and draft.topic and not reason:
                choices = disambiguator.choices(draft, answers)
                if not choices:
                    reason = filters.AMBIGUOUS if recipe.rivals.like(draft.clause) else filters.TOO_BARE
            worded = list(self._worded(recipe, draft, answers, choices or [Choice(draft.fixed, draft.anchor)], reason))
            if draft.fact is not None and any(question.status == "kept" for question in worded):
                asked.add(draft.fact)
            questions += with_signs(signs, draft, worded)
        return questions

    def _refusal(self, draft: Draft, asked: set[Hashable]) -> str:
        draft.unsound_if(any(map(is_a_pronoun, _nouns_of(draft))), UNCLEAN)
        if draft.flaw or (self._style.is_exhaustive and is_in_the_paper(draft.rule)):
            return draft.flaw
        draft.slight_if(any(adjunct.is_a_guess for adjunct in draft.fixed), "it would take a guess as its premise")
        draft.slight_if(any(noun.is_garbled for noun in _nouns_of(draft)), UNCLEAN)
        return draft.slight or (filters.SAME_FACT if draft.fact in asked else "")

    def _worded(
        self, recipe: Recipe, draft: Draft, answers: tuple[str, ...], choices: list[Choice], reason: str
    ) -> Iterator[Question]:
        evidence, answer = recipe.prover.evidence(draft.support), "".join(answers[:1])
        names = names_in(draft.support)
        for text, (adjuncts, anchor) in variants(draft, choices, self._mode, self._style):
            why_dropped = reason or _fault_of_wording(draft, text, answer)
            predicted = self._confidence.behind(evidence, f"{text} {answer} {names}")
            sureness, doubts = weakest((*predicted, *draft.support.claims, *_inferred_in_wording(draft, adjuncts)))
            question = Question(
                recipe.kitchen.document.id,
                draft.rule.partition(".")[0],
                self._subset(recipe, draft, adjuncts),
                draft.rule,
                text,
                answer,
                answers,
                is_unordered(draft.answer),
                replace(evidence, doubts=doubts) if doubts else evidence,
                "dropped" if why_dropped else "kept",
                why_dropped,
                sureness,
            )
            if self._drafted is not None and (not why_dropped or question.id not in self._drafted):
                self._drafted[question.id] = Drafted(recipe, Asked(draft, adjuncts, anchor, self._style))
            yield question

    def _subset(self, recipe: Recipe, draft: Draft, adjuncts: tuple[Adjunct, ...]) -> str:
        """Section 6: explicit only if the event, the question and the answer hold nothing unwritten."""
        if self._style.has_the_papers_subsets and not is_in_the_paper(draft.rule):
            return "extra"
        if recipe.naming.is_dense:
            return "enhanced"
        if draft.subset or draft.clause is None:
            return draft.subset
        is_written = draft.clause.stated and not draft.inferred and all(adjunct.stated for adjunct in adjuncts)
        has_hidden_roles = self._style.has_the_papers_subsets and draft.clause.event.has_hidden_roles
        return "explicit" if is_written and not has_hidden_roles else "hidden"


def _nouns_of(draft: Draft) -> Iterator[Noun]:
    """Those of the question and of its best answer."""
    yield from draft.clause.brief if draft.clause else ()
    yield from (draft.thing,) if draft.thing else ()
    yield from (noun for adjunct in draft.fixed for noun in adjunct.nouns if noun not in (IT, THEM))
    for choice in draft.choices:
        yield from (choice,) if isinstance(choice, Noun) else choice.nouns
    yield from draft.answer[0].nouns if draft.answer and isinstance(draft.answer[0], Things) else ()


def _fault_of_wording(draft: Draft, question: str, answer: str) -> str:
    if question.count(" ") >= _MAX_WORDS:
        return "the question is too long"
    return filters.GIVEN_AWAY if not draft.offers_answer and filters.gives_away(question, answer) else ""


def _unless_unsure(question: Question, least: float) -> Question:
    return question.dropped(filters.UNSURE) if question.confidence < least else question


def _inferred_in_wording(draft: Draft, adjuncts: tuple[Adjunct, ...]) -> Iterator[Claim]:
    if draft.clause is None:
        return
    moment = draft.clause.moment
    if not draft.clause.stated and moment.outputs:
        yield contents_claim(moment)
    unstated = {adjunct.utensil for adjunct in adjuncts if not adjunct.stated}
    yield from (tool_claim(moment, use) for use in moment.tools if use.utensil in unstated)
    yield from (place_claim(moment, use) for use in moment.position.uses if use.utensil in unstated)


def _new_by_paraphrase(dense: list[Question], plain: list[Question]) -> list[Question]:
    """A paraphrase that changes nothing is no new question. One that changes only the answer accepts the plain one."""
    plain_answers = {(question.question, question.evidence.events[:1]): question.answer for question in plain}
    new = []
    for question in dense:
        answer = plain_answers.get((question.question, question.evidence.events[:1]))
        if answer != question.answer:
            is_accepted = answer is None or answer in question.answers
            new.append(question if is_accepted else replace(question, answers=(*question.answers, str(answer))))
    return new
