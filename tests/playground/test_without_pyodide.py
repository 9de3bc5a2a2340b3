"""A docs build without Pyodide passes, and its playground page says how to get it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.slow
def test_the_page_says_how_to_get_the_table(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    (source / "playground.md").write_bytes((DOCS / "playground.md").read_bytes())
    for page in re.findall(r"\]\(([\w/-]+\.md)", (DOCS / "playground.md").read_text("utf-8")):
        (source / page).parent.mkdir(exist_ok=True)
        (source / page).write_text("---\norphan: true\n---\n# Another page\n")
    (source / "conf.py").write_text(
        f"import sys; sys.path.insert(0, {str(DOCS / '_ext')!r})\n"
        "extensions = ['myst_parser', 'playground']\n"
        "myst_enable_extensions = ['colon_fence', 'deflist']\n"
        "myst_heading_anchors = 2\n"
        "root_doc = 'playground'\n"
    )
    subprocess.run([sys.executable, "-m", "sphinx", "-qWn", source, site], check=True)
    page = (site / "playground.html").read_text(encoding="utf-8")
    assert "built without the card table" in page and "docs/build_site.py" in page
    assert "main.js" not in page and not (site / "_static" / "playground").exists()
