"""The closed classes of English, as instructions use them."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PREPOSITIONS = _set("""
    in into on onto to with from for at over under through thru among amongst between around by using inside
    across atop against off out without like along alongside beneath underneath near upon per according within
""")
SUBORDINATORS = _set("""
    until till til when once while if as before after because so unless whenever since which that where otherwise
    but during depending
""")
PARTICLES = _set("in out up down off together aside over back away on through apart")
PARTICLES_AFTER_OBJECT = _set("aside together back apart over through away")
DIRECTIONS = _set("into onto to over")
DETERMINERS = _set("the a an your each all both some any this these those its their another every my either")
PRONOUNS = _set("it them they this these those everything each one all both")
POINTING_PRONOUNS = _set("it them they this these")
# A clause that opens with one of these tells what the food becomes.
OF_AN_OUTCOME = _set("make form until till")
CONJUNCTIONS = _set("and or & / plus")
SEQUENCERS = _set("then now next first finally lastly meanwhile also again immediately just simply either")
ADVERBS = _set("""
    well often once twice lengthwise crosswise overnight very thin fine uncovered covered apart halfway upside
""")
CLAUSE_ENDS = _set(". ; : ! ? -- --- — *")
AUXILIARIES = _set("is are was were be been being has have had 's 're will would should must does it they")
MODALS = _set("can may could might")
NEGATIONS = _set("not n't never without avoid no dont")
UNTIL = _set("until till til")
PLACE_PREPOSITIONS = _set(
    "in into on onto to over under among amongst between around inside across atop beneath alongside"
)
ASPECTUALS = _set("continue keep begin start sure finish remember proceed")
# What may come straight before an imperative. The empty word is the start of the sentence.
JOINERS = _set(", and & or but - ( ) so /") | CLAUSE_ENDS | {""}
NUMBER_WORDS = _set("""
    one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty sixty half few
    several couple
""")
HEDGES = _set("about approximately approx around another roughly additional further least up just only more")
TIME_UNITS = re.compile(r"(min(ute|uet)?|hour|hr|sec(ond)?|day|week|month)s?\.?")
MEASURES = _set("""
    cup c tablespoon tbsp tbs tb t teaspoon tsp ounce oz pound lb g gram kg ml l liter litre quart pint pinch dash
    can package packet stick handful spoonful bit amount drop splash knob dollop layer sprig bunch rest remainder
    third quarter half portion tablespoonful teaspoonful ladleful ladle couple lot plenty part inch sprinkling
    touch clove drizzle squeeze scoop spoon quantity
""")
