// How the watch names lines, work-items and elements, and says who used an element.
import { type SourceFile, joined, locate } from "../../simulator/base/source";
import type { Id, Use } from "../../simulator/engine/events";
import { counted } from "../viewer/words";
import type { ElementType } from "./elements";
import { elementOf } from "./memories";
import { type Access, type Memory, wholeGroup } from "./recording";

export const verbs: Record<Use, string> = {
  load: "read",
  store: "written",
  atomic: "updated atomically",
};

/** The id of the `index`th member of a range, counted row by row. */
export function idOf(index: number, [width = 1, height = 1]: number[]): Id {
  return [index % width, Math.floor(index / width) % height, Math.floor(index / width / height)];
}

export function indexOf([x = 0, y = 0, z = 0]: readonly number[], sizes: number[]): number {
  const [width = 1, height = 1] = sizes;
  return x + width * (y + height * z);
}

/** "tile[2][3]", or "a[35]". */
export function elementName(name: string, index: number, sides: number[]): string {
  let subscripts = "";
  for (const side of sides.slice(1).reverse()) {
    subscripts = `[${index % side}]${subscripts}`;
    index = Math.floor(index / side);
  }
  return `${name}[${index}]${subscripts}`;
}

export class Words {
  private readonly source: string;

  constructor(
    private readonly files: SourceFile[],
    private readonly group: number[],
  ) {
    this.source = joined(files);
  }

  /** "line 7", with the file if there are several. */
  line(line: number): string {
    const place = locate(this.files, line);
    const file = this.files.length > 1 ? ` of ${place.file.path.replace(/.*\//, "")}` : "";
    return `line ${place.line + (place.file.firstLine ?? 1) - 1}${file}`;
  }

  text(line: number): string {
    return this.source.split("\n")[line - 1]?.trim() ?? "";
  }

  /** "5", or "(1, 2)". */
  item(index: number): string {
    const id = idOf(index, this.group).slice(0, this.group.length);
    return id.length === 1 ? id.join() : `(${id.join(",\u00a0")})`;
  }

  /** The compiler forgets whether a variable's integers have a sign, so this asks the source. */
  type({ name, type, isDeclared }: Memory): string {
    if (isDeclared || !/^\w+$/.test(name)) {
      return type;
    }
    const earlierNames = String.raw`(\w+(\[[^\]]*\])*\s*,\s*)*`;
    if (type === "struct") {
      const start = String.raw`(?:local|constant)\s+(?:const\s+)?((?:struct\s+)?\w+)`;
      const declared = new RegExp(String.raw`${start}\s+${earlierNames}${name}\b`);
      return declared.exec(this.source)?.[1] ?? type;
    }
    const signed = type.replace(/^u/, "");
    const declaration = String.raw`\b(unsigned\s+|u)?${signed}\s+${earlierNames}${name}\b`;
    const found =
      /^(char|short|int|long)/.test(signed) && new RegExp(declaration).exec(this.source);
    return found ? `${found[1] ? "u" : ""}${signed}` : type;
  }

  element(memory: Memory): ElementType {
    return elementOf(memory, this.type(memory), this.source);
  }

  private items(indices: number[]): string {
    const [first = wholeGroup] = indices;
    if (first === wholeGroup) {
      return "the group's copy";
    }
    const named = indices.slice(0, 4).map((index) => this.item(index));
    const more = indices.length > 4 ? ` and ${counted(indices.length - 4, "other")}` : "";
    return `${indices.length > 1 ? "work-items" : "work-item"} ${named.join(", ")}${more}`;
  }

  /** "Written on line 7 by work-item 3.", and so on for each line and use. */
  deeds(accesses: Access[]): string[] {
    const doers = new Map<string, Set<number>>();
    for (const { use, line, item } of accesses) {
      const deed = `${verbs[use]} on ${this.line(line)}`;
      doers.set(deed, (doers.get(deed) ?? new Set<number>()).add(item));
    }
    return [...doers].map(
      ([deed, items]) =>
        `${deed.charAt(0).toUpperCase()}${deed.slice(1)} by ${this.items([...items])}.`,
    );
  }
}
