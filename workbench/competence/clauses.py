"""Describing each event for the templates: its objects, and its adjunct slots in order."""

import re
from dataclasses import replace

from workbench.competence.drafts import Adjunct, Clause, Noun
from workbench.competence.paraphrase import understood_nouns, without_state, written_noun
from workbench.competence.prepositions import Gap, Prepositions, resting_preposition
from workbench.competence.soundness import flaw, with_requirements
from workbench.competence.utensil_names import UtensilNames, short_name, verb_implies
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


class Clauses:
    """The plain and the dense clause of each event that is an instruction."""

    def __init__(self, kitchen: Kitchen, prepositions: Prepositions) -> None:
        self.names = UtensilNames(kitchen.utensils)
        moments = [m for m in kitchen.moments if m.event.mood not in (Mood.STATE, Mood.PURPOSE)]
        gaps = {
            (moment.event.index, use.utensil): gap_for(moment, use.utensil, use in moment.tools)
            for moment in moments
            for use in _unstated_uses(moment)
        }
        self._prepositions = dict(zip(gaps, prepositions.choose(list(gaps.values())), strict=True))
        self.plain = [self._clause(moment, dense=False) for moment in moments]
        self.dense = [self._dense(clause) for clause in self.plain]

    def _dense(self, plain: Clause) -> Clause:
        """The very same clause, when paraphrase changes nothing."""
        moment = plain.moment
        referents = (*moment.objects, *moment.targets, *moment.referents.values())
        if not any(r.food.states or r.holder.parts or r.food.name != r.entity.name for r in referents):
            return plain
        dense = self._clause(moment, dense=True)
        has_states = any(part.states for referent in referents for part in referent.holder.parts)
        is_same = [a.nouns for a in dense.adjuncts] == [
            a.nouns for a in plain.adjuncts
        ] and dense.objects == plain.objects
        return plain if is_same and not has_states else dense

    def _clause(self, moment: Moment, dense: bool) -> Clause:
        event = moment.event
        objects = tuple(without_state(noun, event.sense) for noun in _distinct(self._objects(moment, dense)))
        adjuncts = [self._stated(moment, phrase, dense) for phrase in event.phrases if _is_an_adjunct(phrase)]
        named = {noun.name for noun in objects}
        adjuncts += [
            self._unstated(moment, u) for u in _unstated_uses(moment) if self.names[u.utensil].name not in named
        ]
        slots = with_requirements(event, sorted(adjuncts, key=_slot))
        return Clause(moment, objects, slots, bool(event.objects), flaw(moment, objects, slots))

    def _objects(self, moment: Moment, dense: bool) -> list[Noun]:
        event = moment.event
        if event.objects:
            return [self._noun(moment, entity, dense) for entity in event.objects]
        if event.elided_utensils and all(referent.entity.origin is Origin.INFERRED for referent in moment.objects):
            return [self.names[moment.utensils[entity]] for entity in event.elided_utensils]
        if moment.objects:
            has_one_mixture = sum(len(food.ingredients) > 1 for food in moment.before) == 1
            return list(understood_nouns(moment.objects, dense, has_one_mixture))
        acts_on_vessel = event.verb in ("cover", "heat", "preheat") or has_trait(event.verb, "ready_a_vessel")
        return [self.names[moment.utensils[e]] for e in event.hidden_of(Kind.HABITAT)[:1] if acts_on_vessel]

    def _noun(self, moment: Moment, entity: Entity, dense: bool) -> Noun:
        if entity not in moment.utensils:
            return written_noun(entity, moment.referents.get(entity), dense)
        noun = self.names[moment.utensils[entity]]
        is_called_so = english.head(entity.name) == english.head(noun.name)
        if not is_called_so or english.is_plural(entity.name) != english.is_plural(noun.name):
            noun = Noun(entity.name, also=(noun.name,))
        article = f"{entity.portion} the" if entity.portion.endswith(" of") else noun.article
        return replace(noun, article=article, also=(*noun.also, *entity.alternatives), span=entity.span)

    def _stated(self, moment: Moment, phrase: Phrase, dense: bool) -> Adjunct:
        words = _completed_words(phrase)
        is_cut_short = any(entity.chain and entity.kind is Kind.OTHER for entity in phrase.entities)
        usable = len(words.split()) <= _MAX_ADJUNCT_WORDS and not is_cut_short
        adjunct = Adjunct(
            phrase.role, phrase.preposition, words=words, span=phrase.span, label=phrase.label, usable=usable
        )
        names_things = bool(phrase.entities) and all(_is_a_thing(entity, moment) for entity in phrase.entities)
        if not names_things or phrase.role in (Role.SHAPE, Role.GOAL, Role.MANNER):
            return adjunct
        nouns = _distinct([self._noun(moment, entity, dense) for entity in phrase.entities])
        preposition = "with" if phrase.preposition in ("using", "along with", "together with") else phrase.preposition
        return replace(
            adjunct,
            preposition="in" if (preposition, moment.event.kind) == ("into", "cook") else preposition,
            nouns=nouns,
            utensil=moment.utensils.get(phrase.entities[0]),
            usable=phrase.whole and len(nouns) <= _MAX_ADJUNCT_NOUNS,
        )

    def _unstated(self, moment: Moment, use: Use) -> Adjunct:
        event, noun = moment.event, self.names[use.utensil]
        role = Role.INSTRUMENT if use in moment.tools else _place_role(event, use.utensil)
        preposition = self._prepositions[event.index, use.utensil]
        if role is Role.LOCATION and event.kind in ("add", "move", "dip", "remove"):
            preposition = resting_preposition(noun.name)
        usable = _is_worth_saying(event, use, role)
        return Adjunct(role, preposition, (noun,), utensil=use.utensil, stated=False, usable=usable)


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
    return [use for use in uses if use.origin is not Origin.WRITTEN]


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


def _distinct(nouns: list[Noun]) -> tuple[Noun, ...]:
    return tuple({noun.name: noun for noun in nouns}.values())
