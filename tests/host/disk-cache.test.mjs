import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { internals } from "../support/internals.mjs";
import { folder } from "../support/project.mjs";

const { contentStore, diskCache } = internals;

afterEach(() => vi.unstubAllEnvs());

function cacheIn(path = folder()) {
  vi.stubEnv("GRAPHVET_CACHE_DIR", path);
  return () =>
    readdirSync(path, { recursive: true })
      .map((name) => join(path, name))
      .filter((each) => statSync(each).isFile());
}

/** What a new process gets for this key, when to compute would give `value`. */
const inNewRun = (keyParts, value) => contentStore(diskCache)(keyParts, () => value);

test("a later run gets the stored value, and only for the same parts", () => {
  cacheIn();
  expect(inNewRun(["ab", "c"], { ports: ["é"], none: undefined })).toStrictEqual({ ports: ["é"] });
  expect(inNewRun(["ab", "c"], "new")).toStrictEqual({ ports: ["é"] });
  expect(inNewRun(["a", "bc"], "new")).toBe("new");
  expect(inNewRun(["nothing"], undefined)).toBeUndefined();
  expect(inNewRun(["nothing"], "new")).toBeUndefined();
});

test.each([
  ["emptied", () => ""],
  ["cut short", (text) => text.slice(0, -3)],
  ["edited", (text) => text.replace("left", "lift")],
  ["replaced by another", (_, other) => other],
])("an entry that was %s is computed again, and repaired", (_, damage) => {
  const entries = cacheIn();
  inNewRun(["arm"], "left");
  const [path] = entries();
  inNewRun(["leg"], "right");
  const other = entries().find((each) => each !== path);
  writeFileSync(path, damage(readFileSync(path, "utf8"), readFileSync(other, "utf8")));
  expect(inNewRun(["arm"], "again")).toBe("again");
  expect(inNewRun(["arm"], "once more")).toBe("again");
});

test("a cache that cannot be written changes no result", () => {
  cacheIn(join(folder({ taken: "" }), "taken"));
  expect(inNewRun(["arm"], "left")).toBe("left");
});

test("the size is bounded, and other files are left alone", () => {
  const theirs = Object.fromEntries([..."0123456789abcdef"].map((digit) => [`${digit}/notes.txt`, "mine"]));
  const entries = cacheIn(folder(theirs));
  const large = JSON.stringify({ value: "x".repeat(2_000_000) });
  for (let index = 0; index < 80; index++) diskCache.save(`${index}`, large);
  expect(entries().reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThanOrEqual(128 * 2 ** 20);
  expect(entries().filter((path) => path.endsWith("notes.txt"))).toHaveLength(16);
  expect(diskCache.load("79") === large).toBe(true);
});
