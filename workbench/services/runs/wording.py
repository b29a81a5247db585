"""A run in a few words, for the app and the commands."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from workbench.corpus.plain_names import plain_name
from workbench.corpus.run import Settings
from workbench.corpus.text import counted
from workbench.services.progress import progress_words
from workbench.store.runs import Run


def described(settings: Settings) -> str:
    subject = settings.trained_by or settings.model.rpartition("/")[2] or "predictions"
    parts = [subject, settings.release, "+".join(settings.subsets), "+".join(settings.families)]
    if settings.questions != "generated":
        parts.append("imported")
    if settings.form != "open":
        parts.append(plain_name(settings.form))
    if settings.shots:
        parts.append(counted(settings.shots, "example"))
    if settings.prompt:
        parts.append(Path(settings.prompt).name)
    if settings.context == "roles":
        parts.append("with hidden roles")
    if settings.context == "none":
        parts.append("without the text")
    return ", ".join(filter(None, parts))


def state_of(run: Run) -> str:
    return progress_words(run.job) if run.job and run.state == "running" else run.state


def news_of(run: Run) -> str:
    """What its last job said, without the run's name."""
    return run.job.summary.removeprefix(f"{run.name}: ") if run.job else ""


def examples_in_words(facts: Mapping[str, Any]) -> str:
    """'' until they have been counted."""
    if "tests" not in facts:
        return ""
    trained = f"{counted(facts['train'], 'example')} to train on and " if facts["train"] else ""
    parts = [f"{trained}{facts['tests']:,} to test"]
    if "truncated" in facts:
        lacking = f" ({' '.join(facts['unknown_characters'])})" if facts["unknown"] else ""
        parts.append(f"{facts['truncated']:.1%} are truncated")
        parts.append(f"{facts['unknown']:.1%} have characters that the tokenizer lacks{lacking}")
    if facts["copies"]:
        parts.append(f"{counted(facts['copies'], 'document')} left out of training, being among those tested")
    if facts.get("unanswered"):
        parts.append(f"{facts['unanswered']:,} more are left out, having no prediction")
    return "; ".join(parts)


def verdicts_in_words(facts: Mapping[str, Any]) -> str:
    """'' until a model has judged the answers."""
    if not (judge := facts.get("judge")):
        return ""
    return f"{judge['model']} accepts {judge['accepted']:,} of {judge['asked']:,} that do not match"


def machinery(facts: Mapping[str, Any]) -> list[str]:
    """A warning about the device, the device and its speed, then each GPU's use."""
    speed = f"{facts['examples_per_second']:,.1f} examples a second" if "examples_per_second" in facts else ""
    device = " · ".join(filter(None, (facts.get("device"), facts.get("precision"), speed)))
    warnings = [facts["warning"]] if "warning" in facts else []
    return [*warnings, device, *facts.get("gpus", ())]
