import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def outline(folder):
    """Each plot's title and its number of rows."""
    roots = {path.name: ElementTree.parse(path).getroot() for path in folder.glob("*.svg")}
    return {name: (root[0].text, len(root.findall("{*}circle"))) for name, root in roots.items()}


@pytest.mark.slow
def test_one_command_makes_the_plots_that_the_page_shows(tmp_path):
    script = DOCS / "examples/plots/make.py"
    subprocess.run([sys.executable, script, "--scale", "0.01", "--out", tmp_path], check=True)
    page = (DOCS / "explanation/statistics.md").read_text("utf-8")
    assert set(outline(tmp_path)) == set(re.findall(r":file: plots/(\S+)", page))
    assert outline(tmp_path) == outline(DOCS / "explanation/plots")
