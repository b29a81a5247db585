"""Aligning each event's cooking roles with its semantic roles (section 4 of the paper)."""

from dataclasses import replace
from functools import lru_cache

from workbench.corpus import Document, Sentence
from workbench.corpus.sentence import DONE, HOLDS, HOLDS_NOT, NOT_DONE
from workbench.language.en.inflection import content_words, head
from workbench.language.en.lexicon import has_trait, lexicon
from workbench.recipes.reading import nouns
from workbench.recipes.reading.chunks import chunks
from workbench.recipes.reading.clauses import clause_positions
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.listing import ingredient_of, listed_words
from workbench.recipes.reading.model import AlignedEvent, Entity, Kind, Phrase, Role
from workbench.recipes.reading.moods import set_moods
from workbench.recipes.reading.particles import kind_with_particle, take_particle
from workbench.recipes.reading.roles import read_phrase
from workbench.recipes.reading.sharing import share
from workbench.recipes.reading.verbs import LETTING, Verb, find_verbs, ruled_ingredients, rulings
from workbench.recipes.reading.words import Words


def align_events(document: Document) -> tuple[AlignedEvent, ...]:
    """The recipe's events in text order, with the imperatives that the annotation missed."""
    sentences = list(document.step_sentences())
    labels = {m.chain: m.label for _, _, sentence in reversed(sentences) for m in reversed(sentence.mentions)}
    events: list[AlignedEvent] = []
    for step, offset, sentence in sentences:
        known = tuple((chain, labels.get(chain, "")) for event in sentence.events for _, chain in event.hidden)
        events += _of_sentence(sentence, offset, step, len(events), known)
    lines = [ingredient_of(line.surface) for line in document.ingredients]
    listed, heads = listed_words(document), frozenset().union(*(line.heads for line in lines if line.is_food))
    return tuple(_with_listed_foods(event, listed, heads) for event in events)


@lru_cache(maxsize=128)  # an edit changes one sentence, and the recipe is read again
def _of_sentence(
    sentence: Sentence, offset: int, step: int, first: int, labels: tuple[tuple[str, str], ...]
) -> tuple[AlignedEvent, ...]:
    words = Words(sentence, offset)
    verbs = find_verbs(words)
    set_moods(words, verbs)
    verbs = [verb for verb in verbs if verb.event or verb.heads_clause]
    clauses = clause_positions(words, verbs)
    aligned = [
        _with_hidden_roles(_read(words, verb, clauses.get(verb.start, []), index, step), verb, dict(labels), words)
        for index, verb in enumerate(verbs, first)
    ]
    return tuple(share(words, verbs, aligned))


def _with_listed_foods(event: AlignedEvent, listed: frozenset[str], heads: frozenset[str]) -> AlignedEvent:
    """An unknown 'habitat' that the ingredient list names is a food: a bottle gourd, a bed of lettuce, the wraps."""

    def is_a_food(entity: Entity) -> bool:
        is_unknown = entity.kind is Kind.HABITAT and not entity.is_vouched and not habitat_sort(entity.name)
        is_listed = (
            entity.kind in (Kind.HABITAT, Kind.TOOL) and not entity.is_vouched and content_words(entity.name) <= heads
        )
        return is_listed or (is_unknown and head(entity.name) in listed)

    def corrected(entities: tuple[Entity, ...]) -> tuple[Entity, ...]:
        return tuple(entity._replace(kind=Kind.INGREDIENT) if is_a_food(entity) else entity for entity in entities)

    if not any(is_a_food(entity) for entity in (*event.hidden, *(e for p in event.phrases for e in p.entities))):
        return event
    phrases = tuple(phrase._replace(entities=corrected(phrase.entities)) for phrase in event.phrases)
    return replace(event, phrases=phrases, hidden=tuple(entity for entity in event.hidden if not is_a_food(entity)))


