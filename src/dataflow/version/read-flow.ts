import type { SourceFile, Unreadable } from "../../source/file";
import { ASSUMED_DORA } from "../dora/dora";
import type { Flow, Setting } from "../model";
import { readFlowAs } from "../read";

export function readFlow(file: SourceFile, setting: Setting): Flow | Unreadable {
  return readFlowAs(file, setting, setting.dora ?? ASSUMED_DORA);
}
