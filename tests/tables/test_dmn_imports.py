"""Models that import others."""

import pytest

from askfirst import InputError, Rulebook
from askfirst.surfaces.service.catalog import RulebookCatalog
from tests.tables.models import DMN_1_3, answer, decision, fact, feel, interview, item, knowledge

LIBRARY = [
    item("Person", {"age": "number", "income": "number"}),
    fact("Applicant", "Person"),
    fact("Resident", "boolean"),
    knowledge("half", ["x"], feel("x / 2")),
    decision("Adult and resident", feel("Resident and Applicant.age >= 18")),
]


def write(path, namespace, *parts):
    path.parent.mkdir(parents=True, exist_ok=True)
    head = f'<definitions xmlns="{DMN_1_3}" name="M" namespace="{namespace}">'
    path.write_text(f"{head}{''.join(parts)}</definitions>", "utf-8")
    return path


def link(name, namespace="urn:lib", location=""):
    return f'<import name="{name}" namespace="{namespace}" locationURI="{location}"/>'


def using(path, expression, *imports):
    return write(path, "urn:top", *imports, decision("D", feel(expression)))


@pytest.mark.parametrize(
    ("place", "location"),
    [
        ("a/b/lib.dmn", ""),
        ("a/b/shared/lib.dmn", ""),
        ("Types.dmn", "../../Types.dmn"),
        ("My types.dmn", "..\\..\\My%20types.dmn"),
        ("a/b/moved.dmn", "lib.dmn"),
        ("a/b/lib.dmn", "https://example.org/lib.dmn"),
    ],
)
def test_an_import_is_found_by_its_path_or_its_namespace(tmp_path, place, location):
    write(tmp_path / place, "urn:lib", *LIBRARY)
    top = using(tmp_path / "a/b/top.dmn", "lib.half(9)", link("lib", location=location))
    assert answer(Rulebook.load(top)) == 4.5


def test_imported_inputs_are_asked_for_only_if_they_matter(tmp_path):
    write(tmp_path / "lib.dmn", "urn:lib", *LIBRARY)
    logic = decision("D", feel("lib.Adult and resident"), requires=["Adult and resident"])
    logic = logic.replace('href="#', 'href="urn:lib#')
    rules = Rulebook.load(write(tmp_path / "top.dmn", "urn:top", link("lib"), logic))
    assert interview(rules, {"lib.Resident": False})[0] == ["lib.Resident"]
    assert answer(rules, {"lib": {"Resident": True, "Applicant": {"age": 30}}}) is True
    assert answer(rules, {"Resident": True, "Applicant": {"age": 3}}) is False


def test_imported_types_shape_inputs_and_bind_results(tmp_path):
    write(tmp_path / "lib.dmn", "urn:lib", LIBRARY[0])
    logic = feel("[p.age, p instance of lib.Person, 1 instance of lib.Person]")
    parts = [link("lib"), fact("p", "lib.Person"), decision("D", logic)]
    rules = Rulebook.load(write(tmp_path / "top.dmn", "urn:top", *parts))
    assert answer(rules, p={"age": "4", "income": 0}) == [4, True, False]


def test_a_model_imported_twice_has_its_inputs_once_and_names_do_not_clash(tmp_path):
    write(tmp_path / "lib.dmn", "urn:lib", fact("x", "number"), link("top", "urn:top"))
    for name in "ab":
        write(
            tmp_path / f"{name}.dmn",
            name,
            link("lib"),
            fact("x", "number"),
            decision("D", feel("x + lib.x")),
        )
    rules = Rulebook.load(using(tmp_path / "top.dmn", "a.D * b.D", link("a", "a"), link("b", "b")))
    asked, turn = interview(rules, {"a.x": 1, "b.x": 2, "a.lib.x": 10})
    assert (len(asked), turn["answers"][0]["value"]) == (3, 132)


def test_an_import_with_no_name_needs_no_prefix(tmp_path):
    write(tmp_path / "lib.dmn", "urn:lib", *LIBRARY)
    top = using(
        tmp_path / "top.dmn", "if Adult and resident then half(Applicant.age) else 0", link("")
    )
    assert answer(Rulebook.load(top), Resident=True, Applicant={"age": 30}) == 15


def test_a_failed_import_is_named_where_it_is_used(tmp_path):
    assert answer(Rulebook.load(using(tmp_path / "top.dmn", "1", link("lib")))) == 1
    typed = write(
        tmp_path / "top.dmn", "t", link("lib"), decision("D", feel("1"), type_ref="lib.T")
    )
    with pytest.raises(InputError, match=r"import `lib` failed: no model .* urn:lib"):
        Rulebook.load(typed)
    unnamed = using(tmp_path / "top.dmn", "Rate * 2", link(""))
    with pytest.raises(InputError, match="import `urn:lib` failed"):
        Rulebook.load(unnamed)
    for name in ("one", "two"):
        write(tmp_path / f"{name}.dmn", "urn:lib", *LIBRARY)
    with pytest.raises(InputError, match=r"one\.dmn and two\.dmn have the same namespace"):
        Rulebook.load(using(tmp_path / "top.dmn", "lib.half(1)", link("lib")))


@pytest.mark.parametrize("way", ["up", "absolute", "linked file", "linked folder", "namespace"])
def test_a_served_model_reads_nothing_outside_the_folder(tmp_path, way):
    outside, served = write(tmp_path / "out/lib.dmn", "urn:lib", *LIBRARY), tmp_path / "served"
    locations = {"up": "../out/lib.dmn", "absolute": outside, "linked file": "in/lib.dmn"}
    locations |= {"linked folder": "door/lib.dmn", "namespace": ""}
    top = using(served / "top.dmn", "lib.half(1)", link("lib", location=locations[way]))
    (served / "in").mkdir()
    (served / "in/lib.dmn").symlink_to(outside)
    (served / "door").symlink_to(outside.parent)
    assert answer(Rulebook.load(top)) == 0.5
    with pytest.raises(InputError, match="import `lib` failed"):
        RulebookCatalog(served).rulebook("top")


def test_a_served_model_is_read_again_when_an_import_appears_or_changes(tmp_path):
    using(tmp_path / "top.dmn", "lib.Rate", link("lib"))
    catalog = RulebookCatalog(tmp_path)
    with pytest.raises(InputError):
        catalog.rulebook("top")
    for rate in (5, 50):
        write(tmp_path / "shared/lib.dmn", "urn:lib", decision("Rate", feel(str(rate))))
        assert answer(catalog.rulebook("top")) == rate


def test_a_decision_that_needs_itself_through_a_function_is_an_error(tmp_path):
    parts = [
        '<import name="own" namespace="urn:top"/>',
        knowledge("K", ["k"], feel("own.E")),
        decision("E", feel("K(1)")),
        decision("D", feel("K(2)")),
    ]
    path = write(tmp_path / "top.dmn", "urn:top", *parts)
    for goal in ("D", "E"):
        with pytest.raises(InputError, match='"E" needs its own result'):
            Rulebook.load(path, goal=goal)
