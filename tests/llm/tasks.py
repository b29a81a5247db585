"""Running the rival and the reviewer against a scripted model."""

import re
from dataclasses import asdict

from click.testing import CliRunner

from tests.chat import prompt_of
from workbench.cli import main
from workbench.services.reviewing import review_questions
from workbench.services.rivalling import generate_with_a_model
from workbench.store import Filter


def ran(steps):
    """A task's last progress."""
    return list(steps)[-1]


def printed(store, *arguments, expect=0):
    result = CliRunner().invoke(main, ["--store", str(store.path), *arguments], catch_exceptions=False)
    assert result.exit_code == expect, result.output
    return result.output if expect else result.stdout


def written(question, answer, *evidence):
    return {"evidence": evidence, "question": question, "answer": answer}


def writing(body):
    """Eight questions that quote the text, and one that does not."""
    words = re.findall(r"\b[a-z]{3,}\b", prompt_of(body).partition("<text>")[2])[:8]
    quoting = [written(f"What is word {n}?", word, word) for n, word in enumerate(words)]
    return {"questions": [*quoting, written("Who left?", "Ann", "Ann left the room")]}


def reviewing(body):
    """It rejects the first question, rewords the second, and keeps the others."""
    count, verdicts = prompt_of(body).count("\n   Answer: "), {1: "reject", 2: "reword"}
    said = {"reason": "[bold]vague[/]\x1b[31m", "wording": "Put better?"}
    return {"reviews": [{"n": n, "verdict": verdicts.get(n, "keep"), **said} for n in range(1, count + 1)]}


def asked_by_a_model(store, server, options=None, script=writing, **settings):
    server.script = script
    return ran(generate_with_a_model(store, {"chat": server.chat(**settings).as_dict(), "options": options or {}}))


def reviewed(store, server, script=reviewing, chosen=None):
    server.script = script
    return ran(review_questions(store, {"chat": server.chat().as_dict(), "filter": asdict(chosen or Filter())}))
