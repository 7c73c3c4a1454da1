/** A wrong option or a bad config. A problem in a graph is a finding instead. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
