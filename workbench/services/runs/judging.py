"""Verdicts on a finished run's answers: a model's, and a person's."""

from collections.abc import Generator, Mapping
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat, Request
from workbench.corpus.run import Verdict
from workbench.corpus.text import counted
from workbench.llm.prompts import Template, template
from workbench.qa.verdicts import needs_a_verdict, request_for
from workbench.services import chatting
from workbench.services.progress import Progress
from workbench.services.runs.reporting import answers_of
from workbench.services.runs.wording import verdicts_in_words
from workbench.store.store import Tables


def judge_job(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `run`, its name; and `chat`."""
    summary = yield from judge(store, arguments["run"], Chat.from_dict(arguments["chat"]))
    yield Progress(1, 1, f"{arguments['run']}: {summary}")


def judge(store: Tables, name: str, chat: Chat) -> Generator[Progress, None, str]:
    """Its verdicts replace those of any model before it, once every reply is in."""
    prompt = template("verdict", chat.prompt)
    replies = yield from chatting.ask_all(store, chat, requests_for(store, name, prompt))
    counts = chatting.counts(replies.values())
    if counts["pending"]:
        return f"it waits for {counted(counts['pending'], 'verdict')}"
    verdicts = {
        int(position): Verdict(reply.data["means_the_same"], chat.model, reply.data["reason"])
        for position, reply in replies.items()
        if reply.is_answered
    }
    accepted = sum(verdict.is_right for verdict in verdicts.values())
    facts: dict[str, object] = {
        "model": chat.model,
        "endpoint": chat.endpoint,
        "prompt_text": prompt.text,
        "calls": counts,
    }
    facts |= {"asked": len(replies), "accepted": accepted}
    store.runs.set_models_verdicts(store.runs.get(name).number, verdicts, facts)
    return f"{verdicts_in_words({'judge': facts})} (calls: {chatting.counts_in_words(counts)})"


def requests_for(store: Tables, name: str, prompt: Template) -> list[Request]:
    answers = answers_of(store, name)
    if store.runs.get(name).settings.form == "ordering":
        return []
    return [
        request_for(position, answered, prompt)
        for position, answered in enumerate(answers)
        if needs_a_verdict(answered)
    ]


def overrule(store: Tables, name: str, question: str, person: str, is_right: bool | None, reason: str = "") -> None:
    """`question` is an id. None takes the person's own verdict back."""
    answers = {n: answered for n, answered in enumerate(answers_of(store, name)) if answered.example.id == question}
    if not answers:
        raise WorkbenchError(f"{name} was not tested on a question {question!r}; `qa answers {name}` gives their ids")
    if unscored := [answered.outcome for answered in answers.values() if not answered.is_scored]:
        raise WorkbenchError(f"that reply was {unscored[0].replace('_', ' ')}, so there is no answer to rule on")
    store.runs.set_persons_verdict(store.runs.get(name).number, list(answers), person, is_right, reason)
