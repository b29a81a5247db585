"""Making runs. Nothing here loads torch."""

import re
import shutil
from collections.abc import Collection, Mapping
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from workbench.corpus import WorkbenchError
from workbench.corpus.run import Settings, settings_of
from workbench.paths import typed_path
from workbench.qa.folder import RunFolder
from workbench.store.location import beside
from workbench.store.runs import Run
from workbench.store.store import Tables

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {"epochs": 3},
    "quick": {"epochs": 1, "max_examples": 480, "max_eval": 200, "batch_size": 8, "learning_rate": 5e-4},
    "paper": {"model": "google-t5/t5-base", "epochs": 15},
}
_TABLE_8 = (("explicit", "plain"), ("hidden", "plain"), ("enhanced", "plain"), ("enhanced", "roles"))
_EVAL_SPLITS = ("val", "dev", "validation", "valid", "test")
_FROM_THE_TRAINED_RUN = (
    "train_split",
    "eval_split",
    "families",
    "subsets",
    "questions",
    "form",
    "context",
    "max_input",
    "max_answer",
)


def folder_of(store: Tables, run: Run) -> RunFolder:
    return RunFolder(beside(store.path, ".runs") / str(run.number))


def training(preset: str, options: Mapping[str, Any]) -> dict[str, Settings]:
    """Each run's settings, by what follows the name. What the user gave wins over the preset."""
    settings = Settings(**PRESETS[preset] | dict(options))
    if preset != "paper":
        return {"": settings}
    planned = {}
    for subset, context in _TABLE_8:
        if subset in options.get("subsets", [subset]) and context == options.get("context", context):
            suffix = f"-{subset}-roles" if context == "roles" else f"-{subset}"
            planned[suffix] = replace(settings, subsets=(subset,), context=context)
    return planned


def testing(store: Tables, options: Mapping[str, Any]) -> dict[str, Settings]:
    """A `model` that is a run's name stands for its weights, with its questions and its kind of context."""
    if not options.get("model") and not options.get("predictions"):
        raise WorkbenchError("name a run or a model to test, or a file of predictions")
    if options.get("endpoint") or options.get("model") not in store.runs.names():
        return {"": settings_of({"model": "", **options})}
    trained = store.runs.get(options["model"])
    if not (weights := folder_of(store, trained).model).exists():
        raise WorkbenchError(f"the run {trained.name} has no trained model; it is {trained.state}")
    inherited = {key: getattr(trained.settings, key) for key in _FROM_THE_TRAINED_RUN}
    return {"": settings_of({**inherited, **options, "model": str(weights), "trained_by": trained.name})}


def add(store: Tables, name: str, stem: str, planned: Mapping[str, Settings]) -> list[Run]:
    """With no `name`, the first free one after `stem` is taken."""
    if not planned:
        raise WorkbenchError("none of the preset's runs has that subset and context")
    checked = {suffix: _checked(store, settings) for suffix, settings in planned.items()}
    with store.transaction():
        name = name.strip() or _free_name(stem, checked.keys(), set(store.runs.names()))
        for suffix, settings in checked.items():
            store.runs.add(name + suffix, settings)
    runs = [store.runs.get(name + suffix) for suffix in checked]
    for run in runs:
        shutil.rmtree(folder_of(store, run).path, ignore_errors=True)  # of a store that was deleted
    return runs


def _free_name(stem: str, suffixes: Collection[str], taken: set[str]) -> str:
    name, number = stem, 1
    while any(name + suffix in taken for suffix in suffixes):
        number += 1
        name = f"{stem}-{number}"
    return name


def stem_of(settings: Settings) -> str:
    return f"{settings.trained_by or Path(settings.model).name or Path(settings.predictions).stem}-eval"


def _checked(store: Tables, settings: Settings) -> Settings:
    splits = store.library.splits()
    choices = f"the store has: {', '.join(filter(None, splits)) or 'none'}"
    test = settings.eval_split or next((name for name in _EVAL_SPLITS if name in splits), "")
    if not test and (settings.epochs or any(splits)):
        raise WorkbenchError(f"no split is called val or dev, and {choices}; run `qg-workbench split`, or name one")
    for split in [test, settings.train_split] if settings.epochs else [test]:
        if split and split not in splits:
            raise WorkbenchError(
                f"no split is called {split!r}, and {choices}; run `qg-workbench split`, or name another"
            )
    if settings.epochs and test == settings.train_split:
        raise WorkbenchError("a model cannot be tested on the split that it is trained on")
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+(,\d+)*)?", settings.device):
        raise WorkbenchError(f"the device cannot be {settings.device!r}; write auto, cpu, mps, cuda or cuda:0,1")
    if settings.endpoint:
        _check_address(settings)
    elif not settings.predictions and not all(map(find_spec, ("torch", "transformers", "accelerate"))):
        raise WorkbenchError('running a model needs `pip install ".[ml]"`')
    model, file = typed_path(settings.model), typed_path(settings.predictions)
    is_local = settings.model and not settings.endpoint and model.is_dir()
    return replace(
        settings,
        eval_split=test,
        model=str(model.absolute()) if is_local else settings.model,
        predictions=settings.predictions and str(file.absolute()),
        processes=max(settings.processes, settings.device.count(",") + 1),
    )


def _check_address(settings: Settings) -> None:
    try:
        address = urlsplit(settings.endpoint)
    except ValueError:
        address = urlsplit("")
    if address.scheme not in ("http", "https") or not address.hostname:
        raise WorkbenchError("the endpoint must be an address such as http://localhost:8000/v1")
    if address.username or address.password or address.query:
        raise WorkbenchError(
            f"the endpoint's address is stored, so keep the key out of it: use ${settings.key_variable}"
        )
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", settings.key_variable):
        raise WorkbenchError("give the name of the variable that holds the key, such as OPENAI_API_KEY, not the key")
