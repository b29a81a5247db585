"""A short notation for annotated recipes, so that a test can be read as its example.

    Peel[Tool=peeler] the [apples]. Bake[Drop=apples] in a [small pan|H] {Time for 5 minutes}.

The first word of a sentence is an event, as is any word with brackets straight after it, even empty ones.
`[words|KIND=chain]` is an entity: an ingredient by default, or I (made on the way), R (a result), T or H.
Equal names share a chain; `pan#2` is another pan. `{Role words}` belongs to the event before it,
or with `{>Role words}` to the one after. A sentence that opens with `!` has no event of its own accord.
"""

import re
from dataclasses import replace

from workbench.corpus import Document, Paragraph, Sentence, Token

_LABELS = {
    "": "EXPLICITINGREDIENT",
    "I": "IMPLICITINGREDIENT",
    "R": "IMPLICITINGREDIENT",
    "T": "TOOL",
    "H": "HABITAT",
}
_WORD = r"\d+(?:[/.]\d+)?\w*|n't|\w+(?=n't)|\w+|[^\w\s]"
_PIECE = re.compile(
    rf"\{{(?P<role>>?[\w-]+) |(?P<close>\}})|"
    rf"(?P<verb>\w+)\[(?P<hidden>[^\]]*)\]|\[(?P<entity>[^\]]+)\]|(?P<word>{_WORD})|(?P<space>\s+)"
)


def recipe(steps, ingredients=None, name="test", title=None, frames=None):
    """One step for each sentence of a string, or for each item of a list."""
    steps = [[s] for s in _sentences(steps)] if isinstance(steps, str) else [_sentences(step) for step in steps]
    chains = {}
    paragraphs = [
        Paragraph(
            f"{name}::step{n:02}",
            tuple(
                _sentence(text, f"{name}::step{n:02}::sent{m:02}", (n, m), chains, frames or {})
                for m, text in enumerate(step, 1)
            ),
        )
        for n, step in enumerate(steps, 1)
    ]
    if ingredients is None:
        sentences = [sentence for paragraph in paragraphs for sentence in paragraph.sentences]
        mentions = [m for sentence in sentences for m in sentence.mentions if m.label == "EXPLICITINGREDIENT"]
        ingredients = list(dict.fromkeys(m.chain.split(".")[0].replace("_", " ") for m in mentions))
    lines = tuple(
        Sentence(f"{name}::ingredients::sent{n:02}", line, tuple(map(Token, re.findall(_WORD, line))))
        for n, line in enumerate(ingredients, 1)
    )
    metadata = (("title", title),) if title else ()
    return Document(name, (Paragraph(f"{name}::ingredients", lines), *paragraphs), metadata=metadata)


def _sentences(text):
    return re.split(r"(?<=\.)\s+", text.strip())


def _sentence(source, name, place, chains, frames):
    def chain(key):
        key = key.strip().lower().replace(" ", "_")
        return chains.setdefault(key, f"{key.partition('#')[0]}.{place[0]}.{place[1]}.{len(tokens) + 1}")

    tokens, text, roles, results = [], "", [], set()
    for piece in _PIECE.finditer(source.removeprefix("!")):
        if piece["role"]:
            roles.append([piece["role"], len(tokens), None])
        elif piece["close"]:
            roles[-1][2] = len(tokens)
        elif piece["entity"]:
            words, _, kind = piece["entity"].partition("|")
            kind, _, key = kind.partition("=")
            its_chain = chain(key or words)
            results |= {len(tokens)} if kind == "R" else set()
            for n, word in enumerate(re.findall(_WORD, words)):
                tokens.append(Token(word, entity=f"{'I' if n else 'B'}-{_LABELS[kind]}", chain="" if n else its_chain))
            text += words
        elif piece["verb"] or (piece["word"] and not tokens and not roles and not source.startswith("!")):
            pairs = [role.split("=") for role in (piece["hidden"] or "").split("|") if role]
            hidden = "|".join(f"{key}={':'.join(map(chain, names.split(':')))}" for key, names in pairs)
            tokens.append(Token(piece["verb"] or piece["word"], entity="B-EVENT", hidden=hidden))
            text += tokens[-1].form
        else:
            tokens += [Token(piece["word"], entity="O")] if piece["word"] else []
            text += piece[0]
    return Sentence(name, text, _linked(tokens, roles, results, frames))


def _linked(tokens, roles, results, frames):
    events = [n for n, token in enumerate(tokens) if token.entity == "B-EVENT"]

    def owner(position, ahead=False):
        before, after = [e for e in events if e < position], [e for e in events if e > position]
        return (after[:1] if ahead or not before else before[-1:] or [None])[0] if events else None

    columns = {event: [""] * len(tokens) for event in events} if roles or frames else {}
    for event, column in columns.items():
        column[event] = "B-V"
    for role, start, end in roles:
        label = role.removeprefix(">")
        columns[owner(start, role.startswith(">"))][start:end] = [
            f"B-{label}",
            *[f"I-{label}"] * (end - start - 1),
        ]
    linked = []
    for n, token in enumerate(tokens):
        tags = [column[n] for column in columns.values()]
        while tags and not tags[-1]:
            tags.pop()
        link = owner(n) if token.chain else None
        frame = frames.get(token.form.lower(), "") if n in events else ""
        links = {"result_of" if n in results else "participant_of": link}
        linked.append(replace(token, roles=tuple(tags), frame=frame, **links))
    return tuple(linked)
