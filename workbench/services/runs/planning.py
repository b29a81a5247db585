"""Making runs. Nothing here loads torch."""

import shutil
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.corpus.plain_names import plain_name
from workbench.corpus.run import Settings, settings_of
from workbench.llm.checking import check_device, checked
from workbench.paths import typed_path
from workbench.qa.folder import RunFolder
from workbench.qa.subject import prompt_text
from workbench.release.items import VALIDATION_SPLITS, in_order_of_testing
from workbench.release.manifest import read_folder
from workbench.store.location import beside
from workbench.store.runs import Run
from workbench.store.store import Tables

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {"epochs": 3},
    "quick": {"epochs": 1, "max_examples": 480, "max_eval": 200, "batch_size": 8, "learning_rate": 5e-4},
    "paper": {"model": "google-t5/t5-base", "epochs": 15},
}
_PAPERS_RUNS = (("explicit", "plain"), ("hidden", "plain"), ("enhanced", "plain"), ("enhanced", "roles"))
_LONGEST_STEM = 16
_FROM_THE_TRAINED_RUN = (
    "release",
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
    for subset, context in _PAPERS_RUNS:
        if subset in options.get("subsets", [subset]) and context == options.get("context", context):
            suffix = f"-{subset}-roles" if context == "roles" else f"-{subset}"
            planned[suffix] = replace(settings, subsets=(subset,), context=context)
    return planned


def testing(store: Tables, options: Mapping[str, Any]) -> dict[str, Settings]:
    """A `model` that is a run's name stands for its weights, with its questions and its kind of context."""
    if not options.get("model") and not options.get("predictions"):
        raise WorkbenchError("name a run or a model to test, or a file of predictions")
    if options.get("endpoint") or options.get("batch") or options.get("model") not in store.runs.names():
        return {"": settings_of({"model": "", "max_tokens": options.get("max_answer", 0), **options})}
    trained = store.runs.get(options["model"])
    if not (weights := folder_of(store, trained).model).exists():
        raise WorkbenchError(f"the run {trained.name} has no trained model; it is {trained.state}")
    inherited = {key: getattr(trained.settings, key) for key in _FROM_THE_TRAINED_RUN}
    if options.get("release", inherited["release"]) != inherited["release"]:
        del inherited["eval_split"]  # a release has its own
    return {"": settings_of({**inherited, **options, "model": str(weights), "trained_by": trained.name})}


def add(store: Tables, name: str, stem: str, planned: Mapping[str, Settings]) -> list[Run]:
    """With no `name`, the first free one after `stem` is taken. A run that waits for replies is not made again."""
    if not planned:
        raise WorkbenchError("none of the preset's runs has that --subset and --context; leave one out")
    planned = {suffix: _checked(store, settings) for suffix, settings in planned.items()}
    for run in store.runs.all():
        if run.state == "waiting" and [run.settings] == list(planned.values()) and name.strip() in ("", run.name):
            return [run]
    with store.transaction():
        name = name.strip() or _free_name(stem, planned.keys(), set(store.runs.names()))
        for suffix, settings in planned.items():
            store.runs.add(name + suffix, settings)
    runs = [store.runs.get(name + suffix) for suffix in planned]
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
    return f"{settings.trained_by or _first_words(Path(settings.model).name) or Path(settings.predictions).stem}-eval"


def _first_words(model: str) -> str:
    """'distilbert-base-cased-distilled-squad' -> 'distilbert-base'. A list of runs has little room."""
    while len(model) > _LONGEST_STEM and "-" in model.lstrip("-"):
        model = model.rpartition("-")[0]
    return model


def _checked(store: Tables, settings: Settings) -> Settings:
    if settings.release:
        settings = _on_its_release(store, settings)
        splits = list(store.releases.get(settings.release).splits(settings.form))
    else:
        splits = store.library.splits()
    choices = f"the {'release' if settings.release else 'store'} has: {', '.join(filter(None, splits)) or 'none'}"
    test = settings.eval_split or next((name for name in (*VALIDATION_SPLITS, "test") if name in splits), "")
    if not test and (settings.epochs or any(splits)):
        raise WorkbenchError(f"no split is called val or dev, and {choices}; run `qg-workbench split`, or name one")
    for split in [test, settings.train_split] if settings.epochs else [test]:
        if split and split not in splits:
            raise WorkbenchError(
                f"no split is called {split!r}, and {choices}; run `qg-workbench split`, or name another"
            )
    if settings.epochs and test == settings.train_split:
        raise WorkbenchError("a model cannot be tested on the split that it is trained on; name another --eval-split")
    if settings.shots and settings.train_split not in splits:
        raise WorkbenchError(
            f"--shots takes examples from the split {settings.train_split!r}, and {choices}; give --train-split"
        )
    check_device(settings.device)
    return replace(
        _with_checked_chats(settings),
        eval_split=test,
        floor=settings.floor and settings.context != "none",
        predictions=settings.predictions and str(typed_path(settings.predictions).absolute()),
        processes=max(settings.processes, settings.device.count(",") + 1),
    )


def _on_its_release(store: Tables, settings: Settings) -> Settings:
    """A release that is named by its folder is taken into the store."""
    name = settings.release
    if name not in store.releases.names() and (folder := typed_path(name)).is_dir():
        name, files = read_folder(folder)
        store.releases.add(name, str(folder.absolute()), files)
    splits = store.releases.get(name).splits(settings.form)
    if settings.context == "roles" or settings.questions != "generated":
        raise WorkbenchError(
            f"the release {name} has only plain texts and generated questions; leave out --context and --questions"
        )
    if not splits:
        raise WorkbenchError(f"the release {name} has no questions in the form {plain_name(settings.form)}")
    return replace(settings, release=name, eval_split=settings.eval_split or in_order_of_testing(splits)[0])


def _with_checked_chats(settings: Settings) -> Settings:
    if settings.predictions and (settings.batch or settings.prompt or settings.shots):
        raise WorkbenchError("--predictions asks no model; leave out --batch, --prompt and --shots")
    if not settings.judge and (settings.judge_endpoint or settings.judge_key_variable):
        raise WorkbenchError("name the judging model too, with --judge")
    if not settings.predictions:
        chat = checked(settings.chat)
        text = "" if settings.epochs or settings.trained_by else prompt_text(chat.prompt, settings.shots)
        settings = replace(settings, model=chat.model, batch=chat.batch, prompt=chat.prompt, prompt_text=text)
    return replace(settings, judge=checked(settings.judges_chat).model) if settings.judge else settings
