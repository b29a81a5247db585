"""Aligning each event's cooking roles with its semantic roles (section 4 of the paper)."""

from dataclasses import replace

from workbench.competence._english import content_words, head
from workbench.competence._lexicon import lexicon
from workbench.competence._reading import nouns
from workbench.competence._reading.model import AlignedEvent, Entity, Kind, Mood, Phrase, Role
from workbench.competence._reading.phrases import Chunk, chunks, read_phrase
from workbench.competence._reading.verbs import Verb, find_verbs
from workbench.competence._reading.words import CLAUSE_ENDS, PARTICLES, PREPOSITIONS, Words
from workbench.corpus import Document

# Prepositions that are particles straight after these kinds of verb: "stir in the milk".
_ADDS_WITH_IN = ("mix", "add", "move", "prepare", "dress")
_VERB_GROUP = ("do", "not", "n't", "continue", "to", "keep", "by", "while", "you", "can", "may")
_WRAPPINGS = ("foil", "tinfoil", "wrap", "paper", "towel", "cloth", "parchment", "film")
_TAKES_NO_OBJECT_FROM_NEXT = ("add", "move", "remove", "serve", "adjust", "tend", "discard")


def align_events(document: Document) -> tuple[AlignedEvent, ...]:
    """The recipe's events in text order, with the imperatives that the annotation missed."""
    events: list[AlignedEvent] = []
    labels = {m.chain: m.label for _, _, sentence in document.step_sentences() for m in reversed(sentence.mentions)}
    for step, offset, sentence in document.step_sentences():
        words = Words(sentence, offset)
        verbs = find_verbs(words)
        clauses = _clauses(words, [v for v in verbs if v.heads_clause and v.start not in words.bracketed])
        aligned = [
            _align(words, verb, clauses.get(verb.start, []), len(events) + number, step, labels)
            for number, verb in enumerate(verbs)
        ]
        events += _share_objects(words, verbs, aligned)
    return tuple(events)


def _clauses(words: Words, verbs: list[Verb]) -> dict[int, list[int]]:
    """The positions that belong to each verb's clause, by the verb's start."""
    starts = [_clause_start(words, verb, previous) for previous, verb in zip([None, *verbs], verbs, strict=False)]
    clauses = {}
    for number, verb in enumerate(verbs):
        limit = starts[number + 1] if number + 1 < len(verbs) else len(words)
        end = next((p for p in range(verb.end, limit) if _ends_clause(words, p)), limit)
        fronted = [p for p in range(starts[number], verb.start) if words[p] not in _VERB_GROUP or p < verb.start - 2]
        clauses[verb.start] = [*fronted, *(p for p in range(verb.end, end) if p not in verb.inner)]
    for verb, following in zip(verbs, verbs[1:], strict=False):
        # "Cook, stirring often, for 5 minutes": the time is the cooking's.
        if following.is_gerund and not verb.is_gerund:
            own = clauses[following.start]
            comma = next((n for n, p in enumerate(own) if p > following.start and words[p] == ","), len(own))
            resumes = own[comma + 1 : comma + 2]
            if resumes and (words[resumes[0]] in ("for", "until", "till", "over") or words.duration_end(resumes[0])):
                clauses[verb.start] += own[comma:]
                del own[comma:]
    return clauses


def _ends_clause(words: Words, position: int) -> bool:
    if position in words.bracketed or position in words.mention_at:
        return False
    if words[position] == ";" and words.duration_end(position + 1):
        return False
    if words[position] == "-":
        return not words.glued(position) and not words.is_number(position + 1)
    if words[position] == ".":
        return not words[position + 1][:1].isalpha() or words.sentence.tokens[position + 1].form[0].isupper()
    return words[position] in CLAUSE_ENDS


