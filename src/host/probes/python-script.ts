/**
 * What each interpreter runs, with `-S`. It reads `PythonQuestions` from stdin and prints `PythonAnswers` as its last
 * line. It imports only the standard library, and runs neither a `.pth` file's import lines nor `sitecustomize`: it
 * reads them. Python 2 must be able to parse it, so that it can say what it is.
 */
export const PYTHON_SCRIPT = String.raw`import sys
if sys.version_info[0] < 3:
    sys.stdout.write('\n"python 2"\n')
    sys.exit()
if sys.path and sys.path[0] == "":
    del sys.path[0]
import ast, json, os, re, site
from importlib.machinery import FrozenImporter, PathFinder

library = os.path.dirname(os.__file__)
import_lines = []

def text_of(path):
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read()
    except OSError:
        return ""

def read_pth(folder, name, known):
    path = os.path.join(folder, name)
    for line in text_of(path).splitlines() if os.path.isfile(path) else []:
        if line.startswith(("import ", "import\t")):
            import_lines.append((path, line))
        elif line.strip() and not line.startswith("#"):
            added = os.path.abspath(os.path.join(folder, line.rstrip()))
            if added not in sys.path and os.path.exists(added):
                sys.path.append(added)

site.addpackage = read_pth
site.execsitecustomize = site.execusercustomize = lambda: None
site.main()

def origin_of(name, folders):
    spec = PathFinder.find_spec(name, folders)
    return spec.origin if spec and spec.has_location else ""

# setuptools, hatch and pdm list the modules of an editable install. Any other hook is only searched for names.
editable, hooks = {}, []
for path, line in import_lines:
    names = re.findall(r"""(?:import\s+|__import__\(['"])(\w+)""", line)
    origins = [origin_of(name, sys.path) for name in names]
    text = "\n".join([line] + [text_of(each) for each in origins if each.endswith(".py") and os.path.dirname(each) != library])
    table = "__editable__" in line and re.search(r"^MAPPING\b[^=]*= *(\{.*\})$", text, re.M)
    redirects = re.findall(r"^F\.map_module(\(.*\))$", text, re.M)
    try:
        listed = dict(map(ast.literal_eval, redirects)) or ast.literal_eval(table.group(1))
        editable.update((name, re.sub(r"([\\/]__init__)?\.py$", "", place)) for name, place in listed.items())
    except (AttributeError, SyntaxError, TypeError, ValueError):
        hooks.append((path, text))

def hooks_on(folders):
    origins = [origin_of(name, folders) for name in ("sitecustomize", "usercustomize")]
    return hooks + [(each, text_of(each)) for each in origins if each and os.path.dirname(each) != library]

# A module's file, or the folders of a namespace package, or None.
def locate(dotted, folders):
    name = dotted.rpartition(".")[2]
    spec = PathFinder.find_spec(name, folders)
    if spec and spec.has_location:
        return spec.origin
    portions = [os.path.join(each, name) for each in folders] if spec else []
    mapped = editable.get(dotted, "")
    origin = mapped and not spec and origin_of(os.path.basename(mapped), [os.path.dirname(mapped)])
    if os.path.isdir(mapped):
        portions.append(mapped)
    is_parent = any(each.startswith(dotted + ".") for each in editable)
    return origin or portions or ([] if is_parent else None)

def missing_part(dotted, found):
    parts = dotted.split(".")
    for count in range(1, len(parts) + 1):
        if isinstance(found, list):
            found = locate(".".join(parts[:count]), found)
            if found is None:
                return ".".join(parts[:count])

def find(name, inner, before, after):
    folders = before + sys.path + after
    if name in sys.builtin_module_names or name == "__main__" or FrozenImporter.find_spec(name):
        return {"is": "found", "origin": None}
    missing = next(filter(None, (missing_part(each, folders) for each in [name] + inner)), None)
    if not missing:
        found = locate(name, folders)
        return {"is": "found", "origin": found if isinstance(found, str) else None}
    may_provide = r"""addsitedir|sys\.path(\.(insert|append|extend)|\[.*\] *=| *\+?=)|['"]%s['".]""" % re.escape(name)
    for path, text in hooks_on(folders):
        if re.search(may_provide, text):
            return {"is": "unknown", "hook": path}
    return {"is": "missing", "name": missing}

def check(source):
    try:
        compile(source.encode("utf-8"), "<source>", "exec", dont_inherit=True)
        return {"is": "valid"}
    except SyntaxError as error:
        return {"is": "invalid", "message": str(error.msg), "line": error.lineno or 1, "column": error.offset or 1}
    except Exception:
        return {"is": "unknown"}

questions = json.loads(sys.stdin.buffer.read().decode("utf-8"))
facts = {
    "version": "%d.%d.%d" % sys.version_info[:3],
    "executable": sys.executable or "",
    "prefix": sys.prefix,
    "searchPath": sys.path,
    "isExternallyManaged": sys.prefix == sys.base_prefix and os.path.isfile(os.path.join(library, "EXTERNALLY-MANAGED")),
    "hasPip": bool(origin_of("pip", sys.path)),
    "hasEnsurepip": bool(origin_of("ensurepip", sys.path)),
}
modules = [find(**each) for each in questions["modules"]]
sources = [check(each) for each in questions["sources"]]
sys.stdout.write("\n" + json.dumps({"facts": facts, "modules": modules, "sources": sources}) + "\n")
`;
