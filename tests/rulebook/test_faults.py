import pytest

from askfirst import InputError, Rulebook
from askfirst.readers.rulebook import context, read_rulebook, review_rulebook
from askfirst.readers.rulebook.document import MAX_CHARACTERS

HEAD = """\
goal: age
constants: {limit: {0: 1}, vat: 20%}
facts:
  age: {type: integer}
  born: {type: date}
  home: {type: choice, choices: [owned, rented]}
  kids: {type: list, max: 2, of: {age: integer}}
"""


def fault(text):
    with pytest.raises(InputError) as raised:
        read_rulebook(text, file="r.yaml")
    return raised.value


def assert_points_at_mark(marked, words):
    """The caret must stand where ▸ does."""
    before = marked[: marked.index("▸")].split("\n")
    error = fault(marked.replace("▸", ""))
    assert words in error.message
    assert (error.file, error.line, error.column) == ("r.yaml", len(before), len(before[-1]) + 1)
    assert error.excerpt.startswith(before[-1].rstrip())


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("1 + ▸agee", "did you mean `age`"),
        ('\'"é😀" == "x" or ▸agee\'', "did you mean `age`"),
        ('"home == \\"owned\\" or ▸agee"', "did you mean `age`"),
        (">\n    age > 1\n    and ▸agee > 2", "did you mean `age`"),
        ("age > 1\n    and ▸agee > 2", "did you mean `age`"),
        ("any(▸k.agee > 1 for k in kids)", "did you mean `age`"),
        ("▸mni(1, 2)", "did you mean `min`"),
        ('home == ▸"rentd"', "did you mean `rented`"),
        ('home in ["owned", ▸"Rented"]', "did you mean `rented`"),
        ("home == ▸rented", "quote it"),
        ('"▸approved"', "quote it twice"),
        ("age + ▸home", "is a choice, but a number is needed"),
        ("age > 1 and ▸age", "compare it"),
        ('home == "owned" or ▸"rented"', "compare it"),
        ("age == ▸born", "never equal"),
        ('1 if age > 1 else ▸"no"', "gives text"),
        ("▸today() - born", "days_between"),
        ("▸kids > 1", "len(...)"),
        ("▸kids.age", "go through it"),
        ("kids[▸age].age", "fixed whole number"),
        ("age * ▸vat", "write 20% as 0.2"),
        ("limit[▸5]", "no entry for `5`"),
        ("limit[▸born]", "has the key `0`"),
        ("▸round(1, 2, 3)", "round(x, places)"),
        ("age ▸= 18", "`==`"),
        ("age > 1 ▸&& age < 3", "`and`"),
        ("age * ▸20% - 4", "not a percentage"),
        ("born > ▸2026-12-25", 'date("2026-04-06")'),
        ("min(age, ▸1,500)", "without separators"),
        ('born > date(▸"2026-02-30")', "not on the calendar"),
        ("|\n    age > 1  ▸# young\n    and age < 9", "comment"),
        ("home == ▸“owned”", "straight quotes"),
        ('"a" ▸if age > 1 else "b"', "single quotes"),
        ("{value: min(age, ▸2)}", "a comma ends a value"),
        ("▸!age", "write `not`"),
        ("▸*age", "single quotes"),
        ("▸[age, 1]", "single quotes"),
        ("10 ** ▸10 ** 10", "exponent"),
        ("▸1e999999999", "100 digits"),
        ("(▸(9 ** 999) ** 999)", "too large"),
        ('▸__import__("os").system("true")', "no function"),
        ("▸age.__class__", "nothing can be looked up"),
        ("(▸x := 1)", "not part of the rule language"),
        ("▸None", "not a value"),
        ("▸age > 1,500", "stray comma"),
        ("name in ['a' ▸'b']", "comma between two texts"),
        ("age ▸– 1", "plain signs"),
        ("▸0x10", "plain figures"),
    ],
)
def test_a_fault_in_a_rule_is_pointed_at_and_explained(rule, words):
    assert_points_at_mark(f"{HEAD}rules:\n  r: {rule}\n", words)


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("  ▸age: text", "twice: here and on line 4"),
        ("  x: {type: ▸bool}", "did you mean `boolean`"),
        ("  x: {type: text, ▸lable: X}", "did you mean `label`"),
        ("  x: {type: text, ▸min: 1}", "a fact of type text has no key `min`"),
        ("  x: {type: text, ask: Well, ▸who are you?}", "a comma ends a value"),
        ("  x: {type: number, max: 1,▸000}", "a comma ends a value"),
        ("  x: {type: number, max: ▸.inf}", "plain figures"),
        ("  x: {type: number, min: 2, max: ▸1}", "no value fits"),
        ("  x: {type: boolean, likelihood: ▸20}", "from 0 to 1"),
        ("  x: {type: number, otherwise: ▸0}", "no `when`"),
        ("  x: {type: number, when: ▸age}", "yes or no is needed"),
        ("  x: {type: choice, choices: [1, ▸1.0]}", "twice"),
        ('  x: {type: text, ask: ▸"Who is {name}?"}', "`name_by`"),
        ("  x: {type: list, of: {a: integer}, name_by: ▸a}", "a text fact"),
        ("  ▸class: text", "reserved"),
        ("  ▸net income: text", "`net_income`"),
        ("▸\tx: text", "tab"),
        ("▸rule: {}", "did you mean `rules`"),
        ("rules: {▸age: 1}", "both a fact and a rule"),
        ("rules:\n  ▸a: b\n  b: c + 1\n  c: a", "a -> b -> c -> a"),
        ("  ▸x: {type: number, when: x > 1, otherwise: 0}", "x -> x"),
        ("rules: {r: {value: age > 1, say: {▸maybe: Hm}}}", "true or false"),
        ('rules: {r: {value: age, say: ▸"It is {agee}."}}', "did you mean `age`"),
        ("require: [▸age]", "yes or no is needed"),
        ("examples: [{facts: {▸agee: 1}, expect: {age: 1}}]", "did you mean `age`"),
        ("▸---\nfacts: {}", "one YAML document"),
        ('title: ▸"a\\e[31m"', "control character"),
        ("title: ▸!!python/object/apply:os.getcwd []", "tag"),
    ],
)
def test_a_fault_in_a_declaration_is_pointed_at_and_explained(rest, words):
    assert_points_at_mark(f"{HEAD}{rest}\n", words)


