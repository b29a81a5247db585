"""A release is a frozen benchmark: a few files, which never change."""

from collections.abc import Mapping
from typing import Any, NamedTuple

MANIFEST = "manifest.json"

Files = Mapping[str, bytes]  # by their paths in the release's folder


class Release(NamedTuple):
    name: str
    manifest: dict[str, Any]

    def splits(self, form: str = "open") -> dict[str, int]:
        """How many questions each has in that form."""
        return dict(self.manifest["questions"].get(form, {}))


def data_file(form: str, split: str) -> str:
    return f"data/{form}/{split}.jsonl"
