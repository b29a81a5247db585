"""What a model reads."""

from collections import defaultdict

from workbench.corpus import Document, Sentence
from workbench.corpus.sentence import chain_name
from workbench.qa.matching import spelled_out

_SURFACES = ("board", "sheet", "plate", "rack", "tray", "surface", "counter", "grill", "griddle", "platter", "stove")
_JOINTS = ("and", "then", "or", ",", ";", ".", "!")


def model_input(question: str, context: str) -> str:
    return spelled_out(f"question: {question} context: {' '.join(context.split())}")


def with_hidden_roles(document: Document) -> str:
    """As in appendix A.3: [using a spatula] [in the pan] sauté [onions] until browned [resulting in fried onions]."""
    text, inserts = document.text, defaultdict[int, str](str)
    for _, offset, sentence in document.step_sentences():
        for number, event in enumerate(sentence.events):
            names = defaultdict[str, list[str]](list)
            for key, chain in event.hidden:
                names[key].append(chain_name(chain))
            before = [f"using {name}" for name in names["Tool"]]
            before += [f"{'on' if name.endswith(_SURFACES) else 'in'} the {name}" for name in names["Habitat"]]
            after = [", ".join(names["Drop"])]
            if names["Shadow"]:
                after.append(f"with {', '.join(names['Shadow'])}")
            inserts[offset + sentence.offsets[event.start][0]] += "".join(f"[{words}] " for words in before)
            inserts[offset + sentence.offsets[event.end - 1][1]] += "".join(f" [{words}]" for words in after if words)
            inserts[offset + _clause_end(sentence, number)] += "".join(f" [resulting in {n}]" for n in names["Result"])
    for position in sorted(inserts, reverse=True):
        text = text[:position] + inserts[position] + text[position:]
    return text


def _clause_end(sentence: Sentence, number: int) -> int:
    events = sentence.events
    last = (events[number + 1].start if number + 1 < len(events) else len(sentence.tokens)) - 1
    while last >= events[number].end and sentence.tokens[last].form.lower() in _JOINTS:
        last -= 1
    return sentence.offsets[last][1]
