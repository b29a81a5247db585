"""spaCy and Stanza behind one interface. Both are given the words, so they agree on what a token is."""

import json
import tempfile
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from workbench._imports import hidden_package
from workbench._parser_models import NEEDS_STANZA, STANZA_PROCESSORS, Model
from workbench.annotate._parsing.universal import to_universal
from workbench.corpus import Word, WorkbenchError

Tree = tuple[Word, ...]


class Parser(Protocol):
    name: str

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]: ...


@cache
def load_parser(model: Model) -> Parser:
    if not model.has_library:
        raise WorkbenchError(NEEDS_STANZA)
    if (folder := model.folder) is None:
        raise WorkbenchError(f"the {model.parser} parser's model is not installed; run `{model.command}`")
    try:
        return _Spacy(model, folder) if model.parser == "spacy" else _Stanza(model, folder)
    except Exception as error:  # a damaged model fails in many ways
        raise WorkbenchError(
            f"{folder}: the {model.parser} model cannot be loaded ({error}); delete it and run `{model.command}`"
        ) from error


class _Spacy:
    def __init__(self, model: Model, folder: Path) -> None:
        with hidden_package("torch"):  # these models never use it
            spacy = import_module("spacy")
        self._pipeline = spacy.load(folder, exclude=["ner", "senter"])
        self._new_doc = spacy.tokens.Doc
        self._is_universal = model.language != "en"
        self.name = f"spacy {model.name} {self._pipeline.meta['version']}"

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        vocabulary = self._pipeline.vocab
        docs = (
            self._new_doc(vocabulary, list(words), sent_starts=[n == 0 for n in range(len(words))])
            for words in sentences
        )
        trees = [tuple(map(self._word, doc)) for doc in self._pipeline.pipe(docs, batch_size=128)]
        return trees if self._is_universal else list(map(to_universal, trees))

    @staticmethod
    def _word(token: Any) -> Word:
        head = token.head.i
        return Word(token.lemma_, token.pos_, None if head == token.i else head, token.dep_, str(token.morph))


class _Stanza:
    def __init__(self, model: Model, folder: Path) -> None:
        stanza = import_module("stanza")
        settings: dict[str, object] = {"processors": ",".join(("tokenize", *STANZA_PROCESSORS)), "verbose": False}
        resources = folder / "resources.json"
        with tempfile.TemporaryDirectory() as scratch:
            # Models that a user trained are in no list of resources, so each is named by its file.
            if not resources.exists() or model.language not in json.loads(resources.read_text("utf-8")):
                (resources := Path(scratch, "resources.json")).write_text("{}")
                settings["tokenize_model_path"] = "unused"  # but without it there is no tokenizer
                for name in STANZA_PROCESSORS:
                    settings[f"{name}_model_path"] = str(min((folder / model.language / name).glob("*.pt")))
            self._pipeline = stanza.Pipeline(
                model.language,
                dir=str(folder),
                resources_filepath=str(resources),
                download_method=None,
                tokenize_pretokenized=True,
                **settings,
            )
        trained_on = Path(self._pipeline.config["depparse_model_path"]).stem
        self.name = f"stanza {stanza.__version__} {model.language}/{trained_on}"

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        parsed = self._pipeline([list(words) for words in sentences]).sentences if sentences else []
        return [tuple(map(self._word, sentence.words)) for sentence in parsed]

    @staticmethod
    def _word(word: Any) -> Word:
        return Word(
            word.lemma or word.text, word.upos, word.head - 1 if word.head else None, word.deprel, word.feats or ""
        )
