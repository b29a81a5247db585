"""The roles that a sentence states: its answers are in the text."""

from collections.abc import Iterator

from workbench.competence.answers import Equipment, Quoted, Sign, Things, things
from workbench.competence.drafts import Adjunct, Answer, Clause, Draft
from workbench.competence.families.common import BOTH, PLACES, Family, about
from workbench.competence.families.implicit import place_answer
from workbench.competence.families.statements import alternative, lid, moment, optional, quantity, remedy, vessel
from workbench.competence.naming.utensil_names import verb_implies
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import UNCLEAN, is_clean
from workbench.competence.word_lists import listed, says
from workbench.language.en.conditions import Condition, condition
from workbench.language.en.inflection import content_words
from workbench.recipes.reading.model import Role
from workbench.recipes.reading.quantities import count_times, minutes, temperatures

TANGLED = "the sentence gives this role more than once"
_SAYS_LITTLE = "the answer says little"
_EXTENT_RULES = {"apart": "distance", "thick": "thickness", "thickness": "thickness", "by": "amount"}


def _ask(recipe: Recipe, clause: Clause, rule: str, asked: list[Adjunct], answer: Answer, *without: Role) -> Draft:
    support = recipe.prover.quoted(clause.moment, *(adjunct.span for adjunct in asked))
    roles = {adjunct.role for adjunct in asked}
    draft = about(clause, f"semantic_role.{rule}", answer, support, rule, without=[*roles, *without])
    draft.unsound_if(len(asked) > len(roles) and roles - {Role.MANNER}, TANGLED)
    quoted = [adjunct.words for adjunct in asked if not adjunct.nouns]
    draft.unsound_if(not all(map(is_clean, quoted)), UNCLEAN)
    draft.slight_if(any(says(words, "leaning") for words in quoted), "the answer leans on its sentence")
    return draft


