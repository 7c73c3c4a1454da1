// All that reads package files or searches the project. It is large, and a graph of plain scripts never loads it.
export { stepOfWords, stepsOf } from "./build/steps";
export { makersOfCommand, makersOfFile } from "./makers";
export { installedCommand } from "./python/installed";
export { namesakesOf, respeltPaths, restartedPaths } from "./relocate";
export { findNamed, searchesAll } from "./search";
