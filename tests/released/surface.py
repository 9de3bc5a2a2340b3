"""Describe the public names and the command line, and say what in them would break a program."""

import argparse
import enum
import inspect
import runpy
import sys
from contextlib import suppress
from pkgutil import resolve_name
from unittest import mock

import attrs

import cardrules
from cardrules import bots

# The reference gives these no constructor: only the library builds them.
NOT_BUILT = {"Board", "BrokenInvariant", "Hooks", "State", "Table", "View"}
OPERATORS = {
    f"__{name}__"
    for name in (
        *("and", "or", "sub", "xor", "rand", "ror", "rsub", "rxor", "lt", "le", "gt", "ge"),
        *("contains", "getitem", "hash", "index", "iter", "len", "reversed"),
    )
}
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
STARRED = ("VAR_POSITIONAL", "VAR_KEYWORD")
REQUIRED = "required"


def plain(value):
    """The repr of a literal. Of any other value only the class, whose repr may grow."""
    literal = value is None or type(value) in (bool, int, float, str) or value == ()
    return repr(value) if literal else f"<{type(value).__name__}>"


def parameters(function):
    return [
        [p.name, p.kind.name, REQUIRED if p.default is p.empty else plain(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def own_classes(cls):
    homes = ("cardrules", cls.__module__.partition(".")[0])
    return [base for base in cls.__mro__ if base.__module__.partition(".")[0] in homes]


def members(cls, classes):
    """The parameters of each method, and ``None`` for an attribute, however it is stored."""
    found = {}
    for name in sorted({n for c in classes for n in (*vars(c), *inspect.get_annotations(c))}):
        value = getattr(cls, name, None)
        if name in OPERATORS and value is not None:
            found[name] = None
        elif name == "__call__" or not name.startswith("_"):
            is_method = inspect.isfunction(value) or inspect.ismethod(value)
            found[name] = parameters(value) if is_method else None
    return found


def describe(value, inherited=False):
    """What a program can rely on. With ``inherited``, members from any base count."""
    if not inspect.isclass(value):
        if inspect.isroutine(value):
            return {"parameters": parameters(value)}
        return {"value": plain(value)} if isinstance(value, int | str) else {}
    is_protocol = getattr(value, "_is_protocol", False)
    found = {"members": members(value, own_classes(value))}
    if inherited:
        bases = value.__mro__[:-1]
        outside = (name for base in bases for name in vars(base) if name != "__hash__")
        hashes = ["__hash__"] if value.__hash__ else []
        found["members"] = dict.fromkeys([*outside, *hashes]) | found["members"]
    if is_protocol:
        found["protocol"] = sorted(members(value, own_classes(value)))
    elif issubclass(value, enum.Enum):
        found["enum"] = [[member.name, member.value] for member in value]
    elif value.__name__ not in NOT_BUILT:
        with suppress(ValueError):  # an error that is built as any exception is
            found["parameters"] = parameters(value)
        found["match_args"] = list(getattr(value, "__match_args__", ()))
    if value.__name__ == "Hooks":
        found["hooks"] = [field.name for field in attrs.fields(value)]
    return found


def parameter_breaks(old, new):
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    kept = set()
    for place, (name, kind, default) in enumerate(old):
        if kind in STARRED:
            if kind not in (each[1] for each in new):
                yield f"*{name} is gone"
            continue
        if kind == "POSITIONAL_ONLY" and place < len(new):
            name = new[place][0]
        if name not in now:
            yield f"{name} is gone"
            continue
        kept.add(name)
        new_place, new_kind, new_default = now[name]
        if new_kind not in (kind, "POSITIONAL_OR_KEYWORD"):
            yield f"{name} is now {new_kind}"
        elif kind in POSITIONAL and new_place != place:
            yield f"{name} has moved"
        if default != REQUIRED and new_default not in (default, "None"):
            yield f"{name} was {default} by default, and is now {new_default}"
    for name, kind, default in new:
        if name not in kept and kind not in STARRED and default == REQUIRED:
            yield f"{name} is new and required"


def in_order(old, new):
    """Whether all of the old are among the new, in the same order."""
    return [item for item in new if item in old] == list(old)


def breaks(old, value):
    """How a value fails a program that was written against the description ``old``."""
    new = describe(value, inherited=True)
    if missing := old.keys() - new.keys():
        return [f"it no longer has {', '.join(sorted(missing))}"]
    found = list(
        parameter_breaks(old["parameters"], new["parameters"]) if "parameters" in old else ()
    )
    for name, given in old.get("members", {}).items():
        if name not in new["members"]:
            found.append(f"{name} is gone")
        elif (given is None) != (new["members"][name] is None):
            found.append(f"{name} has changed between method and attribute")
        elif given is not None:
            found += [f"{name}: {why}" for why in parameter_breaks(given, new["members"][name])]
    # A protocol that gains a member is no longer met by the classes that users wrote for it.
    found += [
        f"{k} is now {new[k]}"
        for k in ("value", "protocol")
        if old.get(k, ()) not in ((), new.get(k))
    ]
    found += [
        f"{k} is now {new[k]}"
        for k in ("enum", "hooks")
        if k in old and not in_order(old[k], new[k])
    ]
    if (matched := old.get("match_args")) and new["match_args"][: len(matched)] != matched:
        found.append(f"match_args is now {new['match_args']}")
    return found


def names():
    """Every id and name that a program may spell out."""
    found = {"rule ids": cardrules.rule_ids()}
    for game in (cardrules.snap, cardrules.snitchems):
        classes = {name: game.find_variant(name) for name in game.variant_names()}
        found |= {
            f"{game.NAME} state invariants": game.invariants.OF_STATE,
            f"{game.NAME} step invariants": game.invariants.OF_STEP,
            f"{game.NAME} variants": [f"{name} {cls.__name__}" for name, cls in classes.items()],
            f"{game.NAME} bots": bots.bot_names(game.NAME),
        }
    return {kind: sorted(each) for kind, each in found.items()}


def find(name):
    return resolve_name(name if ":" in name else f"builtins:{name}")


def run_command(*arguments):
    """Run ``python -m cardrules`` in this process, and give its status."""
    with mock.patch.object(sys, "argv", ["cardrules", *arguments]):
        try:
            runpy.run_module("cardrules", run_name="__main__")
        except SystemExit as stop:
            return stop.code or 0
    return 0


def command_arguments(*command):
    """A command's flags by each spelling, and its positional arguments by place."""
    with mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as shown:
        assert run_command(*command, "--help") == 0
    found, place = {}, 0
    for action in shown.call_args.args[0]._actions:
        place += not action.option_strings
        for spelling in action.option_strings or [f"argument {place}"]:
            found[spelling] = {
                "nargs": action.nargs,
                "required": action.required,
                "repeats": isinstance(action, argparse._AppendAction),
                "choices": action.choices and sorted(action.choices),
            }
    return found


def command_breaks(old, new):
    wider = {None: ("?",), "+": ("*",)}
    found = [f"{name} is gone" for name in old if name not in new]
    for name, now in new.items():
        was = old.get(name)
        if now["required"] and not (was and was["required"]):
            found.append(f"{name} is newly required")
        if was is None:
            continue
        if now["nargs"] not in (was["nargs"], *wider.get(was["nargs"], ())):
            found.append(f"{name} takes another number of values")
        if was["repeats"] and not now["repeats"]:
            found.append(f"{name} no longer adds up when repeated")
        if was["choices"] and now["choices"] and set(was["choices"]) - set(now["choices"]):
            found.append(f"{name} has lost choices")
    return found
