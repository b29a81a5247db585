"""Describing each event for the templates: its objects, and its adjunct slots in order."""

from collections import Counter
from dataclasses import replace

from workbench.competence import _english as english
from workbench.competence._drafts import Adjunct, Clause, Noun
from workbench.competence._kitchen.model import Moment, Use
from workbench.competence._kitchen.simulation import Kitchen
from workbench.competence._lexicon import lexicon
from workbench.competence._paraphrase import UtensilNames, short_name, understood_nouns, written_noun
from workbench.competence._prepositions import Gap, Prepositions
from workbench.competence._reading.model import Entity, Kind, Mood, Origin, Phrase, Role

# Tool and habitat phrases come as in the templates; modifiers follow in the sentence's order.
_SLOT_ORDER = {Role.SHAPE: 0, Role.GOAL: 0, Role.CO_PATIENT: 1, Role.SOURCE: 2, Role.DESTINATION: 3, Role.LOCATION: 4, Role.INSTRUMENT: 5}
_MAX_ADJUNCT_WORDS = 8
_MOOD_FLAWS = {
    Mood.NEGATED: "the step is negated",
    Mood.OPTIONAL: "the step is optional",
    Mood.CONDITIONAL: "the step is conditional",
}
NO_OBJECT = "nothing says what the verb acts on"
UNCLEAR_OBJECT = "the object is not fully understood"
NOT_COOKING = "the verb is no cooking action"


class Clauses:
    """The plain and the dense clause of each event that is an instruction."""

    def __init__(self, kitchen: Kitchen, prepositions: Prepositions) -> None:
        self.names = UtensilNames(kitchen.utensils)
        moments = [m for m in kitchen.moments if m.event.mood not in (Mood.STATE, Mood.PURPOSE)]
        gaps = {(m.event.index, use.utensil): _gap(m, use) for m in moments for use in _unstated(m)}
        self._prepositions = dict(zip(gaps, prepositions.choose(list(gaps.values())), strict=True))
        self.plain = [self._clause(moment, dense=False) for moment in moments]
        self.dense = [self._dense(clause) for clause in self.plain]

    def _dense(self, plain: Clause) -> Clause:
        moment = plain.moment
        referents = (*moment.objects, *moment.targets, *moment.referents.values())
        if not any(r.food.parts or r.food.states or r.holder.parts or r.food.name != r.entity.name for r in referents):
            return plain
        dense = self._clause(moment, dense=True)
        return plain if (dense.objects, dense.adjuncts) == (plain.objects, plain.adjuncts) else dense

    def _clause(self, moment: Moment, dense: bool) -> Clause:
        event = moment.event
        if event.objects:
            objects = _distinct(tuple(self._noun(moment, entity, dense) for entity in event.objects))
        else:
            objects = _distinct(understood_nouns(moment.objects, dense))
            objects = objects or tuple(self.names[moment.utensils[e]] for e in event.hidden_of(Kind.HABITAT)[:1] if event.kind in ("dress", "adjust") or event.verb in ("cover", "heat"))
        adjuncts = [self._stated(moment, phrase, dense) for phrase in event.phrases if phrase.role not in (Role.OBJECT, Role.OTHER, Role.MOMENT)]
        adjuncts += self._understood(moment, adjuncts, objects, dense)
        adjuncts.sort(key=lambda adjunct: _SLOT_ORDER.get(adjunct.role, len(_SLOT_ORDER)))
        return Clause(moment, objects, _with_requirements(moment, adjuncts), bool(event.objects), _flaw(moment, objects))

    def _noun(self, moment: Moment, entity: Entity, dense: bool) -> Noun:
        if entity not in moment.utensils:
            return written_noun(entity, moment.referents.get(entity), dense)
        noun = self.names[moment.utensils[entity]]
        if english.head(entity.name) != english.head(noun.name) or english.is_plural(entity.name) != english.is_plural(noun.name):
            noun = Noun(entity.name, also=(noun.name,))
        article = f"{entity.portion} the" if entity.portion.endswith(" of") else noun.article
        return replace(noun, article=article, also=(*noun.also, *entity.alternatives), span=entity.span)

    def _stated(self, moment: Moment, phrase: Phrase, dense: bool) -> Adjunct:
        is_named = bool(phrase.entities) and all(e in moment.referents or e in moment.utensils or e.chain for e in phrase.entities)
        words = phrase.text
        if phrase.role is Role.TIME and not words.startswith(("for ", "over")):
            words = f"for {words}"
        if phrase.role is Role.TEMPERATURE and not phrase.preposition:
            words = f"at {words}"
        if phrase.role is Role.SOURCE and words in ("from heat", "off heat", "from fire", "from flame"):
            words = words.replace(" ", " the ")
        adjunct = Adjunct(phrase.role, phrase.preposition, words=words, span=phrase.span, label=phrase.label, usable=len(words.split()) <= _MAX_ADJUNCT_WORDS)
        if not is_named or phrase.role in (Role.SHAPE, Role.GOAL):
            return adjunct
        nouns = _distinct(tuple(self._noun(moment, entity, dense) for entity in phrase.entities))
        utensil = moment.utensils.get(phrase.entities[0])
        preposition = "with" if phrase.preposition in ("using", "along with", "together with") else phrase.preposition
        return replace(adjunct, preposition=preposition, nouns=nouns, utensil=utensil, usable=phrase.whole and len(nouns) <= 4)

    def _understood(self, moment: Moment, stated: list[Adjunct], objects: tuple[Noun, ...], dense: bool) -> list[Adjunct]:
        """The hidden and inferred habitat, tool and target, as adjuncts."""
        event, adjuncts = moment.event, []
        has_destination = any(a.role is Role.DESTINATION for a in stated)
        for use in _unstated(moment):
            noun = self.names[use.utensil]
            if noun.name in (o.name for o in objects):
                continue
            preposition = self._prepositions[event.index, use.utensil]
            role = Role.INSTRUMENT if use in moment.tools else Role.LOCATION
            if role is Role.LOCATION and event.kind in ("add", "move", "dip") and not use.utensil.is_appliance:
                if has_destination:
                    preposition = "on" if preposition.startswith("on") or use.utensil.sort == "surface" else "in"
                else:
                    role = Role.DESTINATION
            elif role is Role.LOCATION and event.kind == "remove":
                role = Role.SOURCE
            adjuncts.append(Adjunct(role, preposition, (noun,), utensil=use.utensil, stated=False))
        return adjuncts


