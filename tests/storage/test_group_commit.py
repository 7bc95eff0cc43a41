"""Writes that share a commit are each kept or refused as they would be alone."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from askfirst.errors import TurnTaken, UnknownInvestigation
from askfirst.storage.database import Store
from askfirst.storage.records import StoredTurn


def test_rivals_and_strays_in_a_group_cost_the_others_nothing(tmp_path):
    def append(id, mark):
        try:
            store.append(id, StoredTurn(2, "ANSWERED", {"mark": mark}))
        except (TurnTaken, UnknownInvestigation) as error:
            return type(error)
        return mark

    def create(id):
        first = StoredTurn(1, "ASKED", {})
        store.create(id, title="", problem={}, problem_key="key", opening={}, turn=first)

    ids = [f"id {number}" for number in range(60)]
    with closing(Store.in_directory(tmp_path)) as store, ThreadPoolExecutor(16) as threads:
        list(threads.map(create, ids))
        tries = [
            [threads.submit(append, to, n) for n, to in enumerate([id, id, "?"])] for id in ids
        ]
        for id, (one, other, stray) in zip(ids, tries, strict=True):
            outcomes = {one.result(), other.result()}
            kept = store.load(id).turns[1].document["mark"]
            assert outcomes == {kept, TurnTaken}
            assert stray.result() is UnknownInvestigation
