"""Pre-processing prose: sentences, trees and named entities."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from workbench.annotate.parsing.parsers import Parser, SpacyParser
from workbench.asset_files import read_table
from workbench.corpus import Document, Paragraph, Sentence, Token
from workbench.corpus.document import LANGUAGES

_END = re.compile(r"""(\S*?)[.!?…]+["'”’»)\]]*\s+(?=["'“‘«(\[—–-]*\s*(\w))""")
_LONGEST = 2_000  # characters, past which a parser only wastes time


def prepared(
    documents: Sequence[Document], parser: Callable[[], Parser], namer: Callable[[], SpacyParser]
) -> list[Document]:
    """The documents share a language. `namer` finds the entities for trees that come without them."""
    documents = [replace(d, paragraphs=tuple(_split(p, d.language) for p in d.paragraphs)) for d in documents]
    sentences = {id(s): s for document in documents for step in document.steps for s in step.sentences}
    unparsed = {key: sentence for key, sentence in sentences.items() if not sentence.syntax}
    if unparsed:
        for (key, old), (forms, tree) in zip(
            unparsed.items(), parser().read([s.text for s in unparsed.values()]), strict=True
        ):
            tokens = tuple(Token(form, word.lemma, word.upos) for form, word in zip(forms, tree, strict=True))
            sentences[key] = replace(old, tokens=tokens, syntax=tree)
    if unnamed := {key: s for key, s in sentences.items() if not s.syntax[0].entity}:
        for (key, old), names in zip(
            unnamed.items(), namer().names([[t.form for t in s.tokens] for s in unnamed.values()]), strict=True
        ):
            sentences[key] = replace(
                old, syntax=tuple(w._replace(entity=n) for w, n in zip(old.syntax, names, strict=True))
            )
    return [
        replace(
            document,
            paragraphs=tuple(
                Paragraph(p.id, tuple(sentences[id(s)] for s in p.sentences)) for p in document.paragraphs
            ),
            parser=parser().name
            if any(id(s) in unparsed for p in document.steps for s in p.sentences)
            else document.parser,
        )
        for document in documents
    ]


def _split(paragraph: Paragraph, language: str) -> Paragraph:
    if any(sentence.tokens for sentence in paragraph.sentences):
        return paragraph
    texts = [text for sentence in paragraph.sentences for text in sentences_of(sentence.text, language)]
    return Paragraph(
        paragraph.id, tuple(Sentence(f"{paragraph.id}::sent{n:02}", t, ()) for n, t in enumerate(texts, 1))
    )


def sentences_of(text: str, language: str) -> list[str]:
    """By rule, so that sentence numbers stay the same under every parser."""
    ends = [match.end() for match in _END.finditer(text) if _ends_sentence(match, language)]
    pieces = [text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
    return [part.strip() for piece in pieces for part in re.findall(rf"\S(?:.{{0,{_LONGEST}}}(?: |$)|\S*)", piece)]


def _ends_sentence(match: re.Match[str], language: str) -> bool:
    word, following = match[1].lstrip("(\"'“«"), match[2]
    is_short_form = word.lower() in _abbreviations(language) or re.fullmatch(r"(\w\.)*[^\W\d]", word)
    if is_short_form and match[0][len(match[1])] == ".":
        return False
    return not following.islower() or (match.string[:500].islower() and match[0].rstrip().endswith("."))


@cache
def _abbreviations(language: str) -> frozenset[str]:
    return frozenset(read_table(f"{LANGUAGES[language].lower()}.toml")["lists"]["abbreviations"].split())
