"""What has been read of a story so far."""

from __future__ import annotations

from askfirst.readers.english.meaning.cast import Cast
from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.tree import Clause, Phrase


class Scope:
    """All that a later clause can refer back to."""

    def __init__(self, setting: Setting, story: Story) -> None:
        self.setting = setting
        self.story = story
        self.cast = Cast(setting)
        self.counted: dict[Phrase, Mention] = {}
        """The mention that each phrase gave, so that a relative clause does not count it again."""
        self.primary: dict[Clause, Mention] = {}
        """The main mention of each clause."""
        self.aliases: dict[str, Entity] = {}
        """Other nouns for the same crowd: the "players" who leave are the "friends" who came."""
        self.sizes: set[str] = set()
        """The modifiers like "5-dollar" that have been read."""
