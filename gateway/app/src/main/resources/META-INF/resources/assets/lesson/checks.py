"""Runs a learner's code, then tries their three functions on graphs that each hide one trap."""
import contextlib
import copy
import io
import json
import linecache
import random
import reprlib
import traceback

FILE = "your code"
LONGEST_OUTPUT = 10_000

# (out, parents), the simplest first, so that a failure shows the smallest graph that causes it.
GRAPHS = [
    ("L", {"u": ["x"], "L": ["u"], "x": []}),
    ("L", {"u": ["a", "b"], "L": ["u"]}),
    ("x", {}),
    ("L", {"L": ["x", "x"]}),
    ("L", {"u": ["x"], "v": ["x"], "L": ["u", "v"]}),
    ("L", {"h": ["x"], "u": ["h"], "L": ["h", "u"]}),
    ("L", {"h": ["x"], "u": ["h"], "L": ["u", "h"]}),
    ("L", {"p": ["a", "b"], "q": ["p", "a"], "r": ["p", "q"], "L": ["r"]}),
    ("loss", {"loss": ["error"], "error": ["y", "target"], "y": ["w", "x"], "unused": ["w", "z"]}),
    ("u", {"u": ["a"], "L": ["u", "b"]}),
]

brief = reprlib.Repr(maxlist=70, maxstring=40, maxother=80).repr


class Failure(Exception):
    def __init__(self, message, *culprits):
        super().__init__(message)
        self.culprits = culprits


class Output(io.TextIOBase):
    """Passes text on at once, so that what a stopped run printed is not lost."""

    def __init__(self, send):
        self.send, self.room = send, LONGEST_OUTPUT

    def write(self, text):
        if self.room > 0 and text:
            self.send("output", text=text if len(text) < self.room else text[: self.room] + "\n… and more.\n")
            self.room -= len(text)
        return len(text)


def random_graphs():
    dice = random.Random(1)
    for size in range(5, 13):
        names = dice.sample("abcdefghijkmnpqrstuvwxyz", size)
        entries = [(names[i], dice.sample(names[:i], 2)) for i in range(2, size)]
        yield names[-1], dict(dice.sample(entries, len(entries)))


def ancestors(out, parents):
    found, frontier = set(), {out}
    while frontier:
        found |= frontier
        frontier = {parent for name in frontier for parent in parents.get(name, [])} - found
    return found


def require_nodes(order, out, parents):
    if order is None:
        raise Failure("It returned None. Is a return missing? list.reverse() and list.append() return None too.")
    if not isinstance(order, (list, tuple)):
        raise Failure(f"It returned a {type(order).__name__}, and should return a list.")
    needed = ancestors(out, parents)
    in_graph = needed.union(parents, *parents.values())
    for position, name in enumerate(order):
        if not isinstance(name, str) or name not in in_graph:
            raise Failure(f"{brief(name)} is no node of this graph. Is it left over from an earlier call?")
        if name not in needed:
            raise Failure(f"{name} is in the list, but {out} does not depend on it.", name)
        if name in order[:position]:
            raise Failure(f"{name} is in the list twice. Remember which nodes you have visited.", name)
    missing = sorted(needed - set(order))
    if missing:
        raise Failure(f"The list lacks {', '.join(missing)}.", *missing)


def misplaced(order, parents):
    """The first (name, parent) in which the parent does not stand earlier."""
    for position, name in enumerate(order):
        for parent in parents.get(name, []):
            if parent not in order[:position]:
                return name, parent
    return None


def order_trials(graphs, backward):
    for out, parents in graphs:
        def judge(order, out=out, parents=parents):
            require_nodes(order, out, parents)
            if pair := misplaced(order[::-1] if backward else order, parents):
                name, parent = pair
                raise Failure(f"{parent} comes before {name}, which uses it, so it would push too early." if backward
                              else f"{name} comes before its parent {parent}.", name, parent)
        yield out, parents, judge


def orders_to_judge(nodes, parents):
    """A right order, and lists one change away from it."""
    right = sorted(nodes, key=lambda name: (len(ancestors(name, parents)), name))
    yield right
    yield right[::-1]
    yield right + right[-1:]
    yield right[:1] + right
    for i in range(len(right) - 1):
        yield right[:i] + [right[i + 1], right[i]] + right[i + 2:]
        yield right[:i] + right[i + 1:]


def predicate_trials(graphs):
    for out, whole in graphs:
        # Without its unused nodes, so that it does not matter whether an order has to list those.
        nodes = ancestors(out, whole)
        parents = {name: operands for name, operands in whole.items() if name in nodes}
        for order in orders_to_judge(nodes, parents):
            def judge(answer, order=order, parents=parents):
                twice = [name for name in order if order.count(name) > 1]
                pair = misplaced(order, parents)
                if not isinstance(answer, bool):
                    raise Failure(f"It returned {brief(answer)}, and should return True or False.")
                if answer and twice:
                    raise Failure(f"It should be False: {twice[0]} is listed twice.", twice[0])
                if answer and pair:
                    where = "comes later" if pair[1] in order else "is not in the list"
                    raise Failure(f"It should be False: {pair[0]} needs {pair[1]}, which {where}.", *pair)
                if not (answer or twice or pair):
                    raise Failure("It should be True: every name is listed once, after its parents.")
            yield order, parents, judge


def described(error):
    """A traceback of the learner's own lines."""
    report = traceback.TracebackException.from_exception(error)
    report.stack = traceback.StackSummary.from_list([frame for frame in report.stack if frame.filename == FILE][-4:])
    return "".join(report.format(chain=False))[-LONGEST_OUTPUT:]


def check(name, function, trials, send):
    if not callable(function):
        return {"message": "There is no function of this name."}
    for first, parents, judge in trials:
        trial = {"function": name, "call": f"{name}({first!r}, parents)", "parents": parents,
                 "nodes": [first] if isinstance(first, str) else first}
        send("trial", trial=trial)
        given = copy.deepcopy(parents)
        try:
            answer = function(copy.copy(first), given)
        except BaseException as error:
            return {**trial, "message": "It raised an error.", "error": described(error)}
        try:
            judge(answer)
            if any(given.get(node) != before for node, before in parents.items()):
                raise Failure("It changed parents, which its caller still needs.")
        except Failure as failure:
            return {**trial, "returned": brief(answer), "message": str(failure), "culprits": failure.culprits}
    return None


def run(request, post):
    request = json.loads(request)

    def send(kind, **fields):
        post(json.dumps({"type": kind, **fields}))

    code, scope, output = request["code"], {"__name__": "__main__"}, Output(send)
    linecache.cache[FILE] = (len(code), None, code.splitlines(True), FILE)
    send("trial")
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            exec(compile(code, FILE, "exec"), scope)
    except BaseException as error:
        send("error", text=described(error))
        if isinstance(error, SyntaxError):
            return
    if not request.get("check"):
        return
    graphs = [*GRAPHS, *random_graphs(), *([request["graph"]] if request.get("graph") else [])]
    # Prints inside the functions would repeat for every graph.
    with contextlib.redirect_stdout(Output(lambda kind, text: None)):
        for name, trials in [("topo_order", order_trials(graphs, False)), ("is_topological", predicate_trials(graphs)),
                             ("backward_order", order_trials(graphs, True))]:
            send("result", function=name, failure=check(name, scope.get(name), trials, send))
