"""The parsers' models: which there are, and where. Nothing here loads one, so the app may ask."""

import os
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from workbench.corpus import WorkbenchError
from workbench.corpus.document import LANGUAGES
from workbench.language.vocabulary import language_table
from workbench.parsing.stanza_files import has_default, trained_file
from workbench.paths import typed_path

PARSERS = ("auto", "stanza", "spacy")
MODELS_VARIABLE = "QG_WORKBENCH_MODELS"
STANZA_PROCESSORS = ("pos", "lemma", "depparse")
NEEDS_STANZA = 'Stanza is not installed; run `pip install ".[ml]"` in the checkout, or use --parser spacy'


@dataclass(frozen=True)
class Model:
    parser: str
    language: str
    name: str
    size: str  # of the download

    @property
    def home(self) -> Path:
        """Where it is put when fetched."""
        named_folder = os.environ.get(MODELS_VARIABLE)
        return (typed_path(named_folder) if named_folder else user_cache_path("qg-workbench") / "models") / self.name

    @property
    def folder(self) -> Path | None:
        """Where it is installed, by us or by its own library."""
        if self.parser == "spacy":
            package = find_spec(self.name)
            roots = [self.home, *map(Path, (package and package.submodule_search_locations) or [])]
            for root in roots:
                if configs := sorted(root.glob("config.cfg")) or sorted(root.glob("*/config.cfg")):
                    return configs[0].parent
            return None
        if named_folder := os.environ.get("STANZA_RESOURCES_DIR"):
            roots = [self.home, Path(named_folder)]
        else:
            caches = sorted(user_cache_path("stanza").glob("*/resources"), reverse=True)
            roots = [self.home, *caches, Path.home() / "stanza_resources"]
        return next((root for root in roots if self._is_in(root)), None)

    def _is_in(self, root: Path) -> bool:
        if has_default(root, self.language, STANZA_PROCESSORS):
            return True
        return all(trained_file(root, self.language, name) for name in STANZA_PROCESSORS)

    @property
    def has_library(self) -> bool:
        return find_spec(self.parser) is not None

    @property
    def is_ready(self) -> bool:
        return self.has_library and self.folder is not None

    @property
    def command(self) -> str:
        language = f" --language {self.language}" if self.language != "en" else ""
        return f"qg-workbench models --get {self.parser}{language}"

    @property
    def notice(self) -> str:
        return f"Fetching the {self.parser} parser's model ({self.size}), once"

    @property
    def state(self) -> str:
        if not self.has_library:
            return f'needs `pip install ".[ml]"`, then `{self.command}`'
        return f"in {self.folder}" if self.folder else f"not installed; run `{self.command}`"


def models_of(language: str) -> list[Model]:
    if language not in LANGUAGES:
        raise WorkbenchError(f"there is no parser for the language {language!r}")
    spacy = language_table(language)["spacy"]
    return [
        Model("spacy", language, spacy["model"], spacy["size"]),
        Model("stanza", language, "stanza", "about 500 MB"),
    ]


def chosen_model(parser: str, language: str = "en") -> Model:
    """`auto` is Stanza where it is ready, and otherwise spaCy."""
    if parser not in PARSERS:
        raise WorkbenchError(f"unknown parser {parser!r}; choose from {', '.join(PARSERS)}")
    models = {model.parser: model for model in models_of(language)}
    if parser == "auto":
        return models["stanza" if models["stanza"].is_ready else "spacy"]
    return models[parser]
