"""Whether an answer is right: by matching, then by a judging model, and last by a person."""

from workbench.corpus.chat import Request
from workbench.corpus.run import Answered
from workbench.llm.prompts import Template
from workbench.llm.wording import object_of
from workbench.qa.scoring import score

SCHEMA = object_of(reason={"type": "string"}, means_the_same={"type": "boolean"})


def matches(answered: Answered) -> bool:
    return answered.is_scored and bool(score(answered.example, answered.answer).any_order)


def is_right_to_the_model(answered: Answered) -> bool:
    return answered.by_model.is_right if answered.by_model else matches(answered)


def is_right(answered: Answered) -> bool:
    return answered.by_person.is_right if answered.by_person else is_right_to_the_model(answered)


def needs_a_verdict(answered: Answered) -> bool:
    """A match, a choice, and 'unanswerable' where there is an answer, leave nothing to judge."""
    return answered.is_scored and bool(answered.answer) and not answered.example.choices and not matches(answered)


def request_for(position: int, answered: Answered, prompt: Template) -> Request:
    example = answered.example
    messages = prompt.messages(question=example.question, valid=example.answers, answer=answered.answer)
    return Request(str(position), messages, SCHEMA)
