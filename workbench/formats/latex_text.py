"""Any text as LaTeX that pdflatex sets with no package, and that gains no command."""

import re
import unicodedata

from anyascii import anyascii

_ASCII = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "<": "$<$",
    ">": "$>$",
    "|": r"\textbar{}",
    "[": "{[}",  # or it would be read as an argument of the line break before it
    "*": "{*}",
    '"': "''",
}
# pylatexenc has commands for many more, but those need packages or fonts that a paper may not have.
_IN_THE_USUAL_FONTS = re.compile(
    "[\xa1-\u0148\u014a-\u017f\u0386-\u038f\u0391-\u03ce\u2012-\u2026\u2070-\u208e"
    "‰′″‹›€₩₫℃℉№™ℓ←↑→↓↔↕↦⇐⇒⇔∀∂∃∆∇∈∉∑∏−∓∗√∝∞∧∨∩∪∫∼≃≅≈≠≡≤≥≪≫⊂⊃⊆⊇⊕⊗⋅⟨⟩]"
)
_ONLY_IN_T1 = "«»‹›‚„ÐðÞþĐđŊŋĄąĘęĮįŲų"
_OPENING_QUOTE = re.compile(r'(?<![^\s(\[])"(?=\S)')
_LIGATURE = re.compile(r"([-,])(?=\1)")


def escaped(text: str) -> str:
    """A character that the fonts lack is spelled in ASCII: 'Ж' -> 'Zh'."""
    text = _OPENING_QUOTE.sub("“", unicodedata.normalize("NFC", text))
    return _LIGATURE.sub(r"\1{}", "".join(_command(character) or _in_ascii(character) for character in text))


def respelled(text: str) -> list[str]:
    """The characters that `escaped` spells in ASCII."""
    return [character for character in dict.fromkeys(unicodedata.normalize("NFC", text)) if not _command(character)]


def _in_ascii(character: str) -> str:
    is_a_mark = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
    spelling = anyascii(character) or ("" if is_a_mark else f"<U+{ord(character):04X}>")
    return "".join(map(_command, spelling))


def _command(character: str) -> str:
    """'' if there is none."""
    if character.isascii():
        return _ASCII.get(character, character)
    above, slash, below = unicodedata.normalize("NFKC", character).partition("\N{FRACTION SLASH}")
    if above and slash:
        return rf"\textsuperscript{{{above}}}/\textsubscript{{{below}}}"
    if not _IN_THE_USUAL_FONTS.match(character):
        return ""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict  # late, since most reports are all ASCII

    command = get_builtin_uni2latex_dict().get(ord(character), "")
    font = r"\fontencoding{T1}\selectfont" if character in _ONLY_IN_T1 else ""
    return f"{{{font}{command}}}" if command else ""
