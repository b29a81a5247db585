"""A sentence of prose as spaCy parses it best: with some tokens kept whole, and one clause at a time."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from workbench.corpus import Word
from workbench.language.vocabulary import Vocabulary

BESIDE = "parataxis:beside"
_QUOTATION_MARKS = "\"'“”‘’«»"
_DASHES = ("—", "–", "-", "--")
_BEFORE_SPEECH, _ENDING_SPEECH = (",", ":"), (",", "!", "?", ".", ";")
_LONGEST_TITLE = 14  # tokens
_SHORTEST_CLAUSE = 4


class Written(NamedTuple):
    """A token. The parser is shown its `stand_in`, if it has one."""

    form: str
    has_space: bool
    stand_in: str = ""


def regrouped(tokens: Sequence[Written], words: Vocabulary) -> list[Written]:
    """One token each for 'ex-captain', 'approx.' and a title in quotation marks."""
    found, start = [], 0
    while start < len(tokens):
        end, stand_in = _end_of_word(tokens, start, words), ""
        if title_end := _end_of_title(tokens, start):
            end, stand_in = title_end, words.words["any_name"]
        form = "".join(f"{token.form} " if token.has_space else token.form for token in tokens[start:end]).rstrip(" ")
        stand_in = stand_in or words.tables["spelled_out"].get(form.lower(), "") or _without_clitics(form, words)
        found.append(Written(form or tokens[start].form, tokens[end - 1].has_space, stand_in))
        start = end
    return found


def _without_clitics(form: str, words: Vocabulary) -> str:
    """Taggers know 'deu' far better than 'deu-lhe'."""
    verb, _, clitic = form.partition("-")
    return verb if clitic in words["clitics"] and verb.isalpha() else ""


def _end_of_word(tokens: Sequence[Written], start: int, words: Vocabulary) -> int:
    first, *following = tokens[start : start + 3]
    if first.has_space or len(following) < 2:
        return start + 1
    joint, last = following
    if joint.form == "-" and not joint.has_space and first.form.lower() in words["prefixes"] and last.form.isalpha():
        return start + 3
    is_short_form = joint.form == "." and first.form.lower() in words["abbreviations"] and last.form[:1].isalnum()
    return start + 1 + is_short_form


def _opens_quotation(tokens: Sequence[Written], at: int) -> bool:
    return tokens[at].form in _QUOTATION_MARKS and not tokens[at].has_space and (at == 0 or tokens[at - 1].has_space)


def _end_of_title(tokens: Sequence[Written], start: int) -> int:
    """Its long words have capitals, and it neither opens nor ends as speech does. 0 where there is none."""
    if not _opens_quotation(tokens, start) or (start and tokens[start - 1].form in _BEFORE_SPEECH):
        return 0
    for end in range(start + 2, min(start + _LONGEST_TITLE, len(tokens))):
        if tokens[end].form in _QUOTATION_MARKS and not tokens[end - 1].has_space:
            inside = [token.form for token in tokens[start + 1 : end]]
            is_in_capitals = inside[0][:1].isupper() and not any(len(form) > 4 and form.islower() for form in inside)
            is_a_name = inside[-1][:1].isupper() or inside[-1].isdigit()
            return end + 1 if is_in_capitals and is_a_name and inside[-1] != "I" else 0
    return 0


def clause_starts(tokens: Sequence[Written], words: Vocabulary) -> set[int]:
    """Where speech begins and ends, and a clause after a semicolon. Parsers tie words across these at random."""
    starts = {0, *(start for start in _breaks(tokens, words) if any(t.form[:1].isalnum() for t in tokens[start:]))}
    return starts | {start + 1 for start in starts if start + 1 < len(tokens) and _opens_quotation(tokens, start)}


def _breaks(tokens: Sequence[Written], words: Vocabulary) -> Iterator[int]:
    forms = [token.form for token in tokens]
    if forms[0].lower() in words["labels"] and len(forms) > 2 and forms[1][:1].isdigit() and forms[2].istitle():
        yield 2  # "Art. 5º O aluno…"
    for at in range(1, len(tokens) - 1):
        if _opens_quotation(tokens, at):
            if forms[at - 1] in _BEFORE_SPEECH and (forms[at + 1][:1].isupper() or forms[0] in _QUOTATION_MARKS):
                yield at
        elif forms[at] in _QUOTATION_MARKS and forms[at - 1] in _ENDING_SPEECH:
            if forms[0] in _QUOTATION_MARKS or not any(_opens_quotation(tokens, n) for n in range(at)):
                yield at + 1
        elif forms[0] in _DASHES and forms[at] == forms[0] and tokens[at].has_space:
            yield at
        elif forms[at] == ";" and _SHORTEST_CLAUSE <= at < len(tokens) - _SHORTEST_CLAUSE:
            is_in_brackets = forms[:at].count("(") > forms[:at].count(")")
            opens_a_clause = any(form.lower() in words["clause_openers"] for form in forms[at + 1 : at + 3])
            if opens_a_clause and not is_in_brackets and ":" not in forms[:at]:
                yield at + 1


def reread(tokens: Sequence[Written], tree: Sequence[Word], words: Vocabulary) -> list[Written]:
    """For a second analysis, where the first took the 'for' of ', for the day was hot' for a preposition."""
    found = list(tokens)
    for at, (token, word) in enumerate(zip(tokens, tree, strict=True)):
        is_set_off = at > 0 and tokens[at - 1].form in (",", ";", *_DASHES)
        if is_set_off and token.form in words["loose_reasons"] and word.upos == "ADP":
            clause = takewhile(lambda later: later.upos not in ("PUNCT", "SCONJ", "CCONJ"), tree[at + 1 :])
            for later in clause:
                if "PronType=Rel" in later.features or later.relation == "acl:relcl":
                    break
                if "VerbForm=Fin" in later.features or "VerbType=Mod" in later.features:
                    found[at] = token._replace(stand_in=words.words["because"])
                    break
    return found


def as_one_tree(tree: Sequence[Word]) -> tuple[Word, ...]:
    """The later clauses hang from the first."""
    roots = [n for n, word in enumerate(tree) if word.head is None]
    first = next((n for n in roots if tree[n].upos != "PUNCT"), roots[0])
    return tuple(
        word._replace(head=first, relation="punct" if word.upos == "PUNCT" else BESIDE)
        if word.head is None and n != first
        else word
        for n, word in enumerate(tree)
    )