def _read(words: Words, verb: Verb, positions: list[int], index: int, step: int) -> AlignedEvent:
    frame, arguments = (verb.predicate.frame, verb.predicate.arguments) if verb.predicate else ("", ())
    # A predicted role is often a parser's guess at where a phrase ends, and the rules below do that better.
    # Nor can it vouch for an object that is no known thing.
    if predicted := {(p.token, p.value) for p in words.sentence.predictions if p.layer == "roles"}:
        own = {(chunk[0], chunk[-1] + 1) for chunk, _ in chunks(words, positions, ())}
        arguments = tuple(
            a
            for a in arguments
            if (a.start, f"{a.role} of {verb.predicate and verb.predicate.start}") not in predicted
            or ((a.start, a.end) in own and a.role not in ("Patient", "Theme"))
        )
    is_action = not has_trait(verb.sense, "not_actions")
    if words[verb.end] == "sure":
        verb.lemma = verb.sense = "ensure"
        is_action = False
    kind = (lexicon().verb_kinds.get(verb.sense) or lexicon().frame_kinds.get(frame, "")) if is_action else ""
    particle, found = take_particle(words, verb, kind, chunks(words, positions, arguments))
    kind = kind_with_particle(verb.sense, kind, particle)
    span = words.span(verb.start, verb.end)
    phrases = _one_object([read_phrase(words, chunk, label, kind) for chunk, label in found], span[0])
    if is_action:
        kind = _kind_by_phrases(verb, kind, phrases)
    if kind in ("cook", "prepare"):
        phrases = [new for phrase in phrases for new in _contents_as_object(phrase)]
    if has_trait(verb.lemma, "wrap_up"):
        phrases = [p._replace(entities=_wrappings_as_tools(verb, p.entities)) for p in phrases]
    if kind in ("cook", "bake", "rest", "mix") and all(phrase.role is not Role.TIME for phrase in phrases):
        phrases += _bracketed_times(words, positions)[:1]
    complement = verb.complement
    particle = "" if complement.startswith("to a ") else particle  # "bring it up to a simmer"
    if verb.lemma == "pat" and "dry" in words.forms[verb.end : verb.end + 5]:
        complement, phrases = "dry", [phrase for phrase in phrases if phrase.text != "dry"]
    marked = verb.event.start if verb.event else verb.inner[-1] if verb.inner else verb.start
    return AlignedEvent(
        index=index,
        step=step,
        span=words.span(marked, marked + 1) if verb.complement else span,
        sentence=words.span(0, len(words)),
        verb=verb.lemma,
        sense=verb.sense,
        kind=kind,
        mood=verb.mood,
        particle=particle,
        complement=complement,
        frame=frame,
        phrases=tuple(phrases),
        results=tuple(nouns.mentioned(words, mention) for mention in words.mentions if mention.result_of == marked),
        annotated=verb.event is not None,
        is_ruled_on=not {DONE, NOT_DONE}.isdisjoint(rulings(words, marked)),
        holds=ruled_ingredients(words.sentence, marked, HOLDS),
        holds_not=ruled_ingredients(words.sentence, marked, HOLDS_NOT),
        lacks=tuple(sorted(value[:-1] for value in rulings(words, marked) if value.endswith("="))),
        verb_start=words.span(marked, marked + 1)[0]
        if verb.complement and verb.lemma in LETTING
        else words.span(verb.end - 1, verb.end)[0],
        concurrent=verb.is_gerund or not lexicon().verb_lists["meanwhile"].isdisjoint(words.forms[: verb.start]),
    )


def _bracketed_times(words: Words, positions: list[int]) -> list[Phrase]:
    """'Fry until golden (5 minutes)'."""
    ends = {position + 1: words.duration_end(position + 1) for position in positions if words[position] == "("}
    return [
        Phrase(Role.TIME, "", words.text(list(range(start, end))), words.span(start, end))
        for start, end in ends.items()
        if end and words[end] == ")"
    ]


