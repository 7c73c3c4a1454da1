/** Python takes `My_Node` and `my-node` for one distribution. */
export function normalizedName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}
