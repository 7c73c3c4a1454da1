// All that reads package files or searches the project. It is large, and a graph of plain scripts never loads it.
export { stepOfWords, stepsOf } from "./build/steps";
export { configMovesTargets, inOwnTargetFolder } from "./cargo/target-folder";
export { filesConnectingAs, programsAround } from "./connections";
export { makersOfCommand, makersOfFile, packagesWithModule } from "./makers";
export { installedCommand } from "./python/installed";
export { managedProjectOf, packagesInEnvironmentOf } from "./python/managed";
export { commandsAmong, pythonPackageIn } from "./python/package";
export { pathsFromOtherFolders, pathsSpelledAlike, pathsWithSameName } from "./relocate";
export { findNamed, searchesAll } from "./search";
