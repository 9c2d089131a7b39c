// The files that Clang sees. It has a file system of its own, in memory.
import type { Tree } from "@yowasp/clang";
import type { SourceFile } from "../base/source";
import { prelude } from "./options";

/** What `#include` can find, and where it searches. All paths are absolute. */
export interface Headers {
  files: SourceFile[];
  folders: string[];
}

export const includeDirective = /^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\n]+)[">]/gm;

/** In Clang's file system, /usr is taken. */
export function clangPath(path: string): string {
  return path.replace(/^\/usr(\/|$)/, "/disk-usr$1");
}

/** The reverse, for each path in `text`. */
export function diskPath(text: string): string {
  return text.replace(/(^|[\s/])disk-usr\//g, "$1usr/");
}

/** The names along a path, with `.` and `..` carried out. */
export function namesIn(path: string): string[] {
  const names = path.split("/").filter((name) => name !== "" && name !== ".");
  const follow = (all: string[], name: string) =>
    name === ".." ? all.slice(0, -1) : [...all, name];
  return names.reduce(follow, []);
}

/** That file system skips a `..`, and so would open another file. Such a name is spelt out. */
function withFullNames({ path, text }: SourceFile, { files, folders }: Headers): string {
  const spell = (directive: string, start: string, opener: string, name: string) => {
    const beside = opener === '"' && path.startsWith("/") ? [`${path}/..`] : [];
    const found = (name.startsWith("/") ? [""] : [...beside, ...folders])
      .map((folder) => `/${namesIn(`${folder}/${name}`).join("/")}`)
      .find((full) => files.some((file) => file.path === full));
    return found && /^\/|\.\./.test(name) ? `${start}"${clangPath(found)}"` : directive;
  };
  return text.replace(includeDirective, spell);
}

export function treeOf(source: SourceFile, headers: Headers): Tree {
  const newFolder = () => Object.create(null) as Tree;
  const tree = newFolder();
  const folderAt = (names: string[]) =>
    names.reduce((above, name) => (above[name] ??= newFolder()) as Tree, tree);
  for (const file of [prelude, source, ...headers.files]) {
    const names = namesIn(clangPath(file.path));
    folderAt(names.slice(0, -1))[names.at(-1) ?? ""] = withFullNames(file, headers);
  }
  return tree;
}
