// Saved work and shared links. The samples of version 1 are frozen: readers have such data.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Desk } from "../../tools/playground/page/desk";
import type { Draft } from "../../tools/playground/page/draft";
import { linkTo, nameOfLink, sharedIn } from "../../tools/playground/page/share";
import { Store } from "../../tools/playground/page/store";

const linkOfVersion1 =
  "share/1/H4sIAAAAAAACA6tWykvMTVWyUkpKTM4uTyxKKVbSUUopSkwrUbKqVkrLzEktVrKKrlYqSC" +
  "zJQFall5wDVFiSWgFUp6SvrxBTamCQahmTp1QbW1sLAPAB_vZVAAAA";
const key = "opencl-steps/playground/backwards";

const draftOf = (text: string, path = "backwards.cl"): Draft => ({ files: [{ path, text }] });
const textOf = (desk: Desk) => desk.draft.files[0]?.text;
const linkOf = (json: string) => `share/1/${gzipSync(json).toString("base64url")}`;

/** A browser's storage, and tabs that share it. */
class Profile {
  readonly items = new Map<string, string>();
  isFull = false;

  getItem = (name: string) => this.items.get(name) ?? null;
  removeItem = (name: string) => this.items.delete(name);
  setItem = (name: string, text: string) => {
    if (this.isFull) {
      throw new DOMException("", "QuotaExceededError");
    }
    this.items.set(name, text);
  };

  tab(name = "backwards", start = draftOf("starter")): Desk {
    return new Desk(new Store(() => this), name, start, [draftOf("solution")]);
  }
}

void test("work that version 1 saved is read", () => {
  const profile = new Profile();
  const sample = readFileSync(new URL("saved-version-1.json", import.meta.url), "utf8");
  for (const [name, saved] of Object.entries(JSON.parse(sample) as object)) {
    profile.setItem(name, JSON.stringify(saved));
  }
  const desk = profile.tab();
  assert.deepEqual(
    [textOf(desk), desk.saved.hints, desk.saved.solved],
    ["// my answer\n", 1, true],
  );
  desk.restore();
  assert.equal(textOf(desk), "// my first try\n");

  const { files, options, setup } = profile.tab("own", draftOf("", "kernel.cl")).draft;
  assert.match(files[0]?.text ?? "", /void fill/);
  assert.deepEqual([options, setup?.forms[0]?.entries[0]?.length], ["-D N=7", "3"]);
});

void test("each text that was replaced can be restored, after a reload too", () => {
  const profile = new Profile();
  const desk = profile.tab();
  desk.edit(draftOf("first"));
  desk.replace(draftOf("solution"));
  desk.replace(desk.start);
  desk.edit(draftOf("second"));
  desk.replace(desk.start);
  desk.edit(draftOf("third"));
  const later = profile.tab();
  const seen = [0, 1, 2, 3].map(() => {
    later.restore();
    return textOf(later);
  });
  assert.deepEqual(seen, ["second", "first", "third", "second"]);
});

void test("an unedited text follows a later release, and an edited one stays", () => {
  const profile = new Profile();
  profile.tab().update({ hints: 1 });
  assert.equal(textOf(profile.tab("backwards", draftOf("new starter"))), "new starter");
  profile.tab().edit(draftOf("mine"));
  assert.equal(textOf(profile.tab("backwards", draftOf("new starter"))), "mine");
  profile.tab("backwards", draftOf("starter", "renamed.cl")).edit(draftOf("x", "renamed.cl"));
  assert.match(profile.getItem(key) ?? "", /"mine"/);
});

void test("two tabs keep each other's text and progress", () => {
  const profile = new Profile();
  const [one, two, other] = [profile.tab(), profile.tab(), profile.tab("other")];
  one.edit(draftOf("one"));
  one.update({ solved: true });
  other.edit(draftOf("other"));
  two.edit(draftOf("two"));
  assert.equal(textOf(profile.tab("other")), "other");
  assert.equal(two.saved.solved, true);
  one.refresh();
  assert.equal(textOf(one), "two");
  one.restore();
  assert.equal(textOf(one), "one");
});

void test("data that is damaged, or of a later version, is never written over", () => {
  const cases = { '{"version":2,"x":1}': "later", '{"version":1,"dra': "damaged", null: "damaged" };
  for (const [text, why] of Object.entries(cases)) {
    const profile = new Profile();
    profile.setItem(key, text);
    const desk = profile.tab();
    desk.edit(draftOf("mine"));
    assert.deepEqual([...profile.items], [[key, text]]);
    assert.equal(desk.store.hindrance("backwards"), why);

    desk.store.setAside("backwards");
    assert.ok([...profile.items.values()].includes(text));
    assert.equal(textOf(profile.tab()), why === "later" ? "starter" : "mine");
  }
});

void test("a full or blocked storage is reported, and the page keeps the text meanwhile", () => {
  const profile = new Profile();
  const { store, start } = profile.tab();
  profile.isFull = true;
  new Desk(store, "backwards", start).edit(draftOf("mine"));
  assert.deepEqual([store.hindrance("backwards"), store.hasUnsavedText()], ["full", true]);
  profile.isFull = false;
  new Desk(store, "backwards", start).update({ hints: 1 });
  assert.deepEqual([store.hindrance("backwards"), textOf(profile.tab())], [undefined, "mine"]);

  const blocked = new Store(() => {
    throw new DOMException("", "SecurityError");
  });
  assert.equal(blocked.hindrance("backwards"), "blocked");
});

void test("a link gives back its draft, and one of version 1 still opens", async () => {
  const shared = { name: "backwards", draft: draftOf("// é\n") };
  assert.deepEqual(await sharedIn(linkOfVersion1), shared);
  assert.deepEqual(await sharedIn(await linkTo(shared)), shared);
  const other = await linkTo({ name: "backwards", draft: draftOf("// è\n") });
  assert.notEqual(nameOfLink(other), nameOfLink(await linkTo(shared)));
});

void test("a link that is cut, wrong, too new or too large is refused", async () => {
  const refused = (link: string, words: RegExp) => assert.rejects(sharedIn(link), words);
  await refused(linkOfVersion1.slice(0, -9), /damaged/);
  await refused("share/1/%%%", /damaged/);
  await refused("share/", /damaged/);
  await refused(linkOf('{"name":"own","draft":{"files":7}}'), /damaged/);
  await refused(linkOfVersion1.replace("/1/", "/2/"), /later release/);
  await refused(linkOf(" ".repeat(10_000_000)), /limit of 256 KiB/);
  await refused(`share/1/${"A".repeat(32_001)}`, /limit of 32000/);
  const noise = createHash("shake256", { outputLength: 40_000 }).digest("hex");
  for (const text of [noise, " ".repeat(300_000)]) {
    await assert.rejects(linkTo({ name: "own", draft: draftOf(text) }), /too long for a link/);
  }
});
