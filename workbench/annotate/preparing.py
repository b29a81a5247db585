"""Getting documents ready for the layers: sentences, words and trees."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from workbench.corpus import LAYERS, Document, Paragraph, Sentence, Token
from workbench.language.en.steps import sentences_of, words_of
from workbench.parsing.imperatives import parse_instructions
from workbench.parsing.parsers import Parser


def needs_parsing(document: Document) -> bool:
    return any(sentence.text.strip() and not sentence.syntax for step in document.steps for sentence in step.sentences)


def parsed(documents: Sequence[Document], parser: Callable[[], Parser]) -> list[Document]:
    """Each with words and trees. The parser is not even loaded for documents that bring their own."""
    documents = [_segmented(document) for document in documents]
    waiting = [s for d in documents for step in d.steps for s in step.sentences if s.tokens and not s.syntax]
    if not waiting:
        return list(documents)
    trees = parse_instructions(parser(), [[token.form or "_" for token in s.tokens] for s in waiting])
    tree_of = {id(sentence): tree for sentence, tree in zip(waiting, trees, strict=True)}

    def with_tree(sentence: Sentence) -> Sentence:
        return replace(sentence, syntax=tree_of[id(sentence)]) if id(sentence) in tree_of else sentence

    return [replace(_mapped(d, with_tree), parser=parser().name) if needs_parsing(d) else d for d in documents]


def _segmented(document: Document) -> Document:
    def segmented(paragraph: Paragraph) -> Paragraph:
        if any(sentence.tokens for sentence in paragraph.sentences):
            return paragraph
        texts = [sentence.text for sentence in paragraph.sentences]
        if not paragraph.is_ingredient_list:
            texts = [piece for text in texts for piece in sentences_of(text)]
        named = ((f"{paragraph.id}::sent{number:02}", text) for number, text in enumerate(texts, 1))
        return Paragraph(paragraph.id, tuple(Sentence(n, text, tuple(map(Token, words_of(text)))) for n, text in named))

    return replace(document, paragraphs=tuple(map(segmented, document.paragraphs)))


def without(document: Document, layers: Collection[str]) -> Document:
    """The document as if it had never had these layers."""

    def stripped(token: Token) -> Token:
        is_gone = ("events" if token.entity.endswith("EVENT") else "entities") in layers
        return Token(
            token.form,
            token.lemma,
            token.upos,
            "O" if is_gone and token.entity else token.entity,
            None if "links" in layers else token.participant_of,
            None if "links" in layers else token.result_of,
            "" if "hidden" in layers else token.hidden,
            "" if "chains" in layers else token.chain,
            "" if "frames" in layers else token.frame,
            () if "roles" in layers else token.roles,
        )

    def bare(sentence: Sentence) -> Sentence:
        predictions = tuple(p for p in sentence.predictions if p.layer not in layers)
        return replace(sentence, tokens=tuple(map(stripped, sentence.tokens)), predictions=predictions)

    kept = tuple(layer for layer in LAYERS if layer in document.predicted and layer not in layers)
    corrected = tuple(layer for layer in document.corrected if layer not in layers)
    return replace(_mapped(document, bare), predicted=kept, corrected=corrected) if layers else document


def unpredicted(document: Document) -> Document:
    """With only what came in its file: a tree stays if that was CoNLL-U."""
    bare = without(document, document.predicted)
    if document.kind == "passage" and document.parser != "conllu":
        return _mapped(replace(document, parser=""), lambda sentence: Sentence(sentence.id, sentence.text, ()))
    if not document.predicted or document.parser == "conllu":
        return bare
    return replace(_mapped(bare, lambda sentence: replace(sentence, syntax=())), parser="")


def _mapped(document: Document, change: Callable[[Sentence], Sentence]) -> Document:
    paragraphs = tuple(Paragraph(p.id, tuple(map(change, p.sentences))) for p in document.paragraphs)
    return replace(document, paragraphs=paragraphs)
