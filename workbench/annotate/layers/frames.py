"""Which verbs are predicates, and their VerbAtlas frames."""

from collections.abc import Iterator, Sequence

from workbench.annotate.layers.step import Step
from workbench.annotate.sheet import Line, Sheet
from workbench.language.en.inflection import verb_lemma
from workbench.language.en.lexicon import lexicon
from workbench.learning.network import Answer, Decision, Odds

_LIKELY = 0.12


def _cases(sheet: Sheet) -> Iterator[tuple[tuple[Line, int], Decision]]:
    for line in sheet.lines:
        for position, node in enumerate(line.tree):
            tag, word = line.tags[position], line.words[position]
            if tag != "B-EVENT" and (tag != "O" or node.upos != "VERB"):
                continue
            verb = verb_lemma(word) or word
            form = "base" if verb == word else word[-2:]
            features = [
                *[f"verb={verb}"] * 3,  # most verbs have one frame, whatever surrounds them
                f"kind={lexicon().verb_kinds.get(verb, '')}",
                f"verb+1={verb} {line.word(position + 1)}",
                f"as={tag} {form}",
                f"after={line.word(position - 1)} {form}",
                f"relation={node.upos} {node.relation}",
            ]
            yield (line, position), Decision(features)


def _lessons(sheet: Sheet, case: tuple[Line, int]) -> Iterator[Sequence[Answer]]:
    line, position = case
    if line.frames:
        yield [line.frames.get(position, "")]


def _apply(sheet: Sheet, weighed: list[tuple[tuple[Line, int], Odds]]) -> None:
    for (line, position), odds in weighed:
        for frame, confidence in odds.ranked(_LIKELY)[:1] if odds.of_something > 0.5 else ():
            line.frames[position] = str(frame)
            line.note("frames", position, str(frame), confidence)


FRAMES = Step("frames", "frames", _cases, _lessons, _apply)
