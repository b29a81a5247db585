"""Task files for lm-evaluation-harness. They name no path, so a release can be moved."""

import re
from collections.abc import Collection
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from workbench.asset_files import asset_path
from workbench.corpus.release import Files
from workbench.qa import matching
from workbench.release.items import in_order_of_testing

TASKS = "tasks"


def filled(template: str, **fields: object) -> bytes:
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    return environment.from_string(asset_path(f"release/{template}").read_text("utf-8")).render(fields).encode()


def task_name(release: str, form: str) -> str:
    return re.sub(r"\W", "_", f"{release}_{form}")


def task_files(release: str, form: str, splits: Collection[str], paired: Collection[str]) -> Files:
    """`paired` are the splits that have pairs."""
    tested = in_order_of_testing(splits)[0]
    fields = {"task": task_name(release, form), "form": form, "tested": tested, "has_pairs": tested in paired}
    return {
        f"{TASKS}/{form}.yaml": filled("task.yaml", **fields, has_examples="train" in splits and tested != "train"),
        f"{TASKS}/utils.py": asset_path("release/utils.py").read_text("utf-8").encode(),
        f"{TASKS}/matching.py": Path(matching.__file__).read_text("utf-8").encode(),
    }
