// The licences of the packages whose code is in the playground's scripts.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "./files";

const read = (...path: string[]) => readFileSync(join(root, ...path), "utf8");

/** The release of @yowasp/clang whose parts `notices/` covers. The package has no licence file. */
const noticedClang = "22.0.0-git20695-13";

/** `version` is the installed one. Another release may be made of other parts. */
export function clangNotices(version: string): string {
  const folder = "tools/playground/bundle/notices";
  if (version !== noticedClang) {
    throw new Error(
      `${folder} covers @yowasp/clang ${noticedClang}, but ${version} is installed. ` +
        "Check which parts it has, update the notices, and then change noticedClang.",
    );
  }
  const files = readdirSync(join(root, folder)).sort();
  return files.map((file) => `${"-".repeat(80)}\n${read(folder, file)}`).join("\n");
}

function licenceOf(name: string, version: string): string {
  if (name === "@yowasp/clang") {
    return clangNotices(version);
  }
  const files = readdirSync(join(root, "node_modules", name));
  const file = files.find((each) => /^licen[cs]e/i.test(each));
  if (!file) {
    throw new Error(`The package ${name} has no licence to ship with the playground`);
  }
  return read("node_modules", name, file);
}

/** `inputs` are the files that went into the scripts. */
export function licences(inputs: string[]): string {
  const names = inputs.flatMap((path) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
  const sections = [...new Set(names)].sort().map((name) => {
    const { version } = JSON.parse(read("node_modules", name, "package.json")) as {
      version: string;
    };
    return `${"=".repeat(80)}\n${name} ${version}\n\n${licenceOf(name, version).trim()}\n`;
  });
  return ["The playground includes this software.\n", ...sections].join("\n");
}
