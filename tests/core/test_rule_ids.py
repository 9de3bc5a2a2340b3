from cardrules import rule_ids
from cardrules._core.game import RULES

IDS = {
    "game": "over action seat",
    "snitchems": """value deal redeal turn held pair make make-and-pair one-capture must-capture
        trail last-capture win next-deal any-pairs groups free-trail""",
    "snap": """deal turn flip recycle match call pool-call newest collect wrong void out win
        stalemate judge one-pile slap grab tie owners animals""",
}


def test_the_ids_are_those_of_the_rulebooks():
    expected = sorted(f"{game}.{name}" for game, names in IDS.items() for name in names.split())
    assert list(rule_ids()) == expected


def test_a_rule_in_several_parts_has_its_id_on_each():
    """The docs show a rule's code by its id, so a part without it would go missing there."""
    names = {key: sorted(part.__name__ for part in RULES[key]) for key in rule_ids()}
    assert {key: parts for key, parts in names.items() if len(parts) > 1} == {
        "game.action": ["foreign_action", "no_ties"],
        "snap.call": ["snap_call", "unknown_word"],
        "snap.match": ["pile_matches", "pool_matches"],
        "snap.out": ["is_out", "seats_in"],
        "snap.tie": ["Tie", "false_tie"],
        "snap.turn": ["out_of_turn", "turn"],
        "snitchems.turn": ["out_of_turn", "turn"],
    }
