import { names, quoted } from "../../findings/wording";
import { firstWithLabel } from "../model";
import type { CampaignRule } from "../rule";
import { examples } from "../rule-examples";

export const reachesProbe: CampaignRule = {
  code: "CR014",
  severity: "error",
  summary: "The synthesis reaches no probe",
  why: "A conclusion must trace back to gathered evidence. Without a probe behind it, it only restates other conclusions.",
  remedy: "Make the synthesis depend on a probe, directly or through reducers.",
  examples: examples('"role": "probe"', '"role": "reducer"'),
  *check({ nodes, byLabel, syntheses, used }) {
    const [synthesis, second] = syntheses;
    if (!synthesis || second) return;
    const { name, label } = synthesis;
    const probes = nodes.filter((node) => node.role.text === "probe");
    const reached = probes.find((probe) => used.has(firstWithLabel(probe, byLabel)));
    if (reached) {
      yield [name, `it reaches the probe ${quoted(reached.name)}`];
      return;
    }
    const behind = [...used].slice(1).map((node) => node.name);
    const detail = `the synthesis ${quoted(name)} reaches no probe${behind.length > 0 ? `, only ${names(behind)}` : ""}`;
    const probeNames = probes.map((probe) => probe.name);
    const source = probes.length > 0 ? names(probeNames, "or") : "a new node with the role `probe`";
    yield [name, { at: label.at, detail, hint: `Make it, or a reducer behind it, depend on ${source}.` }];
  },
};
