import { diskCache } from "../host/disk-cache";
import type { Host } from "../host/host";
import { nodeHost } from "../host/node-host";
import { contentStore } from "../host/store";
import { tuneForNewCode } from "./engine";

/** The machine, with the cache on disk unless `--no-cache` was given. No lock and no hash is made on this host. */
export function cachingHost({ cache }: { readonly cache?: boolean }): Host {
  const stored = contentStore(cache === false ? undefined : diskCache);
  return nodeHost(null, (key, compute) =>
    stored(key, () => {
      tuneForNewCode();
      return compute();
    }),
  );
}
