import ast
import importlib
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = [path for folder in ("workbench", "screens", "assets", "schema") for path in (ROOT / folder).rglob("*.py")]
# What docs/python.md listed, or a package exported, in a release. Names are only ever added.
RELEASED = {
    "workbench": "__version__",
    "workbench.annotate": "Annotator",
    "workbench.api": """Annotator Document Evidence Filter InputError Options Question Store WorkbenchError annotate ask
        generate read""",
    "workbench.cli": "main",
    "workbench.competence": "Options generate",
    "workbench.corpus": """ASPECTS FAMILIES LAYERS SUBSETS Argument Document Event Evidence InputError Mention Paragraph
        Predicate Prediction Question Reference Sentence Span Token Word WorkbenchError""",
    "workbench.editing": "",
    "workbench.formats": "read_file",
    "workbench.jobs": "",
    "workbench.qa": "",
    "workbench.screens": "run",
    "workbench.store": "Filter Store StoreError",
    "workbench.study": "",
    "workbench.wh": "generate",
}


def package_of(path):
    parts = path.parent.relative_to(ROOT).parts
    return ".".join(parts if parts[0] == "workbench" else ("workbench", *parts))


@pytest.mark.parametrize("package", RELEASED)
def test_released_names_are_still_there(package):
    module = importlib.import_module(package)
    offered = {name: getattr(module, name) for name in RELEASED[package].split()}
    assert [name for name, value in offered.items() if isinstance(value, type(module))] == []  # hidden by a submodule


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    assert sorted(listed) == sorted({package_of(path) for path in SOURCES})


def test_nothing_private_is_imported_from_another_package():
    imported = []
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                module = importlib.util.resolve_name("." * node.level + (node.module or ""), package_of(path))
                imported += [(package_of(path), f"{module}.{alias.name}") for alias in node.names]
    private = [(package, name) for package, name in imported if "._" in name and not name.endswith("__")]
    assert len(imported) > len(SOURCES)
    assert [(package, name) for package, name in private if not name.startswith(f"{package}.")] == []


def test_only_commands_reach_for_the_screens():
    """import-linter cannot follow `workbench.screens` to its folder."""
    reaching = {package_of(path) for path in SOURCES if "workbench.screens" in path.read_text("utf-8")}
    assert {package for package in reaching if not package.startswith("workbench.screens")} == {"workbench.cli"}
