// One of three players goes out of sync, and takes a state of many pieces from another.
import assert from "node:assert/strict";
import { nodeHost } from "@tickwell/sdk/node";
import { RelayClient, type Rules } from "@tickwell/sdk/relay";
import { until } from "./until";

const rules: Rules<{ sum: number; ballast: string }> = {
  name: "repair",
  version: "1",
  init: () => ({ sum: 0, ballast: "龙".repeat(15_000) }),
  step(state, { tick }) {
    state.sum += tick;
  },
  checksum: ({ sum, ballast }) => sum + ballast.length,
  save: JSON.stringify,
  load: JSON.parse,
};

const join = () => new RelayClient(nodeHost(), { url: process.argv[2] ?? "" }).play(rules);
const odd = join();
const sessions = [odd, join(), join()];
const error = () => (odd.state?.sum ?? 0) - (odd.tick * (odd.tick + 1)) / 2;
let lastTick = 0;
odd.on("frame", ({ tick }) => assert.equal(tick, ++lastTick));
await until("the match", () => odd.state, ...sessions);
Object.assign(odd.state ?? {}, { sum: -1, ballast: "" });
await until("the repair", () => error() === 0, ...sessions);
assert.equal(odd.state?.ballast, "龙".repeat(15_000));
for (const session of sessions) {
  session.leave();
}
console.log("ok");
