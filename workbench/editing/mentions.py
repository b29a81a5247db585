"""Edits to the events and mentions of a sentence, and to their links."""

from dataclasses import replace

from workbench.corpus import Document, Token, WorkbenchError
from workbench.corpus.sentence import NO_EVENT, VOUCHED, chain_name
from workbench.editing.chains import new_chain, rechain, uses_of
from workbench.editing.places import EVENT, Marked, Place, marked_at, marked_in, sentences_of, words_of
from workbench.editing.revising import revised, rule
from workbench.formats.r2vq import MAX_RECIPE_EVENTS

LABELS = {
    "EXPLICITINGREDIENT": "listed ingredient",
    "IMPLICITINGREDIENT": "made ingredient",
    "TOOL": "tool",
    "HABITAT": "habitat",
    EVENT: "event",
}


def _erase(tokens: list[Token], marked: Marked, heir: int | None = None) -> None:
    """What was linked to an event is linked to its `heir`."""
    for n, token in enumerate(tokens):
        if marked.start <= n < marked.end:
            tokens[n] = replace(token, entity="O", participant_of=None, result_of=None, hidden="", chain="")
        elif marked.label == EVENT:
            links = [heir if link == marked.start else link for link in (token.participant_of, token.result_of)]
            tokens[n] = replace(token, participant_of=links[0], result_of=links[1])


def unmark(document: Document, place: Place) -> Document:
    """A word that is marked as nothing loses its stray links and roles."""
    sentence = sentences_of(document)[place.sentence]
    tokens = list(sentence.tokens)
    _erase(tokens, marked_at(sentence, place.token) or Marked("", place.token, place.token + 1))
    return revised(document, {place.sentence: replace(sentence, tokens=tuple(tokens))})


def deny_event(document: Document, place: Place) -> Document:
    """Nor will the kitchen take the word for a verb that the annotation missed."""
    return rule(unmark(document, place), place, NO_EVENT)


def mark(document: Document, number: int, new: Marked, instead_of: int | None = None) -> Document:
    """Whatever else is marked on those words goes. What starts at `instead_of` hands on its links, roles and chain."""
    sentence = sentences_of(document)[number]
    tokens, old = list(sentence.tokens), marked_at(sentence, instead_of)
    if new == old:
        return document
    if not tokens[new.start].form.strip():
        raise WorkbenchError("The marked words cannot start with a space.")
    kin = old if old and (old.label == EVENT) == (new.label == EVENT) else None
    for other in marked_in(tokens):
        if other == old or (other.start < new.end and new.start < other.end):
            _erase(tokens, other, new.start if other == kin else None)
    _erase(tokens, new._replace(label=""))
    for n in range(new.start, new.end):
        tokens[n] = replace(tokens[n], entity=f"{'I' if n > new.start else 'B'}-{new.label}")
    before = sentence.tokens[kin.start] if kin else Token("")
    chain = "" if new.label == EVENT else before.chain or _chain_for(document, number, new)
    participant_of, result_of = _if_event(tokens, before.participant_of), _if_event(tokens, before.result_of)
    tokens[new.start] = replace(
        tokens[new.start], participant_of=participant_of, result_of=result_of, hidden=before.hidden, chain=chain
    )
    predictions = []
    for prediction in sentence.predictions:
        is_handed_on = kin is not None and prediction.token == kin.start and prediction.layer in ("hidden", VOUCHED)
        predictions.append(prediction._replace(token=new.start) if is_handed_on else prediction)
    marked = revised(document, {number: replace(sentence, tokens=tuple(tokens), predictions=tuple(predictions))})
    if marked.event_count > MAX_RECIPE_EVENTS:
        raise WorkbenchError(f"A recipe has at most {MAX_RECIPE_EVENTS} events.")
    return _with_its_name(marked, number, kin, new) if kin and before.chain and new.label != EVENT else marked


def _if_event(tokens: list[Token], link: int | None) -> int | None:
    return link if link is not None and tokens[link].entity.endswith(EVENT) else None


def _chain_for(document: Document, number: int, new: Marked) -> str:
    """That of the last mention in the same words, or else a new one."""
    sentences = sentences_of(document)
    words = words_of(sentences[number], new.start, new.end).lower()
    chain = ""
    for n, sentence in enumerate(sentences):
        for mention in sentence.mentions:
            is_earlier = (n, mention.end) <= (number, new.start)
            if is_earlier and words_of(sentence, mention.start, mention.end).lower() == words:
                chain = mention.chain
    return chain or new_chain(document, Place(number, new.start), words)


def _with_its_name(document: Document, number: int, old: Marked, new: Marked) -> Document:
    """Hidden roles go by a chain's name, so when 'olive' becomes 'olive oil', its chain does too."""
    sentence, place = sentences_of(document)[number], Place(number, new.start)
    chain = sentence.tokens[new.start].chain
    was, now = words_of(sentence, old.start, old.end).lower(), words_of(sentence, new.start, new.end).lower()
    if was == now or chain_name(chain).lower() != was or uses_of(document, chain)[0][0] != place:
        return document
    return rechain(document, place, new_chain(document, place, now), "all")


def as_event(document: Document, place: Place) -> Document:
    """For a verb that the kitchen found, though the annotation missed it."""
    is_one = any(event.start == place.token for event in sentences_of(document)[place.sentence].events)
    return document if is_one else mark(document, place.sentence, Marked(EVENT, place.token, place.token + 1))


def link(document: Document, mention: Place, participant_of: int | None, result_of: int | None) -> Document:
    for event in {participant_of, result_of}:
        if event is not None:
            document = as_event(document, Place(mention.sentence, event))
    sentence = sentences_of(document)[mention.sentence]
    if not any(marked.start == mention.token for marked in sentence.mentions):
        raise WorkbenchError("Those words include the action that they are linked to. Mark fewer words.")
    tokens = list(sentence.tokens)
    tokens[mention.token] = replace(tokens[mention.token], participant_of=participant_of, result_of=result_of)
    return revised(document, {mention.sentence: replace(sentence, tokens=tuple(tokens))})