def _with_hidden_roles(event: AlignedEvent, verb: Verb, labels: dict[str, str], words: Words) -> AlignedEvent:
    if verb.event is None or not verb.event.hidden:
        return event
    vouched = rulings(words, verb.event.start)
    predicted = {p.value for p in words.sentence.predictions if (p.layer, p.token) == ("hidden", verb.event.start)}
    roles = []
    for key, chain in verb.event.hidden:
        entity = nouns.hidden(key, chain, labels.get(chain, ""), f"{key}={chain}" in vouched)
        roles.append((key, entity._replace(is_predicted=f"{key}={chain}" in predicted)))
    roles = [(key, entity) for key, entity in roles if entity.name and entity.kind is not Kind.OTHER]
    foods = [(key, entity) for key, entity in roles if entity.kind is Kind.INGREDIENT]
    hidden = tuple(e for key, e in roles if key != "Result" and (key, e.kind) != ("Shadow", Kind.INGREDIENT))
    elided = tuple(entity for key, entity in roles if key == "Drop" and entity.kind is not Kind.INGREDIENT)
    return replace(
        event,
        hidden=_wrappings_as_tools(verb, hidden),
        elided_utensils=_wrappings_as_tools(verb, elided),
        implied=tuple(entity for key, entity in foods if key == "Shadow"),
        results=(*(entity for key, entity in foods if key == "Result"), *event.results),
    )


def _wrappings_as_tools(verb: Verb, entities: tuple[Entity, ...]) -> tuple[Entity, ...]:
    """In 'cover with foil', the foil is what one uses and not where one is."""
    if not has_trait(verb.lemma, "wrap_up"):
        return entities
    wrappings = lexicon().noun_lists["wrappings"]
    return tuple(
        e._replace(kind=Kind.TOOL) if e.kind is Kind.HABITAT and content_words(e.name) & wrappings else e
        for e in entities
    )


def _kind_by_phrases(verb: Verb, kind: str, phrases: list[Phrase]) -> str:
    """'Sprinkle it over the cake' moves it, and 'cut it into the flour' adds it."""
    places = [(p.role, p.preposition, p.entities[0].kind) for p in phrases if p.entities]
    goals = [(preposition, thing) for role, preposition, thing in places if role is Role.DESTINATION]
    if verb.sense == "turn" or (kind == "dress" and has_trait(verb.sense, "put_on_top")):
        has_addition = any(phrase.role is Role.CO_PATIENT for phrase in phrases)
        return "move" if not has_addition and any(thing is not Kind.OTHER for _, thing in goals) else kind
    if kind == "prepare" and ("into", Kind.INGREDIENT) in goals:
        return "add"
    names_habitat = any(
        role in (Role.DESTINATION, Role.LOCATION) and thing is Kind.HABITAT for role, _, thing in places
    )
    return "move" if not kind and verb.event and names_habitat else kind


def _contents_as_object(phrase: Phrase) -> list[Phrase]:
    """'Boil a pot of water' boils the water, in the pot."""
    vessel, of, _ = phrase.text.partition(" of ")
    if (
        phrase.role is not Role.OBJECT
        or [e.kind for e in phrase.entities] != [Kind.HABITAT]
        or not (of and phrase.inner)
    ):
        return [phrase]
    place = phrase._replace(role=Role.LOCATION, preposition="in", text=f"in {vessel}", inner=(), label="")
    return [phrase._replace(entities=phrase.inner, inner=()), place]


def _one_object(phrases: list[Phrase], verb_start: int) -> list[Phrase]:
    """A verb has one object, after it. Other bare nouns continue its list, or are not understood."""
    result: list[Phrase] = []
    first = None
    for phrase in phrases:
        if phrase.role is not Role.OBJECT:
            result.append(phrase)
            continue
        is_marked = any(entity.chain for entity in phrase.entities)
        follows_preposition = any(earlier.span[0] > verb_start and earlier.preposition for earlier in result)
        looks_like_one = first is None and (bool(phrase.inner) or phrase.text.startswith(("the ", "some ", "your ")))
        is_nominal = bool(phrase.entities) or phrase.whole or looks_like_one
        is_object = phrase.span[0] >= verb_start and is_nominal and (is_marked or not follows_preposition)
        if is_object and first is None:
            first = len(result)
            result.append(phrase)
            continue
        if is_object and first is not None:
            entities = result[first].entities + (phrase.entities if is_marked else ())
            result[first] = result[first]._replace(entities=entities, whole=result[first].whole and phrase.whole)
        if not (is_object and is_marked):
            result.append(phrase._replace(role=Role.OTHER))
    return result
