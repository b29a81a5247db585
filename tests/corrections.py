"""What the tests of corrections share."""

from tests.conftest import plain
from tests.markup import recipe
from workbench.competence import Options, generate
from workbench.editing.chains import new_chain, set_hidden
from workbench.editing.places import Place, sentences_of
from workbench.selection.keeping import selected
from workbench.services.correcting import Correcting
from workbench.store.documents import Added

CAKE = recipe(
    "Chop[Tool=knife|Habitat=cutting board] the [apples]. "
    "Mix[Habitat=bowl|Result=batter] the [flour] and the [eggs]. "
    "Stir[Drop=batter|Habitat=bowl] in the [apples]. "
    "Pour the [batter|I] into a [pan|H]. "
    "Bake[Drop=batter|Habitat=oven] for 40 minutes."
)
SAUCE = recipe(
    "Mix the [butter], the [flour] and the [milk] in a [pot|H]. Add the [cheese]. Pour the [sauce|I] over the [pasta]."
)
HOW_MANY = "How many ingredients go into the sauce?"
SOUP = plain(
    "Chop the onions. Fry in a pot with the oil. Add the stock and simmer. Blend well.", "2 onions", "oil", "stock"
)


def hidden_roles(document):
    events = [event for sentence in sentences_of(document) for event in sentence.events]
    return [role for event in events for role in event.hidden]


def chain(document, name):
    return next(chain for _, chain in hidden_roles(document) if chain.startswith(name))


def with_role(document, sentence, key, old, name, scope="this"):
    place = Place(sentence, 0)
    return set_hidden(document, place, key, old and chain(document, old), new_chain(document, place, name), scope)


def opened(store, document=CAKE, author="ana", **options):
    if store.library.add(document) is Added.NEW:
        options = {"min_quality": 0} | options
        questions = selected(document, generate(document, Options(**options)), Options(**options))
        store.asked.replace({document.id: questions}, store.asked.begin_generation(options))
    return Correcting(store, document.id, author)
