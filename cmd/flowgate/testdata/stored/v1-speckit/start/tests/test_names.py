from box import names


def test_sorted():
    assert names({"soup": [], "pie": []}) == ["pie", "soup"]
