// From the names in LLVM IR back to those in the source.

/** "vload4" for _Z6vload4mPU3AS1Kf. A name that is not mangled stays as it is. */
export function builtinName(mangled: string): string {
  const [prefix, length] = /^_Z(\d+)/.exec(mangled) ?? [];
  return prefix ? mangled.slice(prefix.length, prefix.length + Number(length)) : mangled;
}

/** "tile" for `kernel.tile`, and for `kernel.tile.1`, a second of that name. */
export function variableName(name: string): string {
  return name.startsWith(".str") ? "a string" : name.replace(/\.\d+$/, "").replace(/^.*\./, "");
}
