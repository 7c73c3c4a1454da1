// npm run bench:start-valid -- [FOLDER]...
// Checks that valid Python is never blamed: each file that real Python compiles must parse, and must have each name
// that Python's symbol table gives it. With no folder, it reads the standard library of `PYTHON`.
import { execFileSync } from "node:child_process";
import { internals } from "../tests/support/internals.mjs";
import { PYTHON } from "../tests/support/python.mjs";

const LIST = `
import ast, json, pathlib, symtable, sys, sysconfig

class AsImported(ast.NodeTransformer):
    def visit_If(self, node):
        if ast.unparse(node.test) in ("__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING"):
            node.body = [ast.Pass()]
        return self.generic_visit(node)
    def visit_AnnAssign(self, node):
        return node if node.value else ast.Pass()
    def visit_ExceptHandler(self, node):
        node.name = None
        return self.generic_visit(node)
    def visit_Delete(self, node):
        return ast.Pass()
    def visit_ListComp(self, node):
        return ast.Constant(0)
    visit_SetComp = visit_DictComp = visit_ListComp

files = []
for folder in sys.argv[1:] or [sysconfig.get_path("stdlib")]:
    for path in sorted(pathlib.Path(folder).rglob("*.py")):
        if "site-packages" in path.relative_to(folder).parts:
            continue
        try:
            compile(path.read_bytes(), "", "exec")
            table = symtable.symtable(ast.unparse(AsImported().visit(ast.parse(path.read_text("utf-8-sig")))), "", "exec")
        except (SyntaxError, ValueError, OSError, RecursionError):
            continue
        names = [each.get_name() for each in table.get_symbols() if each.is_assigned() or each.is_imported()]
        files.append([str(path), names])
print(json.dumps(["==%d.%d.*" % sys.version_info[:2], files]))`;

const { nodeHost, readModuleNames, syntaxFailureIn } = internals;
const args = ["-W", "ignore", "-c", LIST, ...process.argv.slice(2)];
const [range, listed] = JSON.parse(execFileSync(PYTHON, args, { maxBuffer: 2 ** 30 }));

const counts = { files: listed.length, blamed: 0, names: 0, "names not found": 0, "files with open names": 0 };
for (const [path, wanted] of listed) {
  const file = nodeHost(process.cwd()).read(path);
  const failure = syntaxFailureIn(file.text, [range]);
  const { names, isOpen } = readModuleNames(file);
  const lacking = isOpen ? [] : wanted.filter((name) => !names.includes(name));
  if (failure) console.log(`${path}:${failure.start[0]}: ${failure.message}`);
  if (lacking.length > 0) console.log(`${path}: no ${lacking.join(", ")}`);
  counts.blamed += failure ? 1 : 0;
  counts.names += isOpen ? 0 : wanted.length;
  counts["names not found"] += lacking.length;
  counts["files with open names"] += isOpen ? 1 : 0;
}
console.log(`Python ${range}`, counts);
process.exitCode = counts.blamed + counts["names not found"] > 0 ? 1 : 0;
