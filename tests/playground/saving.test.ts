// Saved work and shared links. The samples of version 1 are frozen: readers have such data.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Desk } from "../../tools/playground/page/desk";
import type { Draft } from "../../tools/playground/page/draft";
import { addKernel, kernelsIn } from "../../tools/playground/page/kernels";
import { linkTo, nameOfLink, sharedIn } from "../../tools/playground/page/share";
import { Store, keptDrafts } from "../../tools/playground/page/store";

const linkOfVersion1 =
  "share/1/H4sIAAAAAAACA6tWykvMTVWyUkpKTM4uTyxKKVbSUUopSkwrUbKqVkrLzEktVrKKrlYqSC" +
  "zJQFall5wDVFiSWgFUp6SvrxBTamCQahmTp1QbW1sLAPAB_vZVAAAA";
const key = "opencl-steps/playground/backwards";

const draftOf = (text: string, path = "backwards.cl"): Draft => ({ files: [{ path, text }] });
const textOf = (desk: Desk) => desk.draft.files[0]?.text;
const historyOf = (desk: Desk) => desk.saved.earlier.map(({ draft }) => draft.files[0]?.text);
const linkOf = (json: string) => `share/1/${gzipSync(json).toString("base64url")}`;

/** A browser's storage, and tabs that share it. */
class Profile {
  readonly items = new Map<string, string>();
  isFull = false;

  get length(): number {
    return this.items.size;
  }

  key = (index: number) => [...this.items.keys()][index] ?? null;
  getItem = (name: string) => this.items.get(name) ?? null;
  removeItem = (name: string) => this.items.delete(name);
  setItem = (name: string, text: string) => {
    if (this.isFull) {
      throw new DOMException("", "QuotaExceededError");
    }
    this.items.set(name, text);
  };

  tab(name = "backwards", start = draftOf("starter")): Desk {
    return new Desk(new Store(() => this), name, start);
  }
}

const version1 = JSON.parse(
  readFileSync(new URL("saved-version-1.json", import.meta.url), "utf8"),
) as Record<string, { draft: Draft }>;
const ownOfVersion1 = version1["opencl-steps/playground/own"]?.draft;
const migratedOwn = { ...ownOfVersion1, setup: { ...ownOfVersion1?.setup, withPadding: true } };

void test("work that version 1 saved opens whole, and is whole after it is saved again", () => {
  const profile = new Profile();
  for (const [name, saved] of Object.entries(version1)) {
    profile.setItem(name, JSON.stringify(saved));
  }
  for (const version of [1, 2]) {
    assert.ok([...profile.items.values()].every((text) => text.includes(`"version":${version}`)));
    const [desk, own] = [profile.tab(), profile.tab("own", draftOf("", "kernel.cl"))];
    assert.deepEqual(
      [textOf(desk), historyOf(desk), desk.saved.hints, desk.saved.solved],
      ["// my answer\n", ["// my first try\n"], 1, true],
    );
    assert.deepEqual(own.draft, migratedOwn);
    assert.deepEqual(kernelsIn(own.store), [{ name: "own", title: "Your own kernel" }]);
    desk.update({});
    own.update({});
  }
});

void test("each replaced text is in the history, also one that equals the solution", () => {
  const profile = new Profile();
  const desk = profile.tab();
  desk.edit(draftOf("first"));
  desk.replace(desk.start);
  desk.edit(draftOf("solution"));
  desk.replace(desk.start);
  assert.deepEqual(historyOf(profile.tab()), ["solution", "first"]);
  desk.forget(draftOf("first"));
  assert.deepEqual(historyOf(profile.tab()), ["solution"]);
});

void test("a full history drops its oldest text, and never the present one", () => {
  const desk = new Profile().tab();
  for (let i = 0; i <= keptDrafts; ++i) {
    desk.replace(draftOf(`text ${i}`));
  }
  desk.replace(draftOf("text 0"));
  const history = historyOf(desk);
  assert.deepEqual([history[0], history.at(-1)], [`text ${keptDrafts}`, "text 1"]);
});

void test("a paste or a large cut keeps what was there, and plain typing keeps nothing", () => {
  const profile = new Profile();
  const [one, two] = [profile.tab(), profile.tab()];
  const kernel = (sign: string) => `kernel void k(global int* a) { a[0] = a[1] ${sign} a[2]; }`;
  one.edit(draftOf(kernel("")));
  one.edit(draftOf(kernel("+")));
  two.refresh();
  two.edit(draftOf(kernel("*")), true);
  two.edit(draftOf("k"));
  assert.deepEqual(historyOf(profile.tab()), [kernel("*"), kernel("+")]);
});

void test("numbers that the form drops are kept in the history", () => {
  const desk = new Profile().tab();
  const text = "3 1 4 1 5";
  const entry = { name: "a", type: "int*", length: "", fill: "numbers", text } as const;
  const form = { kernel: "k", global: "", group: "", entries: [entry] };
  desk.edit({ setup: { kernel: "k", forms: [form] } });
  desk.edit({ setup: { kernel: "other", forms: [] } });
  assert.deepEqual(desk.saved.earlier[0]?.draft.setup?.forms, [form]);
});

void test("kernels that two tabs add stay apart, and can be renamed and deleted", () => {
  const profile = new Profile();
  const { store } = profile.tab();
  const add = (text: string) => addKernel(profile.tab().store, "New", draftOf(text));
  const [a, b] = [add("a"), add("b")];
  const titles = () => kernelsIn(store).map(({ title }) => title);
  assert.deepEqual(titles(), ["New", "New 2"]);
  store.update(b, { title: "Blur" });
  assert.deepEqual(titles(), ["Blur", "New"]);
  store.remove(a);
  assert.deepEqual([titles(), textOf(profile.tab(b))], [["Blur"], "b"]);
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
  assert.deepEqual(historyOf(one), ["one"]);
});

void test("data that is damaged, or of a later version, is never written over", () => {
  const cases = { '{"version":3,"x":1}': "later", '{"version":1,"dra': "damaged", null: "damaged" };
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

void test("a text that Reset could not store still counts as unsaved, until there is room", () => {
  const profile = new Profile();
  const desk = profile.tab();
  profile.isFull = true;
  desk.edit(draftOf("mine"));
  desk.replace(desk.start);
  assert.equal(desk.store.hasUnsavedText(), true);
  profile.isFull = false;
  profile.tab().edit(draftOf("another tab's"));
  desk.store.remove("something else");
  assert.equal(desk.store.hasUnsavedText(), false);
  assert.deepEqual(historyOf(profile.tab()), ["another tab's", "mine"]);
});

void test("a link gives back its draft, and one of version 1 still opens", async () => {
  const shared = { name: "backwards", draft: draftOf("// é\n") };
  assert.deepEqual(await sharedIn(linkOfVersion1), shared);
  const own = await sharedIn(linkOf(JSON.stringify({ name: "own", draft: ownOfVersion1 })));
  assert.deepEqual(own, { name: "own", draft: migratedOwn });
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
  await refused(linkOfVersion1.replace("/1/", "/3/"), /later release/);
  await refused(linkOf(" ".repeat(10_000_000)), /limit of 256 KiB/);
  await refused(`share/1/${"A".repeat(32_001)}`, /limit of 32000/);
  const noise = createHash("shake256", { outputLength: 40_000 }).digest("hex");
  for (const text of [noise, " ".repeat(300_000)]) {
    await assert.rejects(linkTo({ name: "own", draft: draftOf(text) }), /too long for a link/);
  }
});
