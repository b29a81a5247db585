"""Prepositions by a masked language model, as in section 5.1 of the paper. Needs the ml extra."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from workbench.competence.prepositions import Gap
from workbench.competence.remembered_prepositions import Remembered, candidates, key_of
from workbench.learning.pretrained import require_the_ml_extra, tokenizer_and_model

_BATCH = 64


class MaskedModel:
    """Its choices are cached on disk, so the model is loaded only when a gap is new."""

    def __init__(self, name: str) -> None:
        self._name, self._remembered = name, Remembered(name)

    def choose(self, gaps: Sequence[Gap]) -> list[str]:
        new = {key: gap for gap in gaps if (key := key_of(gap)) not in self._remembered.chosen}
        for start in range(0, len(new), _BATCH):
            batch = list(new)[start : start + _BATCH]
            self._remembered.add(dict(zip(batch, self._predict([new[key] for key in batch]), strict=True)))
        return self._remembered.choose(gaps)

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
        remedy = "give --masked-model a name on huggingface.co or a folder, or use --prepositions table"
        return tokenizer_and_model(self._name, "AutoModelForMaskedLM", "the masked model", remedy)


@cache
def masked_model(name: str) -> MaskedModel:
    require_the_ml_extra("--prepositions bert")
    return MaskedModel(name)
