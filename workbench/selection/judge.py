"""How likely a question is to be usable, and to be worthwhile: a logistic regression over its named signs."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from math import exp, fsum
from pathlib import Path
from typing import Any

from workbench.asset_files import asset_path, read_table
from workbench.corpus import Document, InputError, Question
from workbench.learning.network import levels
from workbench.selection.rivals import rival_signs

FILE = "judge.json"
_LOW = 0.75  # a quality under this is explained, whatever the line
_LEAST_HARM = 0.1  # to the logarithm of the odds
_MAX_WEAKNESSES = 3


@dataclass(frozen=True)
class Weights:
    """What each sign adds to the logarithm of the odds, and what more for one rule's questions.

    `usual` is what the signs of each name add on average.
    """

    bias: float
    effects: Mapping[str, float]
    by_rule: Mapping[str, Mapping[str, float]]
    usual: Mapping[str, float]

    def of(self, signs: Iterable[str], rule: str) -> list[float]:
        shared, own = self.effects, self.by_rule.get(rule, {})
        return [shared.get(sign, 0) + own.get(sign, 0) for sign in signs]

    def chance(self, signs: Iterable[str], rule: str) -> float:
        return 1 / (1 + exp(-self.bias - fsum(self.of(signs, rule))))

    def harms(self, signs: Sequence[str], rule: str) -> dict[str, float]:
        """By name: how much less the signs add than they usually do."""
        harms: dict[str, float] = {}
        for sign, effect in zip(signs, self.of(signs, rule), strict=True):
            name = name_of(sign)
            harms[name] = harms.get(name, self.usual.get(name, 0)) - effect
        return harms


@dataclass(frozen=True)
class Judge:
    """Its weights are by the kind of document. Those for a model's questions, if it has any, are by `rival_kind`."""

    usable: Mapping[str, Weights]
    worthwhile: Mapping[str, Weights]

    def assessed(self, question: Question, document: Document, line: float = 0) -> Question:
        if question.is_rival:
            weights = self.usable.get(rival_kind(question.rule, group_of(document)))
            chance = round(weights.chance(signs_of(question, document), question.rule), 3) if weights else None
            return replace(question, quality=chance)
        signs, rule, usable = signs_of(question, document), question.rule, self.usable[document.kind]
        quality, worth = (round(weights.chance(signs, rule), 3) for weights in (usable, self.worthwhile[document.kind]))
        weaknesses = _in_words(usable.harms(signs, rule)) if quality < max(_LOW, line) else ()
        evidence = replace(question.evidence, weaknesses=weaknesses) if weaknesses else question.evidence
        return replace(question, quality=quality, worth=worth, evidence=evidence)

    def as_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, separators=(",", ":"), sort_keys=True) + "\n"


def name_of(sign: str) -> str:
    return sign.partition("=")[0]


def group_of(document: Document) -> str:
    """Recipes, and each language's prose, have their own labels and their own line."""
    return document.language if document.kind == "passage" else document.kind


def rival_kind(rival: str, group: str) -> str:
    return f"{rival} on {'recipes' if group == 'recipe' else f'{group} prose'}"


def signs_of(question: Question, document: Document) -> list[str]:
    """Those that its generator gave it, and those that any question has."""
    if question.is_rival:
        return rival_signs(question, document)
    group = group_of(document)
    own = [f"kind={question.rule}", f"kind={group}"]
    name = "confidence" if document.kind == "recipe" else "rank"
    own += levels(name, question.confidence, (0.3, 0.5, 0.7, 0.85, 0.95), is_below=True)
    return sorted({*question.signs, *own})


@cache
def settings() -> dict[str, Any]:
    return read_table("judging.toml")


def _in_words(harms: Mapping[str, float]) -> tuple[str, ...]:
    words, by_words = settings()["weaknesses"], dict[str, float]()
    for name, harm in harms.items():
        if name in words:
            by_words[words[name]] = by_words.get(words[name], 0) + harm
    worst = sorted(by_words, key=by_words.__getitem__, reverse=True)[:_MAX_WEAKNESSES]
    return tuple(reason for reason in worst if by_words[reason] >= _LEAST_HARM or reason is worst[0])


def judge_in(models: str | Path = "") -> Judge:
    """The one that `judge --fit` left in the folder, or else the shipped one."""
    own = Path(models, FILE)
    path = own if models and own.is_file() else asset_path(f"models/{FILE}")
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _read(path: Path, _changed_at: int) -> Judge:
    try:
        stored = json.loads(path.read_text("utf-8"))
        return Judge(**{key: {kind: Weights(**own) for kind, own in kinds.items()} for key, kinds in stored.items()})
    except (OSError, ValueError, TypeError, AttributeError) as error:
        cause = "is damaged, or from another version; delete it, or run `qg-workbench judge --fit` again"
        raise InputError(str(path), cause) from error
