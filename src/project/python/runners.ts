// The command lines of the tools that manage a Python environment and start programs in it.
import { CommandLine, type FlagTable, flagTable } from "../flags";

export type Runner = "uv" | "poetry" | "pixi" | "conda" | "pdm" | "pipenv" | "hatch";

/** Flags of most uv commands. They choose versions, indexes and output, but not what is installed where. */
export const UV_FLAGS = `-q --quiet -v --verbose --color= --no-progress --offline --native-tls --system-certs --preview
  --allow-insecure-host= -n --no-cache --cache-dir= --refresh --refresh-package= -p= --python= --managed-python
  --no-managed-python --no-python-downloads --python-preference= --index= --default-index= -i= --index-url=
  --extra-index-url= -f= --find-links= --no-index --index-strategy= --keyring-provider= -U --upgrade -P=
  --upgrade-package= --resolution= --prerelease= --fork-strategy= --exclude-newer= --reinstall --reinstall-package=
  --link-mode= --compile-bytecode -C= --config-setting= --no-build-isolation --no-build-isolation-package=`;
const UV_PROJECT_FLAGS = `--directory= --project= --package= --all-packages --extra= --all-extras --no-extra= --dev --no-dev
  --group= --no-group= --all-groups --no-default-groups --no-editable --exact --inexact --locked --frozen --active
  --no-binary --no-binary-package= --no-build-package=`;
const UV_RUN_FLAGS = `-m --module -s --script --no-sync --no-project --isolated --env-file= --no-env-file -w= --with=
  --with-editable= --with-requirements=`;
const UV_VENV_FLAGS = "--seed -c --clear --allow-existing --system-site-packages --relocatable --prompt=";

const UV = flagTable(UV_FLAGS, UV_PROJECT_FLAGS);
const UV_BY_COMMAND = new Map([
  ["run", flagTable(UV_FLAGS, UV_PROJECT_FLAGS, UV_RUN_FLAGS)],
  ["venv", flagTable(UV_FLAGS, UV_VENV_FLAGS, "--directory=")],
]);

interface Syntax {
  readonly tool: Runner;
  readonly flags: FlagTable;
  /** The flags that name its working directory, its project and its environment. */
  readonly directory?: readonly string[];
  readonly project?: readonly string[];
  readonly environment?: readonly string[];
}

const CONDA: Syntax = {
  tool: "conda",
  flags: flagTable("-n= --name= -p= --prefix= --cwd= --no-capture-output --live-stream -v --verbose"),
  directory: ["--cwd"],
  environment: ["-n", "--name", "-p", "--prefix"],
};
const SYNTAXES = new Map(
  Object.entries<Syntax>({
    uv: { tool: "uv", flags: UV, directory: ["--directory"], project: ["--project"] },
    poetry: {
      tool: "poetry",
      flags: flagTable(`-C= --directory= -P= --project= -q --quiet -v --verbose -n --no-interaction --ansi --no-ansi
        --no-cache --with= --without= -E= --extras= --all-extras --all-groups --sync --compile`),
      directory: ["-C", "--directory"],
      project: ["-P", "--project"],
    },
    pixi: {
      tool: "pixi",
      flags: flagTable(`-m= --manifest-path= -e= --environment= -a --all --frozen --locked --as-is --no-install
        -q --quiet -v --verbose --color= --no-progress`),
      project: ["-m", "--manifest-path"],
      environment: ["-e", "--environment"],
    },
    pdm: { tool: "pdm", flags: flagTable("-p= --project= -q --quiet -v --verbose"), project: ["-p", "--project"] },
    pipenv: { tool: "pipenv", flags: flagTable("-q --quiet") },
    hatch: { tool: "hatch", flags: flagTable("-e= --env= -q --quiet"), environment: ["-e", "--env"] },
    conda: CONDA,
    mamba: CONDA,
    micromamba: CONDA,
  }),
);

export interface RunnerCall {
  readonly tool: Runner;
  /** Such as `run` or `sync`. Empty when an unknown flag comes before it. */
  readonly command: string;
  /** All the flags, and the words after the command. For `run`, the operands are the program and its arguments. */
  readonly line: CommandLine;
  /** As written. */
  readonly directory: string | undefined;
  readonly project: string | undefined;
  readonly environmentName: string | undefined;
}

export function isRunner(program: string): boolean {
  return SYNTAXES.has(program);
}

/** `words` follow the program. */
export function runnerCallOf(program: string, words: readonly string[]): RunnerCall | undefined {
  const syntax = SYNTAXES.get(program);
  if (!syntax) return undefined;
  const { tool, flags, directory = [], project = [], environment = [] } = syntax;
  const { operands } = new CommandLine(words, flags, 1);
  const [command = ""] = operands;
  const own = words.toSpliced(words.length - operands.length, 1);
  const table = (tool === "uv" && UV_BY_COMMAND.get(command)) || flags;
  const line = new CommandLine(own, table, command === "run" ? 1 : undefined);
  return {
    tool,
    command,
    line,
    directory: line.last(...directory),
    project: line.last(...project),
    environmentName: line.last(...environment),
  };
}