def _clause_start(words: Words, verb: Verb, previous: Verb | None) -> int:
    floor = max(previous.end, previous.inner.stop) if previous else 0
    for position in range(verb.start - 1, floor - 1, -1):
        fronted = words[position] in ("then", "and") and words[position + 1 + (words[position + 1] == ",")] in ("using", "with", "in", "when", "once", "if")
        if _ends_clause(words, position) or (previous and fronted and words[verb.start - 1] != "and"):
            return position + 1
    if previous is None:
        return 0
    start = verb.start
    while start > floor and (words.is_adverb(start - 1) or words[start - 1] in _VERB_GROUP):
        start -= 1
    # An adverb with no "and" or comma before it belongs to the verb before: "mix well add salt".
    return start if words[start - 1] in (",", "and", "or", "&", "but") or words[start] in ("then", "while", "by") else verb.start


def _align(words: Words, verb: Verb, positions: list[int], index: int, step: int, labels: dict[str, str]) -> AlignedEvent:
    frame = verb.predicate.frame if verb.predicate else ""
    kind = lexicon().verb_kinds.get(verb.sense) or lexicon().frame_kinds.get(frame, "")
    if verb.sense in lexicon().verb_lists["not_actions"]:
        kind = ""
    arguments = verb.predicate.arguments if verb.predicate else ()
    particle, found = _take_particle(words, verb, kind, chunks(words, positions, arguments))
    kind = _kind_with_particle(verb.sense, kind, particle)
    phrases = _one_object([read_phrase(words, chunk, label, kind) for chunk, label in found], words.span(verb.start, verb.end)[0])
    if verb.sense in ("turn", "sprinkle", "drizzle", "rub", "brush", "smear", "dot") and any(p.role is Role.DESTINATION and p.entities[0].kind is not Kind.OTHER for p in phrases) and not any(p.role is Role.CO_PATIENT for p in phrases):
        kind = "move"
    if not kind and verb.event and verb.sense not in lexicon().verb_lists["not_actions"] and any(p.role in (Role.DESTINATION, Role.LOCATION) and p.entities and p.entities[0].kind is Kind.HABITAT for p in phrases):
        kind = "move"
    if kind == "prepare" and any(p.role is Role.DESTINATION and p.preposition == "into" and p.entities[0].kind is Kind.INGREDIENT for p in phrases):
        kind = "add"  # cut the butter into the flour
    if kind in ("cook", "prepare"):
        phrases = [new for phrase in phrases for new in _contents_as_object(phrase)]
    complement = verb.complement
    if verb.lemma == "pat" and "dry" in words.forms[verb.end : verb.end + 5]:
        complement, phrases = "dry", [phrase for phrase in phrases if phrase.text != "dry"]
    roles = [(key, nouns.hidden(key, chain, labels.get(chain, ""))) for key, chain in (verb.event.hidden if verb.event else ())]
    roles = [(key, entity) for key, entity in roles if entity.name and entity.kind is not Kind.OTHER]
    if verb.lemma in ("cover", "wrap", "line"):  # foil is then what one uses, and not where one is
        roles = [(key, replace(e, kind=Kind.TOOL) if nouns.habitat_sort(e.name) == "surface" and head(e.name) in _WRAPPINGS else e) for key, e in roles]
        phrases = [replace(p, entities=tuple(replace(e, kind=Kind.TOOL) if content_words(e.name) & set(_WRAPPINGS) and e.kind is Kind.HABITAT else e for e in p.entities)) for p in phrases]
    anchor = verb.event.start if verb.event else verb.start
    written_results = [nouns.mentioned(words, m) for m in words.mentions if m.result_of == anchor]
    is_implied = [key == "Shadow" and entity.kind is Kind.INGREDIENT for key, entity in roles]
    return AlignedEvent(
        index=index,
        step=step,
        span=words.span(anchor, anchor + 1) if verb.complement else words.span(verb.start, verb.end),
        sentence=words.span(0, len(words)),
        verb=verb.lemma,
        sense=verb.sense,
        kind=kind,
        mood=verb.mood,
        particle=particle,
        complement=complement,
        frame=frame,
        phrases=tuple(phrases),
        hidden=tuple(e for (key, e), implied in zip(roles, is_implied, strict=True) if key != "Result" and not implied),
        elided_utensils=tuple(e for key, e in roles if key == "Drop" and e.kind is not Kind.INGREDIENT),
        implied=tuple(e for (_, e), implied in zip(roles, is_implied, strict=True) if implied),
        results=(*(e for key, e in roles if key == "Result" and e.kind is Kind.INGREDIENT), *written_results),
        annotated=verb.event is not None,
        concurrent=verb.is_gerund or bool({"meanwhile", "while", "meantime"}.intersection(words.forms[: verb.start])),
    )


