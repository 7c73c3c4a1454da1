// A fresh code-server with the built extension in it, driven through Chromium. Its telemetry and updates are off.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { findProgram, launchChromium } from "./browser.mjs";

const VSIX = join(import.meta.dirname, "..", "graphvet.vsix");
const PATIENCE_MS = 90_000;
const SETTINGS = {
  // The tests type their own indentation.
  "[yaml]": { "editor.autoIndent": "none" },
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.refactoring.autoSave": false,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (address) return address;
  }
  throw new Error("code-server ended before it listened");
}

export class Workbench {
  /** `trusted: false` opens the folder in restricted mode. */
  async start(folder, { trusted = true, viewport = { width: 1280, height: 720 } } = {}) {
    const codeServer = findProgram("CODE_SERVER", "code-server");
    this.home = mkdtempSync(join(tmpdir(), "graphvet-editor-"));
    mkdirSync(join(this.home, "User"));
    writeFileSync(join(this.home, "User", "settings.json"), JSON.stringify(SETTINGS));
    // An active Python environment would win over a project's own.
    const env = {
      ...process.env,
      // conda's code-server takes its Node from PATH, and needs the newer one that lies beside it.
      PATH: dirname(codeServer) + delimiter + process.env.PATH,
      VIRTUAL_ENV: "",
      CONDA_PREFIX: "",
      EXTENSIONS_GALLERY: "{}",
      XDG_DATA_HOME: this.home,
      XDG_CONFIG_HOME: this.home,
    };
    const profile = ["--user-data-dir", this.home, "--extensions-dir", join(this.home, "extensions")];
    execFileSync(codeServer, [...profile, "--install-extension", VSIX], { env });
    const flags = [
      "--auth=none",
      "--bind-addr=127.0.0.1:0",
      "--disable-telemetry",
      "--disable-update-check",
      "--disable-proxy",
    ];
    this.server = spawn(codeServer, [...profile, ...flags, ...(trusted ? ["--disable-workspace-trust"] : [])], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
      // It starts processes of its own, which end with its group.
      detached: true,
    });
    const address = await addressOf(this.server);
    this.server.stdout.resume();
    this.browser = await launchChromium();
    this.page = await this.browser.newPage({ viewport });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${address}/?folder=${encodeURIComponent(folder)}`);
    await this.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    return this;
  }

  /** The page that holds the picture. */
  get picture() {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  /** The process id of the newest language server. Its path is in this workbench's own folder. */
  languageServer() {
    const pattern = `${this.home}/extensions/.*graphvet\\.js lsp`;
    return Number(execFileSync("pgrep", ["--newest", "--full", pattern], { encoding: "utf8" }));
  }

  /** Chooses a file, a `:line:column` or a `>command` in the quick input. */
  async choose(text, shown) {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-widget input").fill(text);
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: shown }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  async open(path) {
    const name = path.split("/").at(-1);
    await this.choose(path, name);
    await this.inFile(name);
  }

  command(title) {
    return this.choose(`>${title}`, title);
  }

  async goTo(line, column) {
    await this.choose(`:${line}:${column}`, `line ${line}`);
    await this.atLine(line);
  }

  /** The status bar shows the cursor's line only while the editor, and not the picture, has the focus. */
  async backAtLine(line) {
    await this.command("Focus First Editor Group");
    await this.atLine(line);
  }

  inFile(name) {
    return this.page.locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  atLine(line) {
    return this.page.locator("[id='status.editor.selection']", { hasText: `Ln ${line},` }).waitFor();
  }

  /** Waits until an editor shows this text. It draws spaces as non-breaking ones. */
  shows(text) {
    return this.page.locator(".view-line", { hasText: text }).first().waitFor();
  }

  problems(errors, warnings) {
    return this.page
      .locator("[id='status.problems']", { hasText: new RegExp(`^\\s*${errors}\\s+${warnings}\\s*$`) })
      .waitFor();
  }

  async until(isTrue) {
    for (const deadline = Date.now() + PATIENCE_MS; !(await isTrue()); await this.page.waitForTimeout(100)) {
      if (Date.now() > deadline) throw new Error(`this never became true: ${isTrue}`);
    }
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    if (this.home) rmSync(this.home, { recursive: true, maxRetries: 5 });
  }
}
