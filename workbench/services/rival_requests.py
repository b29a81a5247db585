"""What a rival is asked. It is apart from the job so that the app can show it without loading our generators."""

from collections.abc import Iterable, Mapping
from typing import Any

from workbench.corpus.chat import Request
from workbench.llm import rival
from workbench.llm.prompts import Template, template
from workbench.services.progress import chosen_documents
from workbench.store.store import Tables


def rival_prompt(arguments: Mapping[str, Any]) -> Template:
    return template("rival", arguments["chat"]["prompt"])


def requests_by_document(
    store: Tables, documents: Iterable[str], prompt: Template, count: int | None
) -> dict[str, list[Request]]:
    return {name: rival.requests(store.library.get(name), prompt, count) for name in documents}


def planned_requests(store: Tables, arguments: Mapping[str, Any]) -> list[Request]:
    """For a preview, which annotates nothing."""
    documents = (listing.id for listing in chosen_documents(store, arguments))
    by_document = requests_by_document(store, documents, rival_prompt(arguments), arguments["options"].get("cap"))
    return [request for requests in by_document.values() for request in requests]
