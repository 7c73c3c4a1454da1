import { diskCache } from "../host/disk-cache";
import type { Host } from "../host/host";
import { inMemory, nodeHost } from "../host/node-host";
import { contentStore } from "../host/store";
import { type Usage, Workspace } from "../workspace/workspace";
import { tuneForNewCode } from "./engine";
import { type Flags, optionsFrom } from "./flags";

/** The machine as every command sees it. */
export function hostAt(folder: string, stored = inMemory): Host {
  return nodeHost(folder, (key, compute) =>
    stored(key, () => {
      tuneForNewCode();
      return compute();
    }),
  );
}

export function workspaceFor(flags: Flags, usage: Usage = {}, host = hostAt(".")): Workspace {
  return new Workspace(host, optionsFrom(flags), { singleRun: true, ...usage });
}

/** With the cache on disk, unless `--no-cache` was given. No lock and no hash is made in this workspace. */
export function cachingWorkspaceFor(flags: Flags, usage?: Usage): Workspace {
  return workspaceFor(flags, usage, hostAt(".", flags.cache === false ? inMemory : contentStore(diskCache)));
}
