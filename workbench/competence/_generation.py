"""From a recipe to its questions: rules, disambiguation, wording, filters."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest

from workbench.competence import _filters as filters
from workbench.competence import _wording as wording
from workbench.competence._clauses import Clauses
from workbench.competence._disambiguation import Choice, Disambiguator
from workbench.competence._drafts import Adjunct, Draft
from workbench.competence._evidence import Prover
from workbench.competence._families import FAMILY_RULES
from workbench.competence._kitchen.simulation import cook
from workbench.competence._options import Options
from workbench.competence._prepositions import Prepositions, PrepositionTable
from workbench.competence._reading.model import Role
from workbench.competence._recipe import Recipe
from workbench.corpus import Document, Question

_MAX_VARIANT_WORDS = 20
_PlainAnswers = dict[tuple[str, tuple[int, ...]], tuple[str, ...]]  # by wording and event


def generate(document: Document, options: Options | None = None) -> list[Question]:
    """The questions of an annotated recipe: those kept, and those dropped with their reasons."""
    options = options or Options()
    kitchen = cook(document)
    clauses, prover = Clauses(kitchen, _prepositions(options)), Prover(kitchen)
    questions: list[Question] = []
    plain_answers: _PlainAnswers = {}
    for dense in (False, True):
        seed = f"{options.seed}:{document.id}"
        recipe = Recipe(kitchen, clauses.dense if dense else clauses.plain, clauses.names, prover, dense, seed)
        drafts = list(_drafts(recipe))
        disambiguator = Disambiguator(recipe, drafts)
        unchanged = set(clauses.plain) if dense else set()
        for draft in drafts:
            # A paraphrase that changes nothing is no new question.
            if draft.clause not in unchanged or draft.subset:
                questions += _questions(recipe, draft, disambiguator, options, plain_answers)
    # Every family is drafted, so that choosing fewer never changes what the others ask.
    chosen = [q for q in filters.without_repeats(questions) if q.family in options.families and q.subset in options.subsets]
    chosen.sort(key=lambda question: question.evidence.events[:1])
    return _capped(chosen, options.cap, f"{options.seed}:{document.id}") if options.cap else chosen


def _prepositions(options: Options) -> Prepositions:
    if options.prepositions == "table":
        return PrepositionTable()
    from workbench.competence._masked_model import masked_model

    return masked_model(options.masked_model)


def _drafts(recipe: Recipe) -> Iterator[Draft]:
    for family in FAMILY_RULES.values():
        if recipe.dense in family.styles:
            for clause in recipe.clauses:
                for event_rule in family.event_rules:
                    yield from event_rule(recipe, clause)
            for recipe_rule in family.recipe_rules:
                yield from recipe_rule(recipe)


def _questions(
    recipe: Recipe, draft: Draft, disambiguator: Disambiguator, options: Options, plain_answers: _PlainAnswers
) -> Iterator[Question]:
    reason = draft.flaw
    choices: list[Choice] = [(draft.fixed, draft.anchor)]
    if draft.clause and draft.topic and not reason:
        if unambiguous := disambiguator.choices(draft):
            choices = _variants(draft, unambiguous, options.adjuncts)
        else:
            reason = filters.AMBIGUOUS
    evidence = None
    answer = draft.answer.forms[0] if draft.answer.forms else ""
    for adjuncts, anchor in choices:
        text = wording.question(draft, adjuncts, anchor)
        forms, key = draft.answer.forms, (text, draft.support.events[:1])
        if not recipe.dense:
            plain_answers[key] = forms
        elif plain := plain_answers.get(key):
            if plain[0] == answer:
                continue
            forms = tuple(dict.fromkeys((*forms, plain[0])))
        evidence = evidence or recipe.prover.evidence(draft.support)
        why_dropped = reason or filters.flaw(draft, text)
        yield Question(
            recipe.kitchen.document.id,
            draft.rule.partition(".")[0],
            "enhanced" if recipe.dense else _subset(draft, adjuncts),
            draft.rule,
            text,
            answer,
            forms,
            draft.answer.unordered,
            evidence,
            "dropped" if why_dropped else "kept",
            why_dropped,
        )


def _subset(draft: Draft, adjuncts: tuple[Adjunct, ...]) -> str:
    """Section 6: explicit only if the event, the question and the answer hold nothing unwritten."""
    if draft.subset or draft.clause is None:
        return draft.subset
    is_written = draft.clause.stated and not draft.inferred and all(adjunct.stated for adjunct in adjuncts)
    return "explicit" if is_written and not draft.clause.moment.event.has_hidden_roles else "hidden"


def _variants(draft: Draft, choices: list[Choice], mode: str) -> list[Choice]:
    """The first choice has the fewest adjuncts; the rest are there for variety."""
    if mode == "fewest":
        return choices[:1]
    assert draft.clause is not None
    may_be_unstated = draft.clause.moment.event.has_hidden_roles
    rest = [
        (adjuncts, anchor)
        for adjuncts, anchor in choices[1:]
        if all((a.stated or may_be_unstated) and _adds_variety(a, draft) for a in adjuncts)
        and wording.question(draft, adjuncts, anchor).count(" ") < _MAX_VARIANT_WORDS
    ]
    most = [max(rest, key=lambda choice: len(choice[0]))] if rest else []
    if mode == "most":
        return most or choices[:1]
    return [choices[0], *(rest if mode == "every" else most)]


def _adds_variety(adjunct: Adjunct, draft: Draft) -> bool:
    """'Where do you mix it well?' gains nothing by its adverb."""
    is_filler = adjunct.words in ("well", "very well", "once", "immediately") and draft.topic != "object"
    return adjunct in draft.fixed or not (is_filler or adjunct.role is Role.PURPOSE)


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
