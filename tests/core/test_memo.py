from cardrules._core.speed import Memo


def test_a_memo_remembers_and_stays_within_its_capacity():
    asked = []
    memo = Memo(lambda key: (asked.append(key), key), capacity=30)
    assert memo[1] == memo[1] == (None, 1)
    assert asked == [1]
    for key in range(1_000):
        assert memo[key] == (None, key)
        assert len(memo) <= 11
