"""Describing each event for the templates: its objects, and its adjunct slots in order."""

import re
from dataclasses import replace

from workbench.competence.drafts import Adjunct, Clause, Noun, Nouns
from workbench.competence.naming.known import KnownNames
from workbench.competence.naming.model import Naming
from workbench.competence.naming.utensil_names import short_name, verb_implies
from workbench.competence.prepositions import Gap, Prepositions, resting_preposition
from workbench.competence.soundness import flaw, is_clean, slight, with_requirements
from workbench.competence.word_lists import listed
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import has_trait, is_food
from workbench.recipes.kitchen.model import Moment, Use, Utensil
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import AlignedEvent, Entity, Kind, Mood, Origin, Phrase, Role
from workbench.recipes.usage import is_far_fetched

# Habitat and tool phrases come as in the paper's templates; modifiers follow in the sentence's order.
_SLOTS = (
    Role.SHAPE,
    Role.GOAL,
    Role.CO_PATIENT,
    Role.SOURCE,
    Role.DESTINATION,
    Role.LOCATION,
    Role.INSTRUMENT,
)
_MAX_ADJUNCT_WORDS = 10
_MAX_ADJUNCT_NOUNS = 4
# "when the oil is hot", "before serving"; not "when hot" or "once it boils", which lean on their sentence.
_SOUND_MOMENT = re.compile(r"(when|once) (the [\w ]+ (is|are) \w+|ready to serve)|before (serving|baking)")
_REST_OF_CLAUSE = re.compile(r"(?:(?! (?:and|then|or|about|for|before|while|until|[-–—]) )[^,.;:!()\n])*")


class Clauses:
    """The clause of each event that is an instruction."""

    def __init__(self, kitchen: Kitchen, prepositions: Prepositions, is_known: KnownNames) -> None:
        self._moments = [m for m in kitchen.moments if m.event.mood not in (Mood.STATE, Mood.PURPOSE)]
        self._text, self._is_known = kitchen.document.text, is_known
        gaps = {
            (moment.event.index, use.utensil): gap_for(moment, use.utensil, use in moment.tools)
            for moment in self._moments
            for use in _unstated_uses(moment)
        }
        self._prepositions = dict(zip(gaps, prepositions.choose(list(gaps.values())), strict=True))

    def named(self, naming: Naming) -> list[Clause]:
        return [self._clause(moment, naming) for moment in self._moments]

    def paraphrased(self, plain: list[Clause], naming: Naming) -> list[Clause]:
        return [self._paraphrased(clause, naming) for clause in plain]

    def _paraphrased(self, plain: Clause, naming: Naming) -> Clause:
        """The very same clause, when paraphrase changes nothing."""
        moment = plain.moment
        referents = (*moment.objects, *moment.targets, *moment.referents.values())
        if not any(r.food.states or r.holder.parts or r.food.name != r.entity.name for r in referents):
            return plain
        dense = self._clause(moment, naming)
        has_states = any(part.states for referent in referents for part in referent.holder.parts)
        has_its_adjuncts = [a.nouns for a in dense.adjuncts] == [a.nouns for a in plain.adjuncts]
        return plain if has_its_adjuncts and dense.objects == plain.objects and not has_states else dense

    def _clause(self, moment: Moment, naming: Naming) -> Clause:
        event = moment.event
        objects = _distinct(_objects(moment, naming))
        phrases = [_to_its_end(phrase, self._text) for phrase in event.phrases if _is_an_adjunct(phrase)]
        adjuncts = [_stated(moment, phrase, naming) for phrase in phrases]
        named = {noun.name for noun in objects}
        unstated = [self._unstated(moment, use, naming) for use in _unstated_uses(moment)]
        adjuncts += [adjunct for adjunct in unstated if adjunct.nouns[0].name not in named]
        slots = with_requirements(event, sorted(adjuncts, key=_slot))
        reasons = flaw(moment, objects, slots), slight(moment, slots, self._is_known)
        return Clause(moment, objects, naming.brief(moment, objects), slots, bool(event.objects), *reasons)

    def _unstated(self, moment: Moment, use: Use, naming: Naming) -> Adjunct:
        event, noun = moment.event, naming.utensils[use.utensil]
        role = Role.INSTRUMENT if use in moment.tools else _place_role(event, use.utensil)
        preposition = self._prepositions[event.index, use.utensil]
        if role is Role.LOCATION and event.kind in ("add", "move", "dip", "remove"):
            preposition = resting_preposition(noun.name)
        usable = _is_worth_saying(event, use, role)
        return Adjunct(role, preposition, (noun,), utensil=use.utensil, stated=False, usable=usable)


