type ChildProcess = typeof import("node:child_process");

/** Loaded on first use: it brings Node's streams and sockets with it, which most runs never need. */
export const childProcess = (): ChildProcess => require("node:child_process") as ChildProcess;
