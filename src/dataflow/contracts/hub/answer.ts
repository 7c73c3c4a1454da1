import type { Unknown } from "../../../project/unknown";
import type { ContractFile } from "../contract";

/** What an index says of one reference. */
export type HubAnswer =
  | ({ readonly kind: "found"; readonly label: string } & ContractFile)
  | ({ readonly kind: "unknown" } & Unknown)
  | {
      readonly kind: "refused";
      readonly detail: string;
      readonly hint: string;
      /** Packages of the same namespace that the name is near. */
      readonly near?: readonly string[];
    };