def _objects(moment: Moment, naming: Naming) -> list[Noun]:
    event = moment.event
    if event.objects:
        return [_noun(moment, entity, naming) for entity in event.objects]
    if event.elided_utensils and all(referent.entity.origin is Origin.INFERRED for referent in moment.objects):
        return [naming.utensils[moment.utensils[entity]] for entity in event.elided_utensils]
    if moment.objects:
        return list(naming.objects(moment))
    acts_on_vessel = event.verb in ("cover", "heat", "preheat") or has_trait(event.verb, "ready_a_vessel")
    return [naming.utensils[moment.utensils[e]] for e in event.hidden_of(Kind.HABITAT)[:1] if acts_on_vessel]


def _noun(moment: Moment, entity: Entity, naming: Naming) -> Noun:
    if entity not in moment.utensils:
        return naming.written(moment, entity)
    noun = naming.utensils[moment.utensils[entity]]
    is_called_so = english.head(entity.name) == english.head(noun.name)
    if not is_called_so or english.is_plural(entity.name) != english.is_plural(noun.name):
        noun = Noun(entity.name, also=(noun.name,))
    article = f"{entity.portion} the" if entity.portion.endswith(" of") else noun.article
    return noun._replace(article=article, also=(*noun.also, *entity.alternatives), span=entity.span)


def _to_its_end(phrase: Phrase, text: str) -> Phrase:
    """A purpose or an end point has verbs of its own, at which the reading stops: 'to avoid [burning it]'."""
    rest = _REST_OF_CLAUSE.match(text, phrase.span[1]) if phrase.role in (Role.PURPOSE, Role.UNTIL) else None
    if rest is None or not rest[0].strip():
        return phrase
    return phrase._replace(text=phrase.text + english.cased(rest[0].rstrip()), span=(phrase.span[0], rest.end()))


def _stated(moment: Moment, phrase: Phrase, naming: Naming) -> Adjunct:
    words = naming.spelled(_completed_words(phrase))
    is_cut_short = any(entity.chain and entity.kind is Kind.OTHER for entity in phrase.entities)
    usable = len(words.split()) <= _MAX_ADJUNCT_WORDS and not is_cut_short and is_clean(words)
    adjunct = Adjunct(phrase.role, phrase.preposition, words=words, span=phrase.span, label=phrase.label, usable=usable)
    names_things = bool(phrase.entities) and all(_is_a_thing(entity, moment) for entity in phrase.entities)
    is_a_form = phrase.text.removeprefix("in ") in listed("forms")  # "bread in pieces"
    if not names_things or is_a_form or phrase.role in (Role.SHAPE, Role.GOAL, Role.MANNER):
        return adjunct
    nouns = _distinct([_noun(moment, entity, naming) for entity in phrase.entities])
    preposition = "with" if phrase.preposition in ("using", "along with", "together with") else phrase.preposition
    are_known = all(moment.utensils[entity].sort for entity in phrase.entities if entity in moment.utensils)
    are_clean = len(nouns) <= _MAX_ADJUNCT_NOUNS and all(is_clean(noun.name) for noun in nouns)
    return replace(
        adjunct,
        preposition=_preposition(preposition, moment.event),
        nouns=nouns,
        utensil=moment.utensils.get(phrase.entities[0]),
        usable=phrase.whole and are_known and are_clean,
    )


def _preposition(written: str, event: AlignedEvent) -> str:
    if event.verb == "add" and written == "into":
        return "to"
    return "in" if (written, event.kind) == ("into", "cook") else written


