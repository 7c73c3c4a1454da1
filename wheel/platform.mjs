// The platform tag of a wheel that holds this Node. A tag is a promise, so it is read from the program itself.
import { execFileSync } from "node:child_process";

export class Refusal extends Error {}

const LINUX_MACHINES = { x64: "x86_64", arm64: "aarch64" };
const MAC_MACHINES = { x64: "x86_64", arm64: "arm64" };
const WINDOWS_TAGS = { x64: "win_amd64", arm64: "win_arm64" };

/** What the manylinux standard lets a wheel expect, less what small systems often lack, such as libatomic. */
const USUAL_LIBRARY = /^(ld-linux[\w-]*|lib(c|m|dl|rt|util|pthread|gcc_s|stdc\+\+))\.so\.\d$/;

/** For each glibc 2.N, the newest symbol versions of the C++ runtime that all distributions with it have. */
const MANYLINUX = [
  { glibc: 17, GLIBCXX: "3.4.19", CXXABI: "1.3.7", GCC: "4.8.0" },
  { glibc: 24, GLIBCXX: "3.4.22", CXXABI: "1.3.10", GCC: "4.8.0" },
  { glibc: 27, GLIBCXX: "3.4.24", CXXABI: "1.3.11", GCC: "7.0.0" },
  { glibc: 31, GLIBCXX: "3.4.28", CXXABI: "1.3.12", GCC: "7.0.0" },
  { glibc: 34, GLIBCXX: "3.4.29", CXXABI: "1.3.13", GCC: "7.0.0" },
  { glibc: 35, GLIBCXX: "3.4.30", CXXABI: "1.3.13", GCC: "12.0.0" },
];

const isAtMost = (version, limit) => version.localeCompare(limit, "en", { numeric: true }) <= 0;
const capturesIn = (text, pattern) => Array.from(text.matchAll(pattern), ([, capture]) => capture);

function refuseLibraries(libraries) {
  if (libraries.length > 0) throw new Refusal(`it needs ${libraries.join(", ")}, which a user may lack`);
}

/** `listing` is what `readelf --dynamic --version-info` prints. */
export function linuxTag(listing, machine) {
  const libraries = capturesIn(listing, /\(NEEDED\).*\[(.*)\]/g);
  refuseLibraries(libraries.filter((name) => !USUAL_LIBRARY.test(name)));
  const needs = capturesIn(listing, /Name: (\S+) +Flags: \S+ +Version:/g).map((name) => name.split(/_(?=[\d.]+$)/));
  const glibc = needs.filter(([family]) => family === "GLIBC").map(([, version]) => Number(version.split(".")[1]));
  if (glibc.length === 0) throw new Refusal("it is not built for glibc");
  const others = needs.filter(([family]) => family !== "GLIBC");
  const oldest = MANYLINUX.find((row) => others.every(([family, each]) => row[family] && isAtMost(each, row[family])));
  if (!oldest) throw new Refusal("it needs a newer C or C++ runtime than a manylinux tag promises");
  return `manylinux_2_${Math.max(oldest.glibc, ...glibc)}_${machine}`;
}

/** `listing` is what `otool -l` prints. */
export function macTag(listing, machine) {
  const libraries = capturesIn(listing, /cmd LC_LOAD_DYLIB\s+cmdsize \d+\s+name (.*) \(offset/g);
  refuseLibraries(libraries.filter((path) => !/^\/(usr\/lib|System\/Library)\//.test(path)));
  const [, major, minor] = /minos (\d+)\.(\d+)/.exec(listing) ?? [];
  if (!major) throw new Refusal("it does not say which macOS it needs");
  // From macOS 11, a tag names only the major version, so 13.5 must promise 14.
  const version = major === "10" ? `10_${minor}` : `${Number(major) + (minor === "0" ? 0 : 1)}_0`;
  return `macosx_${version}_${machine}`;
}

function listingOf(tool, ...flags) {
  try {
    return execFileSync(tool, [...flags, process.execPath], {
      encoding: "utf8",
      maxBuffer: Infinity,
      env: { ...process.env, LC_ALL: "C" },
    });
  } catch {
    throw new Refusal(`\`${tool}\` is needed to see its libraries, and did not run`);
  }
}

export function platformTag() {
  const { platform, arch, config } = process;
  const shared = Object.keys(config.variables).filter(
    (name) => /^node_shared/.test(name) && config.variables[name] === true,
  );
  refuseLibraries(shared.map((name) => `a shared ${name.slice("node_shared_".length) || "libnode"}`));
  if (platform === "linux" && LINUX_MACHINES[arch])
    return linuxTag(listingOf("readelf", "--dynamic", "--version-info", "--wide"), LINUX_MACHINES[arch]);
  if (platform === "darwin" && MAC_MACHINES[arch]) return macTag(listingOf("otool", "-l"), MAC_MACHINES[arch]);
  if (platform === "win32" && WINDOWS_TAGS[arch]) return WINDOWS_TAGS[arch];
  throw new Refusal(`no wheel tag is known for ${platform} on ${arch}`);
}
