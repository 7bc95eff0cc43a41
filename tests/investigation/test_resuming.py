"""An investigation keeps its own Problem and its turns as they were shown."""

from datetime import date
from decimal import Decimal

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.readers import english
from tests.asking import stories
from tests.investigation.books import PASS, SUM, book, booleans
from tests.investigation.test_turns import AGE


@pytest.fixture
def fresh(tmp_path):
    """Call it for another Engine on the same data directory."""
    return lambda: Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path / "data"))


def test_resuming_at_every_turn_gives_the_same_conversation(fresh, asking):
    rules = booleans(6, joined_by=None)
    straight, id = asking.start(rules), fresh().start(rules).id
    script = ["eh", "yes", "eh", "eh", "no", "not sure", "eh", "no", "yes"]
    for reply in script:
        expected, resumed = straight.reply(reply), fresh().resume(id)
        turn = resumed.reply(reply)
        for each in (expected, turn):
            each.assessment["assessedAt"] = ""
        assert turn == expected
    assert fresh().resume(id).snapshots == straight.snapshots


def test_stored_turns_read_back_exactly(fresh):
    investigation = fresh().start(book(SUM), {"x": 950})
    investigation.skip()
    turn = investigation.revise("y", 3)
    resumed = fresh().resume(investigation.id)
    assert (resumed.export(), resumed.turn) == (investigation.export(), turn)


def test_an_edited_file_does_not_rewrite_an_investigation(fresh, tmp_path):
    file = tmp_path / "pass.yaml"
    file.write_text(PASS)
    id = fresh().start(Rulebook.load(file)).id
    file.write_text(PASS.replace("66", "99"))
    assert fresh().resume(id).reply(70).answers[0].value is True


def test_resuming_never_reads_the_story_again(fresh, monkeypatch):
    id = fresh().start(stories.ONE_SLOT, key=5).id
    monkeypatch.setattr(english, "read_text", None)
    turn = fresh().resume(id).reply(9)
    assert (turn.answers[0].value, turn.key) == (5, "right")


def test_today_is_kept(fresh):
    id = fresh().start(book(AGE), today=date(2001, 1, 1)).id
    assert fresh().resume(id).reply("1991-01-01").answers[0].value == 10


def test_a_retry_gets_the_same_turn_and_a_rival_is_told(fresh):
    first = fresh().start(book(SUM))
    second = fresh().resume(first.id)
    turn = first.reply(Decimal("1.0"), turn_number=1)
    assert second.reply(Decimal("1.0"), turn_number=1) == turn
    for rival in (lambda: second.reply(True, turn_number=1), lambda: second.skip(turn_number=9)):
        with pytest.raises(InputError, match="latest"):
            rival()
    assert fresh().resume(first.id).turn_number == 2


def test_a_stale_engine_that_skips_the_read_still_loses_the_turn(fresh):
    stale = fresh()
    id = stale.start(book(SUM)).id
    turn = fresh().resume(id).reply(1)
    with pytest.raises(InputError, match="Another reply took turn 1"):
        stale.resume(id, turn_number=1).reply(2, turn_number=1)
    assert stale.resume(id, turn_number=1).reply(1, turn_number=1) == turn


def test_a_deleted_investigation_is_gone_from_every_engine(fresh):
    one, other = fresh(), fresh()
    id = one.start(book(PASS)).id
    assert [summary.id for summary in other.investigations()] == [id]
    other.delete(id)
    with pytest.raises(InputError, match=id):
        one.resume(id)


def test_solve_stores_no_investigation(fresh):
    fresh().solve(book(PASS))
    assert fresh().investigations() == []


def test_without_a_store_an_investigation_lasts_while_it_is_held(asking):
    investigation = asking.start(book(PASS))
    assert asking.resume(investigation.id) is investigation
    asking.delete(investigation.id)
    with pytest.raises(InputError, match="data_dir"):
        asking.resume(investigation.id)


def test_a_refusal_of_unread_text_is_resumed_but_not_continued(fresh):
    resumed = fresh().resume(fresh().start(stories.NOT_A_PROBLEM).id)
    assert resumed.turn.terminal == "REFUSED"
    with pytest.raises(InputError, match="could not be read"):
        resumed.reply(1)
