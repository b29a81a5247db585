"""The one place that reads assets/, and where a user's own copies take over."""

import os
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from workbench.corpus import InputError
from workbench.corpus.errors import reading_from

OVERRIDE_VARIABLE = "QG_WORKBENCH_ASSETS"
SAMPLE_PASSAGES = ("lighthouse.md", "farol.md")


@cache
def asset_path(name: str) -> Path:
    return Path(str(files("workbench.assets") / name))


def read_table(name: str) -> dict[str, Any]:
    """A TOML asset. Keys in the user's file of the same name replace the shipped ones."""
    table = read_toml(asset_path(name))
    if (folder := _override_folder()) and (folder / name).is_file():
        _merge(table, read_toml(folder / name), folder / name)
    return table


def asset_or_override(name: str) -> Path:
    """For an asset that the user's file replaces whole."""
    folder = _override_folder()
    return folder / name if folder and (folder / name).is_file() else asset_path(name)


def overriding_files() -> list[Path]:
    """The user's files that `read_table` goes by."""
    folder = _override_folder()
    return [path for path in sorted(folder.glob("*.toml")) if asset_path(path.name).is_file()] if folder else []


def _override_folder() -> Path | None:
    folder = os.environ.get(OVERRIDE_VARIABLE)
    if folder and not Path(folder).is_dir():
        raise InputError(folder, f"${OVERRIDE_VARIABLE} must name a folder")
    return Path(folder) if folder else None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with reading_from(path):
            return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        hint = "; text needs quotes" if "Invalid value" in str(error) else ""
        raise InputError(str(path), f"{error}{hint}") from error


def _merge(table: dict[str, Any], overrides: dict[str, Any], path: Path) -> None:
    for key, value in overrides.items():
        if key in table and type(value) is not type(table[key]):
            raise InputError(str(path), f"{key!r} must have the same form as in the shipped {path.name}")
        if isinstance(value, dict) and key in table:
            _merge(table[key], value, path)
        else:
            table[key] = value
