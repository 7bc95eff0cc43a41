"""The renderer's forms for a quantity in a story, filled from a Wording's terms."""

from collections.abc import Mapping

STORY_FORMS: Mapping[str, str] = {"in_all": "How many {things} are there in all?"}
