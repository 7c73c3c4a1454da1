// The protocol's lifecycle on stdio. The process ends when it has nothing left to do, so no answer is ever cut off.
import { PassThrough } from "node:stream";
import {
  createProtocolConnection,
  ErrorCodes,
  ExitNotification,
  InitializeRequest,
  Message,
  type MessageType,
  type ProtocolConnection,
  type ResponseMessage,
  ShowMessageNotification,
  ShutdownRequest,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver-protocol/node";

const CLIENT_CHECK_MS = 3000;

type Stage = "new" | "running" | "shut down" | "ended";

function refusalOf(method: string, stage: Stage): ResponseMessage["error"] {
  const isInitialize = method === InitializeRequest.method;
  if (stage === "new") {
    return isInitialize ? undefined : { code: ErrorCodes.ServerNotInitialized, message: "Send `initialize` first." };
  }
  if (stage !== "running") return { code: ErrorCodes.InvalidRequest, message: "The server was shut down." };
  return isInitialize ? { code: ErrorCodes.InvalidRequest, message: "`initialize` was already sent." } : undefined;
}

export class Session {
  readonly connection: ProtocolConnection;
  readonly #writer = new StreamMessageWriter(process.stdout);
  #stage: Stage = "new";

  constructor() {
    // The library would take the end of the input for the end of the connection, with messages still in its queue.
    const reader = new StreamMessageReader(process.stdin.pipe(new PassThrough(), { end: false }));
    // Its timer would keep the process alive after half a message.
    reader.partialMessageTimeout = 0;
    this.connection = createProtocolConnection(reader, this.#writer, undefined, {
      messageStrategy: { handleMessage: (message, next) => (this.#admits(message) ? next(message) : undefined) },
    });
    process.exitCode = 1;
    for (const stream of [process.stdin, process.stdout]) stream.on("error", () => this.#end());
    this.connection.onNotification(ExitNotification.type, () => this.#end());
    this.connection.onRequest(ShutdownRequest.type, () => {
      this.#stage = "shut down";
      process.exitCode = 0;
    });
  }

  /** Call this when `initialize` has succeeded. */
  begin(): void {
    this.#stage = "running";
  }

  endWith(clientProcess: number): void {
    const check = (): void => {
      try {
        process.kill(clientProcess, 0);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "ESRCH") this.#end();
      }
    };
    setInterval(check, CLIENT_CHECK_MS).unref();
  }

  /** Sends something that the client did not ask for, unless the client has gone. */
  async send(message: (connection: ProtocolConnection) => Promise<unknown>): Promise<void> {
    try {
      if (this.#stage === "running") await message(this.connection);
    } catch {
      // Nobody is left to tell.
    }
  }

  notify(method: string, params: object): void {
    void this.send((connection) => connection.sendNotification(method, params));
  }

  show(type: MessageType, message: string): void {
    this.notify(ShowMessageNotification.method, { type, message });
  }

  #admits(message: Message): boolean {
    if (this.#stage === "ended") return false;
    if (Message.isNotification(message)) return this.#stage === "running" || message.method === ExitNotification.method;
    if (!Message.isRequest(message)) return true;
    const error = refusalOf(message.method, this.#stage);
    if (!error) return true;
    const response: ResponseMessage = { jsonrpc: "2.0", id: message.id, error };
    this.#writer.write(response).catch(() => {});
    return false;
  }

  #end(): void {
    this.#stage = "ended";
    process.stdin.destroy();
  }
}