def _contents_as_object(phrase: Phrase) -> list[Phrase]:
    """'Boil a pot of water' boils the water, in the pot."""
    is_full_vessel = [e.kind for e in phrase.entities] == [Kind.HABITAT] and " of " in phrase.text
    if phrase.role is not Role.OBJECT or not is_full_vessel or not phrase.inner:
        return [phrase]
    vessel = replace(phrase, role=Role.LOCATION, preposition="in", text=f"in {phrase.text.partition(' of ')[0]}", inner=(), label="")
    return [replace(phrase, entities=phrase.inner, inner=()), vessel]


def _take_particle(words: Words, verb: Verb, kind: str, found: list[tuple[Chunk, str]]) -> tuple[str, list[tuple[Chunk, str]]]:
    for number, (chunk, label) in enumerate(found):
        word = words[chunk[0]]
        earlier = [c for c, _ in found[:number] if c[0] > verb.start and not words.is_adverb(c[0])]
        is_late = len(earlier) > 1 or any(words[c[0]] in PREPOSITIONS for c in earlier)
        if word not in PARTICLES or chunk[0] < verb.start or (is_late and word not in ("aside", "together")):
            continue
        if words[chunk[0] - 1] == "all" or (word == "over" and words[chunk[0] + 1] == "to"):
            continue
        rest = chunk[1:]
        if rest and not (chunk[0] == verb.end and _opens_object(words, verb, kind, word, rest)):
            continue
        return word, [*found[:number], *([(rest, label)] if rest else []), *found[number + 1 :]]
    return "", found


def _opens_object(words: Words, verb: Verb, kind: str, word: str, rest: Chunk) -> bool:
    """Whether the word after the verb is a particle, and not the preposition of what follows."""
    if word not in PREPOSITIONS or word in ("out", "off"):
        return words[rest[0]] not in ("of", "with") and (word, verb.lemma) not in (("off", "take"), ("off", "remove"))
    entities = nouns.read_nouns(words, rest).entities
    if not entities or entities[0].kind in (Kind.HABITAT, Kind.TOOL):
        return False
    if word == "on":
        return verb.lemma == "turn" or verb.lemma in ("sprinkle", "layer", "pour", "drizzle", "spoon", "spread") and not _has_dropped_theme(verb) and entities[0].kind is Kind.INGREDIENT
    is_shape = entities[0].name.split()[-1].rstrip("s") in lexicon().foods["shape"] and entities[0].kind is not Kind.INGREDIENT
    if word != "in" or kind not in _ADDS_WITH_IN or is_shape or entities[0].name in ("halves", "batches", "two"):
        return False
    if kind == "prepare":
        if verb.lemma in ("cut", "chop", "slice"):
            return head(entities[0].name) in lexicon().foods["fat"]
        return verb.lemma in ("grate", "crumble", "break", "tear") and not entities[0].name.endswith(("pieces", "slices", "strips", "cubes", "squares"))
    return verb.lemma not in ("combine", "place", "lay", "set", "arrange", "dissolve", "plunge", "immerse", "coat", "press", "layer", "spread") and not (verb.lemma in ("put", "drop", "toss") and _has_dropped_theme(verb) and entities[0].name.endswith(("water", "oil")))


def _has_dropped_theme(verb: Verb) -> bool:
    return verb.event is not None and any(key == "Drop" for key, _ in verb.event.hidden)


def _kind_with_particle(verb: str, kind: str, particle: str) -> str:
    if verb in ("turn", "switch") and particle in ("off", "on", "down", "up"):
        return "adjust"
    if particle == "aside":
        return "rest"
    if particle in ("off", "away") and verb in ("pour", "throw", "skim", "drain", "spoon"):
        return "discard"
    if particle == "out" and verb in ("scoop", "squeeze", "scrape", "press"):
        return "remove"
    if particle == "out" and verb == "turn":
        return "move"
    return "add" if particle in ("in", "on") and kind in _ADDS_WITH_IN else kind


