import { type CompletionItem, CompletionItemKind } from "vscode-languageserver/node";
import { spellTimer } from "../dataflow/dora/sources";
import { embodimentOf } from "../dataflow/embodiment";
import { isGated, mustBeGated } from "../dataflow/gating";
import { expectedSignal, playsRole } from "../dataflow/lockstep/signals";
import { type Edge, type Flow, isClock, type Setting } from "../dataflow/model";
import { mayRead } from "../dataflow/privileges";
import { readFlow } from "../dataflow/read";
import { misfit } from "../dataflow/registry/launchable";
import { isTickSchema } from "../dataflow/remedies/feeds";
import { isWired } from "../dataflow/remedies/ports";
import { lists } from "../dataflow/remedies/wiring";
import { locate, type SourceFile, Unreadable } from "../source/file";
import { rangeOf } from "./convert";
import { type Element, elementAt } from "./element";

type Offer = readonly [label: string, detail: string | undefined];

/** Stands in for the word at the cursor, so that a half-typed line parses and shows what the word is to be. */
const MARKER = "graphvet-cursor";
const ENDINGS = ["", ": a/b", "]", "}", ": a/b}", '"', "'"];
const WORD = /[\w./-]/;
const KINDS = {
  id: CompletionItemKind.Class,
  port: CompletionItemKind.Field,
  output: CompletionItemKind.Field,
  source: CompletionItemKind.Reference,
};

function sourcesFor(edge: Edge, flow: Flow): Offer[] {
  const { to, port, declaration } = edge;
  const signal = isClock(edge) && flow.bridges.length > 0 ? expectedSignal(edge, flow) : undefined;
  const outputs = flow.nodes.flatMap((from) =>
    [...(from === to ? [] : from.written.outputs.values())].flatMap((output): Offer[] => {
      const schema = from.manifest?.outputs.get(output.name)?.schema;
      const fits =
        (!declaration || schema === declaration.schema) &&
        (!flow.setting.registry ||
          (mayRead(to, from, output.name, flow) &&
            (!mustBeGated(to, port, flow) || isGated({ from, output }, flow)))) &&
        (!signal || (signal.output === output.name && playsRole(from, signal.role, flow)));
      return fits ? [[`${from.id}/${output.address}`, schema]] : [];
    }),
  );
  const takesTimer =
    !flow.setting.registry || (declaration && isTickSchema(declaration.schema, flow) && !mustBeGated(to, port, flow));
  const hz = declaration?.rate_hz ?? 10;
  return takesTimer ? [...outputs, [spellTimer(hz, undefined, flow.setting.dora), `${hz} Hz`]] : outputs;
}

function offersFor(element: Element, flow: Flow): Offer[] {
  const { registry } = flow.setting;
  if (element.kind === "id") {
    const manifests = [...(registry?.manifests.values() ?? [])];
    return manifests
      .filter((manifest) => !flow.byId.has(manifest.id) && !misfit(manifest, embodimentOf(flow), flow.policy))
      .map(({ id, provides }) => [id, provides.join(", ")]);
  }
  if (element.kind === "output") {
    const declared = [...(element.node.manifest?.outputs ?? [])];
    return declared.filter(([name]) => !lists(element.node, name)).map(([name, { schema }]) => [name, schema]);
  }
  if (element.kind === "source") return sourcesFor(element.edge, flow);
  const { to } = element.edge;
  return [...(to.manifest?.inputs ?? [])]
    .filter(([port]) => !isWired(to, port))
    .map(([port, { schema }]) => [port, schema]);
}

export function complete(file: SourceFile, offset: number, setting: Setting): CompletionItem[] {
  const { text } = file;
  let [start, end] = [offset, offset];
  while (WORD.test(text.charAt(start - 1))) start--;
  while (WORD.test(text.charAt(end))) end++;
  const gap = text[start - 1] === ":" ? " " : "";
  for (const ending of ENDINGS) {
    const flow = readFlow(file.withText(text.slice(0, start) + gap + MARKER + ending + text.slice(end)), setting);
    const element = flow instanceof Unreadable ? undefined : elementAt(flow, start + gap.length + 1);
    if (flow instanceof Unreadable || !element) continue;
    const range = rangeOf(locate(file.span(start, end)));
    return offersFor(element, flow).map(([label, detail]) => ({
      label,
      detail,
      kind: KINDS[element.kind],
      textEdit: { range, newText: gap + label },
    }));
  }
  return [];
}
