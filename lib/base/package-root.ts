import path from "node:path";

/** A file of the installed package. The launcher names its folder; Next.js and the tests run inside it. */
export function packagePath(...segments: string[]): string {
  return path.join(/* turbopackIgnore: true */ process.env.SIGNPOST_ROOT ?? process.cwd(), ...segments);
}
