"""Build the English reader's word tables from WordNet 3.0 (Debian's `wordnet-base`).

    python scripts/build_lexicon.py /usr/share/wordnet

Each table is sorted, with one tab-separated line a key, so that the reader can search it
without parsing it.
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

TARGET = Path(__file__).parent.parent / "src/askfirst/readers/english/words/wordnet"
PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
SENSE_KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
CATEGORIES = {5: "animal", 6: "artifact", 13: "food", 14: "group", 18: "person", 20: "plant"}
"""The lexicographer files that hold the things that stories count."""
SENSES_CONSIDERED = 4


class Synset(NamedTuple):
    """One meaning of a noun."""

    category: str
    words: list[str]
    parents: list[str]


def records(path: Path) -> Iterator[list[str]]:
    """The fields of each line, past the licence that heads the file."""
    for line in path.read_text(encoding="latin-1").splitlines():
        if not line.startswith(" "):
            yield line.split()


def read_synsets(source: Path) -> dict[str, Synset]:
    """Every noun synset, by its offset."""
    synsets = {}
    for fields in records(source / "data.noun"):
        pointers_at = 4 + 2 * int(fields[3], 16)
        pointers = fields[pointers_at + 1 : pointers_at + 1 + 4 * int(fields[pointers_at])]
        synsets[fields[0]] = Synset(
            CATEGORIES.get(int(fields[1]), ""),
            fields[4:pointers_at:2],
            [pointers[at + 1] for at in range(0, len(pointers), 4) if pointers[at] == "@"],
        )
    return synsets


def everyday_senses(offsets: list[str], synsets: dict[str, Synset]) -> list[str]:
    """The commonest sense, and the commonest in each category, but no insults ("pig")."""
    chosen = {synsets[offsets[0]].category: offsets[0]}
    for rank, offset in enumerate(offsets[:SENSES_CONSIDERED]):
        category = synsets[offset].category
        figurative = category == "person" and (rank > 1 or chosen.keys() - {""})
        if category and not figurative:
            chosen.setdefault(category, offset)
    return list(chosen.values())


def read_words(
    source: Path, synsets: dict[str, Synset]
) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Each plain word's parts of speech, commonest first, and each common noun's senses."""
    uses: Counter[tuple[str, str]] = Counter()
    for key, _, count in records(source / "cntlist.rev"):
        lemma, _, rest = key.partition("%")
        uses[lemma, SENSE_KEY_TYPES[rest[0]]] += int(count)
    parts: dict[str, list[str]] = defaultdict(list)
    senses = {}
    for name, letter in PARTS_OF_SPEECH.items():
        for word, *fields in records(source / f"index.{name}"):
            if not word.isalpha() or len(word) < 2:
                continue
            if letter == "n":
                offsets = [at for at in fields[-int(fields[1]) :] if word in synsets[at].words]
                if not offsets:
                    continue
                senses[word] = everyday_senses(offsets, synsets)
            parts[word].append(letter)
    ranked = {
        word: "".join(sorted(letters, key=lambda letter: -uses[word, letter]))
        for word, letters in parts.items()
    }
    return ranked, senses


def number_senses(senses: dict[str, list[str]], synsets: dict[str, Synset]) -> dict[str, str]:
    """A short id for each sense in use and for each of its ancestors."""
    used: set[str] = set()
    pending = [offset for offsets in senses.values() for offset in offsets]
    while pending:
        offset = pending.pop()
        if offset not in used:
            used.add(offset)
            pending.extend(synsets[offset].parents)
    return {offset: f"{index:x}" for index, offset in enumerate(sorted(used))}


def write(name: str, rows: dict[str, list[str]]) -> None:
    """Write one table."""
    lines = ("\t".join([key, *rows[key]]).rstrip() + "\n" for key in sorted(rows))
    (TARGET / name).write_text("".join(lines), encoding="ascii", newline="\n")


def main() -> None:
    """Write the tables and WordNet's licence notice."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the folder that holds data.noun")
    source = parser.parse_args().source
    synsets = read_synsets(source)
    parts, senses = read_words(source, synsets)
    ids = number_senses(senses, synsets)
    TARGET.mkdir(exist_ok=True)
    write(
        "words.tsv",
        {word: [parts[word], " ".join(ids[at] for at in senses.get(word, ()))] for word in parts},
    )
    write(
        "senses.tsv",
        {
            ids[at]: [" ".join(ids[parent] for parent in synsets[at].parents), synsets[at].category]
            for at in ids
        },
    )
    for name in ("noun", "verb"):
        irregular = records(source / f"{name}.exc")
        write(
            f"{name}_forms.tsv",
            {form: [lemma] for form, lemma, *_ in irregular if form.isalpha() and lemma in parts},
        )
    header = (source / "data.noun").read_text(encoding="latin-1").splitlines()
    notice = (line.strip().partition(" ")[2] for line in header if line.startswith(" "))
    (TARGET / "LICENSE").write_text("\n".join(notice) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
