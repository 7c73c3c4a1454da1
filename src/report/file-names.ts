import type { FlatFinding } from "../api/reports";
import type { Location } from "../source/file";

/** The same finding with another name for each file that it points into. */
export function withFileNames(finding: FlatFinding, rename: (name: string) => string): FlatFinding {
  const moved = <Place extends Location>(place: Place): Place => ({ ...place, file: rename(place.file) });
  const { subject, location, related, fix } = finding;
  return {
    ...finding,
    subject: subject === location.file ? rename(subject) : subject,
    location: moved(location),
    ...(related && { related: related.map((each) => ({ ...each, location: moved(each.location) })) }),
    ...(fix && { fix: { ...fix, edits: fix.edits.map(moved) } }),
  };
}
