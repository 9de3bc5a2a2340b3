"""Says where the Python and the model part, and how to get there again."""

import json

from tests.spec.wire import record_text


def differences(python, model, path=()):
    """Each ``(path, the Python's value, the model's)`` at which two JSON values differ."""
    if isinstance(python, dict) and isinstance(model, dict) and python.keys() == model.keys():
        for key in python:
            yield from differences(python[key], model[key], (*path, key))
    elif isinstance(python, list) and isinstance(model, list) and len(python) == len(model):
        for index, pair in enumerate(zip(python, model, strict=True)):
            yield from differences(*pair, (*path, index))
    elif python != model:
        yield path, python, model


def report(request, python, model):
    """A game record that replays the first difference, which its opening comments describe."""
    upto = len(request["steps"])
    if "error" in model:
        notes = [f"The model refused the request: {model['error']}"]
    else:
        path, ours, theirs = next(differences(python, model))
        notes = [
            f"The Python and the model differ at {'.'.join(map(str, path))}.",
            f"Python: {json.dumps(ours)}",
            f"model:  {json.dumps(theirs)}",
        ]
        if path[:1] == ("steps",) and len(path) > 1:
            upto = path[1]
            notes.append(f"asked:  {json.dumps(request['steps'][upto])}")
    notes.append("Save this as a file, and `cardrules replay FILE` plays up to that position.")
    return "".join(f"# {note}\n" for note in notes) + record_text(request, upto)
