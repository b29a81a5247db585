"""The R2VQ format: CoNLL-U-like, with cooking roles and semantic roles. See docs/formats.md."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from workbench.corpus import LAYERS, Document, InputError, Paragraph, Prediction, Reference, Sentence, Token
from workbench.formats.plain import MAX_SENTENCE_TOKENS, Origin

MAX_RECIPE_LINES = 20_000
MAX_RECIPE_EVENTS = 300

_COOKING_COLUMNS = 9
_ROLE_COLUMNS = 10
_ENTITY = re.compile(r"O|[BI]-(EVENT|EXPLICITINGREDIENT|IMPLICITINGREDIENT|TOOL|HABITAT)|")
_HIDDEN_ROLE = re.compile(r"(Drop|Shadow|Tool|Habitat|Result)=.*")
_NEW_DOCUMENT = re.compile(r'\s*"?#\s*newdoc\b')
_COMMENT = re.compile(
    r"#\s*(newdoc id|newpar id|sent_id|text|qg:\w+|question [^\s=]+|answer [^\s=]+|metadata:[^=]*?)\s*=\s*(.*)"
)
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')

_Line = tuple[int, str]


def recognises(head: list[str]) -> bool:
    return any(_NEW_DOCUMENT.match(line) for line in head)


def read(lines: Iterable[str], origin: Origin) -> Iterator[tuple[int, Document | InputError]]:
    """Each recipe after the number of its first line. A malformed one comes as its error."""
    for block in _blocks(lines):
        try:
            yield block[0][0], _RecipeReader(origin.source).read(block)
        except InputError as error:
            yield block[0][0], error


def _blocks(lines: Iterable[str]) -> Iterator[list[_Line]]:
    block: list[_Line] = []
    for number, line in enumerate(lines, 1):
        if "newdoc" in line and _NEW_DOCUMENT.match(line):
            if block:
                yield block
            block = []
        elif not block and (not line.strip() or line.startswith("#")):
            continue
        if len(block) <= MAX_RECIPE_LINES:
            block.append((number, line))
    if block:
        yield block


@dataclass
class _RecipeReader:
    source: str
    id: str = ""
    paragraphs: list[tuple[str, list[Sentence]]] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    metadata: list[tuple[str, str]] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    parser: str = ""
    predicted: tuple[str, ...] = ()
    corrected: tuple[str, ...] = ()
    verified: str = ""
    predictions: tuple[Prediction, ...] = ()
    header: dict[str, str] = field(default_factory=dict)
    sentence_comments: list[str] = field(default_factory=list)
    rows: list[tuple[int, Token]] = field(default_factory=list)

    def read(self, block: list[_Line]) -> Document:
        first = block[0][0]
        if len(block) > MAX_RECIPE_LINES:
            raise self._error(first, f"it has more than {MAX_RECIPE_LINES:,} lines")
        after_blank = False
        for number, line in block:
            line = _unquoted(line.strip()).rstrip("\t") if '"' in line else line.strip()
            is_comment = line.startswith("#")
            # A stray blank line does not end a sentence whose numbers go on.
            if self.rows and (is_comment or (after_blank and line.startswith("1\t"))):
                self._end_sentence()
            if is_comment:
                self._read_comment(number, line)
            elif line:
                self._read_token(number, line)
            after_blank = not line
        if self.rows or self.header:
            self._end_sentence()
        paragraphs = tuple(Paragraph(name, tuple(sentences)) for name, sentences in self.paragraphs)
        comments = (*self.comments, *self.sentence_comments)
        document = Document(self.id, paragraphs, tuple(self.references), tuple(self.metadata), comments)
        document = replace(
            document, parser=self.parser, predicted=self.predicted, corrected=self.corrected, verified=self.verified
        )
        if not self.id:
            raise self._error(first, "it must begin with '# newdoc id = ID'")
        if not any(sentence.tokens or sentence.text for step in document.steps for sentence in step.sentences):
            raise self._error(first, "it has no steps")
        if document.event_count > MAX_RECIPE_EVENTS:
            raise self._error(first, f"it has more than {MAX_RECIPE_EVENTS} events")
        return document

    def _read_comment(self, number: int, line: str) -> None:
        match = _COMMENT.fullmatch(line)
        key, value = match.groups() if match else ("", "")
        kind, _, name = key.partition(" ")
        if key == "newdoc id":
            self.id = value
        elif key == "newpar id":
            if self.header:
                self._end_sentence()
            self.paragraphs.append((value, []))
        elif key in ("sent_id", "text"):
            if key in self.header:
                self._end_sentence()
            self.header[key] = value
        elif key == "qg:parser":
            self.parser = value
        elif key == "qg:predicted":
            self.predicted = tuple(layer for layer in LAYERS if layer in value.split())
        elif key == "qg:corrected":
            self.corrected = tuple(layer for layer in LAYERS if layer in value.split())
        elif key == "qg:verified":
            self.verified = value
        elif key == "qg:confidence":
            try:
                self.predictions = tuple(
                    Prediction(str(layer), int(token) - 1, str(label), float(confidence))
                    for layer, token, label, confidence in json.loads(value)
                )
            except (ValueError, TypeError, OverflowError, RecursionError):
                raise self._error(number, "qg:confidence must list [layer, token, value, confidence]") from None
        elif kind == "question":
            self.references.append(Reference(name, value))
        elif kind == "answer":
            self._read_answer(name, value)
        elif key.startswith("metadata:") and not self.header:
            self.metadata.append((key.removeprefix("metadata:"), value))
        else:
            (self.sentence_comments if self.paragraphs or self.header else self.comments).append(line)

    def _read_answer(self, name: str, answer: str) -> None:
        for position in reversed(range(len(self.references))):
            reference = self.references[position]
            if reference.id == name and reference.answer is None:
                self.references[position] = Reference(name, reference.question, answer)
                return
        self.references.append(Reference(name, None, answer))

    def _read_token(self, number: int, line: str) -> None:
        index, _, columns = line.partition("\t")
        try:
            token = _token(columns)
        except ValueError as error:
            raise self._error(number, str(error)) from None
        if index != str(len(self.rows) + 1):
            raise self._error(number, f"expected token number {len(self.rows) + 1}, found {index!r}")
        if len(self.rows) == MAX_SENTENCE_TOKENS:
            raise self._error(number, f"the sentence has more than {MAX_SENTENCE_TOKENS:,} tokens")
        self.rows.append((number, token))

    def _end_sentence(self) -> None:
        for number, token in self.rows:
            for link in (token.participant_of, token.result_of):
                if link is not None and link >= len(self.rows):
                    raise self._error(number, f"the link to token {link + 1} points outside the sentence")
        if any(not (0 <= p.token < len(self.rows) and 0 <= p.confidence <= 1) for p in self.predictions):
            raise self._error(self.rows[0][0] if self.rows else 0, "its qg:confidence line does not fit the sentence")
        tokens = tuple(token for _, token in self.rows)
        name = self.header.get("sent_id", "")
        text = self.header.get("text", " ".join(token.form for token in tokens))
        if not self.paragraphs:
            self.paragraphs.append(("", []))
        self.paragraphs[-1][1].append(Sentence(name, text, tokens, tuple(self.sentence_comments), (), self.predictions))
        self.header, self.sentence_comments, self.rows, self.predictions = {}, [], [], ()

    def _error(self, line: int, cause: str) -> InputError:
        return InputError(self.source, f"skipped recipe {self.id or '(no id)'}: {cause}", line)


@lru_cache(maxsize=16_384)
def _token(columns: str) -> Token:
    """The token in a line's columns from the second on. Most lines recur, hence the cache."""
    form, *cells = columns.split("\t")
    if len(cells) + 2 < _COOKING_COLUMNS:
        column_count = len(cells) + 2 if columns else 1
        raise ValueError(f"expected {_COOKING_COLUMNS} or more tab-separated columns, found {column_count}")
    values = ["" if cell == "_" else cell for cell in cells]
    while len(values) > 8 and not values[-1]:
        values.pop()
    lemma, upos, entity, participant, result, hidden, chain, *semantic = values
    if not _ENTITY.fullmatch(entity):
        raise ValueError(f"column 5 holds {entity!r}, which is not an entity label")
    if entity.startswith("B-") and not form.strip():
        raise ValueError(f"column 2 holds no word for its {entity}")
    if hidden and not all(map(_HIDDEN_ROLE.fullmatch, hidden.split("|"))):
        raise ValueError(f"column 8 holds {hidden!r}; write hidden roles as Tool=knife.1.1.1")
    lemma = lemma if form else cells[0]  # a token of white space may have a truly empty lemma
    frame, roles = (semantic[0], tuple(semantic[1:])) if semantic else ("", ())
    return Token(form, lemma, upos, entity, _link(participant), _link(result), hidden, chain, frame, roles)


