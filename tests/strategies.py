"""Recipes drawn at random, however senseless."""

from hypothesis import strategies as st

from tests.markup import recipe

FOODS = ["leek", "ham", "rice", "peas", "eggs", "flour", "butter", "water", "salt"]
STEPS = [
    "Chop the [{a}].",
    "Mix[Result={made}] the [{a}] and [{b}] in a [{vessel}|H].",
    "Add the [{a}].",
    "Add the [{a}] to the [{b}].",
    "Stir[Habitat={vessel}] in the [{a}].",
    "Fry the [{a}] in the [{vessel}|H] for 5 minutes.",
    "Simmer until soft.",
    "Bake[Drop={a}|Result={made}] at 200 degrees.",
    "Transfer the [{a}] to another [{vessel}|H].",
    "Pour the [{made}|I] over the [{a}].",
    "Remove the [{a}] and set[] aside.",
    "Drain the [{a}].",
    "Discard the [{a}].",
    "Season with [{a}], if desired.",
    "Top the [{a}] with [{b}].",
    "Grease the [{vessel}|H] with [{a}].",
    "Serve hot.",
]
DIVIDING = ["Dip the [{a}] in the [{b}].", "Spoon half of the [{a}] into a [{vessel}|H]."]


def recipes(templates):
    step = st.builds(
        str.format,
        st.sampled_from(templates),
        a=st.sampled_from(FOODS),
        b=st.sampled_from(FOODS),
        vessel=st.sampled_from(["pan", "bowl", "pot", "plate"]),
        made=st.sampled_from(["batter", "mixture", "sauce"]),
    )
    return st.lists(step, min_size=1, max_size=10).map(" ".join).map(recipe)


ANY = recipes(STEPS + DIVIDING)
