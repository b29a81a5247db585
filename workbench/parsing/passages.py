"""Pre-processing prose: sentences, trees and named entities."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from workbench.corpus import Document, Paragraph, Sentence, Token
from workbench.language.sentences import sentences_of
from workbench.parsing.parsers import Parser, SpacyParser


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