def _unstated(moment: Moment) -> list[Use]:
    position, event = moment.position, moment.event
    habitat = position.habitat
    if habitat and habitat.origin is Origin.WRITTEN and position.appliance and position.appliance is not habitat:
        habitat = position.appliance
    has_source = event.kind == "remove" and any(p.role in (Role.SOURCE, Role.DESTINATION) for p in event.phrases)
    uses = [habitat] if habitat and not has_source and event.kind not in ("adjust", "discard", "") else []
    return [use for use in (*uses, *moment.tools[:1]) if use.origin is not Origin.WRITTEN]


def _gap(moment: Moment, use: Use) -> Gap:
    event = moment.event
    names = [entity.name for entity in event.objects] or [r.food.name or "mixture" for r in moment.objects]
    action = " ".join(filter(None, [english.spelled(event.verb), f"the {names[-1]}" if names else "it", event.complement]))
    return Gap(action, event.verb, event.kind, short_name(use.utensil.name), use in moment.tools)


def _distinct(nouns: tuple[Noun, ...]) -> tuple[Noun, ...]:
    return tuple({noun.name: noun for noun in nouns}.values())


def _with_requirements(moment: Moment, adjuncts: list[Adjunct]) -> tuple[Adjunct, ...]:
    event = moment.event
    needed = {"move": Role.DESTINATION, "dip": Role.DESTINATION, "dress": Role.CO_PATIENT, "adjust": Role.GOAL}.get(event.kind)
    if event.verb in ("form", "shape", "roll", "make", "divide", "break", "separate", "bring") and any(a.role is Role.SHAPE for a in adjuncts):
        needed = Role.SHAPE
    elif event.verb in ("take", "lift", "pull") or event.kind == "remove" and not event.objects:
        needed = Role.SOURCE
    elif event.verb in ("roll", "toss", "coat", "wrap", "dissolve", "fold", "dust") and not any(a.role is needed for a in adjuncts):
        needed = next((a.role for a in adjuncts if a.stated and a.role in (Role.LOCATION, Role.DESTINATION) and (not a.utensil or event.verb == "wrap")), needed)
    if event.verb in ("preheat", "pour", "spread", "arrange", "ladle", "spoon", "scoop") or event.particle:
        needed = None
    first = next((adjunct for adjunct in adjuncts if adjunct.role is needed), None)
    repeats = Counter(adjunct.role for adjunct in adjuncts if adjunct.stated)
    return tuple(
        replace(adjunct, required=True) if adjunct is first
        else replace(adjunct, usable=False) if repeats[adjunct.role] > 1 and adjunct.role is not Role.MANNER
        else adjunct
        for adjunct in adjuncts
    )


def _flaw(moment: Moment, objects: tuple[Noun, ...]) -> str:
    event = moment.event
    if event.mood in _MOOD_FLAWS:
        return _MOOD_FLAWS[event.mood]
    if event.sense in lexicon().verb_lists["not_actions"] or not english.verb_lemma(event.verb):
        return NOT_COOKING
    if not objects:
        return NO_OBJECT
    if not all(phrase.whole for phrase in event.phrases if phrase.role is Role.OBJECT):
        return UNCLEAR_OBJECT
    return ""
