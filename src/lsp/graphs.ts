// The open documents that are graphs, each with its latest verdict.
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { inspect } from "../api/inspect";
import type { Inspection } from "../api/inspection";
import { nodeHost } from "../host/node-host";
import { SourceFile } from "../source/file";
import { DEFAULT_MAX_SIZE } from "../source/limits";
import { dialectByName, seemsLike } from "../workspace/dialect";
import type { Options } from "../workspace/options";
import { isGraph } from "../workspace/sniff";
import { Workspace } from "../workspace/workspace";
import type { Origin } from "./convert";

export interface OpenGraph {
  readonly origin: Origin;
  readonly inspection: Inspection;
}

export class OpenGraphs {
  readonly #workspaces = new Map<string, Workspace>();
  readonly #latest = new Map<string, { version: number; graph: OpenGraph | undefined }>();

  constructor(readonly options: Options) {}

  /** Nothing for any other document. Throws a `UsageError` when the config is bad. */
  of(document: TextDocument): OpenGraph | undefined {
    const { uri, version } = document;
    const known = this.#latest.get(uri);
    const graph = known?.version === version ? known.graph : this.#judge(document);
    this.#latest.set(uri, { version, graph });
    return graph;
  }

  forget(uri: string): void {
    this.#latest.delete(uri);
  }

  #judge(document: TextDocument): OpenGraph | undefined {
    const { uri } = document;
    const path = /^file:(\/\/(localhost)?)?\/(?!\/)/.test(uri) ? fileURLToPath(uri) : "";
    const [dialect, text] = [dialectByName(path), document.getText()];
    if (
      !dialect ||
      !(text.length > DEFAULT_MAX_SIZE ? seemsLike(dialect, text) : isGraph(dialect, new SourceFile(path, path, text)))
    )
      return undefined;
    // An editor's own working directory says nothing about a file, so the root is looked for above the graph.
    const workspace = this.#workspaces.get(dirname(path)) ?? new Workspace(nodeHost(dirname(path)), this.options);
    this.#workspaces.set(dirname(path), workspace);
    return { origin: { uri, path, folder: workspace.cwd }, inspection: inspect(workspace, path, text) };
  }
}
