"""Describing each event for the templates: its objects, and its adjunct slots in order."""

import re
from collections import Counter
from dataclasses import replace

from workbench.competence import _english as english
from workbench.competence._drafts import Adjunct, Clause, Noun
from workbench.competence._kitchen.model import Moment, Use, Utensil
from workbench.competence._kitchen.simulation import Kitchen
from workbench.competence._lexicon import lexicon
from workbench.competence._paraphrase import UtensilNames, short_name, understood_nouns, without_state, written_noun
from workbench.competence._prepositions import Gap, Prepositions, resting_preposition
from workbench.competence._usage import is_far_fetched
from workbench.competence._reading.model import AlignedEvent, Entity, Kind, Mood, Origin, Phrase, Role

# Tool and habitat phrases come as in the templates; modifiers follow in the sentence's order.
_SLOT_ORDER = {Role.SHAPE: 0, Role.GOAL: 0, Role.CO_PATIENT: 1, Role.SOURCE: 2, Role.DESTINATION: 3, Role.LOCATION: 4, Role.INSTRUMENT: 5}
_MAX_ADJUNCT_WORDS = 10
# "when the oil is hot", "before serving"; not "when hot" or "once it boils", which lean on their sentence.
_SOUND_MOMENT = re.compile(r"(when|once) (the [\w ]+ (is|are) \w+|ready to serve)|before (serving|baking)")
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
        gaps = {(m.event.index, use.utensil): gap_for(m, use.utensil, use in m.tools) for m in moments for use in _unstated(m)}
        self._prepositions = dict(zip(gaps, prepositions.choose(list(gaps.values())), strict=True))
        self.plain = [self._clause(moment, dense=False) for moment in moments]
        self.dense = [self._dense(clause) for clause in self.plain]

    def _dense(self, plain: Clause) -> Clause:
        moment = plain.moment
        referents = (*moment.objects, *moment.targets, *moment.referents.values())
        if not any(r.food.parts or r.food.states or r.holder.parts or r.food.name != r.entity.name for r in referents):
            return plain
        dense = self._clause(moment, dense=True)
        is_same = dense.objects == plain.objects and all(a.nouns == b.nouns for a, b in zip(dense.adjuncts, plain.adjuncts, strict=False))
        has_states = any(leaf.states for referent in (*moment.objects, *moment.targets) for leaf in referent.holder.parts)
        return plain if is_same and not has_states else dense

    def _clause(self, moment: Moment, dense: bool) -> Clause:
        event = moment.event
        if event.objects:
            objects = _distinct(tuple(self._noun(moment, entity, dense) for entity in event.objects))
        else:
            is_guess = all(referent.entity.origin is Origin.INFERRED for referent in moment.objects)
            objects = tuple(self.names[moment.utensils[e]] for e in event.elided_utensils if is_guess)
            objects = objects or _distinct(understood_nouns(moment.objects, dense, sum(len(f.ingredients) > 1 for f in moment.before) == 1))
            objects = objects or tuple(self.names[moment.utensils[e]] for e in event.hidden_of(Kind.HABITAT)[:1] if event.verb in ("cover", "heat", "preheat", "grease", "butter", "line", "spray"))
        objects = tuple(without_state(noun, event.sense) for noun in objects)
        adjuncts = [self._stated(moment, phrase, dense) for phrase in event.phrases if _is_an_adjunct(phrase)]
        adjuncts += self._understood(moment, adjuncts, objects, dense)
        slots = _with_requirements(moment, sorted(adjuncts, key=_slot))
        return Clause(moment, objects, slots, bool(event.objects), _flaw(moment, objects, slots))

    def _noun(self, moment: Moment, entity: Entity, dense: bool) -> Noun:
        if entity not in moment.utensils:
            return written_noun(entity, moment.referents.get(entity), dense)
        noun = self.names[moment.utensils[entity]]
        if english.head(entity.name) != english.head(noun.name) or english.is_plural(entity.name) != english.is_plural(noun.name):
            noun = Noun(entity.name, also=(noun.name,))
        article = f"{entity.portion} the" if entity.portion.endswith(" of") else noun.article
        return replace(noun, article=article, also=(*noun.also, *entity.alternatives), span=entity.span)

    def _stated(self, moment: Moment, phrase: Phrase, dense: bool) -> Adjunct:
        is_named = bool(phrase.entities) and all(e in moment.referents or e in moment.utensils or e.kind is Kind.INGREDIENT and english.head(e.name) not in lexicon().foods["side"] for e in phrase.entities)
        words = phrase.text
        if phrase.role is Role.TIME and not words.startswith(("for ", "over")):
            words = f"for {words}"
        if phrase.role is Role.TEMPERATURE and not phrase.preposition:
            words = f"at {words}"
        if phrase.role is Role.SOURCE and words in ("from heat", "off heat", "from fire", "from flame"):
            words = words.replace(" ", " the ")
        adjunct = Adjunct(phrase.role, phrase.preposition, words=words, span=phrase.span, label=phrase.label, usable=len(words.split()) <= _MAX_ADJUNCT_WORDS)
        if not is_named and any(entity.chain and entity.kind is Kind.OTHER for entity in phrase.entities):
            return replace(adjunct, usable=False)
        if not is_named or phrase.role in (Role.SHAPE, Role.GOAL, Role.MANNER):
            return adjunct
        nouns = _distinct(tuple(self._noun(moment, entity, dense) for entity in phrase.entities))
        utensil = moment.utensils.get(phrase.entities[0])
        preposition = "with" if phrase.preposition in ("using", "along with", "together with") else phrase.preposition
        if preposition == "into" and moment.event.kind == "cook":
            preposition = "in"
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
                is_workplace = english.head(noun.name) in ("board", "sink")
                role, preposition = (role, resting_preposition(noun.name)) if is_workplace else (Role.SOURCE, preposition)
            is_beside_the_point = role is Role.LOCATION and event.kind in ("dress", "prepare", "tend") and (use.origin is Origin.INFERRED or (event.kind == "prepare" and use.utensil.mixes))
            is_beside_the_point |= use.utensil.origin is not Origin.WRITTEN and (use.utensil.sort in ("tool", "chamber")) and is_far_fetched(event, Kind.TOOL if role is Role.INSTRUMENT else Kind.HABITAT, use.utensil.name)
            is_news = not verb_implies(event.sense, noun.name) and not is_beside_the_point
            adjuncts.append(Adjunct(role, preposition, (noun,), utensil=use.utensil, stated=False, usable=is_news))
        return adjuncts


