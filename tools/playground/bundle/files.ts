import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../../", import.meta.url));

/** A page on `file://` cannot fetch a text, but it can load a script that hands the text over. */
export function asScript(name: string, text: string): string {
  return `stepsContent(${JSON.stringify(name)}, ${JSON.stringify(text)});\n`;
}
