// The `harness` bin: a drop-in for the lab's `harness validate`.

import { type Command, Option } from "commander";
import { findingLines } from "../report/lines";
import { pythonJsonLine } from "../report/printable";
import { UsageError } from "../source/usage-error";
import { cachingWorkspaceFor } from "./host";
import type { Printer } from "./printer";
import { run } from "./run";
import { print, printError } from "./terminal";
import { type ValidateFlags, validateCommand, withDataflowActions } from "./validate";

/** What the lab's own `harness`, which ours may hide on the search path, can do beside `validate`. */
const LAB_COMMANDS = ["rollout", "traces", "report", "skill", "swap", "fleet", "probe"];
const CALL_THE_LAB = "python -m aisle.harness.cli";

const printer: Printer = {
  add({ report }) {
    print(pythonJsonLine(report));
    printError(findingLines(report));
  },
};

export function addHarnessValidate(program: Command): void {
  const command = validateCommand(program).description("check dataflows against a registry, and print JSON");
  // Accepted, so that a command line for `graphvet` works here too. They change nothing.
  for (const flag of ["--format <format>", "--dialect <kind>", "--quiet", "--verbose"])
    command.addOption(new Option(flag).hideHelp());
  withDataflowActions(command).action(async (paths: string[], flags: ValidateFlags) => {
    if (flags.registry === false)
      throw new UsageError("harness always needs a registry; `graphvet validate` has --no-registry");
    await run(paths, flags, cachingWorkspaceFor({ ...flags, dialect: "dataflow" }, { gate: true }), printer);
  });
}

export function addLabCommands(program: Command): void {
  program.addHelpText("after", `\nFor the lab's ${LAB_COMMANDS.join(", ")}: ${CALL_THE_LAB} COMMAND`);
  for (const name of LAB_COMMANDS) {
    const command = program.command(name, { hidden: true }).helpOption(false);
    command
      .allowUnknownOption()
      .allowExcessArguments()
      .action(() => {
        throw new UsageError(
          `this \`harness\` is graphvet's, and only validates. For \`${name}\`, call the lab's own, in its Python environment: ${CALL_THE_LAB} ${name} ...`,
        );
      });
  }
}
