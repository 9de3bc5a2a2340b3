import json

from cardrules import host
from cardrules._cli.main import main


def test_it_prints_the_schema(capsys):
    assert main(["schema"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == host.schema()
    assert {"host.update", "snap.view", "snitchems.play", "event"} <= printed["$defs"].keys()
