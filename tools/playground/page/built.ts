// What the bundler knows and the page needs.
import type { ClangPart } from "../worker/messages";

export interface Built {
  clang: ClangPart[];
  /** Of the kernel that a new page starts with. */
  firstIr: string;
}

declare const BUILT: Built;
export const built = BUILT;
