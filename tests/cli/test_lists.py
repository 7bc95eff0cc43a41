"""Lists through the command: items past the end, a batch's reasons, and undoing a removal."""

import csv

from tests.investigation.test_going_back import KIDS


def batch(askfirst, rules, cases):
    (askfirst.folder / "rules.yaml").write_text(rules)
    (askfirst.folder / "cases.csv").write_text(cases)
    askfirst("batch", "cases.csv", "--rules", "rules.yaml", "--out", "out.csv")
    with (askfirst.folder / "out.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_a_row_with_an_item_past_the_end_is_bad(askfirst):
    bad, blank = batch(askfirst, KIDS, "kids,kids[0].age,kids[1].age\n1,5,9\n1,5,\n")
    assert "kids[1].age is given, but kids is 1" in bad["reason"]
    assert (bad["total"], blank["total"]) == ("", "5")


def test_an_example_with_an_item_past_the_end_fails(askfirst):
    example = 'examples:\n  - facts: {kids: 0, "kids[0].age": 9}\n    expect: {total: 0}\n'
    (askfirst.folder / "rules.yaml").write_text(KIDS + example)
    run = askfirst("check", "rules.yaml")
    assert run.returncode
    assert "kids[0].age is given, but kids is 0" in " ".join(run.stdout.split())


def test_a_reason_cites_only_what_its_own_rule_read(askfirst):
    rules = """\
facts: {member: {type: boolean}, low: {type: integer}, high: {type: integer}}
rules: {double: high * 2, fee: low if member else double + high}
goal: [fee, double]
"""
    member, other = batch(askfirst, rules, "member,low,high\nyes,1,7\nno,1,7\n")
    assert member["reason"].startswith("Fee: 1, from “member” (yes) and “low” (1). Double")
    assert "“double” (14) and “high” (7)" in other["reason"]
    assert "low" not in other["reason"]


def test_a_reason_has_its_own_rows_value_of_a_table(askfirst):
    (askfirst.folder / "rate.csv").write_text("pay,-> rate\n< 100,=pay * 2\n>= 100,0\n")
    rules = "include: rate.csv\nrules: {high: rate > 1}\ngoal: high\n"
    one, other = batch(askfirst, rules, "pay\n5\n6\n")
    assert "(10)" in one["reason"]
    assert "(12)" in other["reason"]


def test_back_undoes_a_removal_in_a_chat(askfirst):
    (askfirst.folder / "rules.yaml").write_text(KIDS)
    lines = "4\n1\n10\n100\nremove kids[1]\nback\n1000\n"
    run = askfirst("chat", "--ask", "--rules", "rules.yaml", stdin=lines)
    assert "Total: 1111" in run.stdout
