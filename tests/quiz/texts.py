"""A recipe and some passages, and their questions in every form."""

from workbench import api
from workbench.quiz.forms import Forms

LISTED = """2 tbsp olive oil; 1 onion, chopped; 3 carrots, grated; 1 tsp cumin; 1 tbsp tomato paste; 3 tsp paprika;
200 g lentils; 500 g potatoes; 100 g spinach; 2 eggs; 50 g feta (optional)"""
STEPS = """Preheat the oven to 200°C.
Heat the olive oil in a pot over high heat.
Add the onion and carrots, and fry for 5 minutes.
Stir in the cumin, paprika and tomato paste.
Add the lentils and simmer for 20 minutes.
Peel the potatoes. Boil the potatoes in a saucepan for at least 12 minutes.
Add the spinach to the pot.
Beat the eggs in a bowl.
Crumble the feta. Bake for half an hour."""

STORY = """Once a miller lived beside a river with his daughter Elsa and a fox.
One Monday, a witch came to the mill. The witch stole a silver key from the miller. Elsa saw the witch and felt afraid.
The fox followed the witch into the forest. A woodcutter gave Elsa three apples. Elsa offered the witch an apple.
The fox snatched the key. The miller rewarded the woodcutter with a horse."""
HISTORY = """In 1903, Ada Brook founded a school in Leeds. In 1898, Tom Hale had opened a library in York.
The council built a bridge in 1911. Mary Finch designed the bridge. Tom Hale wrote a guide to the town in 1899.
Today the bridge carries 400 trams a week, and the school has 250 pupils."""
CONTO = """Um moleiro vivia perto do rio com a filha. Uma bruxa chegou ao moinho. A bruxa roubou uma chave ao moleiro.
Pedro seguiu a bruxa até à floresta. Joana ofereceu três maçãs à bruxa.
Rui encontrou a chave. O moleiro deu um cavalo a Rui."""


def in_form(document, form, **options):
    """By the open question's words."""
    options = api.Options(min_quality=0, **options)
    forms = Forms(document, options)
    kept = [question for question in api.generate(document, options) if question.status == "kept"]
    return {question.question: forms.of(question, form) for question in kept}
