// Checks of one reader with no graph around it. They are many times quicker than a whole report, so they try more.
import { dirname } from "node:path";
import { internals } from "../../tests/support/internals.mjs";

const {
  cmakeProjectIn,
  factsOf,
  ignoreCommentsIn,
  memoryHost,
  pythonPackageIn,
  readContractFile,
  manifestIn,
  stepsOf,
} = internals;

/** A reader that gives spans, or none. It must not throw, and each span must lie inside its file. */
function reader(read) {
  return function* ({ name, project }) {
    const host = memoryHost({ [name.split("/").at(-1)]: project.textOf(name) });
    const path = `${host.cwd}/${name.split("/").at(-1)}`;
    const file = host.read(path);
    for (const {
      file: { text },
      start,
      end,
    } of "text" in file ? read({ file, path, host }) : []) {
      if (!(start >= 0 && start <= end && end <= text.length)) yield `the span ${start}..${end} lies outside its file`;
    }
  };
}

export const codeReader = reader(({ file, path, host }) => {
  const language = path.endsWith(".py") ? "python" : path.endsWith(".rs") ? "rust" : "c";
  const alone = {
    starts: [file],
    files: [file],
    libraries: [],
    modules: new Map(),
    roots: new Map(),
    unread: [],
  };
  const { outputs, inputs, env, requiredEnv } = factsOf({ language, isOperator: false, ...alone }, host);
  return [...outputs.names, ...inputs.names, ...env, ...requiredEnv].map(({ at }) => at);
});

export const buildReader = reader(({ file, path, host }) => {
  if (path.endsWith("Cargo.toml")) manifestIn(dirname(path), host);
  else if (path.endsWith("CMakeLists.txt")) cmakeProjectIn(host.cwd, host);
  else if (path.endsWith("build.sh")) stepsOf(file.text, host.cwd, host);
  else pythonPackageIn(host.cwd, host);
  return [];
});

export const contractReader = reader(({ path, host }) => readContractFile(path, host).flaws.map(({ at }) => at));

export const commentReader = reader(({ file }) => ignoreCommentsIn(file).flatMap(({ at, codes }) => [at, ...codes]));
