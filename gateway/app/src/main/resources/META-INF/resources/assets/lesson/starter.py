def topo_order(out, parents):
    # A node joins the list only after its parents have.
    ...


def is_topological(order, parents):
    ...


def backward_order(out, parents):
    ...


parents = {"p": ["a", "b"], "q": ["p", "a"], "r": ["p", "q"], "L": ["r"]}
print(topo_order("L", parents))  # for example ['a', 'b', 'p', 'q', 'r', 'L']
