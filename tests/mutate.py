"""Break the source in small ways, and list the breaks that the tests do not notice.

    python tests/mutate.py samurai_sim/rulings/melee.py --tests tests/rulings/test_play.py [--most 40] [--lines 30 52]

No file is changed. Each mutant runs in a forked process, against the tests that reach its line, quickest first.
"""

import argparse
import ast
import copy
import json
import os
import random
import signal
import sys
import tempfile
import time
from collections import defaultdict
from importlib.machinery import SourceFileLoader
from pathlib import Path

import hypothesis
import matplotlib.pyplot  # noqa: F401, loaded once for all the forks
import pytest

SWAPS = {
    **{ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq},
    **{ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is, ast.And: ast.Or, ast.Or: ast.And},
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult},
    **{ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd},
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "argmin": "argmax", "argmax": "argmin"}


def variants(node):
    """Each way to break one node."""

    def changed(**fields):
        twin = copy.copy(node)
        vars(twin).update(fields)
        return twin

    match node:
        case ast.Compare(ops=[op]) if type(op) in SWAPS:
            yield changed(ops=[SWAPS[type(op)]()])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            yield changed(op=SWAPS[type(op)]())
        case ast.UnaryOp(op=ast.Not() | ast.Invert() | ast.USub()):
            yield node.operand
        case ast.Constant(value=bool()):
            yield changed(value=not node.value)
        case ast.Constant(value=int() | float()):
            yield changed(value=node.value + 1)
        case ast.Call(func=ast.Name(id="at_most"), args=[first, second]):
            yield ast.Compare(first, [ast.LtE()], [second])  # it loses the tolerance
        case ast.Call(func=ast.Name(id=name)) if name in OPPOSITES:
            yield changed(func=ast.Name(OPPOSITES[name], ast.Load()))
        case ast.Call(func=ast.Attribute(attr=name)) if name in OPPOSITES:
            yield changed(func=ast.Attribute(node.func.value, OPPOSITES[name], ast.Load()))
    if isinstance(node, ast.Call):
        for keyword in node.keywords:
            if keyword.arg in ("rules", "order", "facing", "cover", "round", "seed"):
                yield changed(keywords=[other for other in node.keywords if other is not keyword])


def mutants(path):
    """`(line, what changes, the module's tree)` for each break inside a function's body."""
    tree = ast.parse(path.read_text("utf-8"))
    bodies = [line for each in ast.walk(tree) if isinstance(each, ast.FunctionDef) for line in each.body]
    for node in dict.fromkeys(node for line in bodies for node in ast.walk(line)):
        for broken in variants(node):
            change = f"{ast.unparse(node)[:70]}  ->  {ast.unparse(broken)[:70]}"
            yield node.lineno, change, lambda node=node, broken=broken: Swap(node, broken).visit(tree)


class Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return (
            ast.fix_missing_locations(ast.copy_location(self.new, node))
            if node is self.old
            else self.generic_visit(node)
        )


class Coverage:
    """A pytest plugin that notes which tests reach each line, and how long they take."""

    def __init__(self, files):
        self.files, self.reaching, self.seconds = set(map(str, files)), defaultdict(set), {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        def trace(frame, event, arg):
            if frame.f_code.co_filename in self.files:
                self.reaching[f"{frame.f_code.co_filename}:{frame.f_lineno}"].add(item.nodeid)
                return trace
            return None

        start = time.process_time()
        sys.settrace(trace)
        try:
            return (yield)
        finally:
            sys.settrace(None)
            self.seconds[item.nodeid] = time.process_time() - start


class Only:
    """A pytest plugin that runs just those tests, in that order, and shrinks no failure."""

    def __init__(self, tests):
        self.place = {test: place for place, test in enumerate(tests)}

    def pytest_collection(self):
        hypothesis.settings.register_profile("mutant", hypothesis.settings(), phases=["explicit", "generate"])
        hypothesis.settings.load_profile("mutant")

    def pytest_collection_modifyitems(self, items):
        items[:] = sorted((item for item in items if item.nodeid in self.place), key=lambda i: self.place[i.nodeid])


def forked(action, seconds=None):
    """The exit status of an action in a silent child process, which may use that much processor time."""
    if child := os.fork():
        return os.waitpid(child, 0)[1]
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds or 0)
    try:
        os._exit(int(action()))
    finally:
        os._exit(1)


def run(files, plugin):
    return pytest.main([*files, "-x", "-n", "0", "--tb=no", "-p", "no:cacheprovider"], [plugin])


def survives(path, broken_tree, tests, seconds):
    def action():
        load = SourceFileLoader.get_code

        def get_code(loader, name):
            return compile(broken_tree(), str(path), "exec") if loader.path == str(path) else load(loader, name)

        SourceFileLoader.get_code = get_code
        return run(dict.fromkeys(test.partition("::")[0] for test in tests), Only(tests))

    return bool(forked(action, 10 + 3 * sum(seconds[test] for test in tests)) == 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--tests", nargs="+", default=["tests"])
    parser.add_argument("--most", type=int, default=10**6, help="try a seeded sample of this many mutants")
    parser.add_argument("--lines", type=int, nargs="+", help="only the mutants on these lines")
    given = parser.parse_args()

    with tempfile.NamedTemporaryFile("r") as found:

        def measure():
            status = run(given.tests, coverage := Coverage(given.sources))
            Path(found.name).write_text(json.dumps([coverage.reaching, coverage.seconds], default=list))
            return status

        if forked(measure):
            sys.exit("The tests fail before anything is broken.")
        reaching, seconds = json.load(found)

    every = [(path, *each) for path in given.sources for each in mutants(path) if each[0] in (given.lines or each[:1])]
    chosen = sorted(random.Random(0).sample(range(len(every)), min(given.most, len(every))))
    left = 0
    for path, line, change, broken_tree in (every[index] for index in chosen):
        tests = sorted(reaching.get(f"{path}:{line}", ()), key=seconds.get)
        if not tests or survives(path, broken_tree, tests, seconds):
            left += 1
            print(f"{path.name}:{line}: {'survived' if tests else 'not reached'}: {change}", flush=True)
    print(f"{len(chosen) - left} of {len(chosen)} mutants were caught ({len(every)} are possible).")


if __name__ == "__main__":
    main()
