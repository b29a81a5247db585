"""spaCy and Stanza behind one interface."""

import tempfile
from collections.abc import Container, Iterable, Sequence
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from workbench.corpus import Word, WorkbenchError
from workbench.language.pt.contractions import as_written
from workbench.language.vocabulary import vocabulary
from workbench.own_process import skipping
from workbench.parsing.models import NEEDS_STANZA, STANZA_PROCESSORS, Model
from workbench.parsing.prose import Written, as_one_tree, clause_starts, regrouped, reread
from workbench.parsing.stanza_files import has_default, trained_file
from workbench.parsing.universal import to_universal

Tree = tuple[Word, ...]

_ENTITIES = {
    **dict.fromkeys(("PERSON", "PER"), "per"),
    **dict.fromkeys(("GPE", "LOC", "FAC"), "loc"),
    **dict.fromkeys(("DATE", "TIME"), "time"),
    **dict.fromkeys(("CARDINAL", "QUANTITY", "PERCENT", "MONEY"), "val"),
    "ORG": "org",
    "EVENT": "event",
}


class Parser(Protocol):
    name: str

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        """Given the words, as for recipes."""

    def read(self, sentences: Sequence[str]) -> list[tuple[list[str], Tree]]:
        """Finding the words too, and the entities if it can."""


@cache
def load_parser(model: Model) -> Parser:
    if not model.has_library:
        raise WorkbenchError(NEEDS_STANZA)
    if (folder := model.folder) is None:
        raise WorkbenchError(f"the {model.parser} parser's model is not installed; run `{model.command}`")
    try:
        return SpacyParser(model, folder) if model.parser == "spacy" else _Stanza(model, folder)
    except Exception as error:  # a damaged model fails in many ways
        raise WorkbenchError(
            f"{folder}: the {model.parser} model cannot be loaded ({error}); delete it and run `{model.command}`"
        ) from error


