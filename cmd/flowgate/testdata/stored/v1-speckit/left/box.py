"""A recipe box: each recipe's name, with its ingredients."""


def names(box):
    return sorted(box)
def find(box, query):
    return []
def normalize(query):
    return query
