// An unedited kernel runs without the compiler, because its IR comes with it.
import { keyOf } from "../../simulator/compiler/key";
import { compile } from "../../simulator/compiler/node";

/** The IR of each source that compiles, by its key. */
export async function precompiled(
  sources: string[],
  options: string[] = [],
): Promise<Record<string, string>> {
  const found: Record<string, string> = {};
  for (const source of sources) {
    const { ir } = await compile(source, options);
    if (ir !== null) {
      found[keyOf(source, options)] = ir;
    }
  }
  return found;
}
