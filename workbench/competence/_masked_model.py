"""Prepositions by a masked language model, as in section 5.1 of the paper. Needs the ml extra."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from workbench.competence._prepositions import Gap
from workbench.corpus import WorkbenchError

_BATCH = 64


def candidates(gap: Gap) -> tuple[str, ...]:
    """The model chooses among the prepositions that would give the phrase its role."""
    if gap.is_tool:
        return ("with", "in", "on", "through")
    if gap.verb_kind == "remove":
        return ("from",)
    if gap.verb_kind in ("add", "move", "dip"):
        return ("in", "into", "on", "onto", "to")
    return ("in", "on", "under", "over")


class MaskedModel:
    """Its choices are cached on disk, so the model is loaded only when a gap is new."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._file = user_cache_path("qg-workbench") / "prepositions" / f"{_identity(name)}.jsonl"
        self._chosen: dict[str, str] = {}
        with suppress(OSError):
            for line in self._file.read_text(encoding="utf-8", errors="replace").splitlines():
                with suppress(ValueError, TypeError):  # a line cut short by a killed job
                    self._chosen.update([json.loads(line)])

    def choose(self, gaps: Sequence[Gap]) -> list[str]:
        keys = [f"{gap.action} _ the {gap.name}|{' '.join(candidates(gap))}" for gap in gaps]
        new = {key: gap for key, gap in zip(keys, gaps, strict=True) if key not in self._chosen}
        for start in range(0, len(new), _BATCH):
            batch = list(new)[start : start + _BATCH]
            self._remember(dict(zip(batch, self._predict([new[key] for key in batch]), strict=True)))
        return [self._chosen[key] for key in keys]

    def _remember(self, chosen: dict[str, str]) -> None:
        self._chosen |= chosen
        with suppress(OSError):  # a read-only cache only costs time
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("a", encoding="utf-8") as file:
                file.write("".join(f"\n{json.dumps(item)}" for item in chosen.items()))

    def _predict(self, gaps: list[Gap]) -> list[str]:
        import torch

        tokenizer, model = self._loaded
        mask = tokenizer.mask_token
        texts = [
            f"{gap.action.replace(mask, '')[:200].capitalize()} {mask} the {gap.name.replace(mask, '')[:200]}."
            for gap in gaps
        ]
        batch = tokenizer(texts, return_tensors="pt", padding=True).to(model.device)
        with torch.inference_mode():
            scores = model(**batch).logits[batch["input_ids"] == tokenizer.mask_token_id].cpu()
        return [
            max(candidates(gap), key=lambda word: float(row[self._token(word)]))
            for gap, row in zip(gaps, scores, strict=True)
        ]

    def _token(self, word: str) -> int:
        return int(self._loaded[0](f" {word}", add_special_tokens=False)["input_ids"][0])

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(self._name)
            model = transformers.AutoModelForMaskedLM.from_pretrained(self._name)
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise WorkbenchError(
                f"cannot load the masked model {self._name} ({cause}); give a hub name or a folder with"
                " --masked-model, or use --prepositions table"
            ) from error
        return tokenizer, model.to("cuda" if torch.cuda.is_available() else "cpu").eval()


def _identity(name: str) -> str:
    """A folder's files may be replaced under the same name."""
    folder = Path(name)
    files = sorted((str(f.resolve()), f.stat().st_mtime_ns) for f in folder.iterdir()) if folder.is_dir() else []
    return hashlib.blake2b(json.dumps([name, files]).encode(), digest_size=8).hexdigest()


@cache
def masked_model(name: str) -> MaskedModel:
    if not (find_spec("torch") and find_spec("transformers")):
        raise WorkbenchError('--prepositions bert needs the ml extra: pip install ".[ml]"')
    return MaskedModel(name)