def verb_implies(verb: str, utensil: str) -> bool:
    """Whether 'whisk with a whisk' or 'refrigerate in the fridge' says a thing twice."""
    return english.head(utensil) == verb or english.head(utensil) in lexicon().implied.get(verb, ())


def _is_an_adjunct(phrase: Phrase) -> bool:
    if phrase.role is Role.MOMENT:
        return bool(_SOUND_MOMENT.fullmatch(phrase.text))
    return phrase.role not in (Role.OBJECT, Role.OTHER)


def _slot(adjunct: Adjunct) -> int:
    is_adverb = adjunct.role in (Role.MANNER, Role.FREQUENCY, Role.EXTENT) and " " not in adjunct.words
    if adjunct.role is Role.MOMENT:
        return len(_SLOT_ORDER) + 1
    return -1 if is_adverb else _SLOT_ORDER.get(adjunct.role, len(_SLOT_ORDER))


def _unstated(moment: Moment) -> list[Use]:
    position, event = moment.position, moment.event
    habitat = position.habitat
    if habitat and habitat.origin is Origin.WRITTEN and position.appliance and position.appliance is not habitat:
        habitat = position.appliance
    has_source = event.kind == "remove" and any(p.role in (Role.SOURCE, Role.DESTINATION) for p in event.phrases)
    uses = [habitat] if habitat and not has_source and event.kind not in ("adjust", "discard", "") else []
    tools = [use for use in moment.tools[:1] if not (event.kind == "move" and use.utensil.sort == "surface")]
    return [use for use in (*uses, *tools) if use.origin is not Origin.WRITTEN]


