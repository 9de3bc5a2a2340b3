"""Write ``data`` with the released code: ``python tests/released/make.py CHECKOUT``.

CHECKOUT is a clean checkout of the released commit. The extras ``test``, ``pettingzoo`` and
``openspiel`` must be installed. Run this only to pin more: what is pinned must come out the same.
"""

import importlib
import inspect
import pkgutil
import subprocess
import sys
from pathlib import Path

RELEASE = "a586133"


def use_checkout(checkout):
    def git(*arguments):
        return subprocess.check_output(["git", "-C", checkout, *arguments], text=True)

    if not git("rev-parse", "HEAD").startswith(RELEASE) or git("status", "--porcelain", "-uno"):
        sys.exit(f"{checkout} is not a clean checkout of {RELEASE}")
    sys.path[:1] = map(str, [checkout / "src", checkout, Path(__file__).resolve().parents[2]])


if __name__ != "__main__" or len(sys.argv) != 2:
    sys.exit(__doc__)
CHECKOUT = Path(sys.argv[1]).resolve()
use_checkout(CHECKOUT)

import cardrules  # noqa: E402
from tests.released import surface  # noqa: E402
from tests.released.store import save  # noqa: E402


def api():
    found = pkgutil.walk_packages(cardrules.__path__, "cardrules.")
    modules = ["cardrules", *(module.name for module in found if "._" not in module.name)]
    values = {
        f"{module.__name__}:{name}": getattr(module, name)
        for module in map(importlib.import_module, modules)
        for name in getattr(module, "__all__", ())
    }
    classes = {value: name for name, value in values.items() if inspect.isclass(value)}

    def bases(value):
        inherited = value.__mro__[1:-1] if inspect.isclass(value) else ()
        return [
            classes.get(base, base.__name__)
            for base in inherited
            if (base in classes and not getattr(base, "_is_protocol", False))
            or base.__module__ == "builtins"
        ]

    return {
        name: {"shape": surface.describe(value), "bases": bases(value)}
        for name, value in values.items()
    }


def commands():
    top = surface.command_arguments()
    each = {f"cardrules {c}": surface.command_arguments(c) for c in top["argument 1"]["choices"]}
    return {"cardrules": top} | each


save("api.json", api())
save("names.json", surface.names())
save("commands.json", commands())
