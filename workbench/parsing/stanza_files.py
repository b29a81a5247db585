"""Which of the files in a folder of Stanza's we would load. Nothing here imports Stanza."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any


def has_default(root: Path, language: str, processors: Sequence[str]) -> bool:
    """Stanza loads the package that its list calls the default, with the embeddings that each model depends on."""
    listed = _listed(root, language)
    default = listed.get("packages", {}).get("default", {})
    for processor in processors:
        if processor not in default:
            return False
        dependencies = listed.get(processor, {}).get(default[processor], {}).get("dependencies", [])
        needed = [(processor, default[processor]), *((entry["model"], entry["package"]) for entry in dependencies)]
        if not all((root / language / kind / f"{package}.pt").is_file() for kind, package in needed):
            return False
    return True


def trained_file(root: Path, language: str, processor: str) -> Path | None:
    """A model that a user trained is in no list of Stanza's."""
    released = _listed(root, language).get(processor, {})
    return min((file for file in (root / language / processor).glob("*.pt") if file.stem not in released), default=None)


def _listed(root: Path, language: str) -> dict[str, Any]:
    try:
        return dict(json.loads((root / "resources.json").read_text("utf-8"))[language])
    except (OSError, ValueError, KeyError, TypeError):
        return {}
