"""What a chat model is asked when it is the subject of a run."""

from string import ascii_uppercase

from workbench.corpus.chat import Request
from workbench.corpus.run import Example
from workbench.llm.prompts import Template, fenced, template
from workbench.qa.folder import Ask, RunFolder
from workbench.qa.matching import NO_ANSWER


def requests_of(folder: RunFolder) -> dict[Ask, Request]:
    """For all that has no answer in the folder. With no epochs, its training examples are those to show."""
    settings, answered = folder.settings, folder.answers()
    prompt = Template(settings.prompt_text, settings.prompt) if settings.prompt_text else template("subject")
    shown = {
        with_context: [
            _shown(e, folder.contexts[e.document] if with_context else "", settings.form) for e in folder.train
        ]
        for with_context in (True, False)
    }
    requests = {}
    for position, with_context in (ask for ask in folder.asks if ask not in answered):
        question, text = folder.pair(position, with_context)
        choices, examples = folder.tests[position].choices, shown[with_context]
        messages = prompt.messages(text=text, question=question, choices=choices, form=settings.form, examples=examples)
        requests[position, with_context] = Request(f"{position} {with_context}", messages)
    return requests


def prompt_text(file: str, shots: int) -> str:
    """The template, once it has been tried, so that a misspelt field is found before a run is made."""
    prompt, example = template("subject", file), {"text": "?", "question": "?", "answer": "?"}
    prompt.messages(text="?", question="?", choices=tuple(ascii_uppercase), form="open", examples=[example] * shots)
    return prompt.text


def _shown(example: Example, text: str, form: str) -> dict[str, str]:
    answer = next(iter(example.answers), NO_ANSWER)
    if form == "choice" and answer in example.choices:
        answer = ascii_uppercase[example.choices.index(answer)]
    return {"text": text and fenced(text), "question": example.question, "answer": answer}
