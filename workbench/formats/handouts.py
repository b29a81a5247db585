"""For a class: a worksheet to print, with its answer key, and a quiz for Moodle."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from workbench.corpus import Question
from workbench.corpus.document import LANGUAGES
from workbench.corpus.text import printable
from workbench.formats.records import Entry
from workbench.language.vocabulary import language_table

_STYLE = """
body { font: 12pt/1.5 Georgia, serif; max-width: 42em; margin: 2em auto; }
section + section { break-before: page; }
.questions li { break-inside: avoid; }
.line { border-bottom: 1px solid #888; height: 2em; }
.questions li .line:last-child { margin-bottom: 1em; }
"""
_SHORT_ANSWER_WORDS = 4


def _html(text: str) -> str:
    return escape(printable(text))


def _text(entry: Entry) -> str:
    document = entry.document
    ingredients = "".join(f"<li>{_html(line.surface)}</li>" for line in document.ingredients)
    tag = "li" if document.kind == "recipe" else "p"
    body = "".join(f"<{tag}>{_html(' '.join(s.surface for s in step.sentences))}</{tag}>" for step in document.steps)
    if document.as_written:
        body = "".join(f"<p>{'<br>'.join(map(_html, text.splitlines()))}</p>" for text in document.as_written)
    if document.kind == "recipe":
        body = f"<ol>{body}</ol>"
    return f"<ul>{ingredients}</ul>{body}" if ingredients else body


def write_worksheet(entries: Iterable[Entry]) -> Iterator[str]:
    """The keys come last, on pages of their own, so the sheets can be printed without them."""
    entries = list(entries)
    title = entries[0].title if len(entries) == 1 else "Worksheets"
    yield f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{_html(title)}</title>\n<style>{_STYLE}</style>\n'
    keys = []
    for entry in entries:
        words = language_table(entry.document.language if entry.document.language in LANGUAGES else "en")["worksheet"]
        opening = f'<section lang="{_html(entry.document.language)}">\n'
        yield f"{opening}<p>{words['name']}: {'_' * 36} {words['date']}: {'_' * 14}</p>\n"
        yield f'<h1>{_html(entry.title)}</h1>\n{_text(entry)}\n<h2>{words["questions"]}</h2>\n<ol class="questions">\n'
        for question in entry.questions:
            lines = '<div class="line"></div>' * (2 if len(question.answer) > 50 else 1)
            yield f"<li>{_html(question.question)}{lines}</li>\n"
        yield "</ol>\n</section>\n"
        answers = "".join(f"<li>{_html(q.question)}<br><b>{_html(q.answer)}</b></li>\n" for q in entry.questions)
        keys.append(f"{opening}<h2>{words['key']}: {_html(entry.title)}</h2>\n<ol>\n{answers}</ol>\n</section>\n")
    yield from keys


def _gift(text: str) -> str:
    return re.sub(r"([\\~=#{}:])", r"\\\1", " ".join(printable(text).split()))


def write_gift(entries: Iterable[Entry]) -> Iterator[str]:
    """A short answer is marked by Moodle. A long one is an essay, with the answer as its feedback."""
    for entry in entries:
        title = _gift(entry.title)
        yield f"$CATEGORY: {' '.join(printable(entry.title).split()).replace('/', '//')}\n\n"
        yield f"::{title}::[html]{_gift(_text(entry))}\n\n"
        for number, question in enumerate(entry.questions, 1):
            yield f"::{title} {number:02}::[html]{_gift(_html(question.question))} {{{_gift_answer(question)}}}\n\n"


def _gift_answer(question: Question) -> str:
    if question.answer.count(" ") >= _SHORT_ANSWER_WORDS or "->" in question.answer:
        return f"####{_gift(_html(question.answer))}"
    bare = [
        re.sub(r"^((in|on|at|to|for|the|an?|em|n[oa]s?|[oa]s?|uma?) )+", "", a, flags=re.I) for a in question.answers
    ]
    forms = dict.fromkeys(form for form in (*question.answers, *bare) if form and "->" not in form)
    # The weight is explicit, or an answer that opens with a percentage would be read as one.
    return " ".join("=%100%" + _gift(form).replace("*", "\\*") for form in forms)
