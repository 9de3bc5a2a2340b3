import subprocess
import sys

import pytest

WITHOUT_TOOLKITS = """
import sys
sys.modules.update(dict.fromkeys(["gymnasium", "numpy", "pettingzoo", "pyspiel"]))
import cardrules
assert not any(name.startswith("cardrules.adapters") for name in sys.modules)
import cardrules.adapters.{}
"""


@pytest.mark.parametrize("extra", ["pettingzoo", "openspiel"])
def test_importing_an_adapter_without_its_extra_says_what_to_install(extra):
    command = [sys.executable, "-c", WITHOUT_TOOLKITS.format(extra)]
    last = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()[-1]
    assert last.startswith("ModuleNotFoundError")
    assert last.endswith(f"pip install 'cardrules[{extra}]'")
