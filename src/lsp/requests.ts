// The answer to each request about an open file.
import * as lsp from "vscode-languageserver-protocol";
import { UsageError } from "../source/usage-error";
import type { Checker } from "./checker";
import { CODE_ACTION_KINDS, codeActions } from "./code-actions";
import { complete } from "./completion";
import type { Session } from "./connection";
import { definitionsOf } from "./definition";
import { shownIn } from "./diagnostics";
import type { Documents } from "./documents";
import { elementAt } from "./element";
import { flowOf } from "./flows";
import { hoverOf } from "./hover";
import { isDefinition, spanOf } from "./names/mention";
import { renameEdits, renameNotice } from "./names/rename";
import { nameAt, usageOf } from "./names/usage";
import { outlineOf } from "./outline";
import { Places } from "./places";
import { PICTURE_REQUEST, type Picture, type PictureParams } from "./protocol";
import { Refusal, workspaceEdit } from "./workspace-edit";

export const REQUEST_CAPABILITIES = {
  codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS },
  completionProvider: { triggerCharacters: [" ", "/"] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentSymbolProvider: { label: "graphvet" },
} satisfies lsp.ServerCapabilities;

interface Request<Params> {
  readonly params: Params;
  readonly checker: Checker;
  readonly places: Places;
  /** Of the cursor, where the request has one. */
  readonly offset: number;
}

interface AboutFile {
  readonly textDocument: lsp.TextDocumentIdentifier;
  readonly position?: lsp.Position;
}

export function answerRequests(session: Session, documents: Documents, client: lsp.ClientCapabilities): void {
  const withVersions = client.workspace?.workspaceEdit?.documentChanges === true;

  function on<Params extends AboutFile, Result>(
    type: lsp.RequestType<Params, Result, void>,
    answer: (request: Request<Params>) => NoInfer<Result> | Promise<NoInfer<Result>>,
  ): void {
    session.connection.onRequest(type.method, (params: Params | undefined): unknown => {
      if (!params?.textDocument)
        throw new lsp.ResponseError(lsp.ErrorCodes.InvalidParams, "`textDocument` is missing.");
      const checker = documents.get(params.textDocument.uri);
      if (!checker) return null;
      const { file } = checker;
      const offset = params.position ? file.offsetAt(params.position) : 0;
      try {
        return answer({ params, checker, places: new Places(documents.buffers, file), offset });
      } catch (error) {
        // A bad config is shown as a diagnostic, so a request has nothing to add.
        if (error instanceof UsageError) return null;
        throw error;
      }
    });
  }

  on(lsp.CodeActionRequest.type, ({ params, checker, places }) => {
    const asked = checker.verdict().inspection ? [checker] : documents.all();
    const shown = shownIn(checker, new Map(asked.map((each) => [each, each.verdict()])), places);
    return codeActions(checker.verdict().inspection, shown, params, (edits) =>
      workspaceEdit(edits, places, withVersions),
    );
  });

  on(lsp.CompletionRequest.type, ({ params, checker, offset, places }) =>
    complete(checker, offset, places, params.context?.triggerCharacter === " "),
  );

  on(lsp.HoverRequest.type, ({ checker, offset, places }) => {
    const file = flowOf(checker);
    const element = file && elementAt(file, offset);
    const usesMarkdown = client.textDocument?.hover?.contentFormat?.includes(lsp.MarkupKind.Markdown) ?? false;
    const contents = element && hoverOf(element, file.flow, usesMarkdown);
    return contents ? { contents, range: places.ofSpan(element.at).range } : null;
  });

  on(lsp.DefinitionRequest.type, ({ checker, offset, places }) => {
    const file = flowOf(checker);
    const element = file && elementAt(file, offset);
    const found = element ? definitionsOf(element, file.flow) : [];
    const named = found.length > 0 ? undefined : nameAt(checker, offset)?.mention;
    const locations = (named && !isDefinition(named) ? [named.of.at] : found).map((span) => places.ofSpan(span));
    return locations.length > 1 ? locations : (locations[0] ?? null);
  });

  on(lsp.ReferencesRequest.type, ({ params, checker, offset, places }) => {
    const name = nameAt(checker, offset);
    return (name ? usageOf(name, checker).mentions : [])
      .filter((mention) => params.context?.includeDeclaration !== false || !isDefinition(mention))
      .map((mention) => places.ofSpan(spanOf(mention)));
  });

  on(lsp.PrepareRenameRequest.type, ({ checker, offset, places }) => {
    const mention = nameAt(checker, offset)?.mention;
    return mention ? { range: places.ofSpan(spanOf(mention)).range, placeholder: mention.of.name } : null;
  });

  on(lsp.RenameRequest.type, ({ params: { newName }, checker, offset, places }) => {
    // A module may have changed on disk since the last poll.
    if (checker.isOutdatedBy(checker.paths())) documents.recheck([checker]);
    const name = nameAt(checker, offset);
    if (!name) return null;
    const usage = usageOf(name, checker);
    const edits = renameEdits(name.mention.of, newName, usage);
    const edit = edits instanceof Refusal ? edits : workspaceEdit(edits, places, withVersions);
    if (edit instanceof Refusal) throw new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, edit.reason);
    const message = renameNotice(name.mention.of, newName, usage);
    if (message) session.show(lsp.MessageType.Info, message);
    return edit;
  });

  on(lsp.DocumentSymbolRequest.type, ({ checker, places }) => {
    const symbols = outlineOf(checker, places);
    if (client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport) return symbols;
    return symbols.map(({ name, kind, range }) => ({ name, kind, location: { uri: checker.file.uri, range } }));
  });

  on(new lsp.RequestType<PictureParams, Picture, void>(PICTURE_REQUEST), ({ params, checker, places }) => {
    const { pictureOf } = require("./picture") as typeof import("./picture");
    return pictureOf(checker, places, params);
  });
}
