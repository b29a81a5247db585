"""The forms that make runs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from textual.widgets import Input, Static

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat
from workbench.corpus.plain_names import plain_subset
from workbench.corpus.question import FORMS
from workbench.corpus.run import Settings
from workbench.jobs import runs as run_jobs
from workbench.llm.prompts import template
from workbench.services.provenance import style_notice
from workbench.services.runs import planning
from workbench.store.runs import Run

from ..common.base_app import BaseApp
from ..common.chat_fields import ChatFields, StartOrPreview
from ..common.dialogs import Form, Page, text_field, whole_number
from ..common.forms import FORM_NAMES, kinds_of_question
from ..widgets.fields import Choice, Toggles
from ..widgets.text import plain
from ..widgets.unfolding import Unfolding

_Fields = Mapping[str, tuple[str, Input | Choice | Toggles]]  # by setting: a label, and the field
_NUMBERS = ("epochs", "max_examples", "max_eval", "batch_size", "processes", "shots")
_UNSET, _BY_THE_PRESET = "", "as in the preset"
_QUESTIONS = {"generated": "generated", "imported": "imported with the texts"}
_CONTEXTS = {"plain": "the text", "roles": "also what it leaves unsaid", "none": "no text"}
_SUBJECTS = {"local": "run here", "chat": "a chat model", "file": "a file of answers"}
_PRESETS = (
    "t5-small on every question with its text, in batches of 16. Quick takes {max_examples} examples and {max_eval}"
    " tests, for 1 epoch. The paper's are t5-base, for 15."
).format(**planning.PRESETS["quick"])


def _text(placeholder: str) -> Input:
    return text_field(placeholder=placeholder)


def _choice(labels: Mapping[str, str], left_to: str = "") -> Choice:
    """The first is the default. `left_to` names an option before it, which leaves the setting to something else."""
    return Choice(({_UNSET: left_to} if left_to else {}) | dict(labels), _UNSET)


def _inheritable(labels: Mapping[str, str], has_trained_runs: bool) -> Choice:
    return _choice(labels, f"as trained, or else {next(iter(labels.values()))}" if has_trained_runs else "")


def _shared(app: BaseApp, is_for_training: bool) -> _Fields:
    """What is left alone is left to the preset, or to the run that trained the model."""
    inherits = not is_for_training and any(run.settings.epochs for run in app.store.runs.all())
    context = _choice(_CONTEXTS, _BY_THE_PRESET) if is_for_training else _inheritable(_CONTEXTS, inherits)
    tests, batch = (_BY_THE_PRESET, _BY_THE_PRESET) if is_for_training else ("every question", Settings.batch_size)
    return {
        "eval_split": ("Test split", _text("a release's test split, or else val; or a name")),
        "subsets": ("Subset", Toggles(kinds_of_question(app)[1], (), plain_subset)),
        "questions": ("Questions", _inheritable(_QUESTIONS, inherits)),
        "context": ("Model reads", context),
        "max_eval": ("Test size", _text(f"{tests}; or how many questions to draw")),
        "batch_size": ("Batch", _text(f"{batch}; or how many questions at a time")),
        "device": ("Device", _text("auto; or cpu, mps, cuda, cuda:0,1")),
        "form": ("Form", _inheritable({form: FORM_NAMES[form] for form in FORMS}, inherits)),
        "processes": ("Processes", _text("1; or how many GPUs")),
    }


def _release(app: BaseApp, without: str, is_the_latest_meant: bool) -> _Fields:
    names = app.store.releases.names()
    if not names:
        return {}
    options = {_UNSET: without} | {name: name for name in names}
    return {"release": ("Release", Choice(options, names[-1] if is_the_latest_meant else _UNSET))}


def _given(fields: _Fields) -> dict[str, Any]:
    """A field that is folded away counts for nothing."""
    given: dict[str, Any] = {}
    for key, (label, field) in fields.items():
        if not field.display:
            continue
        if isinstance(field, Toggles):
            given[key] = field.narrowed
        elif (text := field.value.strip()) and key in _NUMBERS:
            given[key] = whole_number(label, text)
            if given[key] < 1:
                raise WorkbenchError(f"{label} must be 1 or more.")
        else:
            given[key] = text
    return {key: value for key, value in given.items() if value}


def training(app: BaseApp) -> Form:
    preset = Choice({"standard": "3 epochs", "quick": "quick, for a CPU", "paper": "the paper's four"}, "standard")
    name = _text("after the preset")
    fields: _Fields = {
        "model": ("Model", _text(f"{_BY_THE_PRESET}; or a hub name or a folder")),
        **_release(app, "none: the store's questions", is_the_latest_meant=True),
        "train_split": ("Train split", _text("train")),
        "max_examples": ("Examples", _text(f"{_BY_THE_PRESET}; or how many to draw")),
        "epochs": ("Epochs", _text(_BY_THE_PRESET)),
        **_shared(app, is_for_training=True),
    }

    def accept() -> None:
        run_jobs.create(app.store, name.value, preset.value, planning.training(preset.value, _given(fields)))
        if preset.value == "paper" and (notice := style_notice(app.store)):
            app.notify(notice, severity="warning", markup=False)

    shown = {"Preset": preset, "Name": name, **dict(fields.values()), "Presets": Static(_PRESETS, classes="value")}
    return Form("Train a model, and test it", shown, accept)


def testing(app: BaseApp, run: Run | None) -> Form:
    trained = run.name if run and planning.folder_of(app.store, run).model.exists() else ""
    name = _text("after the model")
    subject = ChatFields(Chat(model=trained))
    subject.shown["Model"].placeholder = "a run, a hub name, a folder, or the endpoint's model"
    release = _release(app, "as it was trained" if trained else "none: the store's questions", not trained)
    rarer = dict(_shared(app, is_for_training=False))
    usual = {key: rarer.pop(key) for key in ("form", "max_eval")}
    rarer["judge"] = "Judge", _text("none; or a chat model, reached in the same way")
    shots = {"shots": ("Examples", _text("none; or how many to show it first"))}
    answers = {"predictions": ("Answers", _text("a file of its answers"))}
    model, of_a_chat = subject.shown["Model"], {**subject.shown, **dict(shots.values())}
    del of_a_chat["Model"]
    kind = Unfolding(_SUBJECTS, {"chat": of_a_chat.values(), "file": dict(answers.values()).values()})
    others = {**dict(rarer.values()), "Name": name}
    rest = Unfolding({"usual": "as usual", "own": "let me choose"}, {"own": others.values()})

    def accept() -> None:
        if kind.value == "file" and not _given(answers):
            raise WorkbenchError("Name the file of answers.")
        options = subject.given() if kind.value == "chat" else _given({"model": ("Model", model)})
        planned = planning.testing(app.store, options | _given({**release, **shots, **answers, **usual, **rarer}))
        run_jobs.create(app.store, name.value if name.display else "", planning.stem_of(planned[""]), planned)

    shown = {"Model": model, **dict(release.values()), "It is": kind, **of_a_chat, **dict(answers.values())}
    return Form("Test a model", {**shown, **dict(usual.values()), "The rest": rest, **others}, accept)


def judgement(app: BaseApp, run: Run) -> Form:
    from workbench.services.runs.judging import requests_for  # late, since NumPy would delay the first frame

    judge = ChatFields(Chat.from_dict(app.store.jobs.last_arguments("judge answers").get("chat", {})))
    step = StartOrPreview(app, "judge answers", "judge them")

    def accept() -> Page | None:
        chat = judge.chat()
        requests = requests_for(app.store, run.name, template("verdict", chat.prompt))
        return step.go({"run": run.name, "chat": chat.as_dict()}, lambda: requests)

    return Form(
        f"Have a model judge the answers of {run.name} that do not match", {**judge.shown, **step.shown}, accept
    )


def removal(app: BaseApp, run: Run) -> Form:
    warning = Static(plain("Its weights, results and verdicts cannot be brought back."), classes="value")
    return Form(f"Remove {run.name}?", {"": warning}, lambda: run_jobs.remove(app.store, run.name))


def rival(name: str, others: Sequence[str], show: Callable[[str], None]) -> Form:
    other = Choice(others, "")
    return Form(f"Compare {name}, question by question", {"With": other}, lambda: show(other.value))
