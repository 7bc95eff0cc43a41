"""What has been read of a story so far."""

from __future__ import annotations

from askfirst.readers.english.meaning.cast import Cast
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.tree import Clause, Phrase


class Scope:
    """All that a later clause can refer back to."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.story = Story()
        self.cast = Cast(setting)
        self.counted: dict[Phrase, Mention] = {}
        """The mention that each phrase gave, so that a relative clause does not count it again."""
        self.primary: dict[Clause, Mention] = {}
        """The main mention of each clause."""

    @property
    def latest(self) -> Mention | None:
        """The main mention of the last clause that had one."""
        return next(reversed(self.primary.values()), None)

    def add(self, mention: Mention) -> Mention:
        """Put a mention or a question into the story."""
        (self.story.questions if mention.given == "asked" else self.story.mentions).append(mention)
        return mention
