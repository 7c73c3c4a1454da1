// Text for `describe`.
import type { CampaignDescription, DataflowDescription, Description, NodeDescription } from "../api/descriptions";
import { summaryText } from "../dataflow/messages/message";
import { count } from "../findings/wording";
import { linesOf, table } from "./table";

function facts(rows: readonly [name: string, values: readonly string[]][]): string[] {
  return table(rows.flatMap(([name, values]) => (values.length > 0 ? [[`${name}:`, values.join(", ")]] : [])));
}

function nodeLines(node: NodeDescription, { messages }: DataflowDescription): string[] {
  const { id, manifest, source, machine, inputs, outputs } = node;
  const carried = (address: string): string[] => {
    const message = Object.hasOwn(messages, address) && messages[address];
    const text = message && summaryText(message);
    return text ? [text] : [];
  };
  const notes = [manifest !== id && manifest && `as ${manifest}`, source, machine && `on ${machine}`].filter(Boolean);
  return [
    "",
    notes.length > 0 ? `${id} (${notes.join(", ")})` : id,
    ...table([
      ...Object.entries(inputs).map(([port, from]) => [`  ${port}`, `<- ${from}`, ...carried(from)]),
      ...Object.entries(outputs).map(([port, readers]) => [
        `  ${port}`,
        `-> ${readers.join(", ") || "(no reader)"}`,
        ...carried(`${id}/${port}`),
      ]),
    ]),
  ];
}

function dataflowLines(flow: DataflowDescription): string[] {
  const isVetted = flow.nodes.some(({ manifest }) => manifest !== null);
  const policy = facts([
    ["embodiment", [flow.embodiment]],
    ["rung", [flow.rung]],
    ["forbidden outputs", flow.forbidden_outputs],
    ["bridges", flow.bridges],
    ["barriers", flow.barriers],
    ["participants", flow.participants],
  ]);
  return [
    ...(isVetted ? policy : []),
    ...flow.nodes.flatMap((node) => nodeLines(node, flow)),
    "",
    `${count(flow.nodes.length, "node")} in ${count(Object.keys(flow.files).length, "file")}; --json has the SHA-256 of each file`,
  ];
}

function campaignLines({ waves, critical_path, rounds, providers }: CampaignDescription): string[] {
  return facts([
    ...waves.map((labels, index): [string, string[]] => [`wave ${index + 1}`, labels]),
    ["critical path", critical_path.length > 0 ? [critical_path.join(" -> ")] : []],
    ["rounds", [String(rounds)]],
    ...Object.entries(providers).map(([name, { calls, workers, ceiling }]): [string, string[]] => [
      `provider ${name}`,
      [count(calls, "call"), `workers ${workers}`, ceiling === null ? "unknown" : `ceiling ${ceiling}`],
    ]),
  ]);
}

export function formatDescription(description: Description): string {
  const verdict = description.ok ? "ok" : "not ok; `graphvet validate` shows why";
  const lines = "waves" in description ? campaignLines(description) : dataflowLines(description);
  return linesOf([`${description.graph}: ${verdict}`, ...lines]);
}
