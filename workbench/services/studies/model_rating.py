"""Having a language model rate a study's items, as blind as its people."""

from collections.abc import Generator, Mapping
from random import Random
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat, Request
from workbench.corpus.study import CHECK, Study
from workbench.corpus.text import counted
from workbench.llm.calls import identity
from workbench.llm.prompts import template
from workbench.llm.rater import Rater, Scale
from workbench.services.chatting import ask_all, in_words
from workbench.services.progress import Progress
from workbench.store.store import Tables
from workbench.study.panels import model_rater_name
from workbench.study.rubric import rubric_of

KIND = "rate study"  # of its job
_SAME_RATER = ("identity", "prompt")  # not the limit of tokens: a higher one only mends what was cut off


def requests_for(study: Study, chat: Chat, limit: int | None = None) -> list[Request]:
    """Shuffled, since the stored order tells the sources. An attention check is an instruction, so it is left out."""
    if study.is_packet:
        raise WorkbenchError(f"this is one person's packet of {study.name}; ask a model in the study's own store")
    items = [item for item in study.items if item.provenance.source != CHECK]
    Random(study.name).shuffle(items)
    return list(map(_rater(study, chat).request, items[:limit]))


def rate_study(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `study`, `chat`, and perhaps a `limit` of items."""
    study, chat = store.studies.get(arguments["study"]), Chat.from_dict(arguments["chat"])
    rater = _rater(study, chat)
    settings = {
        "model": chat.model,
        "identity": identity(chat),
        "max_tokens": chat.max_tokens,
        "prompt": rater.prompt.text,
    }
    replies = yield from ask_all(store, chat, requests_for(study, chat, arguments.get("limit")))
    arrived = {item: reply for item, reply in replies.items() if reply.outcome != "pending"}
    if not arrived:
        yield Progress(1, 1, f"Wrote the requests for {counted(len(replies), 'item')} of {study.name} to {chat.batch}")
        return
    with store.transaction():
        book, name = store.studies.model_ratings(study.name), _name(store, study, settings)
        book.set_rater(name, settings)
        for item, reply in arrived.items():
            if reply.is_answered:
                book.record(name, item, rater.ratings(reply.data))
            else:
                book.record(name, item, {}, reply.outcome)
    rated = sum(reply.is_answered for reply in arrived.values())
    summary = f"{name} rated {rated:,} of {counted(len(replies), 'item')} of {study.name}: {in_words(replies.values())}"
    unrated = len(arrived) - rated
    yield Progress(1, 1, summary, (f"{counted(unrated, 'item')} got no rating from {name}",) if unrated else ())


def _rater(study: Study, chat: Chat) -> Rater:
    rubric = rubric_of(study.rubric)
    scales = [Scale(criterion.name, criterion.label, tuple(criterion.points)) for criterion in rubric.criteria]
    return Rater(template("rater", chat.prompt), rubric.in_words(), scales, rubric.shows_answer)


def _name(store: Tables, study: Study, settings: Mapping[str, Any]) -> str:
    """Another model or another prompt is another rater."""
    known = store.studies.model_ratings(study.name).settings()
    for name, earlier in known.items():
        if all(earlier.get(key) == settings[key] for key in _SAME_RATER):
            return name
    short_name = str(settings["model"]).replace("\\", "/").rstrip("/").rpartition("/")[2]
    return model_rater_name(short_name, [*known, *store.studies.queues(study.name)])
