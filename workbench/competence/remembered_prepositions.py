"""A masked model's choices of preposition, kept on disk, so that they can be had without the model."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from workbench.competence.options import Options
from workbench.competence.prepositions import Gap, Prepositions, PrepositionTable


def candidates(gap: Gap) -> tuple[str, ...]:
    """The model chooses among the prepositions that would give the phrase its role."""
    if gap.is_tool:
        return ("with", "in", "on", "through")
    if gap.verb_kind == "remove":
        return ("from",)
    if gap.verb_kind in ("add", "move", "dip"):
        return ("in", "into", "on", "onto", "to")
    return ("in", "on", "under", "over")


def key_of(gap: Gap) -> str:
    return f"{gap.action} _ the {gap.name}|{' '.join(candidates(gap))}"


class Remembered:
    """A gap that the model has not seen is filled from the table."""

    def __init__(self, model: str) -> None:
        self._file = user_cache_path("qg-workbench") / "prepositions" / f"{_identity(model)}.jsonl"
        self.chosen: dict[str, str] = {}
        with suppress(OSError):
            for line in self._file.read_text(encoding="utf-8", errors="replace").splitlines():
                with suppress(ValueError, TypeError):  # a line cut short by a killed job
                    self.chosen.update([json.loads(line)])

    def choose(self, gaps: Sequence[Gap]) -> list[str]:
        by_table = PrepositionTable().choose(gaps)
        return [self.chosen.get(key_of(gap), usual) for gap, usual in zip(gaps, by_table, strict=True)]

    def add(self, chosen: dict[str, str]) -> None:
        self.chosen |= chosen
        with suppress(OSError):  # a read-only cache only costs time
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("a", encoding="utf-8") as file:
                file.write("".join(f"\n{json.dumps(item)}" for item in chosen.items()))


def _identity(name: str) -> str:
    """A folder's files may be replaced under the same name."""
    folder = Path(name)
    files = sorted((str(f.resolve()), f.stat().st_mtime_ns) for f in folder.iterdir()) if folder.is_dir() else []
    return hashlib.blake2b(json.dumps([name, files]).encode(), digest_size=8).hexdigest()


def without_a_model(options: Options) -> Prepositions:
    return PrepositionTable() if options.prepositions == "table" else Remembered(options.masked_model)
