"""What is kept of an interview's earlier turns."""

from askfirst.reasoning.recent import OPENING, Recent


def test_only_the_opening_and_the_latest_turn_are_kept():
    recent = Recent()
    recent.capacity = 100
    turns = [dict.fromkeys("abcdefgh"[:count], True) for count in range(9)]
    for count, facts in enumerate(turns):
        assert recent.of(facts, lambda earlier: (earlier or 0) + 1) == count + 1
    kept = [len(facts) for facts in turns[::-1] if recent.of(facts, lambda _: 0)]
    assert kept == [8, *range(OPENING, -1, -1)]
