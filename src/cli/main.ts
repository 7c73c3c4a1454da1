// The whole command line, for both bins.
import { Command, CommanderError } from "commander";
import { VERSION } from "../api/version";
import { addDescribe, addExplain, addFixtureCommands, addGraph, addRegistry, addServers } from "./commands";
import { addHarnessValidate, addLabCommands } from "./harness";
import { printSarif } from "./printers";
import { EXIT, explainFailure, print, printError } from "./terminal";
import { addPreflight, addValidate } from "./validate";

const PROGRAMS = {
  graphvet: {
    description: "Decides, before anything runs, whether a dora dataflow or a bridge campaign is safe to run.",
    commands: [
      addValidate,
      addPreflight,
      addDescribe,
      addGraph,
      addExplain,
      addRegistry,
      addFixtureCommands,
      addServers,
    ],
  },
  harness: {
    description: "graphvet as a gate: always JSON, and always with a registry.",
    commands: [addHarnessValidate, addLabCommands],
  },
};

/** Read from the words themselves, since a command line that is wrong is never parsed to its end. */
function asksForSarif(words: readonly string[]): boolean {
  const isSarif = (word: string, index: number): boolean =>
    word === "--format=sarif" || (word === "--format" && words[index + 1] === "sarif");
  return (words[2] === "validate" || words[2] === "preflight") && words.some(isSarif);
}

export async function main(name: keyof typeof PROGRAMS): Promise<void> {
  const { description, commands } = PROGRAMS[name];
  const program = new Command(name)
    .description(description)
    .version(VERSION)
    .configureOutput({ writeOut: print, writeErr: printError })
    .addHelpText("after", "\nExit status: 0 all is ok, 1 something is not, 2 wrong usage or a bad config.")
    .showHelpAfterError(`\`${name} --help\` lists the commands, and \`${name} COMMAND --help\` their flags.`)
    .exitOverride();
  for (const add of commands) add(program);
  try {
    // Left to itself, commander reads the arguments differently under Electron, which runs the server for VS Code.
    await program.parseAsync(process.argv);
  } catch (error) {
    const failures = new Set<string>();
    if (!(error instanceof CommanderError)) explainFailure(error, failures);
    else if (error.exitCode !== 0) failures.add(error.message);
    if (failures.size === 0) return;
    process.exitCode = EXIT.misuse;
    // The next step of a CI job uploads the file, whatever went wrong.
    if (name === "graphvet" && asksForSarif(process.argv))
      await printSarif([], [...failures]).catch((later: unknown) => explainFailure(later, failures));
  }
}
