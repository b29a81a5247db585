import pytest

from workbench.language.sentences import sentences_of


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Dr. Quill met J. R. Finch in the U.S. in 1887.", '"Why?" she asked.', "Nobody knew."]),
        ("pt", ["O Sr. Matos viu D. Maria no séc. XIX.", "«Porquê?»", "Ninguém sabia."]),
    ],
)
def test_sentences(language, sentences):
    assert sentences_of(" ".join(sentences), language) == sentences