def time(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Boil the [rice] for 10 minutes. -> How long do you boil the rice? for 10 minutes"""
    # Putting a thing in the fridge for an hour does not take an hour.
    if (asked := clause.said(Role.TIME)) and clause.moment.event.kind not in ("move", "add"):
        answer: Answer = (Quoted(_without_further(asked[0].words)), Quoted(asked[0].words))
        for ending in clause.said(Role.UNTIL)[:1]:
            answer += (Quoted(f"{asked[0].words}, or {ending.words}"),) if is_clean(ending.words) else ()
        draft = _ask(recipe, clause, "time", asked, answer)
        draft.slight_if(clause.moment.event.kind in ("tend", "dress", "remove", "adjust"), "the time is another action's")
        following = recipe.kitchen.document.text[asked[0].span[1] :].split()[:1] if asked[0].span else []
        draft.unsound_if(following in (["less"], ["fewer"], ["than"]), "the time is only a difference")
        yield draft


def _without_further(words: str) -> str:
    """'for an additional 5 minutes' -> 'for 5 minutes'."""
    if not says(words, "further") or minutes(words) is None or not any(map(str.isdigit, words)):
        return words
    return " ".join(word for word in words.split() if word not in listed("further") | {"a", "an"})


def _as_written(adjunct: Adjunct) -> Answer:
    words = adjunct.words.removeprefix(f"{adjunct.preposition} ")
    is_plain = is_clean(words) and not any(map(str.isnumeric, words)) and words.count(" ") <= 3 * len(adjunct.nouns)
    is_plain = is_plain and (len(adjunct.nouns) == 1 or " and " in words)
    return (Things(adjunct.nouns, as_written=words if is_plain and not says(words, "leaning") else ""),) if adjunct.nouns else ()


def stay(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Put the [dough] in the [fridge|H] for an hour. -> How long does the dough stay in the fridge? for an hour"""
    asked, places = clause.said(Role.TIME), [a for a in clause.said(*PLACES) if a.utensil and a.utensil.is_appliance]
    if asked and places and clause.moment.event.kind == "move" and len(clause.brief) == 1 and clause.moment.objects:
        draft = _ask(recipe, clause, "stay", asked, (Quoted(asked[0].words),), *Role)
        draft.thing, draft.other, draft.topic = clause.brief[0], places[0].nouns[0], ""
        draft.preposition = resting_preposition(draft.other.name)
        yield draft


def frequency(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Turn the [fish] every 5 minutes. -> How often do you turn the fish? every 5 minutes"""
    if asked := clause.said(Role.FREQUENCY):
        yield _ask(recipe, clause, "frequency", asked, (Quoted(asked[0].words),))


def result(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [onions] until soft. -> How do you know when to stop frying the onions? when they are soft"""
    event, asked = clause.moment.event, clause.said(Role.UNTIL)
    if not asked or (event.kind == "add" and not event.particle) or event.verb in ("pour", "cover", "place", "put"):
        return
    words = asked[0].words.removeprefix("just ").partition(" ")[2]
    draft = _ask(recipe, clause, "result", asked, (Quoted(asked[0].words),), Role.EXTENT)
    sort = condition(words)
    if sort and clause.brief and event.kind in ("cook", "bake", "mix") and not event.complement:
        draft.case = "sign"
        draft.answer = (Sign(words, clause.brief, sort is Condition.CLAUSE), *draft.answer)
    draft.slight_if(not draft.case and clause.said(Role.TIME), "another question asks how long")
    draft.slight_if(listed("foregone").issuperset(words.replace("-", " ").split()), _SAYS_LITTLE)
    draft.slight_if(count_times(words) or (event.sense == "heat" and len(clause.brief) > 1), "the end is another action's")
    draft.slight_if(event.kind not in ("cook", "bake", "mix", "rest") and event.sense not in ("wash", "rinse") or not sort, "the end is another action's")
    yield draft


def shape(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Cut the [carrots] into cubes. -> How do you cut the carrots? into cubes"""
    asked, verb = clause.said(Role.SHAPE), clause.moment.event.verb
    if asked and asked[0].preposition == "into":
        is_cut = verb in listed("cutting")
        draft = _ask(recipe, clause, "shape", asked, (Quoted(asked[0].words, is_bare=not is_cut),), *Role)
        draft.stranded, draft.case = "into", "cut" if is_cut else ""
        draft.slight_if(not is_cut and verb not in listed("shaping"), "the shape is another action's")
        draft.slight_if(asked[0].words == "into pieces", _SAYS_LITTLE)
        yield draft


def goal(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Preheat the [oven|H] to 350 degrees. -> What temperature do you preheat the oven to? 350 degrees"""
    asked = clause.said(Role.GOAL)
    if asked and clause.moment.event.kind in ("adjust", "cook", "rest"):
        draft = _ask(recipe, clause, "goal", asked, (Quoted(asked[0].words, is_bare=True),), *Role)
        draft.stranded, draft.case = "to", "degrees" if temperatures(asked[0].words) and "temperature" not in (n.name for n in clause.brief) else ""
        draft.slight_if(not temperatures(asked[0].words) and clause.moment.event.kind != "adjust", _SAYS_LITTLE)
        yield draft
    elif asked:
        draft = _ask(recipe, clause, "result", asked, (Quoted(asked[0].words),), Role.EXTENT)
        draft.slight = draft.slight or "no question word fits"
        yield draft


def extent(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Reduce the [stock] by half. -> By how much do you reduce the stock? by half"""
    if asked := clause.said(Role.EXTENT):
        words = asked[0].words.split()
        rule = next((rule for cue, rule in _EXTENT_RULES.items() if cue in words), "extent")
        is_tangled = rule == "distance" and asked[0].preposition == "by"  # "by spoonfuls an inch apart"
        if (rule != "extent" or not clause.of(Role.UNTIL, Role.GOAL)) and not is_tangled:
            draft = _ask(recipe, clause, rule, asked, (Quoted(asked[0].words),))
            draft.slight_if(rule == "extent" or len(words) > 6 or "and" in words, _SAYS_LITTLE)
            yield draft


def temperature(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Bake the [fish] at 200 degrees. -> At what temperature do you bake the fish? at 200 degrees"""
    if (asked := clause.said(Role.TEMPERATURE)) and clause.moment.event.kind != "move":
        words = asked[0].words
        degrees = words.partition(" ")[2] if asked[0].preposition else words.removeprefix("at ")
        if asked[0].preposition == "in" and (found := temperatures(words)):  # "in a 350°F oven"
            degrees = found[0][0]
        yield _ask(recipe, clause, "temperature", asked, (Quoted(f"at {degrees}"), Quoted(words)))


def manner(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Simmer the [beans] over low heat. -> Over what heat do you simmer the beans? over low heat"""
    event = clause.moment.event
    asked = clause.said(Role.MANNER, Role.SETTING)
    asked += [adjunct for adjunct in clause.said(Role.SHAPE) if adjunct.preposition != "into"]
    asked += [adjunct for adjunct in clause.said(Role.EXTENT) if content_words(adjunct.words) & {"apart", "thick"}]
    asked += [a for a in clause.said(Role.FREQUENCY) if a.words.startswith("con") and event.verb != "stir"]
    served_with = clause.said(Role.CO_PATIENT) if event.kind == "serve" else []
    hidden_tools = [Things(a.nouns, a.preposition) for a in clause.of(Role.INSTRUMENT) if not a.stated]
    # "How do you cut the carrots into cubes?" asks for the tool.
    if not (asked or served_with) or (hidden_tools and any(a.preposition == "into" for a in clause.of(Role.SHAPE))):
        return
    asked += [*clause.said(Role.INSTRUMENT), *served_with]
    asked.sort(key=lambda adjunct: (bool(adjunct.preposition), adjunct.span or (0, 0)))
    answer = (Quoted(", ".join(a.words for a in asked)), *(Quoted(a.words) for a in asked), *hidden_tools)
    draft = _ask(recipe, clause, "manner", asked, answer, Role.INSTRUMENT, Role.FREQUENCY)
    draft.unsound_if(not is_clean(" ".join(adjunct.words for adjunct in asked)), UNCLEAN)
    level = asked[0].words.partition(" ")[2]
    is_the_heat = len(asked) == 1 and asked[0].role is Role.SETTING and says(asked[0].words, "heat")
    draft.case = ("heating" if event.verb == "heat" else "heat") if is_the_heat else ""
    if is_the_heat and asked[0].preposition != "over":
        draft.answer = (Quoted(f"over {level}"), *answer)
    is_a_way = len(asked) == 1 and asked[0].role is Role.MANNER and not says(asked[0].words, "fillers")
    is_telling = (is_the_heat and event.kind == "cook") or (is_a_way and event.kind in ("prepare", "add", "cook", "move", "serve"))
    draft.slight_if(not is_telling or not clause.moment.objects, _SAYS_LITTLE)
    yield draft


def instrument(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Mash the [beans] with a [fork|T]. -> What do you use to mash the beans? a fork"""
    asked = clause.said(Role.INSTRUMENT)
    if asked and asked[0].preposition in ("with", "through") and asked[0].nouns and not clause.of(Role.CO_PATIENT):
        if clause.moment.event.verb in ("place", "put") and any(a.utensil for a in clause.said(Role.DESTINATION)):
            return  # "on a plate with paper towels" describes the plate
        tool = (Equipment(asked[0].nouns[0]),) if len(asked[0].nouns) == 1 else ()
        draft = _ask(recipe, clause, "instrument", asked, (*tool, Quoted(asked[0].words, is_bare=True)), *Role)
        draft.stranded, draft.topic = asked[0].preposition, "tool"
        draft.slight_if(clause.moment.event.kind in ("move", "adjust", "rest", "cook", "bake"), "the tool is another action's")
        draft.slight_if(not asked[0].utensil or verb_implies(clause.moment.event.verb, asked[0].nouns[0].name.removesuffix("r")), _SAYS_LITTLE)
        yield draft


def place(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Pour the [milk] over the [oats]. -> Where do you pour the milk? over the oats"""
    stated = clause.said(*PLACES)
    # A habitat that no semantic role covers is asked by the implicit family.
    if not stated or any(adjunct.utensil and not adjunct.label for adjunct in stated):
        return
    asked = min(stated, key=lambda a: (a.role is not Role.DESTINATION, not a.nouns, not a.utensil))
    draft = _ask(recipe, clause, asked.role.value, [asked], place_answer(recipe, clause, asked, []), *PLACES)
    draft.topic = "place"
    is_medium = asked.role is Role.LOCATION and asked.nouns and not asked.utensil and asked.preposition == "in"
    if is_medium and asked.label != "Location":
        draft.rule, draft.topic, draft.stranded = "semantic_role.co_patient", "medium", "in"
        draft.optional = tuple(a for a in draft.optional if a.role in (Role.TIME, Role.UNTIL))
        draft.answer = (*_as_written(asked), Quoted(asked.words))
        draft.slight_if(not asked.usable or len(stated) > 1, UNCLEAN)
    else:
        is_moved = len(asked.nouns) == 1 and asked.usable and clause.moment.event.kind == "move" and len(stated) == 1
        goes_on_food = not asked.utensil and asked.preposition != "to"
        goes_on = asked.utensil and recipe.history.sources[clause.index] and not recipe.history.fresh[clause.index]
        draft.slight_if(not is_moved or not (goes_on_food or goes_on), "the place matters little")
        draft.fact = "put", clause.index
    yield draft


def source(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Remove the [bread] from the [oven|H]. -> paper: From where do you remove the bread? from the oven"""
    event = clause.moment.event
    # "Roll out the pastry from the package" says which pastry, not from where.
    takes_away = event.kind not in ("prepare", "tend", "cook", "bake", "mix") or event.verb in listed("taking_a_part")
    if (asked := clause.said(Role.SOURCE)) and takes_away:
        answer = (*things(asked[0].nouns, preposition=asked[0].preposition), Quoted(asked[0].words))
        draft = _ask(recipe, clause, "source", asked, answer, Role.LOCATION)
        draft.slight = draft.slight or "the place matters little"
        yield draft


def purpose(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Prick the [pastry] to release the steam. -> Why do you prick the pastry? to release the steam"""
    if asked := clause.said(Role.PURPOSE):
        draft = _ask(recipe, clause, "purpose", asked, (Quoted(asked[0].words),))
        verb, *rest = asked[0].words.split()[1:] or [""]
        draft.unsound_if(verb == "taste" or (verb in listed("measuring") and not rest), "the phrase gives a measure, not a reason")
        is_fronted = asked[0].span and clause.moment.event.sentence[0] < asked[0].span[0] < clause.moment.event.span[0]
        before = recipe.kitchen.document.text[: asked[0].span[0]].split()[-1:] if asked[0].span else []
        draft.slight_if(is_fronted or "you" in rest or before in (["sure"], ["careful"], ["care"], ["trying"]), "the purpose is another action's")
        draft.slight_if(len(rest) > 12 or not rest or verb in listed("idle_purposes"), _SAYS_LITTLE)
        yield draft


def co_patient(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Season the [fish] with [salt]. -> What do you season the fish with? the salt"""
    if asked := clause.said(Role.CO_PATIENT):
        nouns, kind = asked[0].nouns, clause.moment.event.kind
        answer = (*_as_written(asked[0]), Quoted(asked[0].words, is_bare=True))
        unshown = set(Role) - set(PLACES) if len(clause.objects) <= 2 else set(Role)
        draft = _ask(recipe, clause, "co_patient", asked, answer, *unshown)
        draft.stranded = "with"
        draft.unsound_if(nouns and not asked[0].usable and len(nouns) <= 4, "the answer is not fully understood")
        draft.slight_if(not nouns or kind not in ("dress", "serve", "mix"), "the partner is another action's")
        draft.slight_if({noun.name for noun in nouns} & {noun.name for noun in clause.brief}, "the food would be its own partner")
        draft.slight_if(kind == "mix" and any(noun.is_vague for noun in clause.brief), "the food has no name")
        yield draft


_RULES = (time, stay, frequency, result, shape, goal, extent, temperature, manner, instrument, place, source, purpose)
FAMILY = Family(BOTH, event_rules=(*_RULES, co_patient, vessel, quantity, lid, moment, remedy), recipe_rules=(alternative, optional))
