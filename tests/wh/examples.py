"""For each pattern: `rule | text`, then `question | answer`."""

ENGLISH = """
syntactic.person | Marie Curie discovered radium in Paris.
    Who discovered radium in Paris? | Marie Curie
syntactic.two_people | Marie Curie and Pierre Curie discovered polonium.
    Which people discovered polonium? | Marie Curie and Pierre Curie
syntactic.organization_or_event | The European Commission approved the merger.
    Which organization approved the merger? | The European Commission
syntactic.organization_or_event | The Second World War changed the map of Europe.
    Which event changed the map of Europe? | The Second World War
syntactic.time_or_place | In 1755 came the great earthquake.
    When did the great earthquake come? | In 1755
syntactic.time_or_place | In Lisbon stands a statue of the poet.
    Where does a statue of the poet stand? | In Lisbon
syntactic.person_and_place | Vasco Gomes opened a small shop in Lisbon.
    Where did Vasco Gomes open a small shop? | in Lisbon
syntactic.value | Three ships reached the coast.
    How many ships reached the coast? | Three
semantic.manner_first | With great care, the doctor cleaned the wound.
    How did the doctor clean the wound? | With great care
semantic.manner_last | The doctor cleaned the wound carefully.
    How did the doctor clean the wound? | carefully
semantic.time_first | In 1755, an earthquake destroyed the city.
    When did an earthquake destroy the city? | In 1755
semantic.time_last | The fleet returned in 1499.
    When did the fleet return? | in 1499
semantic.place_after_verb | The children slept in the kitchen.
    Where did the children sleep? | in the kitchen
semantic.place_after_object | The sailor hid the map in the cave.
    Where did the sailor hide the map? | in the cave
semantic.place_first | In the garden stood an old fountain.
    Where did an old fountain stand? | In the garden
dependency.quality | The winter was hard.
    How do you characterize the winter? | hard
dependency.graded_quality | The journey was very long.
    How do you characterize the journey? | very long
dependency.quality_of_attribute | The year of 1917 was difficult for all the armies.
    How do you characterize the year of 1917? | difficult
dependency.state | The soldiers felt tired.
    How did the soldiers feel? | tired
dependency.graded_state | The house looked very old.
    How did the house look? | very old
dependency.direct_object | The wolf ate the cheese.
    What did the wolf eat? | the cheese
relative.which | The cat took the narrow paths that lead to the crossroads.
    What leads to the crossroads? | the narrow paths
relative.where | The family visited the small village where the poet was born.
    Where was the poet born? | in the small village
discourse.because | The army retreated because the river had flooded.
    Why did the army retreat? | because the river had flooded
discourse.when | The boat sank when the storm reached the bay.
    When did the boat sink? | when the storm reached the bay
dependency.subject | A heavy frost killed the vines.
    What killed the vines? | A heavy frost
dependency.object | Farmers grow rice in the valley.
    What do farmers grow in the valley? | rice
dependency.object | The queen arrived early. She carried a golden lamp.
    What did the queen carry? | a golden lamp
dependency.prepositional_object | The bridge depends on two steel cables.
    What does the bridge depend on? | two steel cables
dependency.prepositional_object | The guide gave the map to the children.
    To whom did the guide give the map? | the children
dependency.passive_agent | The tower was designed by Gustave Eiffel.
    Who designed the tower? | Gustave Eiffel
dependency.amount | The fleet lost two ships in the storm.
    How many ships did the fleet lose in the storm? | two
dependency.amount | There were 300 soldiers in the castle.
    How many soldiers were there in the castle? | 300
dependency.amount | The captain left the port, taking three barrels of water.
    How many barrels of water did the captain take? | three
dependency.apposition | The crew met Rui Matos, a clockmaker from Faro.
    Who was Rui Matos? | a clockmaker from Faro
dependency.apposition | The World Health Organization (WHO) opened an office.
    What does WHO stand for? | World Health Organization
dependency.title | Economist Thomas Piketty wrote a long book.
    Who was Thomas Piketty? | an economist
dependency.name | The crew met Rui Matos, the mayor of Faro.
    Who was the mayor of Faro? | Rui Matos
dependency.examples | Farmers grow root crops such as beets and carrots.
    What are some examples of root crops? | beets and carrots
dependency.attribute | The tower has a height of 30 metres.
    What is the height of the tower? | 30 metres
dependency.complement | Portugal is a member of the European Union.
    What is Portugal a member of? | the European Union
dependency.modifier | The storm destroyed the miller's boat.
    Whose boat did the storm destroy? | the miller's
dependency.definition | A caravel is a small sailing ship.
    What is a caravel? | a small sailing ship
dependency.any_quality | Medieval roads were muddy.
    What were medieval roads like? | muddy
dependency.content | The king decided to build a new palace.
    What did the king decide to do? | to build a new palace
semantic.time | The city has a cathedral built in 1147.
    When was the cathedral built? | in 1147
semantic.time | He built the old mill in 1820.
    When was the old mill built? | in 1820
semantic.duration | The siege lasted for four months.
    How long did the siege last? | for four months
semantic.frequency | The ferry crosses the river every day.
    How often does the ferry cross the river? | every day
semantic.place | The treaty was signed in Madrid.
    Where was the treaty signed? | in Madrid
semantic.means | The monks earned money by selling honey.
    How did the monks earn money? | by selling honey
semantic.cause | The match was cancelled because of the rain.
    Why was the match cancelled? | because of the rain
semantic.purpose | The town built a wall to stop the floods.
    Why did the town build a wall? | to stop the floods
semantic.action | In 1498, the captain crossed the ocean.
    What did the captain do in 1498? | crossed the ocean
relative.set_off | The town hired Rui Matos, who repaired the church clock.
    Who repaired the church clock? | Rui Matos
discourse.outcome | When the wind fell, the boat stopped.
    What happened when the wind fell? | the boat stopped
discourse.result | The wind fell, so the sailors rowed the boat.
    Why did the sailors row the boat? | The wind fell
discourse.sequel | The baker locked the shop and walked to the station.
    What did the baker do after locking the shop? | walked to the station
discourse.proviso | Water boils sooner if the pressure drops.
    On what condition does water boil sooner? | if the pressure drops
discourse.condition | If the pressure drops, water boils sooner.
    What happens if the pressure drops? | water boils sooner
discourse.consequence | The well was dry. Therefore the farmer left the valley.
    Why did the farmer leave the valley? | The well was dry
discourse.explanation | The girl screamed. For a mouse had bitten her toe.
    Why did the girl scream? | a mouse had bitten her toe
discourse.impulse | The boy was afraid and ran home.
    Why did the boy run home? | The boy was afraid
dependency.next | The miller locked his shop. Then he sold his boat.
    What did the miller do after locking his shop? | sold his boat
dependency.degree | The box was so heavy that the porter dropped the key.
    Why did the porter drop the key? | The box was so heavy
dependency.feeling | The widow wept for joy when the boat came.
    How did the widow feel when the boat came? | happy
dependency.provocation | When the boat sank, the widow was afraid.
    Why was the widow afraid? | the boat sank
semantic.said | The queen asked the miller, "Who sank the boat?"
    What did the queen ask the miller? | “Who sank the boat?”
dependency.request | The queen said to the boy, "Fetch my oars."
    What did the queen tell the boy to do? | fetch her oars
dependency.intention | The king said, "I will sell my boat."
    What did the king say he would do? | sell his boat
semantic.motive | The widow said, "We left because it rained."
    Why did the widow say “We left”? | because it rained
dependency.use | A sextant is used to measure angles.
    What is a sextant used for? | to measure angles
dependency.difference | Unlike a yacht, a barge has a flat bottom.
    How does a barge differ from a yacht? | a barge has a flat bottom
dependency.duty | If a storm comes, pilots must leave the bay.
    What must pilots do if a storm comes? | leave the bay
dependency.charge | It falls to the captain to sign the log.
    What falls to the captain? | to sign the log
dependency.date | Trade grew after the founding of the port in 1788.
    When did the founding of the port take place? | in 1788
dependency.items | A ship has the following parts: a hull; and a mast.
    What are the parts of a ship? | a hull; and a mast
"""

