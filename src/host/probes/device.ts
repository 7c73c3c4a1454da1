import { accessSync, constants, readFileSync, statSync } from "node:fs";
import type { DeviceAccess } from "../../source/probes";

const GROUP_READ_WRITE = 0o060;

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Node has no call for this. A line of the file reads `name:password:id:members`. */
function groupName(id: number): string {
  const lines = attempt(() => readFileSync("/etc/group", "utf8").split("\n")) ?? [];
  return lines.map((line) => line.split(":")).find((fields) => fields[2] === String(id))?.[0] ?? String(id);
}

/** Only `stat` and `access`: to open a serial port may reset the board behind it. */
export function deviceAccess(path: string): DeviceAccess | undefined {
  const stats = attempt(() => statSync(path));
  if (!stats) return undefined;
  const isAllowed = attempt(() => {
    accessSync(path, constants.R_OK | constants.W_OK);
    return true;
  });
  return {
    // A folder such as `/dev/snd` is only searched.
    mayReadAndWrite: stats.isDirectory() || isAllowed === true,
    group: groupName(stats.gid),
    groupMayReadAndWrite: (stats.mode & GROUP_READ_WRITE) === GROUP_READ_WRITE,
  };
}
