"""A recipe box: each recipe's name, with its ingredients."""


def names(box):
    return sorted(box)
