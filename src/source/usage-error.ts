/** A wrong option or a bad config: the caller's fault, where a finding is the graph's. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
