"""Notes which function calls which while a program runs. python.py uses it; ../../runs/score.mjs explains the marks.

A function is (file, line of its name, name). A lambda, a comprehension or a class body calls as the named function
around it, and is never a callee. Top-level code is no caller. Needs Python 3.13.
"""

import ast
import dis
import inspect
import itertools
import sys
import types
from pathlib import Path

KINDS = ["function", "self", "method", "constructor", "property", "value", "implicit", "wrapper", "resume"]
RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
NATIVE = (types.BuiltinFunctionType, types.MethodDescriptorType, types.WrapperDescriptorType, types.MethodWrapperType)
FUNCTION = (ast.FunctionDef, ast.AsyncFunctionDef)


def last_name(node):
    return getattr(node, "attr", None) or getattr(node, "id", None)


class Definition:
    def __init__(self, file, node, around):
        self.key, self.name = (file, node.lineno, node.name), node.name
        self.first, self.last = min(part.lineno for part in [node, *node.decorator_list]), node.end_lineno
        self.is_method = bool(around) and isinstance(around[-1], ast.ClassDef)
        self.outermost = [*around, node][0].name
        self.decorators = {last_name(getattr(each, "func", each)) for each in node.decorator_list}
        self.wraps = set()  # If it is a closure that is returned: the parameters of the functions around it.
        if around and isinstance(around[-1], FUNCTION):
            returns = [each for each in ast.walk(around[-1]) if isinstance(each, ast.Return)]
            if any(last_name(part) == node.name for each in returns for part in ast.walk(each)):
                self.wraps = {arg.arg for each in around if isinstance(each, FUNCTION) for arg in each.args.args}


class Recorder:
    """`pairs` maps (caller, callee, route, kind, wrapped) to the line of a call. Test code ends a search for the caller."""

    def __init__(self, tool, sources, test_code):
        self.tool, self.pairs, self.seen, self.codes, self.native = tool, {}, {}, {}, set()
        self.classes, self.definitions, self.sites = set(), {}, {}
        self.test_code = {str(Path(file).absolute()) for file in test_code}
        for file in sources:
            path = str(Path(file).absolute())
            self.definitions[path] = []
            self.read(file, path, ast.parse(Path(file).read_bytes()), [])
        sys.monitoring.register_callback(tool, sys.monitoring.events.CALL, self.on_call)

    def read(self, file, path, parent, around):
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, FUNCTION):
                self.definitions[path].append(Definition(file, node, around))
            elif isinstance(node, ast.ClassDef):
                self.classes.add(node.name)
            elif isinstance(node, ast.Call):
                receiver = getattr(node.func, "value", None)
                own = last_name(getattr(receiver, "func", receiver)) in ("self", "cls", "super")
                self.sites[path, node.end_lineno, node.end_col_offset] = (last_name(node.func), own)
            self.read(file, path, node, [*around, node] if isinstance(node, (*FUNCTION, ast.ClassDef)) else around)

    def owner(self, code):
        """The innermost named function that holds `code`. Keeping the code object keeps its id unique."""
        if id(code) not in self.codes:
            names, found = code.co_qualname.split("."), None
            for each in self.definitions.get(code.co_filename, []):
                if each.first <= code.co_firstlineno <= each.last and each.name in names:
                    found = each
            self.codes[id(code)] = (found, code)
            if found:
                sys.monitoring.set_local_events(self.tool, code, sys.monitoring.events.CALL)
        return self.codes[id(code)][0]

    def is_named(self, code):
        return getattr(self.owner(code), "name", None) == code.co_name

    def on_start(self, code, frame):
        if self.is_named(code):
            self.note(frame.f_back, code, bool(code.co_flags & RESUMABLE))

    def on_call(self, code, offset, target, _argument):
        """Sees what PY_START cannot: who makes a generator or a coroutine, and C code that calls back."""
        if type(target) is types.MethodType:
            target = target.__func__
        if type(target) in NATIVE or (type(target) is type and target.__module__ == "builtins"):
            self.native.add((id(code), offset))
        elif type(target) is types.FunctionType and target.__code__.co_flags & RESUMABLE and self.is_named(target.__code__):
            return self.note(sys._getframe(1), target.__code__, False)
        return sys.monitoring.DISABLE

    def note(self, frame, callee, resumed):
        direct, wrapped = True, False
        while frame and frame.f_code.co_filename not in self.test_code:
            if frame.f_code.co_filename in self.definitions:
                key = (id(frame.f_code), frame.f_lasti, id(callee), resumed, direct, wrapped)
                if key not in self.seen:
                    self.seen[key] = self.record(frame, callee, resumed, direct, wrapped)
                if not self.seen[key]:
                    return
                wrapped = True
            else:
                direct = False
            frame = frame.f_back

    def record(self, frame, callee_code, resumed, direct, wrapped):
        """Returns whether the frame is a decorator's wrapper, so that its own caller is wanted too."""
        code, offset = frame.f_code, frame.f_lasti
        caller, callee = self.owner(code), self.owner(callee_code)
        if not caller:
            return False
        operation = dis.opname[code.co_code[offset]]
        _, end_line, _, end_column = next(itertools.islice(code.co_positions(), offset // 2, None))
        name, own = self.sites.get((code.co_filename, end_line, end_column), (None, False))
        is_call = operation.startswith("CALL")
        if resumed:
            kind = "resume"
        elif is_call and name == callee.name:
            kind = "function" if not callee.is_method else "self" if own else "method"
        elif is_call and (name in caller.wraps or caller.outermost in callee.decorators):
            kind = "wrapper"
        elif is_call and callee.name in ("__init__", "__new__"):
            kind = "constructor" if name in self.classes else "value"
        elif callee.name.startswith("__") and callee.name.endswith("__"):
            kind = "implicit"
        else:
            kind = "value" if is_call else "property" if "ATTR" in operation else "implicit"
        route = "direct" if direct and (id(code), offset) not in self.native else "through"
        self.pairs.setdefault((caller.key, callee.key, route, kind, wrapped), frame.f_lineno)
        return kind == "wrapper"


def declared_wrappers(sources):
    """The functions under `@wraps`, which may hand their call on in a way that no trace shows."""
    return {
        (file, node.lineno, node.name)
        for file in sources
        for node in ast.walk(ast.parse(Path(file).read_bytes()))
        if isinstance(node, FUNCTION) and any(last_name(getattr(each, "func", each)) == "wraps" for each in node.decorator_list)
    }


def summarize(sources, executed, pairs):
    """The truth file: each pair once, with the plainest of the marks that it was seen with."""
    functions = sorted(executed | {function for pair in pairs for function in pair[:2]})
    index = {function: number for number, function in enumerate(functions)}
    wrappers = declared_wrappers(sources) | {caller for caller, _, _, kind, _ in pairs if kind == "wrapper"}
    best = {}
    for (caller, callee, route, kind, wrapped), line in pairs.items():
        kind = "wrapper" if callee in wrappers and kind in ("value", "implicit") else kind
        marks, pair = (route, KINDS.index(kind), wrapped, line or caller[1]), (index[caller], index[callee])
        best[pair] = min(marks, best.get(pair, marks))
    return {
        "functions": [{"file": file, "name": name, "line": line} for file, line, name in functions],
        "pairs": [
            {"caller": caller, "callee": callee, "route": route, "kind": KINDS[kind], "wrapped": wrapped, "line": line}
            for (caller, callee), (route, kind, wrapped, line) in sorted(best.items())
        ],
    }
