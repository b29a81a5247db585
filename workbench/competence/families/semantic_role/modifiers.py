"""How long, how hot, how and why a step is done."""

from collections.abc import Iterator
from itertools import pairwise

from workbench.competence.answers import Quoted, Sign, Things
from workbench.competence.drafts import Answer, Clause, Draft
from workbench.competence.families.common import PLACES
from workbench.competence.families.semantic_role.stated import SAYS_LITTLE, ask_for
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import UNCLEAN, is_clean
from workbench.competence.word_lists import listed, says
from workbench.language.en import inflection as english
from workbench.language.en.conditions import Condition, condition
from workbench.recipes.reading.model import Role
from workbench.recipes.reading.quantities import count_times, minutes, temperatures

_EXTENT_RULES = {"apart": "distance", "thick": "thickness", "thickness": "thickness", "by": "amount"}


def time(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Boil the [rice] for 10 minutes. -> How long do you boil the rice? for 10 minutes"""
    # Putting a thing in the fridge for an hour does not take an hour.
    if (asked := clause.said(Role.TIME)) and clause.event.kind not in ("move", "add"):
        words = _without_further(asked[0].words)
        answer: Answer = (Quoted(words), Quoted(asked[0].words))
        for ending in clause.said(Role.UNTIL)[:1]:
            answer += (Quoted(f"{asked[0].words}, or {ending.words}"),) if is_clean(ending.words) else ()
        draft = ask_for(recipe, clause, "time", asked, answer)
        draft.slight_if(clause.event.kind in ("tend", "dress", "remove", "adjust"), "the time is another action's")
        draft.slight_if(says(words, "further") or says(words, "comparing"), "the time is only a part")
        following = recipe.kitchen.document.text[asked[0].span[1] :].split(maxsplit=1)[:1] if asked[0].span else []
        draft.unsound_if(not listed("comparing").isdisjoint(following), "the time is only a difference")
        yield draft


def _without_further(words: str) -> str:
    """'for an additional 5 minutes' -> 'for 5 minutes'."""
    if not says(words, "further") or minutes(words) is None or not any(map(str.isdigit, words)):
        return words
    return " ".join(word for word in words.split() if word not in listed("further") | {"a", "an"})


def stay(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Put the [dough] in the [fridge|H] for an hour. -> How long does the dough stay in the fridge? for an hour"""
    asked, places = clause.said(Role.TIME), [a for a in clause.said(*PLACES) if a.utensil and a.utensil.is_appliance]
    if asked and places and clause.event.kind == "move" and len(clause.brief) == 1 and clause.moment.objects:
        draft = ask_for(recipe, clause, "stay", asked, (Quoted(asked[0].words),), *Role)
        draft.thing, draft.other, draft.topic = clause.brief[0], places[0].nouns[0], ""
        draft.preposition = resting_preposition(draft.other.name)
        yield draft


def frequency(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Baste the [fish] every 5 minutes. -> How often do you baste the fish? every 5 minutes"""
    if asked := clause.said(Role.FREQUENCY):
        yield ask_for(recipe, clause, "frequency", asked, (Quoted(asked[0].words),))


def result(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [onions] until soft. -> How do you know when to stop frying the onions? when they are soft"""
    event, asked = clause.event, clause.said(Role.UNTIL)
    if not asked or (event.kind == "add" and not event.particle) or event.verb in ("pour", "cover", "place", "put"):
        return
    words = asked[0].words.removeprefix("just ").partition(" ")[2]
    draft = ask_for(recipe, clause, "result", asked, (Quoted(asked[0].words),), Role.EXTENT)
    sort = condition(words)
    if sort and clause.brief and event.kind in ("cook", "bake", "mix") and not event.complement:
        draft.case = "sign"
        draft.answer = (Sign(words, clause.brief, sort is Condition.CLAUSE), *draft.answer)
    draft.slight_if(not draft.case and clause.said(Role.TIME), "another question asks how long")
    draft.slight_if(listed("foregone").issuperset(words.replace("-", " ").split()), SAYS_LITTLE)
    lasts = event.kind in ("cook", "bake", "mix", "rest") or event.sense in ("wash", "rinse")
    is_anothers = count_times(words) or (event.sense == "heat" and len(clause.brief) > 1)
    draft.slight_if(is_anothers or not lasts or not sort, "the end is another action's")
    yield draft


def shape(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Cut the [carrots] into cubes. -> How do you cut the carrots? into cubes"""
    asked, verb = clause.said(Role.SHAPE), clause.event.verb
    if asked and asked[0].preposition == "into":
        is_cut = verb in listed("cutting")
        draft = ask_for(recipe, clause, "shape", asked, (Quoted(asked[0].words, is_bare=not is_cut),), *Role)
        draft.stranded, draft.case = "into", "cut" if is_cut else ""
        draft.slight_if(not is_cut and verb not in listed("shaping"), "the shape is another action's")
        draft.slight_if(asked[0].words == "into pieces", SAYS_LITTLE)
        runs_on = any(english.is_plural(a) and b.endswith("ing") for a, b in pairwise(asked[0].words.split()))
        draft.unsound_if(runs_on, UNCLEAN)
        yield draft


def goal(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Preheat the [oven|H] to 350 degrees. -> What temperature do you preheat the oven to? 350 degrees"""
    asked = clause.said(Role.GOAL)
    if asked and clause.event.kind in ("adjust", "cook", "rest"):
        draft = ask_for(recipe, clause, "goal", asked, (Quoted(asked[0].words, is_bare=True),), *Role)
        has_degrees = bool(temperatures(asked[0].words))
        names_them = any(noun.name == "temperature" for noun in clause.brief)
        draft.stranded, draft.case = "to", "degrees" if has_degrees and not names_them else ""
        draft.slight_if(not has_degrees and clause.event.kind != "adjust", SAYS_LITTLE)
        yield draft
    elif asked:
        draft = ask_for(recipe, clause, "result", asked, (Quoted(asked[0].words),), Role.EXTENT)
        draft.slight = draft.slight or "no question word fits"
        yield draft


def extent(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Reduce the [stock] by half. -> By how much do you reduce the stock? by half"""
    if asked := clause.said(Role.EXTENT):
        words = asked[0].words.split()
        rule = next((rule for cue, rule in _EXTENT_RULES.items() if cue in words), "extent")
        is_tangled = rule == "distance" and asked[0].preposition == "by"  # "by spoonfuls an inch apart"
        if (rule != "extent" or not clause.of(Role.UNTIL, Role.GOAL)) and not is_tangled:
            draft = ask_for(recipe, clause, rule, asked, (Quoted(asked[0].words),))
            draft.slight_if(rule == "extent" or len(words) > 6 or "and" in words, SAYS_LITTLE)
            yield draft


def temperature(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Bake the [fish] at 200 degrees. -> At what temperature do you bake the fish? at 200 degrees"""
    if (asked := clause.said(Role.TEMPERATURE)) and clause.event.kind != "move":
        words = asked[0].words
        degrees = words.partition(" ")[2] if asked[0].preposition else words.removeprefix("at ")
        if asked[0].preposition == "in" and (found := temperatures(words)):  # "in a 350°F oven"
            degrees = found[0][0]
        yield ask_for(recipe, clause, "temperature", asked, (Quoted(f"at {degrees}"), Quoted(words)))


def manner(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Simmer the [beans] over low heat. -> Over what heat do you simmer the beans? over low heat"""
    event = clause.event
    asked = clause.said(Role.MANNER, Role.SETTING)
    asked += [adjunct for adjunct in clause.said(Role.SHAPE) if adjunct.preposition != "into"]
    asked += [
        adjunct for adjunct in clause.said(Role.EXTENT) if english.content_words(adjunct.words) & {"apart", "thick"}
    ]
    asked += [a for a in clause.said(Role.FREQUENCY) if a.words.startswith("con") and event.verb != "stir"]
    served_with = clause.said(Role.CO_PATIENT) if event.kind == "serve" else []
    hidden_tools = [Things(a.nouns, a.preposition) for a in clause.of(Role.INSTRUMENT) if not a.stated]
    # "How do you cut the carrots into cubes?" asks for the tool.
    if not (asked or served_with) or (hidden_tools and any(a.preposition == "into" for a in clause.of(Role.SHAPE))):
        return
    asked += [*clause.said(Role.INSTRUMENT), *served_with]
    asked.sort(key=lambda adjunct: (bool(adjunct.preposition), adjunct.span or (0, 0)))
    answer = (Quoted(", ".join(a.words for a in asked)), *(Quoted(a.words) for a in asked), *hidden_tools)
    draft = ask_for(recipe, clause, "manner", asked, answer, Role.INSTRUMENT, Role.FREQUENCY)
    draft.unsound_if(not is_clean(" ".join(adjunct.words for adjunct in asked)), UNCLEAN)
    level = asked[0].words.partition(" ")[2]
    is_the_heat = len(asked) == 1 and asked[0].role is Role.SETTING and says(asked[0].words, "heat")
    draft.case = ("heating" if event.verb == "heat" else "heat") if is_the_heat else ""
    if is_the_heat and asked[0].preposition != "over":
        draft.answer = (Quoted(f"over {level}"), *answer)
    is_a_way = len(asked) == 1 and asked[0].role is Role.MANNER and not says(asked[0].words, "fillers")
    is_a_way &= event.kind in ("prepare", "add", "cook", "move", "serve")
    is_telling = is_a_way or (is_the_heat and event.kind == "cook")
    draft.slight_if(not is_telling or not clause.moment.objects, SAYS_LITTLE)
    yield draft


def purpose(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Prick the [pastry] to release the steam. -> Why do you prick the pastry? to release the steam"""
    if asked := clause.said(Role.PURPOSE):
        draft = ask_for(recipe, clause, "purpose", asked, (Quoted(asked[0].words),))
        verb, *rest = asked[0].words.split()[1:] or [""]
        is_a_measure = verb == "taste" or (verb in listed("measuring") and not rest)
        draft.unsound_if(is_a_measure, "the phrase gives a measure, not a reason")
        start, event = asked[0].span[0] if asked[0].span else 0, clause.event
        is_a_caution = not listed("cautions").isdisjoint(recipe.kitchen.document.text[:start].rsplit(maxsplit=1)[-1:])
        is_fronted = event.sentence[0] < start < event.span[0]
        draft.slight_if(is_fronted or is_a_caution or "you" in rest, "the purpose is another action's")
        draft.slight_if(
            not 0 < len(rest) <= 12 or verb in listed("idle_purposes") or count_times(asked[0].words), SAYS_LITTLE
        )
        yield draft
