"""What an empty store opens on."""

from textual.content import Content

from ..widgets.text import ANSWER, MUTED, keyed, lines, plain


def welcome() -> Content:
    return lines(
        plain("Turn a recipe or a passage into questions.", "bold"),
        plain("What do you use to cut the apples? → ", MUTED) + plain("a knife", ANSWER),
        Content(""),
        plain("1  Add a text. ", "bold") + plain("This store is empty.", MUTED),
        keyed("   `p`  Paste your own"),
        keyed("   `i`  Import a file or a folder: text, Word, PDF and more"),
        keyed("   `s`  Try ten sample recipes"),
        keyed("   `t`  Try two sample passages, in English and Portuguese"),
        Content(""),
        plain("2  Read its best questions. ", "bold") + plain("They appear on this screen.", MUTED),
        Content(""),
        plain("3  Put them to use.", "bold"),
        plain("   A quiz to print, or for Moodle or Canvas", MUTED),
        plain("   A study, in which people rate them", MUTED),
        plain("   A benchmark, on which to test models", MUTED),
    )
