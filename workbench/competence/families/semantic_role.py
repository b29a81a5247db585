"""The roles that a sentence states: its answers are in the text."""

import re
from collections.abc import Iterator

from workbench.competence import wording
from workbench.competence.drafts import Adjunct, Answer, Clause, Draft
from workbench.competence.families.common import BOTH, PLACES, Family, about
from workbench.competence.families.implicit import place_answer
from workbench.competence.recipe import Recipe
from workbench.recipes.reading.model import Role

TANGLED = "the sentence gives this role more than once"
_TAKE_A_PART = ("cut", "trim", "peel", "scrape", "squeeze", "skim", "shake", "separate", "strip", "grate")
_EXTENT_RULES = {"distance": r"apart", "thickness": r"thick", "amount": r"^by "}


def _ask(
    recipe: Recipe,
    clause: Clause,
    rule: str,
    asked: list[Adjunct],
    answer: Answer,
    *also_without: Role,
) -> Draft:
    support = recipe.prover.quoted(clause.moment, *(adjunct.span for adjunct in asked))
    roles = {adjunct.role for adjunct in asked}
    draft = about(clause, f"semantic_role.{rule}", answer, support, rule, without=[*roles, *also_without])
    if len(asked) > len(roles) and roles - {Role.MANNER}:
        draft.flaw = draft.flaw or TANGLED
    return draft


def _stated(clause: Clause, *roles: Role) -> list[Adjunct]:
    return [adjunct for adjunct in clause.adjuncts if adjunct.role in roles and adjunct.stated]


def _words(adjunct: Adjunct) -> Answer:
    """With and without its preposition: 'for 5 minutes', '5 minutes'."""
    return wording.answer(adjunct.words, re.sub(r"^(for|at|to|into|in) ", "", adjunct.words))


