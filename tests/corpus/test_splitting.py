from workbench.corpus.splitting import assign_splits


def test_near_duplicates_share_a_split_whatever_the_seed(samples):
    texts = [(d.id, d.text) for d in samples] + [("copy", samples[0].text.replace("minutes", "mins") + " Enjoy!")]
    outcomes = [assign_splits(texts, {"a": 1, "b": 1}, seed) for seed in range(20)]
    assert {(splits["copy"], splits[samples[0].id]) for splits in outcomes} == {("a", "a"), ("b", "b")}
    assert outcomes[3] == assign_splits(reversed(texts), {"a": 1, "b": 1}, 3)
