import re

OPEN = ("chat", "--ask", "--open", "Why are complaints up?")


def test_a_person_keeps_their_own_notes_and_ends_with_the_summary(askfirst):
    lines = [
        "They doubled in March",
        "/unknown What are they about?",
        "/unknown the regions affected",
        "/suppose The courier is slow",
        "/note It rained",
        "/remove 3",
        "change of address, mostly",
        "/change 1 They tripled in March",
        "quit",
    ]
    run = askfirst(*OPEN, stdin="\n".join(lines))
    assert run.returncode == 0
    assert run.stdout.rpartition("Summary: ")[2].splitlines()[1:-1] == [
        "Stated:",
        "  - They tripled in March",
        "  - What are they about: change of address, mostly",
        "Only supposed:",
        "  - The courier is slow",
        "Still open:",
        "  - the regions affected",
    ]
    id = re.search(r"--resume (\w+)", run.stderr)[1]
    run = askfirst("chat", "--ask", "--resume", id, stdin="The north\n")
    assert (run.returncode, "the regions affected: The north" in run.stdout) == (0, True)


def test_json_is_one_turn_a_line(askfirst):
    turns = askfirst.json(
        *OPEN, "--json", stdin="They doubled\nstatus\nhelp\n/unknown When?\n/oops\n"
    )
    assert [turn["family"] for turn in turns] == ["open_unknown", "unproven", "open_unknown"]


def test_without_asking_it_says_how_to_turn_it_on(askfirst):
    run = askfirst("chat", "--open", "Why?", stdin="They doubled\n")
    assert (run.returncode, "--ask" in run.stdout, "What do you" in run.stdout) == (3, True, False)
    assert "no other problem" in askfirst(*OPEN, "--rules", "pass.yaml").stderr


def test_it_is_held_in_the_language_given(askfirst):
    run = askfirst(*OPEN, "--language", "es", stdin="no lo sé\nayuda\nSubieron\nsalir\n")
    assert "Afirmado:\n  - Subieron\n" in run.stdout
    assert "algo que averiguar" in run.stdout
    assert "Say more" not in run.stdout
