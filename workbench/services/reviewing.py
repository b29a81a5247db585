"""Having a language model review kept questions. What it proposes waits for a person."""

from collections import Counter
from collections.abc import Generator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat, Request
from workbench.corpus.review import VERDICTS, ModelReview
from workbench.corpus.text import counted
from workbench.llm import reviewer
from workbench.llm.prompts import Template, template
from workbench.services.chatting import ask_all, counts, in_words
from workbench.services.progress import Progress
from workbench.services.unanswered import problems_of
from workbench.store import Filter
from workbench.store.store import Tables

_PROMPT = "reviewer"


def planned_requests(store: Tables, arguments: Mapping[str, Any]) -> list[Request]:
    prompt = template(_PROMPT, arguments["chat"]["prompt"])
    return [request for request, _ in _rounds(store, arguments, prompt)]


def _rounds(store: Tables, arguments: Mapping[str, Any], prompt: Template) -> list[reviewer.Round]:
    """Of the undecided questions that this model has not yet reviewed by this prompt."""
    chosen = replace(Filter(**arguments["filter"]), statuses=("kept",), decisions=("",), order="")
    # A filter's own line lets dropped questions through as well.
    kept = {name for name, _, _ in store.asked.ids_with_kinds(replace(chosen, min_quality=None))}
    if not kept:
        raise WorkbenchError("there are no kept, undecided questions to review; generate some, or widen the filter")
    waiting = kept - store.reviews.reviewed_by(arguments["chat"]["model"], prompt.text)
    questions, rounds = [q for q in store.questions(chosen) if q.id in waiting], list[reviewer.Round]()
    for name, of_the_document in groupby(questions, lambda question: question.document):
        rounds += reviewer.rounds(store.library.get(name), list(of_the_document), prompt)
    return rounds


def review_questions(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `chat` and `filter`."""
    chat = Chat.from_dict(arguments["chat"])
    prompt = template(_PROMPT, chat.prompt)
    if not (rounds := _rounds(store, arguments, prompt)):
        yield Progress(1, 1, f"{chat.model} has reviewed all of these questions. {_waiting(store)}")
        return
    replies = yield from ask_all(store, chat, (request for request, _ in rounds))
    settings = {"task": "review", "chat": chat.as_dict(), "filter": arguments["filter"]}
    task = store.model_tasks.add(chat.model, settings, prompt.text, counts(replies.values()))
    verdicts, faults, problems = Counter[str](), Counter[str](), list[str]()
    for request, questions in rounds:
        reply = replies[request.id]
        problems += problems_of(questions[0].document, [reply])
        outcomes = list(reviewer.reviews(questions, reply)) if reply.is_answered else []
        reviews = [outcome for outcome in outcomes if isinstance(outcome, ModelReview)]
        store.reviews.add(reviews, task)
        verdicts.update(review.verdict for review in reviews)
        faults.update(outcome for outcome in outcomes if isinstance(outcome, str))
    problems += [f"no verdict on {counted(count, 'question')}: {fault}" for fault, count in faults.most_common()]
    shares = ", ".join(f"{verdicts[verdict]:,} to {verdict}" for verdict in VERDICTS)
    summary = f"{chat.model} reviewed {counted(verdicts.total(), 'question')}" + (f": {shares}" if verdicts else "")
    yield Progress(1, 1, f"{summary}. {_waiting(store)}. Calls: {in_words(replies.values())}", tuple(problems))


def _waiting(store: Tables) -> str:
    return f"{counted(store.reviews.count_proposals(), 'proposal')} to take or leave"
