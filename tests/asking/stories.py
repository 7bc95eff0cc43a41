"""Inputs that land in each row of the served behaviour matrix."""

MISSING_TOTAL_COUNT = (
    "Adult tickets cost $8 and child tickets cost $5. Some tickets were sold for a total of $95. "
    "How many adult tickets were sold?"
)
MISSING_WEIGHTED_TOTAL = (
    "Adult tickets cost $8 and child tickets cost $5. A total of 16 tickets were sold. "
    "How many adult tickets were sold?"
)
CARVE_OUT = {
    "missing_total_count": MISSING_TOTAL_COUNT,
    "missing_weighted_total": MISSING_WEIGHTED_TOTAL,
}
ONE_SLOT = "Nia had some stamps. She lost 4 stamps. How many stamps does she have now?"
TWO_SLOTS = "Nia had some stamps. She lost some stamps. How many stamps does she have now?"
UNKNOWN_VERB = "Nia had 9 stamps. She blorped 4 stamps. How many stamps does she have now?"
IMPOSSIBLE = "Nia had 3 stamps. She lost 4 stamps. How many stamps does she have now?"
COMPLETE = "Nia had 9 stamps. She lost 4 stamps. How many stamps does she have now?"
NOT_A_PROBLEM = "The weather is lovely today."
