import type { FlatFinding } from "../api/reports";
import type { Fix } from "../findings/finding";
import type { Location } from "../source/file";

/** The same finding with another name for each file that it points into. */
export function withFileNames(finding: FlatFinding, rename: (name: string) => string): FlatFinding {
  const moved = <Place extends Location>(place: Place): Place => ({ ...place, file: rename(place.file) });
  const movedFix = (fix: Fix): Fix => ({ ...fix, edits: fix.edits.map(moved) });
  const { subject, location, related, fix, suggestions, cause_location } = finding;
  return {
    ...finding,
    subject: subject === location.file ? rename(subject) : subject,
    location: moved(location),
    ...(related && { related: related.map((each) => ({ ...each, location: moved(each.location) })) }),
    ...(fix && { fix: movedFix(fix) }),
    ...(suggestions && { suggestions: suggestions.map(movedFix) }),
    ...(cause_location && { cause_location: moved(cause_location) }),
  };
}
