import json

from cardrules import host
from cardrules._cli.main import main


def test_it_prints_the_schema(capsys):
    assert main(["schema"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == host.schema()
    assert {"host.update", "snap.view", "snitchems.play", "event"} <= printed["$defs"].keys()


def test_it_prints_format_2_when_asked(capsys):
    assert main(["schema", "--format", "2"]) == 0
    assert json.loads(capsys.readouterr().out) == host.schema()