PORTUGUESE = """
syntactic.person | Bartolomeu Dias dobrou o cabo em 1488.
    Quem dobrou o cabo em 1488? | Bartolomeu Dias
syntactic.two_people | Gago Coutinho e Sacadura Cabral atravessaram o Atlântico.
    Que pessoas atravessaram o Atlântico? | Gago Coutinho e Sacadura Cabral
syntactic.organization_or_event | A Comissão Europeia aprovou o acordo.
    Que organização aprovou o acordo? | A Comissão Europeia
syntactic.organization_or_event | A Segunda Guerra Mundial mudou o mapa da Europa.
    Que acontecimento mudou o mapa da Europa? | A Segunda Guerra Mundial
syntactic.time_or_place | Em 1755 aconteceu um grande terramoto.
    Quando é que aconteceu um grande terramoto? | Em 1755
syntactic.time_or_place | Em Lisboa nasceu um grande poeta.
    Onde é que nasceu um grande poeta? | Em Lisboa
syntactic.person_and_place | Vasco Gomes abriu uma pequena loja em Lisboa.
    Onde é que Vasco Gomes abriu uma pequena loja? | em Lisboa
syntactic.value | Três navios chegaram à costa.
    Quantos navios chegaram à costa? | Três
semantic.manner_first | Com cuidado, a enfermeira limpou a ferida.
    Como é que a enfermeira limpou a ferida? | Com cuidado
semantic.manner_last | O médico limpou a ferida cuidadosamente.
    Como é que o médico limpou a ferida? | cuidadosamente
semantic.time_first | Em 1755, um terramoto destruiu a cidade.
    Quando é que um terramoto destruiu a cidade? | Em 1755
semantic.time_last | A armada regressou em 1499.
    Quando é que a armada regressou? | em 1499
semantic.place_after_verb | As crianças dormiram na cozinha.
    Onde é que as crianças dormiram? | na cozinha
semantic.place_after_object | O marinheiro escondeu o mapa na gruta.
    Onde é que o marinheiro escondeu o mapa? | na gruta
semantic.place_first | No jardim havia uma fonte antiga.
    Onde é que havia uma fonte antiga? | No jardim
dependency.quality | O inverno foi duro.
    Como caracteriza o inverno? | duro
dependency.graded_quality | A viagem foi muito longa.
    Como caracteriza a viagem? | muito longa
dependency.quality_of_attribute | A colheita de 1917 foi fraca.
    Como caracteriza a colheita de 1917? | fraca
dependency.state | Os soldados ficaram cansados.
    Como é que os soldados ficaram? | cansados
dependency.graded_state | A casa parecia muito velha.
    Como é que a casa parecia? | muito velha
dependency.direct_object | O lobo comeu o queijo.
    O que é que o lobo comeu? | o queijo
relative.which | O pastor conhece as grandes ribeiras que descem da serra.
    O que é que desce da serra? | as grandes ribeiras
relative.where | A família visitou a pequena aldeia onde o poeta nasceu.
    Onde é que o poeta nasceu? | na pequena aldeia
discourse.because | O exército recuou porque o rio tinha transbordado.
    Qual o motivo pelo qual o exército recuou? | porque o rio tinha transbordado
discourse.when | O barco afundou-se quando a tempestade chegou à baía.
    Quando é que o barco se afundou? | quando a tempestade chegou à baía
dependency.subject | As chuvas fortes destruíram a ponte.
    O que é que destruiu a ponte? | As chuvas fortes
dependency.subject | As casas antigas foram destruídas pelo fogo.
    O que é que foi destruído pelo fogo? | As casas antigas
dependency.subject | A fábrica velha tem uma chaminé de tijolo.
    O que é que tem uma chaminé de tijolo? | A fábrica velha
dependency.object | A rainha chegou cedo. Ela trazia uma lanterna dourada.
    O que é que a rainha trazia? | uma lanterna dourada
dependency.prepositional_object | O guia entregou o mapa às crianças.
    A quem é que o guia entregou o mapa? | às crianças
dependency.passive_agent | A torre foi desenhada por Gustave Eiffel.
    Quem desenhou a torre? | Gustave Eiffel
dependency.passive_agent | O contrato deverá ser assinado pelo diretor.
    Por quem é que o contrato deverá ser assinado? | pelo diretor
dependency.amount | A armada perdeu duas naus na tempestade.
    Quantas naus é que a armada perdeu na tempestade? | duas
dependency.apposition | A tripulação conheceu Rui Matos, um pescador de Faro.
    Quem era Rui Matos? | um pescador de Faro
dependency.apposition | Caravela: pequeno navio de velas triangulares.
    O que se entende por Caravela? | pequeno navio de velas triangulares
dependency.attribute | A torre tem uma altura de 30 metros.
    Qual é a altura da torre? | 30 metros
dependency.attribute | O exame tem como objetivo avaliar os alunos.
    Qual é o objetivo do exame? | avaliar os alunos
dependency.examples | Os agricultores cultivam cereais antigos, como centeio e cevada.
    Que exemplos são dados de cereais antigos? | centeio e cevada
dependency.definition | Uma caravela é um pequeno navio.
    O que é uma caravela? | um pequeno navio
dependency.content | O rei decidiu construir um novo palácio.
    O que é que o rei decidiu fazer? | construir um novo palácio
semantic.time | A cidade tem uma catedral construída em 1147.
    Quando é que a catedral foi construída? | em 1147
semantic.time | Os noivos casaram-se em 1920.
    Quando é que os noivos se casaram? | em 1920
semantic.purpose | A vila construiu um muro para travar as cheias.
    Para que é que a vila construiu um muro? | para travar as cheias
discourse.sequel | O padeiro fechou a loja e apanhou o comboio.
    O que é que o padeiro fez depois de fechar a loja? | apanhou o comboio
discourse.proviso | O aluno perde a bolsa se faltar às aulas.
    Em que caso é que o aluno perde a bolsa? | se faltar às aulas
"""


def _rows(language, table):
    lines = table.strip().splitlines()
    return [(language, *a.split(" | "), *b.strip().split(" | ")) for a, b in zip(lines[::2], lines[1::2], strict=True)]


EXAMPLES = _rows("en", ENGLISH) + _rows("pt", PORTUGUESE)
