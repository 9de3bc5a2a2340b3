"""Every rule id is carried by the code, the model, the tests and the rulebook."""

import re

import pytest

import cardrules
from docs._ext._tracing import ROOT, traces

RULE_IDS = set(cardrules.rule_ids())


@pytest.mark.parametrize("kind", ["Python", "Lean definition", "Test"])
def test_just_the_rule_ids_have_a_source(kind):
    assert set(traces()[kind]) == RULE_IDS


def test_theorems_name_real_rules():
    assert set() < set(traces()["Theorem"]) <= RULE_IDS


def test_the_rulebooks_state_each_rule_once():
    text = "".join(page.read_text("utf-8") for page in (ROOT / "docs/rules").iterdir())
    assert sorted(re.findall(r"\{rule\} (\S+)", text)) == sorted(RULE_IDS)
