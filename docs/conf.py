"""Sphinx settings. The build needs the docs extra, and no network."""

import sys
from importlib.metadata import version as installed_version
from pathlib import Path

_EXTENSIONS = Path(__file__).parent / "_ext"
sys.path.insert(0, str(_EXTENSIONS))

project = "cardrules"
copyright = "The cardrules authors"
release = installed_version("cardrules")

extensions = ["myst_parser", "sphinx.ext.autodoc"]
extensions += sorted(path.stem for path in _EXTENSIONS.glob("[!_]*.py"))
exclude_patterns = ["_build", "examples", "**/node_modules"]
myst_enable_extensions = ["colon_fence", "deflist"]
myst_heading_anchors = 3

autodoc_member_order = "bysource"
autodoc_typehints = "signature"
autodoc_mock_imports = ["gymnasium", "hypothesis", "numpy", "open_spiel", "pettingzoo", "pyspiel"]
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = "cardrules"
html_static_path = ["_static"]
html_show_sourcelink = False
html_copy_source = False

# With no network there is no inventory of other projects' names, so those alone go unlinked.
_FOREIGN = "argparse|attr|attrs|collections|concurrent|enum|gymnasium|hypothesis|numpy|os|pathlib"
nitpick_ignore_regex = [
    ("py:.*", rf"({_FOREIGN}|np|pettingzoo|pyspiel|random|types|typing)\..*"),
    ("py:.*", r"Callable|Executor|Hashable|Iterable|Iterator|Mapping|Sequence|SupportsIndex"),
    ("py:.*", r"NDArray|TypeForm"),
    ("py:.*", r"(cardrules\.[\w.]+\.)?[A-Z]"),  # type variables
    ("py:class", r"cardrules\._players\.RacingGame"),  # only for type checkers
]
