export function sha256(chunks: Iterable<Uint8Array | string>): string {
  // Loading it takes longer than validating a campaign, and few runs need it.
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  const hash = createHash("sha256");
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}
