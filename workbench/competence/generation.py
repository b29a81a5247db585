"""From a recipe to its questions: rules, disambiguation, wording, filters."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from workbench.competence import filters, wording
from workbench.competence.clauses import Clauses
from workbench.competence.disambiguation import Choice, Disambiguator
from workbench.competence.drafts import Adjunct, Clause, Draft
from workbench.competence.evidence import Prover
from workbench.competence.families import FAMILY_RULES
from workbench.competence.options import Options
from workbench.competence.prepositions import Prepositions
from workbench.competence.recipe import Recipe
from workbench.corpus import Question
from workbench.recipes.confidence import Claim, Confidence, contents_claim, place_claim, tool_claim, weakest
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Role

_MAX_VARIANT_WORDS = 20
_MAX_VARIANT_ADJUNCTS = 2
_HANDLING = ("place", "put", "add", "set", "lay")
_SPOILERS = {"result": (Role.TIME, Role.FREQUENCY, Role.MANNER), "time": (Role.UNTIL,)}


def questions_of(kitchen: Kitchen, options: Options, prepositions: Prepositions) -> list[Question]:
    document = kitchen.document
    clauses, prover, seed = Clauses(kitchen, prepositions), Prover(kitchen), f"{options.seed}:{document.id}"
    plain = Recipe(kitchen, clauses.plain, clauses.names, prover, dense=False, seed=seed)
    dense = replace(plain, clauses=clauses.dense, dense=True)
    plain_drafts, dense_drafts = list(_drafts(plain, set())), list(_drafts(dense, set(clauses.plain)))
    confidence = Confidence(kitchen)
    questions = _questions(plain, plain_drafts, [], options.adjuncts, confidence)
    paraphrased = _questions(dense, dense_drafts, plain_drafts, options.adjuncts, confidence)
    questions += _new_by_paraphrase(paraphrased, questions)
    # Every family is drafted, so that choosing fewer never changes what the others ask.
    chosen = [
        q for q in filters.without_repeats(questions) if q.family in options.families and q.subset in options.subsets
    ]
    chosen = [_unless_unsure(question, options.min_confidence) for question in chosen]
    chosen.sort(key=lambda question: question.evidence.events[:1])
    return _capped(chosen, options.cap, seed) if options.cap else chosen


def _unless_unsure(question: Question, least: float) -> Question:
    is_unsure = question.confidence < least and question.status == "kept"
    return filters.dropped(question, filters.UNSURE) if is_unsure else question


def _inferred_in_wording(draft: Draft, adjuncts: tuple[Adjunct, ...]) -> Iterator[Claim]:
    if draft.clause is None:
        return
    moment = draft.clause.moment
    if not draft.clause.stated and moment.outputs:
        yield contents_claim(moment)
    unstated = {adjunct.utensil for adjunct in adjuncts if not adjunct.stated}
    yield from (tool_claim(moment, use) for use in moment.tools if use.utensil in unstated)
    uses = (moment.position.vessel, moment.position.appliance)
    yield from (place_claim(moment, use) for use in uses if use and use.utensil in unstated)


def _drafts(recipe: Recipe, asked_plainly: set[Clause]) -> Iterator[Draft]:
    for family in FAMILY_RULES.values():
        if recipe.dense in family.styles:
            for clause in recipe.clauses:
                if clause not in asked_plainly or False not in family.styles:
                    for event_rule in family.event_rules:
                        yield from event_rule(recipe, clause)
            for recipe_rule in family.recipe_rules:
                yield from recipe_rule(recipe)


def _questions(
    recipe: Recipe, drafts: list[Draft], others: list[Draft], mode: str, confidence: Confidence
) -> list[Question]:
    """`others` are drafts that are not to be worded here, but that these must be told apart from."""
    disambiguator = Disambiguator(recipe, [*drafts, *others])
    questions = []
    for draft in drafts:
        reason, choices = draft.flaw, []
        if draft.clause and draft.topic and not reason:
            choices = disambiguator.choices(draft)
            if not choices:
                reason = filters.TOO_BARE if disambiguator.is_only_bare(draft) else filters.AMBIGUOUS
        evidence = recipe.prover.evidence(draft.support)
        forms, family = draft.answer.forms, draft.rule.partition(".")[0]
        for text, adjuncts in _variants(draft, choices or [(draft.fixed, draft.anchor)], mode):
            subset = "enhanced" if recipe.dense else _subset(draft, adjuncts)
            why_dropped = reason or filters.flaw(draft, text)
            outcome = ("dropped" if why_dropped else "kept"), why_dropped
            asked = recipe.kitchen.document.id, family, subset, draft.rule, text
            answer = forms[0] if forms else ""
            predicted = confidence.behind(evidence, f"{text} {answer}")
            sureness, doubts = weakest((*predicted, *draft.support.claims, *_inferred_in_wording(draft, adjuncts)))
            proof = replace(evidence, doubts=doubts) if doubts else evidence
            questions.append(Question(*asked, answer, forms, draft.answer.unordered, proof, *outcome, sureness))
    return questions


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


def _subset(draft: Draft, adjuncts: tuple[Adjunct, ...]) -> str:
    """Section 6: explicit only if the event, the question and the answer hold nothing unwritten."""
    if draft.subset or draft.clause is None:
        return draft.subset
    is_written = draft.clause.stated and not draft.inferred and all(adjunct.stated for adjunct in adjuncts)
    return "explicit" if is_written and not draft.clause.moment.event.has_hidden_roles else "hidden"


def _variants(draft: Draft, choices: list[Choice], mode: str) -> list[tuple[str, tuple[Adjunct, ...]]]:
    """Wordings with their adjuncts. The first choice has the fewest; the rest are there for variety."""
    varied = [choice for choice in choices[1:] if mode != "fewest" and _flows(draft, choice[0])]
    first, *rest = [(wording.question(draft, *choice), choice[0]) for choice in (choices[0], *varied)]
    rest = [variant for variant in rest if variant[0].count(" ") < _MAX_VARIANT_WORDS]
    if mode == "every" or not rest:
        return [first, *rest]
    most = max(rest, key=lambda variant: len(variant[1]))
    return [most] if mode == "most" else [first, most]


def _flows(draft: Draft, adjuncts: tuple[Adjunct, ...]) -> bool:
    """No 'with the salt with the mixer', and no heap of phrases."""
    prepositions = [adjunct.preposition for adjunct in adjuncts if adjunct.preposition]
    is_light = len(adjuncts) <= _MAX_VARIANT_ADJUNCTS and len(set(prepositions)) == len(prepositions)
    tools = [adjunct.utensil.name for adjunct in adjuncts if adjunct.utensil and not adjunct.stated]
    if any(tool in adjunct.words for tool in tools for adjunct in adjuncts if adjunct.stated):
        return False  # "with the teaspoon by teaspoonfuls"
    return is_light and all(_adds_variety(adjunct, draft) for adjunct in adjuncts)


def _adds_variety(adjunct: Adjunct, draft: Draft) -> bool:
    if adjunct in draft.fixed:
        return True
    # An end point and a duration each half answer a question about the other.
    if draft.rule == "location_change.during" or adjunct.role in _SPOILERS.get(draft.topic, ()):
        return False
    if not adjunct.stated and draft.clause is not None:
        event = draft.clause.moment.event
        # An event with nothing hidden stays in the explicit subset, and nobody puts a thing "with your hands".
        if not event.has_hidden_roles or (adjunct.role is Role.INSTRUMENT and event.verb in _HANDLING):
            return False
    # "Where do you mix it well?" gains nothing by its adverb.
    is_filler = adjunct.words in ("well", "very well", "once", "immediately") and draft.topic != "object"
    is_aside = adjunct.role is Role.PURPOSE and (adjunct.words.count(" ") > 1 or draft.topic not in ("place", "source"))
    return not (is_filler or is_aside)


def _capped(questions: list[Question], cap: int, seed: str) -> list[Question]:
    """Keep at most `cap`, taking from each family in turn."""
    by_family: dict[str, list[Question]] = defaultdict(list)
    for question in questions:
        if question.status == "kept":
            by_family[question.family].append(question)
    chance = random.Random(seed)
    queues = [chance.sample(group, len(group)) for _, group in sorted(by_family.items())]
    chance.shuffle(queues)
    over = {q.id for q in [q for q in chain.from_iterable(zip_longest(*queues)) if q][cap:]}
    return [filters.dropped(q, "over the cap for its recipe") if q.id in over else q for q in questions]
