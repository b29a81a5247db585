import pytest

from workbench.language.pt.contractions import article_in, contracted, preposition_in
from workbench.language.pt.inflection import conjugated, detached, masculine_singular, participle, singular


@pytest.mark.parametrize(
    ("function", "arguments", "expected"),
    [
        (singular, ("conduzem", True), "conduz"),
        (singular, ("esperam", True), "espera"),
        (singular, ("beberam", False), "bebeu"),
        (singular, ("mantiveram", False), "manteve"),
        (singular, ("incluem", True), "inclui"),
        (detached, ("far-se-á",), ("se", "fará")),
        (detached, ("deu-lho",), ("lho", "deu")),
        (detached, ("viram-no",), ("o", "viram")),
        (detached, ("fê-lo",), ("o", "fez")),
        (conjugated, ("vender", "past", False), "vendeu"),
        (conjugated, ("partir", "present", True), "partem"),
        (participle, ("construir", True, True), "construídas"),
        (participle, ("descobrir", False, False), "descoberto"),
        (masculine_singular, ("assustadas",), "assustado"),
        (masculine_singular, ("felizes",), "feliz"),
        (masculine_singular, ("alegres",), "alegre"),
        (contracted, ("por", "os rios"), "pelos rios"),
        (contracted, ("a", "a vila"), "à vila"),
        (contracted, ("por", "este rio"), "por este rio"),
        (article_in, ("às",), "as"),
        (preposition_in, ("nesta",), "em"),
    ],
)
def test_portuguese_forms(function, arguments, expected):
    assert function(*arguments) == expected
