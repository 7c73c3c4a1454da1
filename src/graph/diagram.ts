/** What either kind of graph shows in a picture. `codes` are the findings on an element. */
export interface Diagram {
  title: string;
  boxes: Box[];
  wires: Wire[];
  /** Findings that belong to no box or wire. */
  notes: string[];
}

export interface Mark {
  code: string;
  severity: "error" | "warning";
}

export interface Box {
  label: string;
  /** `missing` stands for a name that is used but not defined. */
  role?: "bridge" | "barrier" | "guard" | "verifier" | "probe" | "reducer" | "synthesis" | "missing" | undefined;
  inputs: Port[];
  outputs: Port[];
  marks: Mark[];
}

export interface Port {
  label: string;
  marks: Mark[];
}

export interface Wire {
  from: Box;
  to: Box;
  fromPort?: Port;
  toPort?: Port;
  kind: "data" | "episodic" | "clock";
  marks: Mark[];
  /** On the path that a finding shows, though not itself the place of that finding. */
  onPath?: boolean;
}

export function emptyBox(label: string, role?: Box["role"]): Box {
  return { label, role, inputs: [], outputs: [], marks: [] };
}
