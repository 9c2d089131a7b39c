// What the simulator keeps. A process's size depends on when garbage is collected, so this measures
// only what survives a full collection.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { inspect } from "../../tools/simulator/analysis/inspect";
import type { Device } from "../../tools/simulator/engine/launch";
import { Witness } from "../../tools/simulator/report/replay";
import { probes } from "./support/probe";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc") as () => void;

function liveBytes(): number {
  // The bytes of a dead typed array may still be counted until the next collection starts.
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

// Before the first measurement, the launch has used all of both buffers.
const [few, more] = [8192, 65_536];
const [probe] = await probes([
  ["if (in[i % 4096] == i) out[i] = 1;", { global: [few + more], group: [1] }],
]);

void test("memory does not grow with the number of groups", () => {
  assert.ok(probe);
  const { module, launch } = probe;
  const device: Device = {
    set: launch.buffers.map(({ length }) => new Uint8Array(length).fill(1)),
    forbidden: [null, null],
    globals: new Map(),
    goOn: () => true,
  };
  const live: number[] = [];
  let ended = 0;
  const measurer = {
    endGroup() {
      if (++ended === few || ended === few + more) {
        live.push(liveBytes());
      }
    },
  };
  const { outcome } = inspect(module, launch, { device, observers: [new Witness(), measurer] });
  assert.deepEqual([outcome.faults, live.length], [[], 2]);

  const [before = 0, after = 0] = live;
  const perGroup = (after - before) / more;
  // The smallest object takes 24 bytes. The code that Node compiles meanwhile comes to about 1.
  assert.ok(perGroup < 16, `Each further group keeps ${perGroup} bytes.`);
});
