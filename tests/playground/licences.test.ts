// The notices that the book ships with its copy of Clang.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/playground/bundle/files";
import { clangNotices, licences } from "../../tools/playground/bundle/licences";

const script = "node_modules/@yowasp/clang/gen/bundle.js";
const notices = licences([script]).split(/^-{80}\n/m);

function noticeOf(part: string): string {
  const notice = notices.find((each) => each.startsWith(`${part},`));
  assert.ok(notice, `${part} has no notice`);
  return notice.replace(/\s+/g, " ");
}

void test("each part of Clang has its copyright line and its licence's text", () => {
  const mit = "The above copyright notice and this permission notice shall be included";
  const isc = "Permission to use, copy, modify, and/or distribute this software";
  const bsd = "Redistributions in binary form must reproduce the above copyright";
  const expected = {
    LLVM: ["University of Illinois", "END OF TERMS AND CONDITIONS", "As an exception, if, as a"],
    xxHash: ["Yann Collet", bsd],
    "@yowasp/clang": ["Copyright (C) Catherine", isc],
    "@yowasp/runtime": ["Copyright (C) Catherine", isc],
    nanotar: ["Copyright (c) Pooya Parsa", mit],
    "wasi-libc": ["multi-licensed", mit],
    musl: ["Rich Felker", mit],
    cloudlibc: ["Copyright (c) 2015-2017 Nuxi", bsd],
  };
  for (const [part, passages] of Object.entries(expected)) {
    for (const passage of passages) {
      assert.ok(noticeOf(part).includes(passage), `the notice of ${part} lacks "${passage}"`);
    }
  }
});

void test("each package that is bundled into Clang's script has a notice", () => {
  const text = readFileSync(join(root, script), "utf8");
  const packages = text.match(/(?<=^\/\/ node_modules\/)(@[^/]+\/)?[^/]+/gm) ?? [];
  assert.ok(packages.length > 0, "the script no longer names its packages");
  for (const name of packages) {
    assert.match(noticeOf(name), /Copyright/);
  }
});

void test("another release of Clang is refused until its notices are checked", () => {
  assert.throws(() => clangNotices("23.0.0"), /23\.0\.0 is installed/);
});
