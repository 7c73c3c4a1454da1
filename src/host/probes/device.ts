import { accessSync, constants, readFileSync } from "node:fs";
import type { DeviceAccess } from "../../source/probes";
import { orNothing, stat } from "../disk";

const GROUP_READ_WRITE = 0o060;

const linesOf = orNothing((path) => readFileSync(path, "utf8").split("\n"));
const mayAccess = orNothing((path) => {
  accessSync(path, constants.R_OK | constants.W_OK);
  return true;
});

/** Node has no call for this. A line of the file reads `name:password:id:members`. */
function groupName(id: number): string {
  const groups = linesOf("/etc/group")?.map((line) => line.split(":"));
  return groups?.find((fields) => fields[2] === String(id))?.[0] ?? String(id);
}

/** Only `stat` and `access`: to open a serial port may reset the board behind it. */
export function deviceAccess(path: string): DeviceAccess | undefined {
  const stats = stat(path);
  if (!stats) return undefined;
  return {
    // A folder such as `/dev/snd` is only searched.
    mayReadAndWrite: stats.isDirectory() || mayAccess(path) === true,
    group: groupName(stats.gid),
    groupMayReadAndWrite: (stats.mode & GROUP_READ_WRITE) === GROUP_READ_WRITE,
  };
}
