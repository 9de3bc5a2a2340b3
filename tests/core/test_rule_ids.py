from cardrules import rule_ids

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
