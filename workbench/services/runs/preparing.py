"""The job that freezes a run's examples, and finds what its tokenizer will make of them."""

import re
from collections.abc import Generator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat
from workbench.corpus.errors import writing_to
from workbench.corpus.run import Example, Settings
from workbench.corpus.text import counted
from workbench.formats.predictions import read_predictions
from workbench.qa.matching import as_answer
from workbench.qa.scoring import most_frequent
from workbench.services.progress import Progress
from workbench.services.runs.devices import device_warning
from workbench.services.runs.explaining import with_clues
from workbench.services.runs.planning import folder_of
from workbench.services.runs.sources import Source, source_of
from workbench.services.runs.styles import style_of
from workbench.services.runs.wording import examples_in_words
from workbench.store.store import Tables


def check_run(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `run`, its name."""
    run = store.runs.get(arguments["run"])
    settings, folder = run.settings, folder_of(store, run)
    yield Progress(0, 1, f"Reading the examples of {run.name}")
    source = source_of(store, settings)
    tests = _drawn(source.examples(settings.eval_split), settings.max_eval, settings.seed)
    is_needed = settings.train_split in source.splits() and bool(
        settings.epochs or settings.shots or settings.form == "open"
    )
    trainable = source.examples(settings.train_split) if is_needed else []
    contexts = {name: source.text(name) for name in {example.document for example in tests}}
    train = _drawn(trainable, settings.max_examples, settings.seed) if settings.epochs else []
    tested = set(contexts.values())
    contexts |= {name: source.text(name) for name in {example.document for example in train}}
    copies = {example.document for example in train if contexts[example.document] in tested}
    train = [example for example in train if example.document not in copies]
    if not tests:
        raise _without_questions(settings.eval_split, settings)
    if settings.epochs and not train:
        raise _without_questions(settings.train_split, settings)
    facts: dict[str, Any] = {"train": len(train), "tests": len(tests), "copies": len(copies)}
    if settings.release:
        facts["released"] = store.releases.get(settings.release).splits(settings.form)[settings.eval_split]
    else:
        facts["style"] = style_of(store, train + tests)
    shots = _shots(source, settings, trainable, tested)
    contexts |= {example.document: source.text(example.document) for example in shots}
    if settings.context == "none":
        contexts = dict.fromkeys(contexts, "")
    of_tests, of_training = most_frequent(tests), most_frequent(train or trainable)
    facts["most_frequent"] = of_tests | of_training
    untested = () if settings.train_split == settings.eval_split else of_training
    facts["most_frequent_of_tests"] = sorted(family for family in of_tests if family not in untested)
    predicted = _given_answers(Path(settings.predictions), tests, contexts) if settings.predictions else {}
    if settings.predictions:
        tests = [example for example in tests if example.id in predicted]
        facts |= {"unanswered": facts["tests"] - len(tests), "tests": len(tests)}
    elif not settings.is_served:
        yield Progress(0, 1, f"Loading the tokenizer of {settings.model}")
        facts |= _tokenized(settings, train + tests, contexts)
        facts["warning"] = device_warning(settings) or None
        if facts["is_chat"]:
            settings, contexts = _fitted_to_chat(settings, contexts)
    tests = yield from with_clues(store, settings, source, tests)
    with writing_to(folder.path):
        folder.path.mkdir(parents=True, exist_ok=True)
        folder.add_answers((n, True, predicted[example.id]) for n, example in enumerate(tests) if predicted)
        store.runs.note(run.number, facts)
        folder.prepare(settings, train or shots, tests, contexts)
    yield Progress(1, 1, f"{run.name}: {examples_in_words(facts)}")


def _drawn(examples: list[Example], most: int | None, seed: int) -> list[Example]:
    size = min(most or len(examples), len(examples))
    positions = Random(seed).sample(range(len(examples)), size)
    return [examples[position] for position in sorted(positions)]


def _without_questions(split: str, settings: Settings) -> WorkbenchError:
    remedy = "generate some" if settings.questions == "generated" else "import some that have answers"
    return WorkbenchError(f"the split {split or '(none)'} has no such questions; {remedy}, or widen the filter")


def _shots(source: Source, settings: Settings, trainable: list[Example], tested: set[str]) -> list[Example]:
    """The same for every question, and none from a text that is tested."""
    if not settings.shots:
        return []
    shuffled = Random(settings.seed).sample(trainable, len(trainable))
    untested = (example for example in shuffled if source.text(example.document) not in tested)
    if len(shots := list(islice(untested, settings.shots))) < settings.shots:
        cause = f"the split {settings.train_split} has {counted(len(shots), 'such question')} on untested texts"
        raise WorkbenchError(f"{cause}; lower --shots, or widen the filter")
    return shots


def _given_answers(path: Path, tests: list[Example], contexts: Mapping[str, str]) -> dict[str, str]:
    """By a question's id, or by its document and wording."""
    predictions, answers = read_predictions(path), {}
    for example in tests:
        answer = predictions.get(example.id, predictions.get((example.document, example.question)))
        if answer is not None:
            answers[example.id] = as_answer(answer, contexts[example.document])
    if not answers:
        raise WorkbenchError(f"{path}: has none of the questions to test; take their ids from `qg-workbench export`")
    return answers


def _tokenized(settings: Settings, examples: list[Example], contexts: Mapping[str, str]) -> dict[str, Any]:
    from workbench.llm.models import kind_of, load_tokenizer
    from workbench.qa.checking import check

    kind = kind_of(settings.model)
    if settings.epochs and kind != "seq2seq":
        raise WorkbenchError(
            f"{settings.model} can be tested but not trained; train a sequence-to-sequence model, such as t5-small"
        )
    if kind != "chat" and (settings.prompt or settings.shots):
        raise WorkbenchError(f"{settings.model} is no chat model, so it takes neither --prompt nor --shots")
    facts = check(load_tokenizer(settings.model), examples, contexts, settings) | {"is_chat": kind == "chat"}
    return facts | {"truncated": 0} if kind == "extractive" else facts  # which reads a long text in windows


def _fitted_to_chat(settings: Settings, contexts: Mapping[str, str]) -> tuple[Settings, dict[str, str]]:
    """Texts are cut to `max_input`, and a model that thinks is given the room for it."""
    from workbench.llm.models import load_tokenizer

    tokenizer, fitting = load_tokenizer(settings.model), {}
    for name, context in contexts.items():
        ids = tokenizer(context, add_special_tokens=False)["input_ids"]
        fitting[name] = context if len(ids) <= settings.max_input else tokenizer.decode(ids[: settings.max_input])
    thinks = re.search("think|reasoning", str(tokenizer.chat_template), re.IGNORECASE)
    return replace(settings, max_tokens=settings.max_tokens or (Chat.max_tokens if thinks else 0)), fitting
