"""The ``playground`` directive: the card table, or a note on how to get it.

The table needs the folder that ``docs/build_site.py`` makes and names in ``playground_runtime``.
"""

import json
import shutil
import zipfile
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from cardrules import web

_SOURCES = Path(__file__).parents[1] / "playground"
_PAGE = "playground"


class Playground(SphinxDirective):
    """Its content shows in place of the table when the build has no Pyodide."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        if not self.config.playground_runtime:
            return self.parse_content_to_nodes()
        markup = _SOURCES / "table.html"
        self.env.note_dependency(str(markup))
        return [nodes.raw("", markup.read_text(encoding="utf-8"), format="html")]


def _link_assets(app: Sphinx, page: str, *_: object) -> None:
    if page == _PAGE and app.config.playground_runtime:
        for sheet in sorted((_SOURCES / "css").glob("*.css")):
            app.add_css_file(f"playground/css/{sheet.name}")
        app.add_js_file("playground/js/main.js", type="module")


def _copy_assets(app: Sphinx) -> None:
    """Runs before pages are written, since their links carry checksums of these files."""
    if not app.config.playground_runtime:
        return
    target = Path(app.outdir, "_static", "playground")
    shutil.rmtree(target, ignore_errors=True)
    for folder in ("css", "js"):
        shutil.copytree(_SOURCES / folder, target / folder)
    web.copy(target / "table")
    runtime = Path(shutil.copytree(app.config.playground_runtime, target / "runtime"))
    with zipfile.ZipFile(runtime / "bridge.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for module in sorted((_SOURCES / "bridge").glob("*.py")):
            archive.write(module, f"bridge/{module.name}")
    manifest = {
        "packages": [*sorted(wheel.name for wheel in runtime.glob("*.whl")), "bridge.zip"],
        "bytes": sum(path.stat().st_size for path in runtime.iterdir() if path.suffix != ".mjs"),
    }
    (runtime / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("playground_runtime", "", "env")
    app.add_directive("playground", Playground)
    app.connect("builder-inited", _copy_assets)
    app.connect("html-page-context", _link_assets)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