def _link(cell: str) -> int | None:
    if not cell:
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,5}", cell):
        raise ValueError(f"a link must be a token number, found {cell!r}")
    return int(cell) - 1


def _unquoted(line: str) -> str:
    """Undo the quoting that a spreadsheet adds when it saves the file."""
    always = line.startswith('"')
    cells = line.split("\t")
    for position, cell in enumerate(cells):
        match = _QUOTED_CELL.fullmatch(cell)
        if match and (always or '"' in match[1] or "," in match[1]):
            cells[position] = match[1].replace('""', '"')
    return "\t".join(cells)


def write(document: Document) -> Iterator[str]:
    """The document's lines, each with its end."""
    yield f"# newdoc id = {document.id}\n"
    for reference in document.references:
        if reference.question is not None:
            yield f"# question {reference.id} = {reference.question}\n"
        if reference.answer is not None:
            yield f"# answer {reference.id} = {reference.answer}\n"
    for key, value in document.metadata:
        yield f"# metadata:{key} = {value}\n"
    provenance = {"parser": document.parser, "predicted": " ".join(document.predicted)}
    provenance |= {"corrected": " ".join(document.corrected), "verified": document.verified}
    yield from (f"# qg:{key} = {value}\n" for key, value in provenance.items() if value)
    for comment in document.comments:
        yield f"{comment}\n"
    for paragraph in document.paragraphs:
        if paragraph.id:
            yield f"# newpar id = {paragraph.id}\n"
        for sentence in paragraph.sentences:
            yield from _write_sentence(sentence)
    yield "\n"


def _write_sentence(sentence: Sentence) -> Iterator[str]:
    if sentence.id:
        yield f"# sent_id = {sentence.id}\n"
    # R2VQ has sentences with no header at all, whose text is only their words.
    if sentence.id or not sentence.tokens or sentence.text != " ".join(token.form for token in sentence.tokens):
        yield f"# text = {sentence.text}\n"
    for comment in sentence.comments:
        yield f"{comment}\n"
    if sentence.predictions:
        rows = [(layer, token + 1, value, confidence) for layer, token, value, confidence in sentence.predictions]
        yield f"# qg:confidence = {json.dumps(rows, separators=(',', ':'))}\n"
    width = max([_ROLE_COLUMNS, *(len(token.roles) for token in sentence.tokens)])
    for number, token in enumerate(sentence.tokens, 1):
        links = ["" if link is None else str(link + 1) for link in (token.participant_of, token.result_of)]
        cells = [token.lemma, token.upos, token.entity, *links, token.hidden, token.chain, token.frame]
        cells += [*token.roles, *[""] * (width - len(token.roles))]
        cells = [cell or "_" for cell in cells]
        cells[0] = cells[0] if token.form else token.lemma
        yield "\t".join([str(number), token.form, *cells]) + "\n"
    yield "\n"
