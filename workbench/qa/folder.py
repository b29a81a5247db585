"""A run's folder. It is all that the processes which train and answer share with the job that watches them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from workbench.corpus.chat import Completion
from workbench.corpus.run import Example, Settings, example_of, settings_of
from workbench.formats.writing import write_file

Ask = tuple[int, bool]  # a test's position, and whether with its context


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.model, self.events, self.owner = path / "model", path / "events.jsonl", path / "owner"
        self.stop = path / "stop"  # asks the processes to save their work and end
        self._plan = path / "plan.json"

    @property
    def is_prepared(self) -> bool:
        return self._plan.exists()

    def prepare(
        self, settings: Settings, train: Sequence[Example], tests: Sequence[Example], contexts: Mapping[str, str]
    ) -> None:
        """Frozen here, so that a resumed run goes on with the same examples whatever happens to the store."""
        self.path.mkdir(parents=True, exist_ok=True)
        plan = {"settings": asdict(settings), "train": train, "tests": tests, "contexts": contexts}
        write_file(self._plan, [json.dumps(plan)])

    @cached_property
    def _read(self) -> Any:
        return json.loads(self._plan.read_text("utf-8"))

    @cached_property
    def settings(self) -> Settings:
        return settings_of(self._read["settings"])

    @cached_property
    def train(self) -> list[Example]:
        return [example_of(row) for row in self._read["train"]]

    @cached_property
    def tests(self) -> list[Example]:
        return [example_of(row) for row in self._read["tests"]]

    @property
    def contexts(self) -> dict[str, str]:
        contexts: dict[str, str] = self._read["contexts"]
        return contexts

    @property
    def asks(self) -> list[Ask]:
        """All that must be answered."""
        has_floor = self.settings.floor and not self.settings.predictions
        asks = [(position, True) for position in range(len(self.tests))]
        if has_floor:
            asks += [(position, False) for position in range(len(self.tests))]
        return asks

    def pair(self, position: int, with_context: bool) -> tuple[str, str]:
        """A test's question and context."""
        example = self.tests[position]
        return example.question, self.contexts[example.document] if with_context else ""

    def answers(self) -> dict[Ask, str]:
        rows = (row for path in sorted(self.path.glob("answers-*.jsonl")) for row in _rows(path.read_bytes()))
        return {(position, with_context): answer for position, with_context, answer in rows}

    def add_answers(self, answers: Iterable[tuple[int, bool, str]], rank: int = 0) -> None:
        _append(self.path / f"answers-{rank}.jsonl", answers)

    def completions(self) -> dict[Ask, Completion]:
        """What a local chat model gives in place of answers."""
        rows = (row for path in sorted(self.path.glob("completions-*.jsonl")) for row in _rows(path.read_bytes()))
        return {(position, with_context): Completion(*rest) for position, with_context, *rest in rows}

    def add_completions(self, completions: Mapping[Ask, Completion], rank: int = 0) -> None:
        _append(self.path / f"completions-{rank}.jsonl", [(*ask, *given) for ask, given in completions.items()])

    def done(self) -> set[Ask]:
        return self.answers().keys() | self.completions().keys()

    def tell(self, **event: object) -> None:
        _append(self.events, [event])

    def events_since(self, offset: int) -> tuple[list[dict[str, Any]], int]:
        """Those written whole after the offset, and the offset after them."""
        with suppress(FileNotFoundError), self.events.open("rb") as file:
            file.seek(offset)
            whole = file.read().rpartition(b"\n")[0]
            return list(_rows(whole)), offset + len(whole)
        return [], offset


def _append(path: Path, rows: Iterable[object]) -> None:
    """It starts on a new line, in case a killed process left half of one."""
    with path.open("a", encoding="utf-8") as file:
        file.write("\n" + "".join(f"{json.dumps(row)}\n" for row in rows))


def _rows(content: bytes) -> Iterator[Any]:
    for line in filter(None, content.split(b"\n")):
        with suppress(ValueError):
            yield json.loads(line)
