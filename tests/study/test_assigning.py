from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from workbench.corpus.study import Item
from workbench.study.assigning import assign


@given(st.integers(1, 40), st.integers(1, 6), st.integers(1, 6), st.integers(0, 9))
def test_every_item_gets_its_raters_and_loads_are_even(size, raters, per_item, seed):
    per_item = min(per_item, raters)
    queues = assign([Item(str(n), "", "") for n in range(size)], list("abcdef"[:raters]), per_item, seed)
    assert Counter(item for queue in queues.values() for item in set(queue)) == {str(n): per_item for n in range(size)}
    assert max(map(len, queues.values())) - min(map(len, queues.values())) <= 1