class SpacyParser:
    def __init__(self, model: Model, folder: Path) -> None:
        with skipping("torch"):  # these models never use it
            spacy = import_module("spacy")
        self._pipeline = spacy.load(folder, exclude=["senter"])
        self._new_doc = spacy.tokens.Doc
        self._words = vocabulary(model.language)
        self._is_universal = model.language != "en"
        self.name = f"spacy {model.name} {self._pipeline.meta['version']}"

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        return [self._tree(doc, False) for doc in self._run(map(self._doc, sentences), ["ner"])]

    def read(self, sentences: Sequence[str]) -> list[tuple[list[str], Tree]]:
        split = [self._tokens(sentence) for sentence in sentences]
        trees = self._analysed(split)
        changed = {
            n: again
            for n, (tokens, tree) in enumerate(zip(split, trees, strict=True))
            if (again := reread(tokens, tree, self._words)) != tokens
        }
        for n, tree in zip(changed, self._analysed(list(changed.values())), strict=True):
            trees[n] = tree
        return [([token.form for token in tokens], tree) for tokens, tree in zip(split, trees, strict=True)]

    def _analysed(self, split: list[list[Written]]) -> list[Tree]:
        docs = (
            self._doc([t.stand_in or t.form for t in own], [t.has_space for t in own], clause_starts(own, self._words))
            for own in split
        )
        return [self._as_read(tokens, doc) for tokens, doc in zip(split, self._run(docs, []), strict=True)]

    def _tokens(self, sentence: str) -> list[Written]:
        return regrouped(
            [Written(t.text, bool(t.whitespace_)) for t in self._pipeline.tokenizer(sentence)], self._words
        )

    def _as_read(self, tokens: list[Written], doc: Any) -> Tree:
        tree = [
            word._replace(lemma=token.form, entity="B-misc" if word.upos == "PROPN" else word.entity)
            if token.stand_in and not token.form.startswith(f"{token.stand_in}-")
            else word
            for token, word in zip(tokens, self._tree(doc, True), strict=True)
        ]
        return as_one_tree(tree)

    def names(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        others = [name for name in self._pipeline.pipe_names if name != "ner"]
        return [list(map(_entity, doc)) for doc in self._run(map(self._doc, sentences), others)]

    def _doc(self, words: Sequence[str], spaces: list[bool] | None = None, firsts: Container[int] = (0,)) -> Any:
        starts = [n in firsts for n in range(len(words))]
        return self._new_doc(self._pipeline.vocab, list(words), spaces, sent_starts=starts)

    def _run(self, docs: Iterable[Any], disabled: list[str]) -> Iterable[Any]:
        yield from self._pipeline.pipe(docs, batch_size=128, disable=disabled)

    def _tree(self, doc: Any, with_entities: bool) -> Tree:
        tree = tuple(
            Word(
                t.lemma_,
                t.pos_,
                None if t.head.i == t.i else t.head.i,
                t.dep_,
                str(t.morph),
                _entity(t) if with_entities else "",
            )
            for t in doc
        )
        if self._is_universal:
            return tuple(word._replace(relation="root") if word.head is None else word for word in tree)
        return to_universal(tree)


def _entity(token: Any) -> str:
    return f"{token.ent_iob_}-{_ENTITIES.get(token.ent_type_, 'misc')}" if token.ent_type_ else "O"


class _Stanza:
    def __init__(self, model: Model, folder: Path) -> None:
        self._model, self._folder = model, folder
        self._is_released = has_default(folder, model.language, STANZA_PROCESSORS)
        trained_on = Path(self._given_words.config["depparse_model_path"]).stem
        self.name = f"stanza {import_module('stanza').__version__} {model.language}/{trained_on}"

    @cached_property
    def _given_words(self) -> Any:
        return self._pipeline(STANZA_PROCESSORS, tokenize_pretokenized=True)

    @cached_property
    def _given_sentences(self) -> Any:
        folder = self._folder / self._model.language
        if not self._has("tokenize"):
            raise WorkbenchError(f"{folder}: passages need Stanza's tokenizer too; add it, or use --parser spacy")
        processors = ("mwt", *STANZA_PROCESSORS) if self._has("mwt") else STANZA_PROCESSORS
        return self._pipeline(processors, tokenize_no_ssplit=True)

    def _has(self, processor: str) -> bool:
        if self._is_released:
            return has_default(self._folder, self._model.language, [processor])
        return trained_file(self._folder, self._model.language, processor) is not None

    def _pipeline(self, processors: Sequence[str], **settings: object) -> Any:
        language, resources = self._model.language, self._folder / "resources.json"
        with tempfile.TemporaryDirectory() as scratch:
            # Models that a user trained are in no list of resources, so each is named by its file.
            if not self._is_released:
                (resources := Path(scratch, "resources.json")).write_text("{}")
                for name in ("tokenize", *processors):
                    settings[f"{name}_model_path"] = str(trained_file(self._folder, language, name) or "-")
            return import_module("stanza").Pipeline(
                language,
                dir=str(self._folder),
                resources_filepath=str(resources),
                download_method=None,
                processors=",".join(("tokenize", *processors)),
                verbose=False,
                **settings,
            )

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        parsed = self._given_words([list(words) for words in sentences]).sentences if sentences else []
        return [tuple(map(self._word, sentence.words)) for sentence in parsed]

    def read(self, sentences: Sequence[str]) -> list[tuple[list[str], Tree]]:
        parsed = self._given_sentences("\n\n".join(sentences)).sentences
        return [as_written([self._token(token) for token in sentence.tokens]) for sentence in parsed]

    def _token(self, token: Any) -> tuple[str, list[tuple[str, Word]]]:
        return token.text, [(word.text, self._word(word)) for word in token.words]

    @staticmethod
    def _word(word: Any) -> Word:
        head = word.head - 1 if word.head else None
        return Word(word.lemma or word.text, word.upos, head, word.deprel, word.feats or "")
