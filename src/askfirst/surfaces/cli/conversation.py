"""The loop of a chat: show a turn, read a line, and pass it on as a reply or a command."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from getpass import getpass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from askfirst.errors import InputError, StoreUnavailable, TurnTaken, UnknownInvestigation
from askfirst.language import is_english, speaking, tr, translatable, words
from askfirst.surfaces.cli.console import Tone, columns, complain, say, say_json
from askfirst.surfaces.cli.options import MAX_PIPED_CHARACTERS, named_facts
from askfirst.surfaces.cli.standing import answer_lines, headline, status_lines
from askfirst.surfaces.cli.turns import alternative_lines, show_bands, show_turn

if TYPE_CHECKING:
    from askfirst import Investigation, Turn

PROMPT = "> "

_HELP = translatable(
    "why: why this is asked\n"
    "under 500: a limit or a range, which is often enough\n"
    "skip: you do not know\n"
    "back: take back your last reply\n"
    "change: list your answers; `change 2 yes` changes the second\n"
    "remove: take one item out of a list: `remove person 2`\n"
    "tell NAME=VALUE: give a fact that has not been asked for\n"
    "alternatives: what would change the outcome\n"
    "status: where things stand\n"
    "language es: go on in another language\n"
    "quit: stop; everything is saved"
)


def read_line(*, secret: bool = False) -> str | None:
    """The next line that is not blank, or None at the end of the input."""
    while True:
        try:
            if sys.stdin.isatty() and sys.stdout.isatty():
                with suppress(ImportError):
                    import_module("readline")  # Importing it gives input() line editing.
                line = (getpass if secret else input)(PROMPT)
            elif not (line := sys.stdin.readline(MAX_PIPED_CHARACTERS)):
                return None
        except EOFError:
            return None
        except UnicodeDecodeError:
            raise InputError("standard input is not UTF-8 text") from None
        if line := line.lstrip("\ufeff").strip():
            return line


class Conversation:
    """One sitting with an investigation. As JSON, standard output has its Turns and no more."""

    _COMMANDS = _HELP
    _HINT = translatable("Where one of these words is also a choice, put / before the command.")

    def __init__(self, investigation: Investigation, *, as_json: bool) -> None:
        self.investigation = investigation
        self.interactive = sys.stdin.isatty() and not as_json
        self._as_json = as_json
        self._places: dict[str, int] = {}
        self._section: str | None = None
        self._alone: dict[str, Callable[[], Turn | None]] = {
            "why": self._why,
            "skip": investigation.skip,
            "back": investigation.back,
            "alternatives": lambda: self._aside("\n".join(alternative_lines(investigation))),
            "status": self._status,
            "help": self._help,
        }

    @property
    def waiting(self) -> bool:
        """Whether there is a question, a conflict to mend or, at a terminal, a fact set aside."""
        turn = self.investigation.turn
        if turn.set_aside:
            return self.interactive
        return not turn.finished or any(statement.slot for statement in turn.conflict)

    def run(self, *, linger: bool) -> bool:
        """Talk until nothing waits, or to `linger` on a finished one. True if the user quit."""
        self._show(opening=True)
        if linger and not self.waiting and self.interactive:
            with speaking(self.investigation.language):
                self._aside(
                    "\n" + tr("Type why, alternatives, change, back, status or quit."), "faint"
                )
        while (self.waiting or linger) and (line := self._read()) is not None:
            if self._command(line) in ("quit", "exit"):
                return True
            try:
                with speaking(self.investigation.language):
                    moved = self._obey(line)
                if moved:
                    linger = False
                    self._show()
            except TurnTaken:
                complain("this question was answered elsewhere first, so that reply was not used")
                self._show()
            except (StoreUnavailable, UnknownInvestigation):
                raise
            except InputError as error:
                complain(str(error))
        return False

    def _read(self) -> str | None:
        question = self.investigation.turn.question
        line = read_line(secret=(secret := bool(question and question.secret)))
        if line is not None and not self._as_json and not sys.stdin.isatty():
            say(PROMPT + ("" if secret else line), wrap=False)
        return line

    def _command(self, line: str) -> str:
        """The line as a command. One of the choices is a reply, unless it follows a slash."""
        question = self.investigation.turn.question
        said = line.casefold().rstrip("?.!")
        if question and said in (label.casefold() for label in question.labels or ()):
            return ""
        return _in_english(said.removeprefix("/"), self.investigation.language)

    def _obey(self, line: str) -> Turn | None:
        command = self._command(line)
        if command in self._alone:
            return self._alone[command]()
        word, rest = command.partition(" ")[0], line.partition(" ")[2].strip()
        question = self.investigation.turn.question
        free_text = question and question.type == "text" and rest and not line.startswith("/")
        if word in ("change", "revise") and not free_text:
            return self._change(rest)
        if word == "remove" and not free_text:
            return self.investigation.remove(_item(self._answers(), rest))
        if word == "language" and not free_text and re.fullmatch(r"\w{2,3}([-_]\w+)*", rest):
            return self.investigation.set_language(rest)
        if word == "tell" and "=" in rest:
            return self.investigation.tell(named_facts([rest]))
        if word == "tell" and rest and line.startswith("/"):
            return self.investigation.tell(rest)
        if len(aside := self.investigation.turn.set_aside) == 1:
            return self.investigation.revise(aside[0].slot, line)
        if aside:
            return self._change(line)
        if question is None and not self.investigation.turn.lacking:
            return self._change(line)
        return self.investigation.reply(line)

    def _show(self, *, opening: bool = False) -> None:
        turn = self.investigation.turn
        if self._as_json:
            say_json(turn.to_dict())
        else:
            with speaking(turn.language):
                self._print(turn, opening=opening)

    def _print(self, turn: Turn, *, opening: bool) -> None:
        if not opening:
            say()
        if self.interactive and turn.question:
            if opening:
                say(tr("Reply, or type why, back, skip, change, status or quit.") + "\n", "faint")
            say(headline(self.investigation), "faint")
        section = turn.question.section if turn.question else None
        if section and section != self._section:
            say(f"[{section}]", "faint")
        self._section = section
        show_turn(turn, steps=not self.interactive)
        show_bands(turn)
        if len(turn.set_aside) == 1 and self.waiting:
            say("\n" + tr("Type it now, or quit to come back later."), "faint")
        elif turn.finished and self.waiting:
            say()
            self._list_answers(
                {each.slot for each in turn.conflict} | {e.slot for e in turn.set_aside}
            )

    def _aside(self, text: str, tone: Tone = "plain") -> None:
        say(text, tone, err=self._as_json)

    def _why(self) -> None:
        turn = self.investigation.turn
        if question := turn.question:
            self._aside("\n".join(filter(None, (question.help, question.why))))
            self._aside(question.text, "asking")
        else:
            self._aside("\n".join(turn.explanation) or turn.message)

    def _status(self) -> None:
        self._aside("\n".join(status_lines(self.investigation, self._answers())))

    def _help(self) -> None:
        rows = [tuple(line.split(": ", 1)) for line in tr(self._COMMANDS).splitlines()]
        self._aside("\n".join(f"  {line}" for line in columns(rows)))
        if self._HINT:
            self._aside(tr(self._HINT), "faint")

    def _answers(self) -> dict[int, Any]:
        """The answers by number. Each keeps its number for the sitting, whatever is changed."""
        places = self._places
        numbered = {
            places.setdefault(answer["slot"], len(places) + 1): answer
            for answer in self.investigation.answers
        }
        return dict(sorted(numbered.items()))

    def _list_answers(self, only: set[str | None] | None = None) -> None:
        self._aside("\n".join(answer_lines(self._answers(), only)))
        self._aside(tr("Type `change`, the number of an answer, and its new value."), "faint")

    def _change(self, words: str) -> Turn | None:
        answers = self._answers()
        if not answers:
            raise InputError(tr("there is no answer to change yet"))
        if not words:
            self._list_answers()
            return None
        answer, value = _picked(answers, words)
        if not value:
            self._aside(
                tr(
                    "{label} is now {value}. Type its new value.",
                    label=answer["label"],
                    value=answer["shown"],
                ),
                "faint",
            )
            value = self._read() or ""
        return self.investigation.revise(answer["slot"], value) if value else None


def _in_english(command: str, language: str) -> str:
    """A command whose first word may be in the interview's language."""
    for english, spellings in (
        () if is_english(language) else words(language).get("commands", {}).items()
    ):
        for spelling in spellings:
            if f"{command.strip('¿ ')} ".startswith(f"{spelling} "):
                return english + command.strip("¿ ")[len(spelling) :]
    return command


def _item(answers: dict[int, Any], words: str) -> str:
    """The item of a list that the words name: by an answer's number, or as its labels do."""
    named = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)", re.IGNORECASE)
    items = {
        answer["item"]
        for place, answer in answers.items()
        if words in (str(place), answer["item"])
        or (words and not words.isdigit() and named.search(answer["label"]))
    } - {None}
    if len(items) != 1:
        raise InputError(
            tr("name one item that can be removed, or give the number of an answer about it")
        )
    return str(items.pop())


def _picked(answers: dict[int, Any], words: str) -> tuple[Any, str]:
    """The answer that the words start by naming, by number, name or label, and what follows."""
    names = [
        (name, answer)
        for place, answer in answers.items()
        for name in (str(place), answer["slot"], answer["label"])
    ]
    for name, answer in sorted(names, key=lambda pair: -len(pair[0])):
        start, rest = words[: len(name)], words[len(name) :]
        if start.casefold() == name.casefold() and rest[:1] in ("", " ", "=", ":"):
            return answer, rest.lstrip(" =:").removeprefix("to ")
    raise InputError(tr("that names none of your answers; type `change` to list them"))