def gap_for(moment: Moment, utensil: Utensil, is_tool: bool) -> Gap:
    event = moment.event
    names = [entity.name for entity in event.objects] or [r.food.name or "mixture" for r in moment.objects]
    action = f"{english.spelled(event.verb)} {f'the {names[-1]}' if names else 'it'} {event.complement}".rstrip()
    return Gap(action, event.verb, event.kind, short_name(utensil.name), is_tool)


def _unstated_uses(moment: Moment) -> list[Use]:
    """The habitat and the tool, where the clause leaves them out."""
    position, event = moment.position, moment.event
    habitat = position.habitat
    if habitat and habitat.origin is Origin.WRITTEN:
        habitat = position.appliance
    says_where = event.kind == "remove" and any(p.role in (Role.SOURCE, Role.DESTINATION) for p in event.phrases)
    says_where |= event.kind == "remove" and habitat is not None and habitat.origin is Origin.INFERRED  # it is where to
    uses = [habitat] if habitat and not says_where and event.kind not in ("adjust", "discard", "") else []
    uses = [use for use in uses if (event.kind, use.utensil.sort) != ("add", "burner")]
    uses += [use for use in moment.tools[:1] if (event.kind, use.utensil.sort) != ("move", "surface")]
    unstated = {use.utensil: use for use in uses if use.origin is not Origin.WRITTEN}  # a blender is both
    return list(unstated.values())


def _place_role(event: AlignedEvent, habitat: Utensil) -> Role:
    if event.kind == "remove":
        return Role.LOCATION if english.head(habitat.name) in ("board", "sink") else Role.SOURCE
    has_destination = any(phrase.role is Role.DESTINATION for phrase in event.phrases)
    goes_there = event.kind in ("add", "move", "dip") and not habitat.is_appliance and not has_destination
    return Role.DESTINATION if goes_there else Role.LOCATION


def _is_worth_saying(event: AlignedEvent, use: Use, role: Role) -> bool:
    utensil = use.utensil
    merely_lies_there = use.origin is Origin.INFERRED or (event.kind == "prepare" and utensil.mixes)
    if role is Role.LOCATION and event.kind in ("dress", "prepare", "tend") and merely_lies_there:
        return False
    is_a_guess = utensil.is_a_guess and utensil.sort in ("tool", "chamber")
    kind = Kind.TOOL if role is Role.INSTRUMENT else Kind.HABITAT
    return not (is_a_guess and is_far_fetched(event, kind, utensil.name)) and not verb_implies(
        event.sense, utensil.name
    )


def _is_an_adjunct(phrase: Phrase) -> bool:
    if phrase.role is Role.MOMENT:
        return bool(_SOUND_MOMENT.fullmatch(phrase.text))
    return phrase.role not in (Role.OBJECT, Role.OTHER)


def _is_a_thing(entity: Entity, moment: Moment) -> bool:
    is_a_food = entity.kind is Kind.INGREDIENT and not is_food(english.head(entity.name), "side")
    return is_a_food or entity in moment.referents or entity in moment.utensils


def _completed_words(phrase: Phrase) -> str:
    """Put back the small words that recipes leave out: 'bake 10 minutes', 'remove from heat'."""
    if phrase.role is Role.TIME and not phrase.text.startswith(("for ", "over")):
        return f"for {phrase.text}"
    if phrase.role is Role.TEMPERATURE and not phrase.preposition:
        return f"at {phrase.text}"
    return re.sub(r"^(from|off) (heat|fire|flame)$", r"\1 the \2", phrase.text)


def _slot(adjunct: Adjunct) -> int:
    if adjunct.role in _SLOTS:
        return _SLOTS.index(adjunct.role)
    is_adverb = adjunct.role in (Role.MANNER, Role.FREQUENCY, Role.EXTENT) and " " not in adjunct.words
    return -1 if is_adverb else len(_SLOTS) + (adjunct.role is Role.MOMENT)


def _distinct(nouns: list[Noun]) -> Nouns:
    return tuple({noun.name: noun for noun in nouns}.values())
