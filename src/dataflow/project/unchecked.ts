import type { Flow } from "../model";

/** Something about a node that no rule could judge. */
export interface Unchecked {
  node: string;
  what: "program" | "inputs" | "outputs" | "contract";
  reason: string;
}

export function uncheckedOf(_flow: Flow): Unchecked[] {
  return [];
}
