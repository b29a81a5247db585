"""The forms of Portuguese words: number, tense, participles and clitics."""

import re

from workbench.language.forms import Tense, UnaskableError


def _pairs(text: str) -> dict[str, str]:
    return {old: new for old, _, new in (pair.partition(">") for pair in text.split())}


_CLITIC = r"(?:se|me|te|nos|vos|lhes?|lh[oa]s?|[ln]?[oa]s?)"
_WITH_CLITICS = re.compile(rf"(.+?)((?:-{_CLITIC})+)(?:-(á|ão|ia|iam))?")
_BEFORE_LO = _pairs("fê>fez fá>faz di>diz pô>pôs trá>traz qui>quis")
# From the third person plural to the singular. Whole forms first, then endings, the longest first.
_IRREGULAR = _pairs("""são>é eram>era foram>foi estão>está vão>vai dão>dá têm>tem vêm>vem hão>há deram>deu viram>viu
    querem>quer requerem>requer veem>vê vêem>vê riem>ri puderam>pôde tiveram>teve estiveram>esteve vieram>veio""")
_PAST_ENDINGS = _pairs("""fizeram>fez tiveram>teve puseram>pôs disseram>disse trouxeram>trouxe quiseram>quis
    souberam>soube couberam>coube houveram>houve vieram>veio aram>ou eram>eu íram>iu iram>iu""")
_OTHER_ENDINGS = _pairs(
    "rão>rá têm>tém vêm>vém õem>õe êem>ê eem>ê zem>z guem>gue quem>que uem>ui aem>ai oem>ói am>a em>e"
)
_ADJECTIVE_ENDINGS = _pairs(
    "veis>vel ceis>cil teis>til ais>al ores>or ares>ar zes>z uns>um ens>em tes>te des>de res>re"
)
_IRREGULAR_PARTICIPLES = _pairs("fazer>feit dizer>dit escrever>escrit abrir>abert cobrir>cobert por>post pôr>post")
_WHOLE_PARTICIPLES = _pairs("ver>vist prever>previst rever>revist ganhar>ganh gastar>gast pagar>pag eleger>eleit")
_IRREGULAR_VERB = re.compile(
    r"(ser|ir|dar|estar|[lc]r?er|ver|prever|rever|rir|haver|poder|saber|caber|subir|fugir|(re)?querer"
    r"|(con|man|ob|de|re|entre|sus|abs)?ter|.*(zer|vir|p[oô]r|uir|air|ear|zir|oer|gredir))"
)


def singular(form: str, is_present: bool) -> str:
    """conduzem -> conduz. 'Esperam' and 'beberam' end alike, so the tense must be known."""
    endings = _OTHER_ENDINGS if is_present else _PAST_ENDINGS | _OTHER_ENDINGS
    return _IRREGULAR.get(form) or _with_ending(form, endings) or form


def singular_adjective(form: str) -> str:
    """Of one that has a single form for both genders; '' if it is not known."""
    return _with_ending(form, _ADJECTIVE_ENDINGS)


def masculine_singular(adjective: str) -> str:
    """assustadas -> assustado; felizes -> feliz."""
    return singular_adjective(adjective) or re.sub(r"as?$|os$", "o", adjective).removesuffix("s")


def _with_ending(form: str, endings: dict[str, str]) -> str:
    return next((form.removesuffix(old) + new for old, new in endings.items() if form.endswith(old)), "")


def conjugated(lemma: str, tense: Tense, is_plural: bool) -> str:
    """In the third person, for regular verbs."""
    if _IRREGULAR_VERB.fullmatch(lemma) or not lemma.endswith(("ar", "er", "ir")):
        raise UnaskableError("the verb cannot be inflected")
    vowel = lemma[-2]
    if tense == "past":
        return lemma[:-2] + (f"{vowel}ram" if is_plural else "ou" if vowel == "a" else f"{vowel}u")
    present = lemma[:-2] + ("a" if vowel == "a" else "e")
    return f"{present}m" if is_plural else present


def imperfect(lemma: str, is_plural: bool) -> str:
    if lemma.endswith(("ter", "vir", "por", "pôr", "air", "uir")) or not lemma.endswith(("ar", "er", "ir")):
        raise UnaskableError("the verb cannot be inflected")
    form = lemma[:-2] + ("ava" if lemma.endswith("ar") else "ia")
    return f"{form}m" if is_plural else form


def participle(lemma: str, is_feminine: bool, is_plural: bool) -> str:
    stem = _WHOLE_PARTICIPLES.get(lemma) or _with_ending(lemma, _IRREGULAR_PARTICIPLES)
    if not stem and (not lemma.endswith(("ar", "er", "ir")) or lemma.endswith("vir")):
        raise UnaskableError("the verb cannot be inflected")
    ending = "ad" if lemma.endswith("ar") else "íd" if re.search("([^gq]u|a)ir$", lemma) else "id"
    form = (stem or lemma[:-2] + ending) + ("a" if is_feminine else "o")
    return f"{form}s" if is_plural else form


def detached(form: str) -> tuple[str, str]:
    """The clitics and the verb, as they stand after a question word: 'far-se-á' -> 'se', 'fará'."""
    match = _WITH_CLITICS.fullmatch(form)
    if not match:
        return "", form
    verb, clitics, ending = match[1], match[2][1:], match[3] or ""
    if re.fullmatch(r"l[oa]s?", clitics):  # the verb has lost a letter to it
        if not ending and verb not in _BEFORE_LO:
            raise UnaskableError("the verb's own form cannot be told from its clitic")
        verb = (
            verb[:-1] + {"á": "ar", "ê": "er", "i": "ir", "ô": "or"}.get(verb[-1], verb[-1])
            if ending
            else _BEFORE_LO[verb]
        )
    is_altered = re.fullmatch(r"l[oa]s?|n[oa]|nas", clitics) or (clitics == "nos" and verb.endswith(("m", "ão", "õe")))
    return clitics[1:] if is_altered else clitics, verb + ending
