import pytest

from tests.corrections import CAKE
from workbench.corpus import Question, WorkbenchError
from workbench.services.judging import fit


def test_labels_that_are_left_out_are_remarked_on(store):
    no_longer_asked = Question(CAKE.id, "elision", "hidden", "elision.object", "What is it?", "a cake")
    store.library.add(CAKE)
    store.asked.replace({CAKE.id: [no_longer_asked]})
    store.decisions.accept(no_longer_asked.id, "ana")
    remarks = []
    with pytest.raises(WorkbenchError, match="0 questions"):
        for progress in fit(store, {}):
            remarks += progress.remarks
    assert remarks == ["Left out the labels of 1 question that the rules do not propose"]
