"""What shaped a generation: its options, and the user's own files."""

import hashlib
from dataclasses import replace
from pathlib import Path

from workbench.asset_files import overriding_files
from workbench.competence.options import Options
from workbench.corpus.errors import reading_from
from workbench.corpus.text import counted
from workbench.store.generations import Source
from workbench.store.location import models_folder
from workbench.store.store import Tables


def generated_with(store: Tables, document: str) -> Options:
    """The options behind its questions, with the folder of their models."""
    options = Options.from_dict(store.asked.options_of(store.asked.generation_of(document)))
    return replace(options, models=str(models_folder(store.path, options.models)))


def sources_of(options: Options, models: Path) -> list[Source]:
    files = {
        "asset": overriding_files(),
        "model": [path for path in sorted(models.glob("[!.]*")) if path.is_file()],
        "patterns": [Path(name) for name in options.patterns],
    }
    return [Source(kind, str(path.absolute()), _digest(path)) for kind, paths in files.items() for path in paths]


def _digest(path: Path) -> str:
    with reading_from(path):
        return hashlib.sha256(path.read_bytes()).hexdigest()


def style_notice(store: Tables) -> str:
    """For whoever compares with the paper; '' if no recipe's questions are in the natural style."""
    generations = store.asked.generations(kind="recipe")
    natural = sum(g.documents for g in generations if Options.from_dict(g.options).style == "natural")
    if not natural:
        return ""
    return (
        f"The questions of {counted(natural, 'recipe')} are in the natural style, so figures on them are not "
        "comparable with the paper's. For its style, run: qg-workbench generate --style paper"
    )
