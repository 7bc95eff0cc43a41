"""The carve-out, and the guard on its retirement."""

from dataclasses import FrozenInstanceError, replace

import pytest

from askfirst import Engine, RuntimeConfig
from askfirst.asking import delivery, retirement
from askfirst.asking.delivery import DeliveryOutcome, Standing, Terminal
from askfirst.asking.families import (
    FAMILIES,
    Q1B_ASK_CARVE_OUT,
    FailureFamily,
    Registry,
    RetirementError,
)
from askfirst.asking.retirement import retire_carve_out
from askfirst.runtime import runner
from tests.asking import stories

OPEN = RuntimeConfig(ask_serving_enabled=True)
each_family = pytest.mark.parametrize(("family", "text"), stories.CARVE_OUT.items())


def registry_of(engine):
    return engine._runner.registry


@each_family
def test_ask_serving_disabled_preserves_existing_proposal_signal(family, text, tmp_path):
    engine = Engine(RuntimeConfig(data_dir=tmp_path))
    for turn in (engine.solve(text), engine.start(text).turn):
        assert (turn.terminal, turn.family, turn.question) == ("PROPOSAL_EMITTED", family, None)
        assert turn.proposal["family"] == family
    assert len(list((tmp_path / "teaching" / "proposals").glob("*.json"))) == 1


@each_family
def test_carve_out_families_ask_a_grounded_question_once_retired(family, text, asking):
    turn = asking.solve(text)
    assert (turn.terminal, turn.family, turn.proposal) == ("QUESTION_NEEDED", family, None)
    assert "tickets" in turn.question.text
    assert "_" not in turn.question.text


@each_family
@pytest.mark.parametrize("gate", [False, True])
@pytest.mark.parametrize("renderable", [False, True])
def test_carveout_retirement_has_no_question_no_proposal_dead_zone(
    family, text, gate, renderable, break_rendering
):
    engine = Engine(RuntimeConfig(ask_serving_enabled=gate))
    assert registry_of(engine)[family].proposal_allowed is not gate
    if not renderable:
        break_rendering()
    for turn in (engine.solve(text), engine.start(text).turn):
        assert (turn.question is not None) == (gate and renderable)
        assert (turn.proposal is not None) == (turn.question is None)


@each_family
def test_no_question_is_served_for_the_carve_out_without_the_proof(
    family, text, monkeypatch, caplog
):
    def unproven(*_):
        raise RetirementError("condition 5")

    monkeypatch.setattr(retirement, "_prove", unproven)
    engine = Engine(OPEN)
    turn = engine.solve(text)
    assert (turn.terminal, turn.proposal["family"]) == ("PROPOSAL_EMITTED", family)
    assert "condition 5" in caplog.text
    assert engine.solve(stories.ONE_SLOT).terminal == "QUESTION_NEEDED"


def test_the_total_is_asked_for_in_the_storys_own_words(asking):
    question = asking.solve(stories.MISSING_TOTAL_COUNT).question
    assert question.text == "How many tickets were sold in all?"


def test_carve_out_is_locked_until_the_gate_and_the_proofs_are_active():
    assert frozenset({"missing_total_count", "missing_weighted_total"}) == Q1B_ASK_CARVE_OUT
    with pytest.raises(RetirementError, match="gate"):
        retire_carve_out(Registry(), RuntimeConfig())
    opened, shut = Engine(OPEN), Engine()
    for name in Q1B_ASK_CARVE_OUT:
        assert not registry_of(opened)[name].proposal_allowed
        assert registry_of(shut)[name].proposal_allowed
        assert Registry()[name].proposal_allowed


@pytest.mark.parametrize("name", sorted(Q1B_ASK_CARVE_OUT))
def test_a_registry_flipped_any_other_way_is_rejected(name):
    flipped = [replace(f, proposal_allowed=False) if f.name == name else f for f in FAMILIES]
    for families in (flipped, [family for family in FAMILIES if family.name != name]):
        with pytest.raises(RetirementError, match=name):
            Registry(families)


def test_registries_are_immutable():
    registry = Registry()
    with pytest.raises(TypeError):
        registry["missing_fact"] = None
    with pytest.raises(TypeError):
        registry._families["missing_fact"] = None
    with pytest.raises(AttributeError):
        registry._families = {}
    with pytest.raises(FrozenInstanceError):
        registry["missing_total_count"].proposal_allowed = False


def test_retirement_flips_the_carve_out_and_nothing_else():
    before, after = Registry(), retire_carve_out(Registry(), OPEN)
    assert len(before) == len(after) == len(FAMILIES)
    assert {name for name in before if before[name] != after[name]} == Q1B_ASK_CARVE_OUT


def test_condition_5_the_families_must_render(break_rendering):
    break_rendering()
    with pytest.raises(RetirementError, match=r"condition 5.*no grounded question"):
        retire_carve_out(Registry(), OPEN)


def test_condition_5_their_questions_must_be_safe(monkeypatch):
    real, safe = delivery.render_question, retirement._probe("missing_total_count", "tickets")
    monkeypatch.setattr(delivery, "render_question", lambda a: real(replace(a, attempt=safe)))
    with pytest.raises(RetirementError, match=r"condition 5.*unsafe"):
        retire_carve_out(Registry(), OPEN)


def test_condition_6_a_dead_zone_blocks_retirement(monkeypatch):
    naive = property(lambda family: family.proposal_allowed)
    monkeypatch.setattr(FailureFamily, "falls_back_on_proposal", naive)
    with pytest.raises(RetirementError, match="condition 6"):
        retire_carve_out(Registry(), OPEN)


def test_condition_7_the_registry_must_really_flip(monkeypatch):
    monkeypatch.setattr(Registry, "_flipped", lambda registry: registry)
    with pytest.raises(RetirementError, match="condition 7"):
        retire_carve_out(Registry(), OPEN)


def test_condition_7_flipping_must_not_drop_the_signal(monkeypatch):
    real = retirement.run_pass

    def dropping(attempt, registry):
        outcome = real(attempt, registry)
        if outcome.delivered and not registry.carves_out(attempt.family):
            return DeliveryOutcome(Standing(Terminal.REFUSED), outcome.delivered)
        return outcome

    monkeypatch.setattr(retirement, "run_pass", dropping)
    with pytest.raises(RetirementError, match="condition 7"):
        retire_carve_out(Registry(), OPEN)


def test_condition_8_the_sinks_must_be_distinct(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "questions")
    assert retire_carve_out(Registry(), OPEN, [tmp_path / "questions", tmp_path / "proposals"])
    with pytest.raises(RetirementError, match="condition 8"):
        retire_carve_out(Registry(), OPEN, [tmp_path / "questions", tmp_path / "link"])


def test_the_guard_is_given_the_engines_own_sinks(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(runner, "retire_carve_out", lambda *args: seen.extend(args[2]) or args[0])
    Engine(replace(OPEN, data_dir=tmp_path))
    assert seen == [tmp_path / "teaching" / "questions", tmp_path / "teaching" / "proposals"]
