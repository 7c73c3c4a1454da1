import { Command, CommanderError } from "commander";
import { VERSION } from "../api/version";
import { addExplain, addFixtureCommands, addGraph, addServers } from "./commands";
import { addDescribe } from "./describe-command";
import { addRegistry } from "./registry-commands";
import { EXIT, explainFailure, print, printError } from "./terminal";
import { addHarnessValidate, addValidate } from "./validate";

const PROGRAMS = {
  graphvet: {
    description: "Decides, before anything runs, whether a dora dataflow or a bridge campaign is safe to run.",
    commands: [addValidate, addDescribe, addGraph, addExplain, addRegistry, addFixtureCommands, addServers],
  },
  harness: {
    description: "graphvet as a gate: always JSON, and always with a registry.",
    commands: [addHarnessValidate],
  },
};

export async function main(name: keyof typeof PROGRAMS): Promise<void> {
  const { description, commands } = PROGRAMS[name];
  const program = new Command(name)
    .description(description)
    .version(VERSION)
    .configureOutput({ writeOut: print, writeErr: printError })
    .addHelpText("after", "\nExit status: 0 all is ok, 1 something is not, 2 wrong usage or a bad config.")
    .exitOverride();
  // Declaring the other commands would slow down the one that runs in a loop.
  for (const add of process.argv[2] === "validate" ? commands.slice(0, 1) : commands) add(program);
  try {
    // Left to itself, commander reads the arguments differently under Electron, which runs the server for VS Code.
    await program.parseAsync(process.argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) process.exitCode = explainFailure(error);
    else if (error.exitCode !== 0) process.exitCode = EXIT.misuse;
  }
}
