"""Lists the one-edit faults that a Python node can be given. bench/start.mjs tries them.

The places come from Python's own parser, so they do not depend on what graphvet understands.
Reads a list of nodes as JSON, and prints a list of faults for each.
"""

import ast
import json
import random
import sys
from pathlib import Path

pick = random.Random(24).choice


class File:
    def __init__(self, path):
        self.path = str(path)
        self.data = Path(path).read_bytes()
        self.tree = ast.parse(self.data)
        self.starts = [0]
        for line in self.data.splitlines(keepends=True):
            self.starts.append(self.starts[-1] + len(line))

    def span(self, node):
        return self.starts[node.lineno - 1] + node.col_offset, self.starts[node.end_lineno - 1] + node.end_col_offset

    def text(self, node):
        return self.data[slice(*self.span(node))].decode()

    def edit(self, kind, what, node, new):
        start, end = self.span(node)
        text = (self.data[:start] + new.encode() + self.data[end:]).decode()
        return {"kind": kind, "what": what, "file": self.path, "line": node.lineno, "text": text}

    def all(self, *types):
        return [node for node in ast.walk(self.tree) if isinstance(node, types)]

    def calls(self, name):
        return [call for call in self.all(ast.Call) if getattr(call.func, "attr", getattr(call.func, "id", "")) == name]


def one(nodes):
    return [pick(nodes)] if nodes else []


def literal(node):
    return node.value if isinstance(node, ast.Constant) else None


def compiles(text):
    try:
        compile(text, "", "exec")
        return True
    except SyntaxError:
        return False


def project_module(statement, importer, roots):
    """The file of the project that a `from` statement imports from."""
    for root in [Path(importer.path).parents[statement.level - 1]] if statement.level else roots:
        stem = Path(root, *(statement.module or "").split("."))
        for path in (stem / "__init__.py", stem.with_suffix(".py")):
            if path.is_file():
                return path
    return None


def syntax_faults(file):
    edits = []
    for node in one(file.all(ast.If, ast.For, ast.While, ast.FunctionDef)):
        edits.append(file.edit("syntax", "no colon", node, file.text(node).replace(":\n", "\n", 1)))
    for node in one(file.all(ast.Call)):
        edits.append(file.edit("syntax", "no bracket", node, file.text(node)[:-1]))
    for node in one([node for node in file.all(ast.Constant) if isinstance(node.value, str)]):
        edits.append(file.edit("syntax", "no quote", node, file.text(node)[:-1]))
    for node in one(file.all(ast.Assign, ast.Expr)):
        edits.append(file.edit("syntax", "indent", node, " " + file.text(node)))
    for node in one(file.all(ast.Compare)):
        edits.append(file.edit("syntax", "= for ==", node, file.text(node).replace("==", "=")))
    return [edit for edit in edits if not compiles(edit["text"])]


def entry_faults(file, node):
    wanted = ["Operator", "on_event"] if node["how"] == "operator" else [node.get("function")]
    for definition in file.all(ast.FunctionDef, ast.ClassDef):
        if definition.name in wanted:
            name = definition.name
            yield file.edit("entry", f"no {name}", definition, file.text(definition).replace(name, name + "2", 1))
    if "declaredIn" in node:
        text = Path(node["declaredIn"]).read_text().replace(node["module"] + ":", node["module"] + "s:")
        yield {"kind": "entry", "what": "no module", "file": node["declaredIn"], "line": 1, "text": text}


def import_faults(file, statement, is_script):
    text = file.text(statement)
    head, _, names = text.partition(" import ")
    first = statement.names[0].name
    if first != "*":
        yield file.edit("import", "no name", statement, f"{head} import {names.replace(first, first + 'x', 1)}")
    # A top-level name that the project lacks may be installed: that is for `preflight`.
    if statement.module and (statement.level or "." in statement.module):
        yield file.edit("import", "no module", statement, f"{head}x import {names}")
    if is_script and not statement.level:
        yield file.edit("import", "relative", statement, text.replace("from ", "from .", 1))


def args_faults(file):
    if not file.calls("parse_args"):
        return
    yield {"kind": "args", "what": "unknown flag", "args": "--walnut 3"}
    for call in file.calls("add_argument"):
        flag = literal(call.args[0])
        options = {keyword.arg: keyword.value for keyword in call.keywords}
        if not str(flag).startswith("-"):
            continue
        if getattr(options.get("type"), "id", "") in ("int", "float") or "choices" in options:
            yield {"kind": "args", "what": f"value of {flag}", "args": f"{flag} walnut"}
    for call in one(file.calls("add_argument")):
        added = f'{file.text(call.func)}("--walnut", required=True); {file.text(call)}'
        yield file.edit("args", "required flag", call, added)


def env_faults(file):
    """Each direct conversion that no `try` surrounds, at start or not."""
    guarded = {id(inner) for block in file.all(ast.Try) for part in block.body for inner in ast.walk(part)}
    for call in file.calls("int") + file.calls("float"):
        read = call.args[0] if call.args and id(call) not in guarded else None
        if isinstance(read, ast.Call) and file.text(read.func) in ("os.getenv", "os.environ.get"):
            name = literal(read.args[0])
        else:
            name = isinstance(read, ast.Subscript) and file.text(read.value) == "os.environ" and literal(read.slice)
        if name:
            yield {"kind": "env", "what": name, "env": {name: "12px"}, "line": call.lineno}


def api_faults(file):
    sends = [call for call in file.calls("send_output") if len(call.args) > 1]
    for call in one(sends):
        yield file.edit("api", "data", call.args[1], pick(["[1, 2]", '"done"', "3", "{}"]))
    for call in one([call for call in sends if isinstance(call.func, ast.Attribute)]):
        yield file.edit("api", "method", call.func, file.text(call.func.value) + ".send")
    for index in one([index for index in file.all(ast.Subscript) if literal(index.slice) == "value"]):
        yield file.edit("api", "key", index.slice, '"data"')
    for test in one([test for test in file.all(ast.Compare) if literal(test.comparators[0]) == "INPUT"]):
        yield file.edit("api", "type", test.comparators[0], '"input"')
    for function in file.all(ast.FunctionDef):
        if function.name == "on_event" and isinstance(function.body[-1], ast.Return):
            yield file.edit("api", "status", function.body[-1], "pass")


def faults_of(node):
    program = File(node["file"])
    yield from entry_faults(program, node)
    yield from args_faults(program)
    yield from env_faults(program)
    yield from api_faults(program)
    files = [program]
    for file in files:
        yield from syntax_faults(file)
        for statement in file.tree.body:
            path = isinstance(statement, ast.ImportFrom) and project_module(statement, file, node["roots"])
            if path:
                yield from import_faults(file, statement, file is program and node["how"] == "script")
                if all(each.path != str(path) for each in files):
                    files.append(File(path))


print(json.dumps([list(faults_of(node)) for node in json.load(sys.stdin)]))
