// Which folder serves a namespace, from dora's own config and cache. Nothing is fetched.
import { dirname, isAbsolute, join, resolve } from "node:path";
import { quoted } from "../../../findings/wording";
import { readBuildFile, readToml } from "../../../project/build-file";
import { isAbsent } from "../../../project/folders";
import { isUnknown, type Unknown } from "../../../project/unknown";
import type { Setting } from "../../model";

export interface Catalog {
  readonly folder: string;
  /** A copy that dora would update before it looks. */
  readonly isCache: boolean;
}

const OFFICIAL = { alias: "official", git: "https://github.com/dora-rs/dora-hub" };
const USUAL_CATALOG = "node-index";
const USER_FOLDERS = {
  config: { win32: "APPDATA", darwin: "Library/Application Support", xdg: "XDG_CONFIG_HOME", home: ".config" },
  cache: { win32: "LOCALAPPDATA", darwin: "Library/Caches", xdg: "XDG_CACHE_HOME", home: ".cache" },
};

function userFolder(kind: "config" | "cache", { platform, variable }: Setting): string | undefined {
  const places = USER_FOLDERS[kind];
  if (platform === "win32") return variable(places.win32);
  const named = platform === "darwin" ? undefined : variable(places.xdg);
  if (named && isAbsolute(named)) return named;
  const home = variable("HOME");
  return home && join(home, platform === "darwin" ? places.darwin : places.home);
}

function cachedClone(alias: string, git: string, catalog: string, setting: Setting): Catalog | Unknown {
  const { files } = setting;
  const cache = userFolder("cache", setting);
  const clone = cache && join(cache, "dora", "index", alias);
  const none = {
    reason: `dora has no copy of the hub index ${quoted(alias)} here; name one with ${setting.commands.option("--hub-index")}`,
  };
  if (!clone || files.kind(join(clone, catalog)) !== "folder") return none;
  const marker = readBuildFile(join(clone, ".dora-index-source"), files);
  const isOfOtherSource = !isUnknown(marker) && marker.text.trimEnd() !== `${git}\n${catalog}`;
  return isOfOtherSource ? none : { folder: join(clone, catalog), isCache: true };
}

export function catalogFor(namespace: string, setting: Setting): Catalog | Unknown {
  const { hubIndex, files, cwd } = setting;
  if (hubIndex !== undefined) return { folder: hubIndex, isCache: false };
  if (setting.dotenv.has("DORA_HUB_CONFIG")) {
    return {
      reason: `the dotenv file names dora's hub config, which is not followed; name the index with ${setting.commands.option("--hub-index")}`,
    };
  }
  const folder = userFolder("config", setting);
  const named = setting.variable("DORA_HUB_CONFIG") || (folder && join(folder, "dora", "hub.toml"));
  const path = named && resolve(cwd, named);
  const config = path && !isAbsent(path, files) ? readToml(path, files) : undefined;
  if (config && isUnknown(config)) return config;
  const indexes = config?.at("index").items ?? [];
  const index =
    indexes.find((each) => each.at("namespaces").texts.includes(namespace)) ??
    indexes.find((each) => each.at("alias").text === OFFICIAL.alias);
  if (!index) return cachedClone(OFFICIAL.alias, OFFICIAL.git, USUAL_CATALOG, setting);
  const [alias = "", git, catalog] = ["alias", "git", "path"].map((key) => index.at(key).text);
  if (git !== undefined) return cachedClone(alias, git, catalog ?? USUAL_CATALOG, setting);
  if (catalog === undefined) return { reason: `dora's config gives the hub index ${quoted(alias)} no place` };
  return { folder: resolve(dirname(path ?? cwd), catalog), isCache: false };
}
