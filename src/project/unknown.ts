/** The files do not say. `reason` is for the user, as a clause without a full stop. */
export interface Unknown {
  readonly reason: string;
}

export function isUnknown(value: object): value is Unknown {
  return "reason" in value;
}
