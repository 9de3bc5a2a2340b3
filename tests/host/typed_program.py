"""A user's program, which must pass ``mypy --strict``. Each ignore must be needed."""

from typing import Any, assert_type

from more_games import scopa

from cardrules import host, kit, loads, snap, snitchems


def exact(text: str) -> None:
    step = host.receive(host.new(snap), 0, host.Join(), now_ms=0)
    assert_type(host.tick(step.table, now_ms=1).table.state, snap.State)
    match step.mail[0].message:
        case host.Update(view=view, legal=legal, played=played):
            assert_type(view, snap.View)
            assert_type(legal[0], snap.Action)
            assert_type(played[0].action, snap.Action | kit.Hidden)
            snitchems.legal_actions(view)  # type: ignore[arg-type]
    assert_type(host.resume(host.save_parts(step.table), game=snap).state, snap.State)
    assert_type(host.from_record(host.to_record(step.table), game=snap).state, snap.State)
    assert_type(loads(text, snap.Action), snap.Action)
    assert_type(loads(text, snap.State), snap.State)
    if isinstance(message := host.loads(text, game=scopa.GAME), host.Update):
        assert_type(message.view, scopa.State)
        host.dumps(host.Act(message.position, message.legal[0]))


def without_parameters(table: host.Table, mail: host.Mail) -> host.Step:
    assert_type(table.state, Any)
    assert_type(host.new("snap"), host.Table)
    if isinstance(mail.message, host.Update):
        assert_type(mail.message.view, Any)
    acts = [host.Act(0, snap.Flip(0))]
    acts.append(host.Act(0, snitchems.Play(0, "AS")))
    message: host.ClientMessage = acts[0]
    return host.receive(host.new(snap), 0, message, now_ms=0)
