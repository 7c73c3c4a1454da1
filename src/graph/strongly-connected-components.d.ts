declare module "strongly-connected-components" {
  export default function components(successors: readonly (readonly number[])[]): { components: number[][] };
}
