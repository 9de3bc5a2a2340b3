"""JSON that no game can have given is refused with the reason."""

import json

import pytest
from house_rules.partners import Partners

from cardrules import FormatError, dumps, loads, snitchems

STATE = snitchems.new(seed=7)
VIEW = snitchems.view(STATE, 0)


@pytest.mark.parametrize(
    ("value", "changes", "reason"),
    [
        (STATE, {"trails": [{"seat": 0, "card": "AC", "table": []}] * 7}, "a deal has at most 6"),
        (STATE, {"stock": ["AC"] * 500}, "one place only"),
        (STATE, {"variants": [{"name": "partners"}]}, "under 'partners' is for 4 players"),
        (VIEW, {"hand": []}, "does not agree with seat and hand_sizes"),
        (VIEW, {"stock_size": 36}, "39 cards are hidden, but 45 are unseen"),
        (VIEW, {"hand_sizes": [3, 500]}, "542 cards are hidden"),
        (VIEW, {"hand_sizes": [3, 4], "stock_size": 41}, "snitchems.hand-sizes"),
    ],
)
def test_an_impossible_state_or_view(value, changes, reason):
    with pytest.raises(FormatError, match=reason):
        loads(json.dumps(json.loads(dumps(value)) | changes), variants=[Partners])
