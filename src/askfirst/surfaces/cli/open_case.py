"""A chat about an open case, in which the user can also keep the notes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from askfirst.errors import InputError
from askfirst.language import speaking, tr, translatable
from askfirst.surfaces.cli.conversation import Conversation

if TYPE_CHECKING:
    from askfirst import Turn

_HELP = translatable(
    "/unknown TEXT: something to find out; you will be asked about it\n"
    "/note TEXT: something you know, that is not a reply\n"
    "/suppose TEXT: something you only suppose\n"
    "/change: list the notes; `/change 2 TEXT` rewords the second\n"
    "/remove 2: withdraw the second note\n"
    "why: why this is asked\n"
    "skip: you do not know\n"
    "back: take back the last thing you said\n"
    "status: the summary so far\n"
    "quit: stop with the summary; everything is saved"
)


class OpenConversation(Conversation):
    """Any line may be a sentence, so a command that takes words begins with a slash."""

    _COMMANDS, _HINT = _HELP, ""

    @property
    def waiting(self) -> bool:
        """There is always more that can be said, unless the question is withheld."""
        turn = self.investigation.turn
        return turn.family != "open_unknown" or not turn.finished

    def run(self, *, linger: bool) -> bool:
        """Talk until the user quits or the input ends, and end with the summary."""
        chose_to_stop = super().run(linger=linger)
        if self.investigation.turn.question and self.investigation.answers:
            self._aside("")
            self._status()
        return chose_to_stop

    def _obey(self, line: str) -> Turn | None:
        case = self.investigation
        if (command := self._command(line)) in self._alone:
            return self._alone[command]()
        word, _, rest = line.partition(" ")
        match word.casefold(), rest.strip():
            case "/unknown", text:
                return case.note(unknowns=[text], aside=True)
            case "/note", text:
                return case.note([{"label": text, "quote": text, "confidence": "high"}], aside=True)
            case "/suppose", text:
                return case.note(
                    [{"label": text, "quote": text, "status": "provisional"}], aside=True
                )
            case ("/change", text) | ("change", "" as text):
                return self._change(text)
            case "/remove", text:
                numbered = {str(place): answer for place, answer in self._answers().items()}
                if text not in numbered:
                    raise InputError("give the number of a note; type /change to list them")
                return case.remove(numbered[text]["slot"])
        if word.startswith("/") and word[1:].isalpha():
            raise InputError(f"there is no command {word}; type help to list them")
        return case.reply(line) if case.turn.question else case.tell(line)

    def _list_answers(self, only: set[str | None] | None = None) -> None:
        if only is not None and not only:
            self._aside(
                tr("Say more, add something to find out with /unknown TEXT, or quit."), "faint"
            )
            return
        for place, answer in self._answers().items():
            if only is None or answer["slot"] in only:
                self._aside(f"  {place}. {answer['label']}: {answer['shown']}")
        self._aside(
            tr("Type /change with a number and new words, or /remove with a number."), "faint"
        )

    def _status(self) -> None:
        from askfirst.investigation.open_cases.summary import closing

        case = self.investigation
        with speaking(case.language):
            self._aside(closing(case.title, case.turn.narrative or {}))
