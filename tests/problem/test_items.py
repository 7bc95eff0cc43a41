from askfirst.problem.items import Item, items_in, owner


def test_a_name_is_split_at_each_of_its_items():
    assert items_in("people[1].pets[12].age") == [
        Item("people", 1, ".pets[12].age"),
        Item("people[1].pets", 12, ".age"),
    ]
    assert items_in("people[1]")[0].name == "people[1]"
    assert items_in("people") == items_in("[1]") == items_in(f"people[{'9' * 5000}]") == []


def test_the_owner_is_the_innermost_item():
    assert owner("people[1].pets[12].age").name == "people[1].pets[12]"
    assert owner("people[1]") is owner("age") is None
