from box import find

def test_soup():
    assert find({"soup": ["leek"], "pie": ["plum"]}, " Leek ") == ["soup"]
