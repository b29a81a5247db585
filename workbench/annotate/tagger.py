"""Events, ingredients, tools and habitats, by a conditional random field."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import pycrfsuite

from workbench.annotate.sheet import Line, Sheet
from workbench.corpus.sentence import bio_spans
from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import is_participle, singular, verb_lemma
from workbench.language.en.lexicon import is_food, lexicon
from workbench.language.en.word_classes import MEASURES, PRONOUNS
from workbench.recipes.reading.kinds import habitat_sort

_SETTINGS = {"c1": 0.15, "c2": 0.3, "max_iterations": 120, "feature.possible_transitions": True}
_INGREDIENT = "INGREDIENT"
_WHOLES = ("mixture", "dough", "batter", "sauce")

_Span = tuple[str, int, int]


def fit_tagger(sheets: Iterable[Sheet], path: Path) -> None:
    trainer = pycrfsuite.Trainer(params=_SETTINGS, verbose=False)
    for sheet in sheets:
        for line, features in _sentences(sheet):
            if line.sentence.events:  # R2VQ's annotators skipped whole sentences
                trainer.append(features, [tag[:2] + _INGREDIENT if _INGREDIENT in tag else tag for tag in line.tags])
    trainer.train(str(path))


class Tagger:
    def __init__(self, path: Path) -> None:
        self._model = pycrfsuite.Tagger()
        self._model.open(str(path))
        self._labels = frozenset(self._model.labels())

    def tag(self, sheet: Sheet) -> None:
        for line, features in _sentences(sheet):
            tags = self._model.tag(features)
            for label, start, end in _whole_names(list(bio_spans(tags)), line, sheet):
                layer = "events" if label == "EVENT" else "entities"
                if layer in sheet.missing and set(line.tags[start:end]) == {"O"}:
                    if label == _INGREDIENT:
                        label = ("EXPLICIT" if _is_listed(sheet, line.words[start:end]) else "IMPLICIT") + label
                    line.tags[start:end] = [f"B-{label}", *[f"I-{label}"] * (end - start - 1)]
                    line.note(layer, start, label, self._confidence(tags, start, end))

    def _confidence(self, tags: list[str], start: int, end: int) -> float:
        """That the last tagged word is of its kind. Where the mention starts matters less."""
        last = max(n for n in range(start, end) if tags[n] != "O")
        kinds = self._labels.intersection((f"B-{tags[last][2:]}", f"I-{tags[last][2:]}"))
        return float(sum(self._model.marginal(kind, last) for kind in sorted(kinds)))


def _whole_names(spans: list[_Span], line: Line, sheet: Sheet) -> list[_Span]:
    """The tagger cuts some names in two, or short: '[cookie] [dough]', '[egg] and [milk mixture]'."""
    whole: list[_Span] = []
    for label, start, end in spans:
        if label == "EVENT" and _is_in_a_name(line, start, sheet):
            continue
        while label != "EVENT" and end > start and _is_no_part_of_a_name(line, end - 1, end - 1 > start):
            end -= 1
        if end == start:
            continue
        if label == _INGREDIENT and line.word(end) == "mixture":
            end += 1
        if whole and "EVENT" not in (label, whole[-1][0]) and _is_one_name(whole[-1], (label, start, end), line, sheet):
            start = whole.pop()[1]
        whole.append((label, start, end))
    return whole


def _is_in_a_name(line: Line, position: int, sheet: Sheet) -> bool:
    """'the St. Augur blue cheese'."""
    word = line.words[position]
    return singular(word) in sheet.listed_words and verb_lemma(word) not in lexicon().verb_kinds and position > 0


def _is_no_part_of_a_name(line: Line, position: int, follows_more: bool) -> bool:
    """A pronoun, half a verb ('stir fry'), an idiom ('bit by bit', 'face down'), or a trailing adjective."""
    word, following = line.words[position], line.word(position + 1)
    before = line.word(position - 1 - (line.word(position - 1) == "-"))
    is_idiom = (word in ("face", "side") and following in ("up", "down")) or (following, line.word(position + 2)) == (
        "by",
        word,
    )
    is_adjective = follows_more and word_classes(word) == {"ADJ"} and not is_participle(word)
    is_adjective |= not follows_more and word.endswith("ed") and is_participle(word) and following not in ("and", ",")
    is_measure = word in ("st", "weight", "size", "heat", "gas", "batches", "same", "thickness")
    is_measure |= not follows_more and word in MEASURES and following == "of"
    return word in PRONOUNS or f"{before}-{word}" in lexicon().verb_kinds or is_idiom or is_adjective or is_measure


def _is_one_name(first: _Span, second: _Span, line: Line, sheet: Sheet) -> bool:
    left, right = line.words[first[1] : first[2]], line.words[second[1] : second[2]]
    between = line.words[first[2] : second[1]]
    if between == ["and"]:
        is_described = is_participle(left[-1]) and is_participle(right[0])  # "peeled and diced potatoes"
        return is_described or (right[1:] == ["mixture"] == right[-1:] and len(left) == 1 and left[0] not in _WHOLES)
    if between:
        return between == ["'s"]
    last = singular(right[-1])
    if second[0] != _INGREDIENT:
        return not habitat_sort(left[-1]) or left[-1] in ("oven", "microwave")
    is_listed = any({singular(left[-1]), last} <= words for words in sheet.listed) and left[-1] != "salt"
    return first[0] == _INGREDIENT and (is_listed or is_food(last, "made", "part", "shape"))


def _is_listed(sheet: Sheet, words: list[str]) -> bool:
    """'The sauce' is made on the way, even if soy sauce is listed, unless it is the only one and named in full."""
    last = singular(words[-1])
    if last in lexicon().foods["generic"]:
        return False
    if last in lexicon().foods["made"]:
        return any(set(map(singular, words[-2:])) <= line for line in sheet.listed)
    return any(singular(word) in sheet.listed_words for word in words) or last in ("water", "salt", "pepper")


@lru_cache(maxsize=50_000)
def _about(word: str) -> tuple[str, tuple[str, ...]]:
    """What the word lists say of a word: in brief for its neighbours, and as features of its own."""
    known, noun, verb = lexicon(), singular(word), verb_lemma(word)
    groups = [f"food={name}" for name, words in known.foods.items() if noun in words]
    groups += [f"list={name}" for name in ("tools", "wrappings", "compounds") if noun in known.noun_lists[name]]
    groups += [f"habitat={known.habitat_sorts[noun]}"] if noun in known.habitat_sorts else []
    groups += ["measure"] if noun in MEASURES else []
    groups += ["number"] if word[:1].isnumeric() else []
    form = "base" if verb == word else word[-2:]
    groups += [f"cooking verb {form}"] if verb in known.verb_kinds else []
    groups += [f"no action {form}"] if verb in known.verb_lists["not_actions"] else []
    classes = "".join(sorted(word_classes(word)))
    own = (f"w={word}", f"lemma={verb or noun}", f"end={word[-3:]}", f"classes={classes}", *groups)
    return groups[0] if groups else classes, own


def _sentences(sheet: Sheet) -> Iterator[tuple[Line, list[list[str]]]]:
    pairs = {pair for line in sheet.document.ingredients for pair in _pairs([t.form.lower() for t in line.tokens])}
    return ((line, _features(line, sheet.listed_words, pairs)) for line in sheet.lines if line.words)


def _pairs(words: list[str]) -> list[tuple[str, str]]:
    nouns = [singular(word) for word in words]
    return list(zip(["", *nouns], nouns, strict=False))


def _features(line: Line, listed_words: frozenset[str], listed_pairs: set[tuple[str, str]]) -> list[list[str]]:
    words, tree = ["<", "<", *line.words, ">", ">"], line.tree
    tags = ["<", "<", *(word.upos for word in tree), ">", ">"]
    groups = ["<", *(_about(word)[0] for word in line.words), ">"]
    pairs = _pairs(line.words)
    listed = ["-", *("L" if noun in listed_words else "-" for _, noun in pairs), "-"]
    joined = [*("J" if pair[0] and pair in listed_pairs else "-" for pair in pairs), "-"]
    rows, depth, clause = [], 0, ""
    for n, node in enumerate(tree):
        word, tag, before, after = words[n + 2], tags[n + 2], words[n + 1], words[n + 3]
        depth += (word == "(") - (word == ")")
        parent = "" if node.head is None else line.words[node.head]
        rows.append(
            [
                *_about(word)[1],
                f"-1={before}",
                f"+1={after}",
                f"-2={words[n]}",
                f"+2={words[n + 4]}",
                f"-1w={before} {word}",
                f"w+1={word} {after}",
                f"tags={tags[n + 1]} {tag} {tags[n + 3]}",
                f"relation={tag} {node.relation}",
                f"parent={parent}",
                f"-1tag={before} {tag} {word[-2:] if tag == 'VERB' else ''}",
                f"-1group={groups[n]}",
                f"+1group={groups[n + 2]}",
                f"listed={listed[n + 1]} {tag}",
                f"around={listed[n]}{joined[n]}{listed[n + 1]}{joined[n + 1]}{listed[n + 2]}",
                f"clause={clause} {depth > 0} {tag} {word[-2:] == 'ed'}",
            ]
        )
        clause = word if tag == "SCONJ" or word in ("until", "to") else "" if word in ",;." else clause
    return rows
