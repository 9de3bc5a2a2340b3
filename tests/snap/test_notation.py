import pytest

from cardrules import FormatError, snap
from cardrules.snap import Call, Flip, Tied


@pytest.mark.parametrize(
    ("action", "text", "forgiven"),
    [
        (Flip(2), "2: flip", " 2 :FLIP\n"),
        (Flip(2), "2: flip", "2: flips."),
        (Flip(2), "2: flip", "２：ｆｌｉｐ"),
        (Call(0, "snap"), "0: snap", "0:Snap!"),
        (Call(0, "snap"), "0: snap", "0: snaps"),
        (Call(0, "snap"), "0: snap", "0: calls “Snap!”"),
        (Call(1, "cat"), "1: calls cat", "1: call 'cat'."),
        (Call(1, "cat"), "1: calls cat", "１：ｃａｌｌｓ\u3000ｃａｔ"),
        (Call(1, "ｃａｔ"), "1: calls ｃａｔ", "1: CALLS ＣＡＴ"),
        (Call(1, "ﾈｺ"), "1: calls ﾈｺ", "1: call ﾈｺ"),
        (Call(1, "snap pool"), "1: snap pool", "1:\tSNAP   Pool!"),
        (Call(1, "snap pool"), "1: snap pool", "1: snaps pool"),
        (Call(1, "cat"), "1: calls cat", "1: Calls  CAT"),
        (Call(1, "sea lion"), "1: calls sea lion", "1: calls Sea  Lion"),
        (Call(1, "flip"), "1: calls flip", "1:calls flip"),
        (Call(1, "bébé"), "1: calls bébé", "1: calls BE\u0301BE\u0301"),
        (
            Tied([Call(2, "snap pool"), Call(0, "snap")]),
            "tie 0: snap, 2: snap pool",
            "TIE 2:snap pool!,0 : Snap!",
        ),
    ],
)
def test_an_action_is_written_one_way_and_read_in_many(action, text, forgiven):
    assert str(action) == text
    assert snap.parse_action(text) == snap.parse_action(forgiven) == action


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "seat and a colon") for text in ("", "flip", "0 flip", "-1: flip", "٠: flip")),
        *((text, "seat and a colon") for text in ("tie", "tie 0: snap,", "9" * 50 + ": flip")),
        *((text, "not a Snap action") for text in ("0:", "0: flop", "0: cat", "0: AS trails")),
        ("tie 0: flip, 1: flip", "not a Snap action"),
        ("0: calls r2d2", "an animal is"),
        ("0: calls " + "x" * 25, "an animal is"),
        pytest.param("0: flip" + " " * 2_000, "at most 2,000", id="long"),
        (b"0: flip", "read from text"),
    ],
)
def test_what_is_no_action(text, cause):
    with pytest.raises(FormatError, match=cause):
        snap.parse_action(text)
