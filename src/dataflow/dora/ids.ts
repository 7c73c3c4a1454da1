import { certain } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { removeItems } from "../../source/restyle";
import { repeatedEntries, scalarsOf, scalarType } from "../../source/tree";
import type { Dora } from "./dora";
import { refuse, refuseInVersion } from "./notes";
import { listOf, type Shape, textWhere, wrongType } from "./shapes";

export function isNodeId(text: string): boolean {
  return /^[\w-][\w.-]*$/.test(text) && text !== "dora";
}

export function isPortName(text: string): boolean {
  return /^[\w./-]+$/.test(text) && !/^\/|\/\/|\/$/.test(text);
}

function takesNodeId(text: string, dora: Dora): boolean {
  if (!dora.has("checksNames")) return text !== "";
  return /^[\w.-]+$/.test(text) && !(text.startsWith(".") && dora.has("refusesLeadingDot"));
}

export const nodeId: Shape = textWhere((value, name, site) => {
  if (site.vetted && scalarType(value) !== "string") wrongType(value, name, site, "text, such as a manifest's id");
  else if (value.text === "dora" && site.dora.has("reservesDoraId")) {
    refuse(site, value, "the id `dora` is reserved for dora's timers and logs", "Give the node another id.");
  } else if (!takesNodeId(value.text, site.dora)) {
    const hint = "Use only ASCII letters, digits, `_`, `-` and `.`, with no `.` first, here and in the node's readers.";
    refuseInVersion(site, value, `${quoted(value.text)} is not a valid node id in ${site.dora.name}`, hint);
  }
});

export const portName: Shape = textWhere((value, _name, site) => {
  if (!site.dora.has("checksNames") || isPortName(value.text)) return;
  const cleaned = (value.text.replace(/[^\w./-]+/g, "_").match(/[^/]+/g) ?? ["port"]).join("/");
  const hint =
    "Use ASCII letters, digits, `_`, `-` and `.`, with single slashes only between them: " +
    `${quoted(cleaned)} would work. Rename it in the node's code too.`;
  refuseInVersion(site, value, `${quoted(value.text)} is not a valid port name in ${site.dora.name}`, hint);
});

const portList = listOf(portName, "a list of port names");

export const distinctPorts: Shape = (value, name, site) => {
  portList(value, name, site);
  const entries = scalarsOf(value).map((key) => ({ key, value: key }));
  for (const [earlier, later] of repeatedEntries({ entries })) {
    refuse(site, later.key, `${quoted(name)} lists ${quoted(later.key.text)} twice`, "List it once.", {
      related: [{ message: "first listed here", at: earlier.key }],
      remedies: () => [certain(`remove the second ${quoted(later.key.text)}`, removeItems(value, [later.key]))],
    });
  }
};

export const outputList: Shape = (value, name, site) => (site.vetted ? distinctPorts : portList)(value, name, site);
