"""No file makes a module be imported, and a broken plug-in harms only those who ask for it."""

import json
import sys

import pytest

import cardrules
from cardrules import CardRulesError, FormatError, SetupError, host, records, snap

SOUND = """
import attrs
from cardrules import snap, snitchems

@attrs.frozen
class Rule(snap.Variant):
    name = "odd"
"""
BROKEN = {
    "ZeroDivisionError": "1 / 0",
    "SyntaxError": "class Rule(",
    "No module named 'not_there'": "import not_there",
    "KeyError": "{}['odd']",
    "SystemExit": "raise SystemExit(3)",
    "has no attribute 'Rule'": "",
    "not a variant's class": "Rule = 7",
    "@attrs.frozen": SOUND.replace("@attrs.frozen", ""),
    "of that name": SOUND.replace('"odd"', '"even"'),
    "not a snap.Variant": SOUND.replace("(snap.", "(snitchems."),
}


def entry(name="odd", module="odd_rules"):
    return {"cardrules.snap": {name: f"{module}:Rule"}}


def readers(spec):
    """Each reader, about to read a text that asks for the variant."""
    state = json.loads(cardrules.dumps(snap.new(seed=1))) | {"variants": [spec]}
    options = ", ".join(f"{key} = {json.dumps(value)}" for key, value in spec.items())
    record = f'game = "snap"\nseed = 1\nactions = []\nvariants = [{{ {options} }}]\n'
    saved = host.save(host.new("snap", variants=["grab"], seed=1))
    asking = saved.replace("grab", spec["name"])
    assert asking != saved
    yield lambda: cardrules.loads(json.dumps(state))
    yield lambda: records.loads(record)
    if len(spec) == 1:
        yield lambda: host.resume(asking)


@pytest.mark.parametrize(
    "spec",
    [
        {"name": "odd_rules"},
        {"name": "odd_rules:Rule"},
        {"name": "odd_rules.Rule"},
        {"name": "odd"},
        {"name": "tie", "module": "odd_rules", "class": "Rule"},
    ],
    ids=str,
)
def test_a_text_cannot_name_a_module(install, spec):
    install("odd_rules", {}, SOUND)
    for read in readers(spec):
        with pytest.raises(FormatError, match="unknown"):
            read()
    assert "odd_rules" not in sys.modules
    assert __import__("odd_rules").Rule.name == "odd"  # it was there to be imported


def test_a_plug_in_is_imported_only_when_its_name_is_asked_for(install):
    install("odd_rules", entry(), SOUND)
    assert "odd" in snap.variant_names()
    snap.new(seed=1, variants=["tie"])
    with pytest.raises(SetupError, match="Did you mean 'odd'"):
        snap.new(seed=1, variants=["odds"])
    assert "odd_rules" not in sys.modules
    for read in readers({"name": "odd"}):
        read()
    assert "odd_rules" in sys.modules


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_plug_in(install, cause):
    install("odd_rules", entry(), BROKEN[cause])
    assert "odd" in snap.variant_names()
    assert snap.new(seed=1, variants=["tie"]).turn is not None
    for ask in (lambda: snap.new(seed=1, variants=["odd"]), *readers({"name": "odd"})):
        with pytest.raises(CardRulesError, match=r"'odd' \(odd_rules:Rule\) is broken") as caught:
            ask()
        assert cause in str(caught.value)


def test_a_broken_plug_in_on_the_command_line(install, installed_house_rules, cli):
    install("odd_rules", entry(), "1 / 0")
    status, output, _ = cli("variants", "snap")
    lines = {line.split()[0]: line for line in output.splitlines()}
    assert status == 0
    assert "Cannot be used" in lines["odd"]
    assert "Cannot be used" not in lines["sandwich"]
    status, output, error = cli("demo", "--game", "snap", "--variants", "odd")
    assert (status, output) == (2, "")
    assert "is broken: ZeroDivisionError" in error


@pytest.mark.parametrize("method", ["replace", "wrap", "start_tally"])
def test_a_plug_in_that_fails_to_set_itself_up(install, method):
    install("odd_rules", entry(), f"{SOUND}    def {method}(self, given): return 1 / 0\n")
    with pytest.raises(SetupError, match=r"'odd'.*ZeroDivisionError"):
        snap.new(seed=1, variants=["odd"])


def test_what_a_plug_in_includes_needs_no_entry_point_of_its_own(install):
    helper = SOUND.replace("Rule", "Helper").replace('"odd"', '"helper"')
    install("odd_rules", entry(), f"{helper}{SOUND}    includes = (Helper(),)\n")
    state = snap.new(seed=1, variants=["odd"])
    assert cardrules.loads(cardrules.dumps(state)) == state
    record = records.Record("snap", seed=1, variants=["odd"])
    assert records.loads(records.dumps(record)) == record


def test_two_packages_that_claim_one_name(install):
    install("odd_rules", entry(), SOUND)
    install("odder_rules", entry(module="odder_rules"), SOUND)
    with pytest.raises(SetupError, match="more than once: odd_rules:Rule, odder_rules:Rule"):
        snap.new(seed=1, variants=["odd"])


def test_a_plug_in_cannot_take_over_a_built_in_name(install):
    install("odd_rules", entry("tie"), SOUND.replace('"odd"', '"tie"'))
    assert snap.find_variant("tie") is snap.variants.Tie
    assert snap.variant_names().count("tie") == 1
    assert "odd_rules" not in sys.modules
