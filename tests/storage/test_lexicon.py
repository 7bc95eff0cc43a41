"""The user's lexicon."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from askfirst.errors import InputError
from askfirst.problem import Lesson
from askfirst.storage import lexicon
from askfirst.storage.lexicon import UserLexicon

LOSS, GAIN = Lesson("verb", "blorp", "loss"), Lesson("verb", "blorp", "gain")
FRUIT = Lesson("noun", "blorp", "fruit")


def test_a_reader_sees_each_change_at_once(tmp_path):
    writer, reader = UserLexicon(tmp_path / "data"), UserLexicon(tmp_path / "data")
    assert reader.lessons() == writer.remove("blorp") == ()
    assert not list(tmp_path.iterdir())
    writer.add(LOSS)
    assert reader.lessons() == (LOSS,)
    writer.add(GAIN)
    assert reader.lessons() == (GAIN,)
    writer.add(FRUIT)
    assert writer.remove("blorp") == (GAIN, FRUIT)
    assert reader.lessons() == ()
    assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


def test_writers_at_one_moment_lose_no_lesson(tmp_path):
    lessons = {Lesson("noun", f"word{number}", "toy") for number in range(24)}
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda lesson: UserLexicon(tmp_path).add(lesson), lessons))
    assert set(UserLexicon(tmp_path).lessons()) == lessons


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_is_read_as_any_editor_saves_it(tmp_path, encoding):
    text = '{"version": 1,\r\n"lessons": [{"kind": "noun", "word": "açaí", "meaning": "fruit"}]}'
    (tmp_path / "lexicon.json").write_bytes(text.encode(encoding))
    assert UserLexicon(tmp_path).lessons() == (Lesson("noun", "açaí", "fruit"),)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('{"version": 1,\n oops', "not JSON.*line 2"),
        ("[]", "needs a `version`"),
        ('{"version": 2, "words": {}}', "newer release"),
        ('{"version": 1, "lessons": [{"kind": "verb", "word": "a", "meaning": "b"}]}', "lesson 1"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, content, complaint):
    mine = UserLexicon(tmp_path)
    mine.path.write_text(content)
    for call in (mine.lessons, lambda: mine.add(LOSS), lambda: mine.remove("a")):
        with pytest.raises(InputError, match=rf"lexicon\.json: .*{complaint}"):
            call()
    assert mine.path.read_text() == content


def test_a_lesson_without_a_meaning_or_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(lexicon, "MAX_LESSONS", 1)
    mine = UserLexicon(tmp_path)
    with pytest.raises(InputError, match="cannot take"):
        mine.add(Lesson("verb", "blorp"))
    mine.add(LOSS)
    mine.add(GAIN)
    with pytest.raises(InputError, match="is full"):
        mine.add(FRUIT)
    assert mine.lessons() == (GAIN,)