def time(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Boil the [rice] for 10 minutes. -> For how long do you boil the rice? for 10 minutes"""
    # Putting a thing in the fridge for an hour does not take an hour.
    if (asked := _stated(clause, Role.TIME)) and clause.moment.event.kind not in ("move", "add"):
        forms = _words(asked[0]).forms
        ending = [adjunct.span for adjunct in _stated(clause, Role.UNTIL) if adjunct.span]
        span = asked[0].span
        # "for 5 minutes, or until soft" is as right as its first half.
        in_full = [
            recipe.kitchen.document.text[span[0] : end] for start, end in ending if span and 0 < start - span[1] < 7
        ]
        yield _ask(recipe, clause, "time", asked, wording.answer(*forms, *in_full))


def frequency(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Stir the [rice] occasionally. -> How often do you stir the rice? occasionally"""
    if asked := _stated(clause, Role.FREQUENCY):
        yield _ask(recipe, clause, "frequency", asked, _words(asked[0]))


def result(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [onions] until soft. -> To what extent do you fry the onions? until soft"""
    if (
        (asked := _stated(clause, Role.UNTIL))
        and (clause.moment.event.kind != "add" or clause.moment.event.particle)
        and clause.moment.event.verb not in ("pour", "cover", "place", "put")
    ):
        yield _ask(recipe, clause, "result", asked, _words(asked[0]), Role.EXTENT)


def shape(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Cut the [carrots] into cubes. -> What do you cut the carrots into? cubes"""
    asked = _stated(clause, Role.SHAPE)
    if asked and asked[0].preposition == "into":
        answer = wording.answer(*reversed(_words(asked[0]).forms))
        draft = _ask(recipe, clause, "shape", asked, answer, *Role)
        draft.stranded = "into"
        yield draft


def goal(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Preheat the [oven|H] to 350 degrees. -> What do you preheat the oven to? 350 degrees"""
    asked = _stated(clause, Role.GOAL)
    if asked and clause.moment.event.kind in ("adjust", "cook", "rest"):
        draft = _ask(recipe, clause, "goal", asked, wording.answer(*reversed(_words(asked[0]).forms)), *Role)
        draft.stranded = "to"
        yield draft
    elif asked:
        yield _ask(recipe, clause, "result", asked, _words(asked[0]), Role.EXTENT)


def extent(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Reduce the [stock] by half. -> By how much do you reduce the stock? by half"""
    if asked := _stated(clause, Role.EXTENT):
        rule = next((rule for rule, cue in _EXTENT_RULES.items() if re.search(cue, asked[0].words)), "extent")
        is_tangled = rule == "distance" and asked[0].preposition == "by"  # "by spoonfuls an inch apart"
        if (rule != "extent" or not clause.of(Role.UNTIL, Role.GOAL)) and not is_tangled:
            yield _ask(recipe, clause, rule, asked, _words(asked[0]))


def temperature(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Bake the [fish] at 200 degrees. -> At what temperature do you bake the fish? at 200 degrees"""
    if (asked := _stated(clause, Role.TEMPERATURE)) and clause.moment.event.kind != "move":
        degrees = re.sub(r"^(on|over) ", "", _words(asked[0]).forms[-1])
        yield _ask(recipe, clause, "temperature", asked, wording.answer(f"at {degrees}", degrees, asked[0].words))


def manner(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Simmer the [beans] gently. -> How do you simmer the beans? gently"""
    asked = _stated(clause, Role.MANNER, Role.SETTING)
    asked += [adjunct for adjunct in _stated(clause, Role.SHAPE) if adjunct.preposition != "into"]
    asked += [a for a in _stated(clause, Role.EXTENT) if re.search("apart|thick", a.words)]
    asked += [
        a for a in _stated(clause, Role.FREQUENCY) if a.words.startswith("con") and clause.moment.event.verb != "stir"
    ]
    served_with = _stated(clause, Role.CO_PATIENT) if clause.moment.event.kind == "serve" else []
    tools = _stated(clause, Role.INSTRUMENT)
    if asked or served_with:
        asked = sorted(
            [*asked, *tools, *served_with],
            key=lambda adjunct: (bool(adjunct.preposition), adjunct.span or (0, 0)),
        )
        parts = [
            adjunct.words if adjunct.role is Role.INSTRUMENT or not adjunct.nouns else wording.phrase(adjunct)
            for adjunct in asked
        ]
        hidden_tools = [wording.phrase(a) for a in clause.of(Role.INSTRUMENT) if not a.stated]
        draft = _ask(
            recipe,
            clause,
            "manner",
            asked,
            wording.answer(", ".join(parts), *parts, *hidden_tools),
            Role.INSTRUMENT,
            Role.FREQUENCY,
        )
        # "How do you cut the carrots into cubes?" asks for the tool.
        if not any(adjunct.preposition == "into" for adjunct in clause.of(Role.SHAPE)) or not hidden_tools:
            yield draft


def instrument(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Mash the [beans] with a [fork|T]. -> What do you mash the beans with? a fork"""
    asked = _stated(clause, Role.INSTRUMENT)
    if asked and asked[0].preposition in ("with", "through") and asked[0].nouns and not clause.of(Role.CO_PATIENT):
        if clause.moment.event.verb in ("place", "put") and any(a.utensil for a in _stated(clause, Role.DESTINATION)):
            return  # "on a plate with paper towels" describes the plate
        words = asked[0].words.partition(" ")[2]
        forms = wording.utensil_answer(asked[0].nouns[0], "", is_new=True).forms if len(asked[0].nouns) == 1 else ()
        draft = _ask(
            recipe,
            clause,
            "instrument",
            asked,
            wording.answer(*forms[:1], words, asked[0].words, *forms[1:]),
            *Role,
        )
        draft.stranded, draft.topic = asked[0].preposition, "tool"
        yield draft


def place(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Pour the [milk] over the [oats]. -> Where do you pour the milk? over the oats"""
    stated = _stated(clause, *PLACES)
    # A habitat that no semantic role covers is asked by the implicit family.
    if not stated or any(adjunct.utensil and not adjunct.label for adjunct in stated):
        return
    asked = min(
        stated,
        key=lambda adjunct: (adjunct.role is not Role.DESTINATION, not adjunct.nouns, not adjunct.utensil),
    )
    answer = place_answer(recipe, clause, asked, [])
    draft = _ask(recipe, clause, asked.role.value, [asked], answer, *PLACES)
    draft.topic = "place"
    is_medium = asked.role is Role.LOCATION and asked.nouns and not asked.utensil and asked.preposition == "in"
    if is_medium and asked.label != "Location":
        draft.rule, draft.topic, draft.stranded = "semantic_role.co_patient", "medium", "in"
        draft.optional = tuple(a for a in draft.optional if a.role in (Role.TIME, Role.UNTIL))
        draft.answer = wording.answer(*wording.things_answer(asked.nouns).forms, asked.words)
    yield draft


def source(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Remove the [bread] from the [oven|H]. -> From where do you remove the bread? from the oven"""
    # "Roll out the pastry from the package" says which pastry, not from where.
    takes_away = clause.moment.event.kind not in ("prepare", "tend", "cook", "bake", "mix")
    if (asked := _stated(clause, Role.SOURCE)) and (takes_away or clause.moment.event.verb in _TAKE_A_PART):
        answer = (
            wording.things_answer(asked[0].nouns, prefix=asked[0].preposition) if asked[0].nouns else _words(asked[0])
        )
        yield _ask(recipe, clause, "source", asked, wording.answer(*answer.forms, asked[0].words), Role.LOCATION)


def purpose(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Prick the [pastry] to release the steam. -> Why do you prick the pastry? to release the steam"""
    if asked := _stated(clause, Role.PURPOSE):
        draft = _ask(recipe, clause, "purpose", asked, wording.answer(asked[0].words))
        if asked[0].words.startswith("to taste") or asked[0].words in (
            "to mix",
            "to combine",
            "to blend",
            "to cover",
        ):
            draft.flaw = draft.flaw or "the phrase gives a measure, not a reason"
        yield draft


def co_patient(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Season the [fish] with [salt]. -> What do you season the fish with? the salt"""
    if asked := _stated(clause, Role.CO_PATIENT):
        words = asked[0].words.partition("with ")[2]
        forms = wording.things_answer(asked[0].nouns).forms if asked[0].nouns else ()
        answer = wording.answer(*forms[:1], words, asked[0].words, *forms[1:], unordered=len(asked[0].nouns) > 1)
        draft = _ask(
            recipe,
            clause,
            "co_patient",
            asked,
            answer,
            *(set(Role) - set(PLACES * (len(clause.objects) <= 2))),
        )
        draft.stranded = "with"
        if asked[0].nouns and not asked[0].usable and len(asked[0].nouns) <= 4:
            draft.flaw = draft.flaw or "the answer is not fully understood"
        yield draft


FAMILY = Family(
    BOTH,
    event_rules=(
        time,
        frequency,
        result,
        shape,
        goal,
        extent,
        temperature,
        manner,
        instrument,
        place,
        source,
        purpose,
        co_patient,
    ),
)
