"""Which questions `--status` puts on a handout."""

from dataclasses import replace

import pytest

from tests.conftest import passage
from workbench.corpus import Evidence, Question, Reference
from workbench.corpus.handout import Pick
from workbench.services.exporting import exported
from workbench.store import Filter

OWN = ["Why did Ada stay?", "What would you have done?"]
KEPT, DROPPED = "Who rang the bell?", "When did the tide turn?"


@pytest.fixture
def asked(store):
    """The questions on the handout, in its order."""
    written = Reference("1", OWN[0], "She was brave"), Reference("2", OWN[1], "")
    document = replace(passage("Ada rang the bell. The tide turned at noon."), references=written)
    store.library.add(document)
    kept = Question(document.id, "syntactic", "own", "r", KEPT, "Ada", ("Ada",), evidence=Evidence((0,), ((0, 3),)))
    dropped = replace(kept, question=DROPPED, answer="noon", evidence=Evidence((1,), ((38, 42),)), status="dropped")
    store.asked.replace({document.id: [kept, dropped]})

    def on_the_sheet(*statuses, count=10):
        sheet = "".join(exported(store, "worksheet", Filter(statuses=statuses), {"count": count}))
        return sorted((text for text in (*OWN, KEPT, DROPPED) if text in sheet), key=sheet.index)

    return on_the_sheet


def test_a_handout_has_the_statuses_that_were_asked_for(asked):
    assert (asked("human"), asked("kept"), asked("dropped")) == (OWN, [KEPT], [DROPPED])
    assert asked("kept", "human") == [*OWN, KEPT]
    assert asked("kept", "human", count=1) == OWN[:1]


def test_picks_do_not_take_the_place_of_peoples_questions(asked, store):
    store.picks.save([Pick(next(store.questions()).id, True, KEPT, "Ada")])
    assert (asked("human"), asked("human", "kept")) == (OWN, [*OWN, KEPT])


@pytest.mark.parametrize("form", ["worksheet", "gift"])
def test_the_command_exports_them(asked, command, form):
    result = command("export", "--format", form, "--status", "human")
    assert all(text in result.stdout for text in OWN) and "Exported 2 questions" in result.stderr
