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


def test_the_games_write_their_observations_without_any_toolkit():
    code = (
        WITHOUT_TOOLKITS.format("_encoding")
        + """
for name in ("snap", "snitchems"):
    encoding = cardrules.adapters._encoding.Encoding(cardrules.find_definition(name), 2, ())
    out = [0.0] * encoding.observation.size
    encoding.write(encoding.game.view(encoding.dealt, 0), 0, out)
    print(sum(out))
"""
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    # The seat, the turn and the dealer; then stocks and seats in, or cards seen and sizes.
    assert list(map(float, done.stdout.split())) == [3 + 52 + 2, 3 + 7 + 6 + 42]
