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
    paragraphs = [paragraph for document in documents for paragraph in document.steps]
    sentences = {id(sentence): sentence for paragraph in paragraphs for sentence in paragraph.sentences}
    unparsed = {key: sentence for key, sentence in sentences.items() if not sentence.syntax}
    if unparsed:
        parses = parser().read([sentence.text for sentence in unparsed.values()])
        for (key, old), (forms, tree) in zip(unparsed.items(), parses, strict=True):
            tokens = tuple(Token(form, word.lemma, word.upos) for form, word in zip(forms, tree, strict=True))
            sentences[key] = replace(old, tokens=tokens, syntax=tree)
    if unnamed := {key: s for key, s in sentences.items() if not s.syntax[0].entity}:
        entities = namer().names([[token.form for token in sentence.tokens] for sentence in unnamed.values()])
        for (key, old), tags in zip(unnamed.items(), entities, strict=True):
            tree = tuple(word._replace(entity=tag) for word, tag in zip(old.syntax, tags, strict=True))
            sentences[key] = replace(old, syntax=tree)

    def finished(document: Document) -> Document:
        paragraphs = tuple(Paragraph(p.id, tuple(sentences[id(s)] for s in p.sentences)) for p in document.paragraphs)
        was_parsed_here = any(id(sentence) in unparsed for step in document.steps for sentence in step.sentences)
        return replace(document, paragraphs=paragraphs, parser=parser().name if was_parsed_here else document.parser)

    return [finished(document) for document in documents]


def _split(paragraph: Paragraph, language: str) -> Paragraph:
    if any(sentence.tokens for sentence in paragraph.sentences):
        return paragraph
    texts = [text for sentence in paragraph.sentences for text in sentences_of(sentence.text, language)]
    return Paragraph(
        paragraph.id, tuple(Sentence(f"{paragraph.id}::sent{n:02}", t, ()) for n, t in enumerate(texts, 1))
    )
