from tests.studies import CRITERIA, start
from workbench.study.review import Review
from workbench.study.rubric import rubric_of


def test_a_low_score_waits_for_its_comment_and_undo_keeps_the_history(full_store):
    study = start(full_store)
    book, items = full_store.studies.ratings("s"), study.queues["ana"]
    review = Review(book, rubric_of(study.rubric), "ana", items)
    assert [review.score(value) for value in (2, 7, 4, 4)] == [True, False, True, True]
    assert (review.position, review.awaits_comment) == (0, True)
    review.comment("no verb")
    assert review.position == 1
    assert review.undo() and review.undo() and review.score(5)
    assert book.of(items[0], "ana") == dict(zip(CRITERIA, (2, 4, 5), strict=True))
    assert [rating.value for rating in book.history()] == [2, 4, 4, "no verb", None, None, 5]
    assert {rating.seconds is not None for rating in book.current()} == {True}
