// The probes of the machine that this process runs on. These are the only programs that `preflight` starts.
import { isAbsolute } from "node:path";
import * as v from "valibot";
import { IS_PYTHON_2, type Probes, type PythonAnswers, type PythonQuestions } from "../../source/probes";
import { isolatedVariables } from "../search-path";
import { deviceAccess } from "./device";
import { PYTHON_SCRIPT } from "./python-script";
import { type Outcome, programRunner } from "./run";

const ANSWERS = v.object({
  facts: v.object({
    version: v.pipe(v.string(), v.regex(/^\d+\.\d+\.\d+$/)),
    executable: v.string(),
    prefix: v.string(),
    searchPath: v.array(v.string()),
    isExternallyManaged: v.boolean(),
    hasPip: v.boolean(),
    hasEnsurepip: v.boolean(),
  }),
  modules: v.array(
    v.variant("is", [
      v.object({ is: v.literal("missing"), name: v.string() }),
      v.object({ is: v.literal("found"), origin: v.nullable(v.string()) }),
      v.object({ is: v.literal("unknown"), hook: v.string() }),
    ]),
  ),
  sources: v.array(
    v.variant("is", [
      v.object({ is: v.picklist(["valid", "unknown"]) }),
      v.object({ is: v.literal("invalid"), message: v.string(), line: v.number(), column: v.number() }),
    ]),
  ),
});

function pythonAnswersIn(output: string, { modules, sources }: PythonQuestions): PythonAnswers | string {
  // A wrapper script may print before and after the interpreter does.
  const line = output.split(/\r?\n/).findLast((each) => each.startsWith('{"facts"') || each === '"python 2"');
  if (line === '"python 2"') return IS_PYTHON_2;
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), ANSWERS), line);
  const isWhole =
    parsed.success &&
    parsed.output.modules.length === modules.length &&
    parsed.output.sources.length === sources.length;
  return isWhole ? parsed.output : "did not answer as Python does";
}

function readOutput<Answer>(outcome: Outcome, read: (output: string) => Answer | string): Answer | string {
  if (typeof outcome === "string") return outcome;
  return outcome.status === 0 ? read(outcome.output) : `failed (exit status ${outcome.status})`;
}

export function machineProbes(cwd: string, run = programRunner()): Probes {
  return {
    doraVersion(dora) {
      // The `dora` of a wheel is a Python script.
      const env = { ...process.env, PYTHONDONTWRITEBYTECODE: "1" };
      return readOutput(run(dora, { args: ["--version"], cwd, env }), (output) => {
        const version = /^dora(?:-cli|-rs-cli)? v?(\d+\.\d+\.\d+[\w.+-]{0,40})(?:\s|$)/m.exec(output)?.[1];
        return version ? { version } : "did not print a version of dora";
      });
    },
    uvPython(uv, folder) {
      const env = { ...process.env, UV_OFFLINE: "1", UV_PYTHON_DOWNLOADS: "never" };
      const outcome = run(uv, { args: ["python", "find"], cwd: folder, env });
      if (typeof outcome === "string") return outcome;
      if (outcome.status !== 0) return { path: null };
      const path = outcome.output.trim();
      return isAbsolute(path) ? { path } : "did not print a path";
    },
    python({ path, variables }, questions) {
      const env = { ...isolatedVariables(), ...variables };
      const outcome = run(path, {
        args: ["-S", "-B", "-c", PYTHON_SCRIPT],
        cwd,
        env,
        input: JSON.stringify(questions),
      });
      return readOutput(outcome, (output) => pythonAnswersIn(output, questions));
    },
    device: deviceAccess,
  };
}