LAUGHS = "a0: &a0 [x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(20)
)
BIG_LIST = "facts: {xs: {type: list, max: 1000, of: {a: %s}}}\ngoal: xs\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("```yaml\ngoal: a\n```", "remove the ```"),
        ("title:\xa0A\nfacts: {}", "line 1 has a no-break space"),
        ("just words", "a YAML mapping"),
        ("facts: {a: text}\nrules: {r: '[a, 1]'}\ngoal: r", "a list"),
        ("facts: {a: text}", "needs a `goal`"),
        ("title: \ud800", "control character"),
        ("#" * (MAX_CHARACTERS + 1), "characters"),
        ("[" * 100_000, "nest"),
        ("[" * 40 + "]" * 40, "nested"),
        (LAUGHS, "each alias in full"),
        ("a: &a [*a]", "alias"),
        ("a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)), "nested"),
        (f"{HEAD}rules:\n  r: {'(' * 5000}1{')' * 5000}", "nested"),
        (f"{HEAD}rules:\n  r: {'not ' * 500}true", "nested"),
        (f"{HEAD}rules:\n  r: {'-' * 50_000}1", "nested"),
        (f"{HEAD}rules:\n  r: {'1+' * 50_000}1", "too long"),
        (f"{HEAD}rules:\n  r: {'9' * 5000}", "digits"),
        (BIG_LIST.replace("1000", "1001") % "text", "1,000 items"),
        (BIG_LIST % "{type: list, max: 1000, of: {b: text}}", "written out"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_what_is_no_rulebook_or_past_a_limit_is_refused(text, words):
    assert words in fault(text).message


def test_going_through_one_list_inside_another_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(context, "MAX_PARTS", 10_000)
    read_rulebook(BIG_LIST % "text" + "rules: {r: len(1 for a in xs)}")
    nested = BIG_LIST % "text" + "rules: {r: len(1 for a in xs for b in xs)}"
    assert "written out" in fault(nested).message


def test_each_fault_is_reported_once_and_what_rests_on_it_is_not():
    text = (
        f"{HEAD}  bad: {{type: nope}}\nrules:\n  a: bad + 1\n  b: one + two\n  c: b + a\n  d: -home"
    )
    faults = review_rulebook(text).faults
    assert [(each.code, each.source.line) for each in faults] == [
        ("value", 8),
        ("unknown_name", 11),
        ("unknown_name", 11),
        ("type", 13),
    ]
    assert "3 more" in fault(text).message


def test_a_slip_at_either_end_is_found_among_thousands_of_names():
    facts = "".join(f"  fact_{n}_value: text\n" for n in range(1000))
    for slip in ("act_512_value", "fact_512_valu"):
        assert "`fact_512_value`?" in fault(f"facts:\n{facts}goal: {slip}").message


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "old.yaml").write_bytes("title: £".encode("cp1252"))
    for name, words in [("old.yaml", "UTF-8"), ("gone.yaml", "cannot be read")]:
        with pytest.raises(InputError, match=f"{name}: .*{words}"):
            Rulebook.load(tmp_path / name)


def test_long_texts_are_read_in_one_pass():
    read_rulebook(f"facts: {{b: boolean}}\nconstants: {{c: [{'a' * 1_000_000}, b]}}\ngoal: b")
    text = f"s: {{type: text, when: b, otherwise: a{' if' * 300_000}}}"
    read_rulebook(f"facts: {{b: boolean, {text}}}\ngoal: s")
