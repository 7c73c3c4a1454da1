// The `registry` commands. Their code is loaded only when one of them runs.
import type { Command } from "commander";
import type { RegistryQuery } from "../api/reports";
import { doraFlag, type Flags, withJson, withPython, withRoot } from "./flags";

const actions = () => import("./registry-actions");

export function addRegistry(program: Command): void {
  const registry = program
    .command("registry")
    .description("start, check, search or lock the registry of node manifests");
  const init = registry
    .command("init")
    .description("write a manifest for each node of some working graphs that has none")
    .argument("<graphs...>", "dataflows, or folders of them");
  withRoot(withJson(init))
    .addOption(doraFlag())
    .action(async (graphs: string[], flags: Flags) => (await actions()).init(graphs, flags));
  const lint = registry.command("lint").description("check every manifest and the vocabulary");
  withRoot(withJson(lint)).action(async (flags: Flags) => (await actions()).lint(flags));
  const search = registry
    .command("search")
    .description("list the vetted nodes, with their ports")
    .option("--provides <capability>", "only nodes that provide this")
    .option("--id <id>", "only the node with this id")
    .option("--embodiment <name>", "only nodes that support this robot")
    .option("--installed", "only nodes that can launch here");
  withPython(withRoot(withJson(search))).action(async (flags: Flags & RegistryQuery) =>
    (await actions()).search(flags),
  );
  const lock = registry.command("lock").description("record the vetted files, so that a later change fails validation");
  withRoot(withJson(lock)).action(async (flags: Flags) => (await actions()).lock(flags));
}