def gap_for(moment: Moment, utensil: Utensil, is_tool: bool) -> Gap:
    event = moment.event
    names = [entity.name for entity in event.objects] or [r.food.name or "mixture" for r in moment.objects]
    action = " ".join(filter(None, [english.spelled(event.verb), f"the {names[-1]}" if names else "it", event.complement]))
    return Gap(action, event.verb, event.kind, short_name(utensil.name), is_tool)


def _distinct(nouns: tuple[Noun, ...]) -> tuple[Noun, ...]:
    return tuple({noun.name: noun for noun in nouns}.values())


def _needed(event: AlignedEvent) -> tuple[Role, ...]:
    """The roles that can complete the verb, the best first."""
    lists = lexicon().verb_lists
    if event.complement or (event.particle and event.kind != "adjust"):
        return ()
    if event.verb in ("form", "shape", "make", "divide", "break", "separate"):
        return (Role.SHAPE, Role.SOURCE)
    if event.verb in lists["need_a_place"]:
        return (Role.DESTINATION, Role.LOCATION, Role.INSTRUMENT)
    if event.verb in lists["need_an_addition"] or event.verb in ("press", "turn", "spread", "fold", "dissolve", "dredge"):
        return (Role.CO_PATIENT, Role.DESTINATION) if event.kind != "tend" else ()
    if event.verb == "roll":
        return (Role.SHAPE,)
    return (Role.SOURCE,) if event.verb in ("take", "lift", "pull") else ()


def _with_requirements(moment: Moment, adjuncts: list[Adjunct]) -> tuple[Adjunct, ...]:
    event = moment.event
    first = next((adjunct for role in _needed(event) for adjunct in adjuncts if adjunct.role is role and (adjunct.stated or role is not Role.LOCATION or event.kind == "rest")), None)
    repeats = Counter(adjunct.role for adjunct in adjuncts if adjunct.stated)
    return tuple(
        replace(adjunct, required=True) if adjunct is first
        else replace(adjunct, usable=False) if repeats[adjunct.role] > 1 and adjunct.role is not Role.MANNER
        else adjunct
        for adjunct in adjuncts
    )


def _flaw(moment: Moment, objects: tuple[Noun, ...], adjuncts: tuple[Adjunct, ...]) -> str:
    event = moment.event
    if event.mood in _MOOD_FLAWS:
        return _MOOD_FLAWS[event.mood]
    if event.sense in lexicon().verb_lists["not_actions"] or not english.verb_lemma(event.verb):
        return NOT_COOKING
    if not objects:
        return NO_OBJECT
    if not all(phrase.whole for phrase in event.phrases if phrase.role is Role.OBJECT):
        return UNCLEAR_OBJECT
    unknown = [e for e in event.objects if e not in moment.referents and e not in moment.utensils and not e.chain]
    known = lexicon().foods["part"] | lexicon().foods["shape"] | {"heat", "flame", "temperature"}
    is_labelled = any(phrase.label in ("Patient", "Theme") for phrase in event.phrases if phrase.role is Role.OBJECT)
    if any((english.head(entity.name) not in known and not is_labelled) or not event.kind for entity in unknown):
        return UNCLEAR_OBJECT
    if all(english.head(noun.name) in lexicon().foods["side"] for noun in objects) and not any(a.required for a in adjuncts):
        return UNCLEAR_OBJECT
    if event.verb in lexicon().verb_lists["need_a_place"] and not (event.particle or event.complement or any(a.required for a in adjuncts)):
        return "the verb needs a place, and none is known"
    return ""
