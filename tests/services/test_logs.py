from workbench.services.logs import log_path, log_to_show, remarks_of


def test_a_log_is_shown_without_the_mark_of_a_remark(store):
    log_path(store, 1).parent.mkdir(exist_ok=True)
    log_path(store, 1).write_text("note: soup.md: read as Markdown\ndone: Imported 1 recipe\n")
    assert log_to_show(store, 1) == "soup.md: read as Markdown\ndone: Imported 1 recipe\n"
    assert remarks_of(store, 1) == ["soup.md: read as Markdown"]
