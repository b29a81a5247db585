"""The user's own settings."""

import getpass
import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from workbench.asset_files import read_toml
from workbench.corpus import InputError
from workbench.paths import typed_path

CONFIG_VARIABLE = "QG_WORKBENCH_CONFIG"


@dataclass(frozen=True)
class Config:
    path: Path
    rater: str = ""
    theme: str = ""
    keys: dict[str, str] = field(default_factory=dict)  # from a binding's id to its keys, with commas between

    def error(self, name: str, cause: str) -> InputError:
        """At the line that sets `name`."""
        lines = self.path.read_text("utf-8-sig").splitlines()
        for key in (name, name.rpartition(".")[2]):
            sets_key = re.compile(rf"""(^|[\s."'\[{{]){re.escape(key)}["']?\s*[=\].]""")
            for number, line in enumerate(lines, 1):
                if sets_key.search(line.partition("#")[0]):
                    return InputError(str(self.path), cause, number)
        return InputError(str(self.path), cause)


def load_config() -> Config:
    named_file = os.environ.get(CONFIG_VARIABLE)
    config = Config(typed_path(named_file) if named_file else user_config_path("qg-workbench") / "config.toml")
    if not os.path.exists(config.path):  # noqa: PTH110  (which raises nothing in a home that is not ours)
        return config
    table = read_toml(config.path)
    for name, value in table.items():
        if name not in (settings := ("rater", "theme", "keys")):
            raise config.error(name, f"there is no setting {name!r}; {suggestion(name, settings)}")
        if not isinstance(value, dict if name == "keys" else str):
            raise config.error(name, f"{name} must be {'a table, as [keys]' if name == 'keys' else 'text in quotes'}")
    keys = _flattened(table.get("keys", {}))
    for name, value in keys.items():
        if name in ("rater", "theme"):
            raise config.error(name, f"{name} must stand above [keys]")
        if not isinstance(value, str):
            raise config.error(name, f'the keys for {name} must be text in quotes, such as "x" or "x,ctrl+x"')
    return Config(config.path, table.get("rater", "").strip(), table.get("theme", ""), keys)


def rater_called(typed_name: str | None) -> str:
    return (typed_name or "").strip() or load_config().rater or getpass.getuser()


def suggestion(wrong: str, known: Collection[str], otherwise: str = "") -> str:
    close = [name for name in known if name.endswith(f"-{wrong}")][:1] or get_close_matches(wrong, known, 1)
    return f"did you mean {close[0]}?" if close else otherwise or f"choose from {', '.join(known)}"


def _flattened(table: dict[str, Any]) -> dict[str, Any]:
    """TOML reads `library.open = ...` as a table within a table."""
    flat: dict[str, Any] = {}
    for name, value in table.items():
        if isinstance(value, dict):
            flat |= {f"{name}.{action}": keys for action, keys in value.items()}
        else:
            flat[name] = value
    return flat
