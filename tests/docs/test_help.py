"""``help`` explains the main names, and each of their fields."""

import inspect
import pydoc
from operator import attrgetter

import attrs
import pytest

import cardrules
from cardrules import kit

MAIN = """Event Outcome Refusal analysis.Advice bots.Reflex host.Act host.Judged host.Step
host.Update kit.Layout records.Record simulate.Summary snap.Hooks snap.State snap.View
snitchems.Hooks snitchems.Play snitchems.State snitchems.View"""


def shown(thing):
    return pydoc.render_doc(thing, renderer=pydoc.plaintext)


@pytest.mark.parametrize("name", MAIN.split())
def test_every_public_field_is_explained(name):
    cls = attrgetter(name)(cardrules)
    text = shown(cls)
    for field in attrs.fields(cls):
        if not field.name.startswith("_"):
            explained = inspect.getdoc(getattr(cls, field.name))
            assert explained and explained.splitlines()[0] in text, field.name


def test_a_field_gets_its_own_docstring():
    assert "The position that it answers." in shown(cardrules.host.Act.position)


def test_timing_explains_its_fields_itself():
    timing = cardrules.host.Timing
    assert all(field.name in timing.__doc__ for field in attrs.fields(timing))


def test_a_class_with_no_source_still_has_help():
    made = attrs.make_class("Made", ["field"], slots=True)
    kit.document_fields({"Made": made})
    assert "field" in shown(made)
