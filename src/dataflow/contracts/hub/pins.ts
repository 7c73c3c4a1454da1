import { join, parse } from "node:path";
import { Unreadable } from "../../../source/file";
import { entriesOf, field, scalarField } from "../../../source/tree";
import { parseYaml } from "../../../source/yaml";
import type { Flow } from "../../model";

export interface Pin {
  /** `namespace/name`. */
  readonly key: string | undefined;
  readonly version: string | undefined;
}

/** The versions in the lockfile beside a dataflow, by node id. dora goes on without a lockfile that it cannot read. */
export function pinsOf({ tree, folder, setting: { files } }: Flow): Map<string, Pin> {
  const file = files.read(join(folder, `${parse(tree.file.path).name}.dora-lock.yaml`));
  const lock = file instanceof Unreadable ? file : parseYaml(file);
  if (lock instanceof Unreadable) return new Map();
  return new Map(
    ["git_sources", "binary_sources"]
      .flatMap((key) => entriesOf(field(lock, key)))
      .map(({ key, value }) => {
        const hub = field(value, "hub");
        return [key.text, { key: scalarField(hub, "name")?.text, version: scalarField(hub, "version")?.text }];
      }),
  );
}
