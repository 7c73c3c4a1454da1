// What a Python environment has installed, without running any code that is installed in it.
import { spawnSync } from "node:child_process";
import { delimiter, join, resolve } from "node:path";
import type { PythonEnvironment } from "../dataflow/registry/launchable";
import { canonicalName } from "../dataflow/registry/manifest";
import { code } from "../findings/wording";
import { Unreadable } from "../source/file";
import type { Files } from "../source/files";
import type { Interpreter } from "./interpreter";

const TIME_LIMIT_MS = 1500;
/** A server asks again after this long, in case the environment was made anew or repaired. */
const KEEP_MS = 30_000;
const MARKER = "search path:";

/** Lets `site` work out the search path, with the parts that would run `.pth` lines and customize modules cut out. */
const PROBE = `import sys
del sys.path[0]
import site
site.addpackage = site.execsitecustomize = site.execusercustomize = lambda *ignored: None
site.main()
sys.stdout.buffer.write("\\0".join(["${MARKER}"] + sys.path).encode("utf-8", "surrogateescape"))`;

/** The search path, or why there is none. */
function probe(path: string): string[] | string {
  const flags = ["-E", "-S", "-B", ...(process.env.PYTHONNOUSERSITE ? ["-s"] : [])];
  const run = spawnSync(path, [...flags, "-c", PROBE], {
    encoding: "utf8",
    timeout: TIME_LIMIT_MS,
    killSignal: "SIGKILL",
    stdio: ["ignore", "pipe", "ignore"],
  });
  const failure = (run.error as NodeJS.ErrnoException | undefined)?.code;
  if (failure === "ETIMEDOUT") return `gave no answer in ${TIME_LIMIT_MS} ms`;
  if (failure || run.status !== 0) return `failed (${failure ?? run.signal ?? `exit status ${run.status}`})`;
  const [marker, ...folders] = run.stdout.split("\0");
  return marker?.endsWith(MARKER) ? folders : "did not answer as Python does";
}

/** A folder, and those that its `.pth` files add, as editable installs do. */
function withPathFiles(folder: string, files: Files): string[] {
  const added = files.list(folder).flatMap((name) => {
    const file = name.endsWith(".pth") ? files.read(join(folder, name)) : undefined;
    return !file || file instanceof Unreadable
      ? []
      : file.text.split(/\r?\n/).filter((line) => !/^(#|import\s|\s*$)/.test(line));
  });
  return [folder, ...added.map((line) => resolve(folder, line.trimEnd()))];
}

function versionIn(record: string, wanted: string, files: Files): string | undefined {
  const isFolder = files.kind(record) === "folder";
  const file = files.read(isFolder ? join(record, record.endsWith(".dist-info") ? "METADATA" : "PKG-INFO") : record);
  if (file instanceof Unreadable) return undefined;
  const header = (name: string): string | undefined => new RegExp(`^${name}:[ \\t]*(\\S+)`, "im").exec(file.text)?.[1];
  return canonicalName(header("Name") ?? "") === wanted ? header("Version") : undefined;
}

function installed(wanted: readonly string[], folders: readonly string[], files: Files): Map<string, string> {
  const versions = new Map<string, string>();
  for (const folder of folders) {
    for (const entry of files.list(folder).filter((name) => /\.(dist|egg)-info$/.test(name))) {
      for (const name of wanted.filter((each) => !versions.has(each) && canonicalName(entry).startsWith(`${each}-`))) {
        const version = versionIn(join(folder, entry), name, files);
        if (version) versions.set(name, version);
      }
    }
  }
  return versions;
}

/** Keeps each interpreter's search path. What lies on that path is read afresh each time. */
export class Pythons {
  readonly #answers = new Map<string, { at: number; answer: string[] | string }>();

  environment({ name, path }: Interpreter, wanted: readonly string[], cwd: string, files: Files): PythonEnvironment {
    if (!path) return { name, problem: `no Python was found as ${code(name)}`, versions: new Map() };
    const known = this.#answers.get(path);
    const entry = known && Date.now() - known.at < KEEP_MS ? known : { answer: probe(path), at: Date.now() };
    this.#answers.set(path, entry);
    const { answer } = entry;
    if (typeof answer === "string")
      return { name: path, problem: `the interpreter ${code(path)} ${answer}`, versions: new Map() };
    const extra = (process.env.PYTHONPATH ?? "")
      .split(delimiter)
      .flatMap((folder) => (folder ? [resolve(cwd, folder)] : []));
    const folders = [...extra, ...answer.flatMap((folder) => withPathFiles(folder, files))];
    return { name: path, problem: undefined, versions: installed(wanted, folders, files) };
  }
}
