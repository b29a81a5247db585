"""Having a language model write questions, which are stored beside ours."""

from collections import Counter
from collections.abc import Generator, Mapping
from dataclasses import replace
from typing import Any

from workbench import pipeline
from workbench.competence.options import Options
from workbench.corpus import Question
from workbench.corpus.chat import Chat
from workbench.corpus.generators import rival_name
from workbench.corpus.text import by_kind, counted
from workbench.services.chatting import ask_all, counts, in_words
from workbench.services.generating import annotated_documents
from workbench.services.progress import Progress
from workbench.services.rival_requests import requests_by_document, rival_prompt
from workbench.services.unanswered import problems_of
from workbench.store.location import models_folder
from workbench.store.store import Tables


def generate_with_a_model(store: Tables, arguments: Mapping[str, Any]) -> Generator[Progress, None, None]:
    """Arguments: `chat`, and those of `generate_questions`. Of the `options`, `cap` and `min_quality` count."""
    chat, options = Chat.from_dict(arguments["chat"]), Options.from_dict(arguments["options"])
    options = replace(options, models=str(models_folder(store.path, arguments.get("models"))))
    pipeline.check(options)
    prompt = rival_prompt(arguments)
    # Annotation divides a text into the sentences that evidence is counted in.
    documents = yield from annotated_documents(store, arguments)
    by_document = requests_by_document(store, documents, prompt, options.cap)
    replies = yield from ask_all(store, chat, (request for requests in by_document.values() for request in requests))
    settings = {"task": "rival", "chat": chat.as_dict(), "cap": options.cap, "min_quality": options.min_quality}
    task = store.model_tasks.add(chat.model, settings, prompt.text, counts(replies.values()))
    kinds, questions, problems = Counter[str](), list[Question](), list[str]()
    for name, requests in by_document.items():
        own = {request.id: replies[request.id] for request in requests}
        problems += problems_of(name, own.values())
        outcomes = {reply.outcome for reply in own.values()}
        if "answered" in outcomes and "pending" not in outcomes:  # or else its earlier questions stay
            document = store.library.get(name)
            asked = pipeline.generate_from_replies(document, chat.model, own, options)
            store.rivals.replace(rival_name(chat.model), name, asked.questions, task)
            kinds[document.kind] += 1
            questions += asked.questions
    kept = sum(question.status == "kept" for question in questions)
    summary = f"Kept {counted(kept, 'question')} of {len(questions):,} by {chat.model}, from {by_kind(kinds)}"
    yield Progress(
        1, 1, f"{summary if kinds else 'Stored no questions'}. Calls: {in_words(replies.values())}", tuple(problems)
    )
