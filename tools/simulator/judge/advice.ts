// Plain words for mistakes that a compiler explains badly.
import { type SourceFile, joined, locate } from "../base/source";
import { excerpt, quote, withoutComments } from "../base/text";
import { sourceName } from "../compiler/compile";

/** The built-in functions whose names someone might give to a kernel. */
const builtIns = (
  "abs all any barrier cbrt ceil clamp cos cross degrees distance dot exp exp2 fabs floor fma " +
  "fmax fmin fract hypot length log log2 mad max min mix normalize popcount pow prefetch radians " +
  "remainder rotate round rsqrt select shuffle sign sin smoothstep sqrt step tan tanh trunc"
).split(" ");

const lookAlikes: Record<string, [name: string, cure: string]> = {
  "\u00A0": ["a no-break space (U+00A0)", "Replace each by a plain space"],
  "\u202F": ["a narrow no-break space (U+202F)", "Replace each by a plain space"],
  "\u3000": ["a wide space (U+3000)", "Replace each by a plain space"],
  "\u200B": ["a zero-width space (U+200B)", "Delete each"],
  "\uFEFF": ["a zero-width no-break space (U+FEFF)", "Delete each"],
  "\u2013": ["an en dash (U+2013)", "Replace each by -"],
  "\u2212": ["a minus sign (U+2212)", "Replace each by -"],
  "\u2018": ["a curly quote (U+2018)", "Replace each by '"],
  "\u2019": ["a curly quote (U+2019)", "Replace each by '"],
  "\u201C": ["a curly quote (U+201C)", 'Replace each by "'],
  "\u201D": ["a curly quote (U+201D)", 'Replace each by "'],
  "\uFFFD": ["a byte that is not UTF-8, such as a no-break space in Latin-1", "Type it again"],
};

/** The first character beyond ASCII that is in neither a comment nor a string. */
function describeLookAlike(files: SourceFile[], code: string): string {
  for (const [index, line] of code.split("\n").entries()) {
    const outsideStrings = line.replace(/"[^"]*"?/g, (string) => " ".repeat(string.length));
    const found = /[\u0080-\uFFFF]/.exec(outsideStrings);
    if (found) {
      const [name, cure] = lookAlikes[found[0]] ?? [
        "a character that is not ASCII",
        "Type it again",
      ];
      return (
        `Column ${found.index + 1} of this line holds ${name}, as text pasted from a web page ` +
        `often does. ${cure}.\n${quote(files, index + 1)}`
      );
    }
  }
  return "";
}

/** Says that a kernel cannot be called `name`, if a built-in function is. Otherwise empty. */
export function describeBuiltIn(name: string): string {
  return builtIns.includes(name)
    ? `Name taken: ${name} is a built-in function of OpenCL C. Give the kernel another name.\n`
    : "";
}

function describeKernelNames(code: string): string {
  const names = [...code.matchAll(/kernel\s+void\s+(\w+)/g)].map((match) => match[1] ?? "");
  return names.map(describeBuiltIn).find(Boolean) ?? "";
}

function describeMixedTypes(log: string): string {
  // PoCL puts _cl_ before the names of built-in functions.
  const name = /call to '(?:_cl_)?(\w+)' is ambiguous/.exec(log)?.[1];
  return name === undefined
    ? ""
    : `${name} has one form for each type, and these arguments suit no single one. If their ` +
        `types differ, cast one side, as in ${name}(a, (int)b).\n`;
}

/** The beginnings of the names that came after OpenCL C 1.2, or that belong to an extension. */
const laterNames =
  "(get_(max_|num_|enqueued_num_)?)?sub_group|work_group_|intel_|enqueue_kernel|queue_t|" +
  "ndrange_|get_default_queue|get_(global|local)_linear_id|memory_(order|scope)|ctz|" +
  "atomic_(u?int|u?long|float|flag|init|load|store|exchange|compare_|fetch_|work_item_)";

function describeLaterName(log: string): string {
  const unknown = String.raw`(?:undeclared \w+|unknown type name) '((?:${laterNames})\w*)'`;
  const name = new RegExp(unknown).exec(log)?.[1];
  return name === undefined
    ? ""
    : `${name} is not in OpenCL C 1.2. Such names need an extension, or a later version with a ` +
        "build option such as -cl-std=CL2.0.\n";
}

function withoutOverloads(log: string): string {
  let inList = false;
  const kept = log.split("\n").filter((line) => {
    inList = line.includes("note: candidate function") || (inList && !/error|warning/.test(line));
    return !inList;
  });
  return kept.join("\n");
}

/** Clang sees one text, and knows none of the files that it was joined from. */
function locatedInFiles(log: string, files: SourceFile[]): string {
  return log.replace(new RegExp(String.raw`^${sourceName}:(\d+):`, "gm"), (_, line: string) => {
    const place = locate(files, Number(line));
    return `${place.file.path}:${place.line}:`;
  });
}

/** Empty if `source` is plain text. */
export function describeEncoding(source: string): string {
  return source.includes("\0") ? "The file is not plain text. Save it as UTF-8, not UTF-16.\n" : "";
}

/** This Clang takes some odd spaces for plain ones, and a driver's may not. Empty for none. */
export function describeOddSpaces(files: SourceFile[], log: string): string {
  const advice = log.includes("[-Wunicode-whitespace]")
    ? describeLookAlike(files, withoutComments(joined(files)))
    : "";
  return advice === "" ? "" : `It does not compile on every driver.\n${advice}`;
}

/** Says that `files` do not compile, and shows the start of Clang's `log` with advice on it. */
export function doesNotCompile(files: SourceFile[], log: string): string {
  const code = withoutComments(joined(files));
  return (
    "It does not compile. Start with the first error; the rest often follow from it.\n" +
    excerpt(withoutOverloads(locatedInFiles(log, files)), 24) +
    describeLookAlike(files, code) +
    describeKernelNames(code) +
    describeMixedTypes(log) +
    describeLaterName(log)
  );
}
