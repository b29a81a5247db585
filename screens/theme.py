"""The app's colours. Each has one meaning, which the styles in `widgets/text.py` name."""

from textual.theme import Theme

# Textual's own themes get these too, by whether they are dark.
_ON_DARK = {
    "ingredient": "#f5a97f",
    "tool": "#c9a5f7",
    "place": "#6fd3dc",
    "answer": "#9bd88a",
    "doubt": "#ecd06f",
    "wrong": "#f7808f",
    "muted": "#8d95ab",
    "frame": "#434a60",
    "row": "#2b3550",
}
_ON_LIGHT = {
    "ingredient": "#b04a0c",
    "tool": "#7a3fc4",
    "place": "#07727f",
    "answer": "#27722b",
    "doubt": "#856400",
    "wrong": "#c0253d",
    "muted": "#666c7e",
    "frame": "#bfc1c9",
    "row": "#d9e3f7",
}


def meanings(is_dark: bool) -> dict[str, str]:
    return _ON_DARK if is_dark else _ON_LIGHT


def _theme(name: str, is_dark: bool, focus: str, ink: str, background: str, surface: str, panel: str) -> Theme:
    colours = meanings(is_dark)
    return Theme(
        name,
        primary=focus,
        secondary=focus,
        accent=focus,
        success=colours["answer"],
        warning=colours["doubt"],
        error=colours["wrong"],
        foreground=ink,
        background=background,
        surface=surface,
        panel=panel,
        dark=is_dark,
        variables={
            "text-primary": focus,
            "block-cursor-foreground": background,
            "scrollbar": colours["frame"],
            "scrollbar-background": surface,
        },
    )


DARK = _theme("qg-dark", True, "#82aaff", ink="#d9deeb", background="#171a23", surface="#1e222e", panel="#272c3b")
LIGHT = _theme("qg-light", False, "#2557c7", ink="#262a36", background="#fbfaf7", surface="#f3f1ec", panel="#e7e5df")
THEMES = (DARK, LIGHT)
