import sys

import pytest

from tests.terminal import Terminal
from workbench.config import load_config
from workbench.corpus import InputError
from workbench.screens.keymap import check


@pytest.mark.slow
def test_the_config_file_sets_the_rater_the_theme_and_keys(full_store, tmp_path, command):
    settings = 'rater = "ana"\ntheme = "textual-light"\n[keys]\ngo.review = "!"\n"review.1" = "z,f2"\n'
    (tmp_path / "config.toml").write_text(settings, "utf-8-sig")
    environment = {"QG_WORKBENCH_CONFIG": str(tmp_path / "config.toml")}
    assert "z,f2" in command("keys", **environment).stdout
    with Terminal([sys.executable, "-m", "workbench"], tmp_path, **environment) as terminal:
        terminal.see("Recipe 1 of 10")
        terminal.type("!")
        terminal.see("Rater ana")
        terminal.type("z")
        terminal.see("[1]")
        assert "48;2;224;224;224" in terminal.output  # the light theme's background
    assert [(row["rater"], row["value"]) for row in full_store.ratings.all()] == [("ana", 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('theme = "nord"\nratter = "ana"', ":2: there is no setting 'ratter'; did you mean rater?"),
        ('[keys]\npane.page_down = "u"', ":2: pane.page_down cannot have the key u"),
        ('[keys]\nquit = "ctrl+i"', ":2: ctrl+i cannot be used"),
        ('[keys]\nrater = "ana"', ":2: rater must stand above [keys]"),
        ("rater = 3", ":1: rater must be text"),
        ("rater = ana", "line 1"),
        ('theme = "drakula"', ":1: there is no theme 'drakula'; did you mean dracula?"),
        ('[keys]\n\nlibrary.opne = "x"', ":3: no action is called 'library.opne'; did you mean library.open?"),
        ('[keys]\nquit = "control-x"', ":2: 'control-x' is no key"),
        ('[keys]\nquit = ""', ":2: '' is no key"),
        ('[keys]\nquit = ["x"]', ":2: the keys for quit must be text"),
        ('[keys]\nlibrary.open = "/"', ":2: library.open cannot have the key /, which library.search has"),
    ],
)
def test_a_wrong_config_file_is_refused_by_line(tmp_path, monkeypatch, text, message):
    (tmp_path / "config.toml").write_text(text)
    monkeypatch.setenv("QG_WORKBENCH_CONFIG", str(tmp_path / "config.toml"))
    with pytest.raises(InputError, match=r"config\.toml") as error:
        check(load_config())
    assert message in str(error.value)
