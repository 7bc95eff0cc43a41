"""The words that give a number its role, and those that put a story out of reach."""

from askfirst.readers.english.words.tables import word_pairs, word_set

UNMODELLED = word_set("""not no none never left left-over more-than less-than
    triple quadruple half all-but same percent at-least at-most about
    around over under above below off away initially still already later earlier ago equally
    evenly equal on-average at-this-rate change extra additional additionally remain remains
    dozen dozens hundreds thousands couple pair pairs wrong incorrect incorrectly missed unanswered
    unsold empty broken spare tip shipping delivery deposit bonus penalty loss short-of enough
    complimentary absent missing injured until before since ratio difference exceeds
    greatest largest smallest fewest possible ways combinations limit cheaper dearer costlier
    heavier lighter""")
"""One of these, anywhere, says something that the two equations do not."""
COMPARING = word_set("more fewer less than twice times as-many")
MODELLED = COMPARING | word_set(
    "some total-of rest others there another respectively or either double free"
)
"""Quantifiers and stop words that have a place here, if only in one of the COMPOUNDS."""
COMPOUNDS = frozenset(
    word_pairs("""free:throw free:throws some:choice double:room double:rooms double:scoop
    double:scoops double:bed double:beds after:school back:seat back:seats back:row""")
)
"""A word of grammar that only describes the noun after it."""
ONLY_IN_COMPOUNDS = word_set("free double after back")
CHANGES = word_set("""lose give return refund cancel break drop throw remove leave miss deduct
    subtract trade exchange swap replace borrow lend steal die escape discard waste share split
    divide increase decrease reduce add join attempt try keep convert spill""")
"""Verbs after which a count is no longer what it was."""

VERBS = word_set("""cost sell buy pay spend charge collect earn make take bring receive hold carry
    weigh contain have be do get go come attend purchase raise find determine calculate need want
    answer see own serve fit use consist""")
"""Read as verbs, though some can be nouns."""
VERBS_BEFORE_NUMBERS = word_set("""seat sleep count score order total amount pack rent hire work
    ship load store house bake hit sink book fill run""")
MODALS = word_set("can could would should must need want require afford")
PRICING = word_set("cost charge price fee fare admission entry entrance worth value rate")
TARIFFS = word_set("ticket admission price fee fare")
"""Nouns whose amount is for one person or item, whatever the determiner."""
CARRYING = word_set("hold seat carry fit sleep accommodate take transport")
RATING = PRICING | CARRYING | word_set("be have weigh contain count use need require")
"""With a sort of item for its subject, one of these gives the worth of each."""
DEALING = word_set("sell buy pay purchase go earn score get rent make")
"""What these give may be the worth of each, or of all of one kind."""
EACH = word_set("each every apiece per")
IN_ALL = word_set("total total-of altogether combined together overall sum")
PARTITIVES = word_set("some one other others rest remainder another remaining")
TAKINGS = word_set("""collect earn make raise take bring receive gross generate receipt revenue
    sale income proceeds taking""")
SPENDING = word_set("spend pay cost bill worth value amount come charge")
BUYING = word_set("buy purchase order")
TRADING = BUYING | word_set("sell serve rent")
SCORING = word_set("score earn get receive")
ACHIEVING = word_set("score answer get make hit sink solve correct correctly right")
CORRECT = word_set("correct correctly right")
PRESENCE = TRADING | word_set("""be have do there attend come go get use contain hold own see make
    need take find determine calculate enter visit pay admit present park put count want hire
    ride swim watch travel go play stay rent number many can will must should would could""")
"""What a question may say of the items, though the story has not."""
VENUES = word_set("""event concert play show game match movie film performance recital dance fair
    premiere carnival park museum zoo theater theatre cinema circus party test exam quiz trip farm
    barn collection""")
"""Where a question may put the items, though the story has not."""
STOCKING = word_set("have make bake print hold own")
STATES = word_set("""be have do consist contain come attend include want know help find determine
    calculate decide use""")
"""Verbs that leave the totals as they are."""
MEALS = word_set("breakfast lunch dinner")
METHOD = word_set("system equation variable problem substitution elimination method answer work")

FRAMES = PRICING | IN_ALL | word_set("number amount capacity weight average")
"""Nouns for a number's role, which are no part of a kind's name."""
PROCEEDS = (
    FRAMES
    | TAKINGS
    | word_set("""money cash bill order purchase shipment lot gate door office grand final
    fundraiser meal dollar day""")
)
"""Nouns for the money that changed hands, or for all that it was for."""
SHOPS = word_set("store shop market supplier")
AIMING = word_set("want hope plan aim")
SORTS = word_set("type kind sort size variety denomination category price rate value one")
ADMISSIONS = word_set("ticket seat pass admission person attendance meal dinner plate fare")
VISITORS = word_set("""visitor guest customer passenger fan rider patron spectator attendee viewer
    swimmer skater diner moviegoer participant""")
PARTIES = word_set("group family party class crowd audience")
GENERAL_ITEMS = word_set("item thing piece unit")
DENOMINATIONS = word_set("coin bill note banknote denomination")
HYPERNYMS = {
    "head": "animal",
    "creature": "animal",
    "pet": "animal",
    "cycle": "vehicle",
    "seat": "vehicle",
}
SHOTS = word_set("shot basket goal throw pointer")
MONEY_UNITS = word_set("dollar cent euro yen rupee peso pence")
READ_AS = dict(
    word_pairs("""childrens:child kid:child nickle:nickel advanced:advance peoples:person
    bike:bicycle problem:question pesos:peso""")
)
SIZE_UNITS = dict(word_pairs("pointer:point seater:person seat:person passenger:person"))