def _one_object(phrases: list[Phrase], verb_start: int) -> list[Phrase]:
    """A verb has one object, after it. Other bare nouns continue a list, or are not understood."""
    result: list[Phrase] = []
    for phrase in phrases:
        if phrase.role is Role.OBJECT:
            has_food = any(entity.chain for entity in phrase.entities)
            first = next((n for n, p in enumerate(result) if p.role is Role.OBJECT), None)
            late = any(p.span[0] > verb_start and p.preposition for p in result)
            is_noun_phrase = first is None and (bool(phrase.inner) or phrase.text.startswith(("the ", "some ", "your ")))
            if phrase.span[0] < verb_start or not (phrase.entities or phrase.whole or is_noun_phrase) or (late and not has_food):
                phrase = replace(phrase, role=Role.OTHER)
            elif first is not None:
                earlier = result[first]
                extra = phrase.entities if has_food else ()
                result[first] = replace(earlier, entities=earlier.entities + extra, whole=earlier.whole and phrase.whole)
                if not has_food:
                    result.append(replace(phrase, role=Role.OTHER))
                continue
        result.append(phrase)
    return result


def _share_objects(words: Words, verbs: list[Verb], events: list[AlignedEvent]) -> list[AlignedEvent]:
    """'Peel and cut the apples' peels them too."""
    for number in reversed(range(len(events) - 1)):
        event, following = events[number], events[number + 1]
        between = set(words.forms[verbs[number].end : verbs[number + 1].start])
        joined = between <= {",", "and", "&", "finely", "thinly", "roughly", "coarsely"} and event.mood is following.mood is Mood.DONE
        shares = event.kind not in _TAKES_NO_OBJECT_FROM_NEXT and following.kind not in ("add", "dress", "remove", "discard", "adjust")
        if joined and shares and not event.hidden_of(Kind.INGREDIENT) and not event.objects:
            shared = [phrase for phrase in following.phrases if phrase.role is Role.OBJECT]
            events[number] = replace(event, phrases=(*event.phrases, *shared))
    for number, event in enumerate(events):
        # "Stir until combined [Result=dough]": the stirring makes the dough.
        owner = next((n for n in reversed(range(number)) if events[n].mood is Mood.DONE), None)
        if event.results and event.mood in (Mood.STATE, Mood.PURPOSE) and owner is not None:
            events[owner] = replace(events[owner], results=events[owner].results or event.results)
    return [_with_linked(words, verb, event, events) for verb, event in zip(verbs, events, strict=True)]


def _with_linked(words: Words, verb: Verb, event: AlignedEvent, events: list[AlignedEvent]) -> AlignedEvent:
    """Add the participants that the annotation links to the event and no phrase accounts for."""
    if verb.event is None or not verb.heads_clause:
        return event
    known = [e for other in events for p in other.phrases if p.role is not Role.OTHER for e in (*p.entities, *p.inner)]
    described = [p.span for other in events for p in other.phrases if p.role in (Role.UNTIL, Role.MOMENT, Role.PURPOSE, Role.SHAPE)]
    phrases = list(event.phrases)
    for mention in words.mentions:
        if mention.participant_of != verb.event.start or mention.start in words.bracketed or "except" in words.forms[verb.end : mention.start]:
            continue
        entity = nouns.mentioned(words, mention)
        start, end = words.span(mention.start, mention.end)
        # "Sauté the garlic until brown and the onion until clear."
        gapped = words[mention.end] == "until" and "and" in words.forms[max(mention.start - 2, 0) : mention.start]
        if any(e.span and e.span[0] <= start < e.span[1] for e in known) or (not gapped and any(a <= start < b for a, b in described)):
            continue
        phrases.append(_stray(entity, (start, end), gapped))
    return replace(event, phrases=tuple(sorted(phrases, key=lambda phrase: phrase.span)))


def _stray(entity: Entity, span: tuple[int, int], is_object: bool) -> Phrase:
    """A linked participant whose place in the clause is not clear: used in the kitchen, never in wording."""
    role = Role.OBJECT if is_object else Role.OTHER
    return Phrase(role, "", entity.name, span, (entity,), whole=is_object, label="linked")
