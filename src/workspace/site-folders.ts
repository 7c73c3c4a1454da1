// Where installed Python packages lie, worked out from the layout alone: a plain graph never starts an interpreter.
import { basename, delimiter, dirname, resolve } from "node:path";
import type { Host } from "../host/host";
import { siteFoldersIn } from "../project/pyproject/layout";
import { findCommand, findInterpreter } from "./interpreter";

export function siteFoldersBeside(program: string, host: Host): string[] {
  const folder = dirname(program);
  const prefix = /^(bin|Scripts)$/.test(basename(folder)) ? dirname(folder) : folder;
  return siteFoldersIn(prefix, host);
}

export function siteFoldersFor(command: string, python: string | undefined, root: string, host: Host): string[] {
  const named = (host.variable("PYTHONPATH") ?? "").split(delimiter).filter(Boolean);
  const programs = [findInterpreter(python, root, host).path, findCommand(command, host)];
  const sites = programs.flatMap((program) => (program ? siteFoldersBeside(program, host) : []));
  return [...new Set([...named.map((folder) => resolve(host.cwd, folder)), ...sites])];
}
