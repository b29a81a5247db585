"""The key map finds every screen, whichever folder it is in."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from workbench import screens
from workbench.config import Config
from workbench.screens.common.screen import WorkbenchScreen
from workbench.screens.keymap import _GIVING_WAY, all_bindings, all_screens, check

FOLDER = Path(screens.__file__).parent
SOURCES = [path for path in FOLDER.rglob("*.py") if path.stem != "__init__"]


def with_descendants(screen):
    return {screen}.union(*map(with_descendants, screen.__subclasses__()))


def test_no_screen_in_a_folder_is_missed():
    listed = set(all_screens())
    for path in SOURCES:
        import_module(".".join((screens.__name__, *path.relative_to(FOLDER).with_suffix("").parts)))
    assert listed == with_descendants(WorkbenchScreen)


def test_every_binding_id_in_the_source_is_listed():
    source = "".join(path.read_text("utf-8") for path in SOURCES)
    written = set(re.findall(r'Binding\(.*\bid="([^"]+)"', source))
    assert {"editor.undo", "rating.leave"} <= written <= set(all_bindings())


def test_released_keys_stay_and_every_newer_one_gives_way():
    released, present = set(Path(__file__).with_name("released_keys.txt").read_text().split()), set(all_bindings())
    assert released <= present
    assert [name for name in present - released if not name.startswith(_GIVING_WAY)] == []


@pytest.mark.parametrize(
    "keys",
    [
        {"library.search": "z", "library.filter": "b", "quit": "N", "help": "I"},
        {"table.down": "ctrl+n", "report.down": "ctrl+n"},
        {"go.means": "f5", "go.statistics": "f6", "items.order": "f7", "sort.questions": "f7"},
        {"questions.export": "b", "runs.log": "p", "answers.family": "x"},
    ],
)
def test_a_config_file_that_was_valid_still_is(tmp_path, keys):
    (path := tmp_path / "config.toml").touch()
    check(Config(path, theme="nord", keys=keys))
