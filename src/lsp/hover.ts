// What hover says of an element: its facts, and then its line of code.
import { extname } from "node:path";
import { type MarkupContent, MarkupKind } from "vscode-languageserver-protocol";
import { typeOf } from "../dataflow/contracts/port-types";
import { summaryOf } from "../dataflow/messages";
import { type Edge, type Flow, type FlowNode, isClock, isEpisodic, sourceText } from "../dataflow/model";
import type { Manifest } from "../dataflow/registry/manifest";
import { printable } from "../report/printable";
import type { SourceFile, Span } from "../source/file";
import { nameFrom } from "../source/files";
import type { Element } from "./element";
import { placesInCode, programStart } from "./program";

const MOST_LINES = 3;
const LONGEST_LINE = 200;
const LANGUAGES = new Map([
  [".py", "python"],
  [".rs", "rust"],
]);

const facts = (title: string, parts: readonly (string | false | undefined)[]): string => {
  const known = parts.filter(Boolean);
  return known.length > 0 ? `${title}: ${known.join(", ")}` : title;
};

const nameInProject = ({ path }: SourceFile, flow: Flow): string => nameFrom(flow.project.folder, path);

function describeManifest({ id, safety_class, provides, source }: Manifest): string {
  return `${id}: ${safety_class} node, provides ${provides.join(", ")}\nsource: ${source}`;
}

function describeOutput(node: FlowNode, address: string, flow: Flow): string {
  const output = node.written.outputs.get(address);
  const schema = node.manifest?.outputs.get(output?.name ?? address)?.schema;
  const type = output && typeOf(node, output.part, "output", output.name, flow)?.text;
  const message = summaryOf(output, flow);
  const sent = [
    !!message?.type && `sends ${message.type}`,
    !!message?.metadata?.length && `metadata {${message.metadata.join(", ")}}`,
  ];
  return facts(`output ${node.id}/${address}`, [schema && `schema ${schema}`, type && `type ${type}`, ...sent]);
}

function describeEdge(edge: Edge, flow: Flow): string {
  const { to, port, declaration, source, from } = edge;
  const type = typeOf(to, edge.input.part, "input", port, flow)?.text;
  const input = facts(`input ${to.id}/${port}`, [
    declaration && `schema ${declaration.schema}`,
    !!declaration?.rate_hz && `${declaration.rate_hz} Hz`,
    isClock(edge) && "clock",
    isEpisodic(edge) && "episodic",
    type && `type ${type}`,
  ]);
  if (source.kind === "timer") return `${input}\n${sourceText(edge)}: ${Number(source.hz.toPrecision(4))} Hz`;
  return from && source.kind === "output" ? `${input}\n${describeOutput(from, source.address, flow)}` : input;
}

function describe(element: Element, flow: Flow): string | undefined {
  switch (element.kind) {
    case "id":
      return element.node.manifest && describeManifest(element.node.manifest);
    case "output":
      return describeOutput(element.name.node, element.output.address, flow);
    case "port":
    case "source":
      return describeEdge(element.edge, flow);
    case "program":
      return programStart(element.node, element.part, flow)
        .map(({ file }) => `source: ${nameInProject(file, flow)}`)
        .join("\n");
    default:
      return undefined;
  }
}

interface Paragraph {
  readonly text: string;
  /** For a line of code. */
  readonly language?: string;
}

function codeLine(verb: string, { file, start }: Span, flow: Flow): Paragraph[] {
  const line = file.lineOf(start);
  const text = printable(file.lineText(line).trim().slice(0, LONGEST_LINE).replaceAll("\t", " "));
  return [
    { text: `${verb} at ${nameInProject(file, flow)}:${line}` },
    { text, language: LANGUAGES.get(extname(file.path)) ?? "cpp" },
  ];
}

/** Users' text must not become a link or an image. */
function asMarkdown({ text, language }: Paragraph): string {
  if (!language) return text.replace(/[!-/:-@[-`{-~]/g, "\\$&").replaceAll("\n", "  \n");
  const fence = "`".repeat(Math.max(3, ...Array.from(text.matchAll(/`+/g), ([run]) => run.length + 1)));
  return `${fence}${language}\n${text}\n${fence}`;
}

export function hoverOf(element: Element, flow: Flow, usesMarkdown: boolean): MarkupContent | undefined {
  const verb = element.kind === "port" ? "handled" : element.kind === "env" ? "read" : "sent";
  const places = "name" in element && element.name ? placesInCode(element.name, flow).slice(0, MOST_LINES) : [];
  const text = describe(element, flow);
  const paragraphs = [...(text ? [{ text }] : []), ...places.flatMap((place) => codeLine(verb, place, flow))];
  if (paragraphs.length === 0) return undefined;
  return usesMarkdown
    ? { kind: MarkupKind.Markdown, value: paragraphs.map(asMarkdown).join("\n\n") }
    : { kind: MarkupKind.PlainText, value: paragraphs.map((paragraph) => paragraph.text).join("\n") };
}
