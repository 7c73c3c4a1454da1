// Checks one Python node with the start rules, and starts it with real Python.
import { inMemory } from "./internals.mjs";
import { askPython } from "./python.mjs";

const START_RULES = /^(SYNTAX_INVALID|ENTRY_MISSING|IMPORT_INVALID|ARGS_INVALID|ENV_INVALID|API_MISUSED)$/;

export const SCRIPT = { path: "node.py" };
export const OPERATOR = { operator: { python: "node.py" } };
export const COMMAND = { build: "pip install -e .", path: "tool" };
export const asModule = (name) => ({ path: "python3", args: `-m ${name}` });

export const pyproject = (reference, more = "") =>
  `[project]\nname = "kit"\nversion = "1"\nscripts = {tool = "${reference}"}\n${more}\n`;

export function inspectStart(files, node = SCRIPT, options = {}) {
  const nodes = [node].flat().map((each, index) => ({ id: `n${index}`, ...each }));
  return inMemory({ "graphvet.toml": "", "flow.yml": JSON.stringify({ nodes }), ...files }, options);
}

export const startFindings = (...given) =>
  inspectStart(...given).report.warnings.filter(({ code }) => START_RULES.test(code));
export const startCodes = (...given) => startFindings(...given).map(({ code }) => code);

/** Starts each node as dora would, in a child of one process, with an empty stand-in for dora's module. */
const LAUNCHER = `
import importlib, os, pathlib, re, runpy, shlex, sys, tempfile, types

def launch(node, files):
    sys.modules["dora"] = types.SimpleNamespace(Node=list, DoraStatus=None)
    env = {name: str(value) for name, value in node.get("env", {}).items()}
    os.environ.update(env)
    sys.path[:1] = [os.path.abspath(each) for each in env.get("PYTHONPATH", "").split(":") if each]
    if "build" in node:
        sys.path.append(os.path.abspath("src" if os.path.isdir("src") else "."))
    words = shlex.split(node.get("args", ""))
    if "operator" in node:
        file = pathlib.Path(node["operator"]["python"]).resolve()
        sys.path[:] = [os.getcwd(), *sys.path, str(file.parent)]
        importlib.import_module(file.stem).Operator().on_event
    elif node["path"] == "tool":
        sys.argv = ["tool", *words]
        module, name = re.search('tool = "(.*):(.*?)"', files["pyproject.toml"]).groups()
        getattr(importlib.import_module(module), name)()
    elif words[:1] == ["-m"]:
        sys.argv = words[1:]
        sys.path.insert(0, os.getcwd())
        runpy.run_module(words[1], run_name="__main__")
    else:
        sys.argv = words if node["path"] == "python3" else [node["path"], *words]
        sys.path.insert(0, os.path.dirname(os.path.abspath(sys.argv[0])))
        exec(compile(open(sys.argv[0], "rb").read(), "", "exec"), {"__name__": "__main__", "__file__": sys.argv[0]})

def judge(files, node):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            path = pathlib.Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        child = os.fork()
        if child == 0:
            try:
                os.chdir(folder)
                sys.stdout = sys.stderr = open(os.devnull, "w")
                launch(node, files)
                os._exit(0)
            except BaseException as error:
                os._exit(0 if isinstance(error, SystemExit) and not error.code else 1)
        return os.waitpid(child, 0)[1] == 0`;

/**
 * For cases `[title, files, node]`, the titles on which the rule, real Python and `starts` do not all agree.
 */
export function disagreements(code, starts, cases) {
  const byPython = askPython(
    LAUNCHER,
    cases.map(([, files, node = SCRIPT]) => [files, node]),
  );
  return cases.flatMap(([title, files, node], index) => {
    const codes = startCodes(files, node).join();
    if (byPython[index] !== starts) return [`${title}: Python ${starts ? "fails" : "starts"}`];
    return codes === (starts ? "" : code) ? [] : [`${title}: found [${codes}]`];
  });
}
