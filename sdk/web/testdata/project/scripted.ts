// The relay client on a virtual clock: offline, and with a scripted room.
import assert from "node:assert/strict";
import { newRand, randomBelow } from "@tickwell/sdk/fixed";
import { nodeHost } from "@tickwell/sdk/node";
import { RelayClient, type RelayHost } from "@tickwell/sdk/relay";
import { counting, numbered } from "./counting";

const ticket = { match: "m", seat: 0, ticket: "t", secret: "", websocket: "/v1/play" };
const header = { tick_rate: 20, ticks_per_turn: 1, seed: "1", players: [{ team: 0, id: "p" }, { team: 1 }] };
const base64 = (bytes: number[]) => Buffer.from(bytes).toString("base64");

let now = 0;
let link: Parameters<RelayHost["dial"]>[2] | undefined;
let sent: { type?: string; since?: number; data?: string }[] = [];
const host: RelayHost = {
  ...nodeHost(),
  now: () => now,
  fetch(_, listener) {
    listener.began(200);
    listener.received(Buffer.from(JSON.stringify(ticket)));
    listener.ended();
    return { resume() {}, abort() {} };
  },
  dial(_transport, _address, listener) {
    link = listener;
    return { send: (text) => sent.push(JSON.parse(text as string)), backlog: () => 0, close() {} };
  },
};
const client = new RelayClient(host, { url: "http://relay.test" });
const tell = (message: object) => link?.received(JSON.stringify(message));
const tellFrame = (tick: number, input: number[] = [], commands: object[] = []) =>
  tell({ type: "frame", tick, inputs: [base64(input), ""], presence: ["human", "absent"], commands });

function pass(session: { update(): void }, milliseconds: number) {
  for (const end = now + milliseconds; now < end; session.update()) {
    now += 5;
  }
}

/** Answers the next link, and returns the tick that its hello asked to go on from. */
async function welcome(session: { update(): void }, epoch: number, taken: number, kept = Infinity) {
  link = undefined;
  const dialled = () => link;
  for (; !dialled(); await new Promise((resolve) => setTimeout(resolve))) {
    session.update();
  }
  sent = [];
  dialled()?.opened();
  const since = sent[0]?.since ?? 0;
  tell(since > kept ? { type: "rewind", tick: kept } : { type: "welcome", seat: 0, taken, epoch, header });
  return since;
}

async function pacesUnevenFrames() {
  const session = client.play(counting("pace", 1), { ticket });
  await welcome(session, 1, 0);
  const start = now;
  const played: number[] = [];
  session.on("frame", () => played.push(now - start));
  const random = newRand(1);
  for (let tick = 1; tick <= 600; tick++) {
    pass(session, start + tick * 50 + randomBelow(random, 80) - now);
    tellFrame(tick);
  }
  const gaps = played.slice(200).map((time, index) => time - (played[199 + index] as number));
  assert.ok(
    gaps.length > 390 && gaps.every((gap) => gap >= 40 && gap <= 65),
    `gaps of ${[...new Set(gaps)]} ms`,
  );
  assert.ok((played[589] as number) - 590 * 50 < 110, "the buffer is longer than the jitter needs");
  session.leave();
}

async function dropsVoidFrames() {
  const session = client.play(counting("void", 9), { ticket });
  const commands = () => sent.filter(({ type }) => type === "command").map(({ data }) => data);
  const [first, second, third] = [0, 1, 2].map((count) => base64(numbered(count)));
  await welcome(session, 1, 0);
  for (const count of [0, 1, 2]) {
    session.send(numbered(count));
  }
  pass(session, 10);
  tellFrame(1, [], [{ seat: 0, data: first }]);
  tellFrame(2, [9], [{ seat: 0, data: second }]);
  pass(session, 200);

  link?.closed("cut");
  assert.equal(await welcome(session, 1, 2), 2);
  pass(session, 10);
  assert.deepEqual(commands(), [third]);

  link?.closed("killed");
  assert.equal(await welcome(session, 7, 1, 1), 2);
  assert.equal(await welcome(session, 7, 1), 0);
  tellFrame(1, [], [{ seat: 0, data: first }]);
  pass(session, 200);
  assert.deepEqual([session.phase, session.tick, commands()], ["reconnecting", 2, [second, third]]);
  tellFrame(2, [5]);
  pass(session, 200);
  assert.deepEqual([session.phase, session.state], ["playing", { hash: 5, landed: [1, -1] }]);
  session.leave();
}

async function goesBackNoFurtherThanItMust() {
  const rules = { ...counting("saved", 9), save: JSON.stringify, load: JSON.parse };
  const session = client.play(rules, { ticket });
  const play = (from: number, to: number, input: number) => {
    for (let tick = from; tick <= to; tick++) {
      tellFrame(tick, tick % 110 === 0 ? [input] : []);
      pass(session, 50);
    }
    pass(session, 500);
  };
  await welcome(session, 1, 0);
  play(1, 220, 1);
  link?.closed("restarted");
  assert.equal(await welcome(session, 2, 0, 220), 220);
  link?.closed("killed");
  await welcome(session, 3, 0, 190);
  assert.equal(await welcome(session, 3, 0, 190), 100);
  play(101, 230, 2);
  assert.deepEqual([session.phase, session.tick, session.state?.hash], ["playing", 230, 2 * 31 + 2]);

  const offer = (saved: string, checksum: number) => {
    tell({ type: "outvoted", tick: 220 });
    play(session.tick + 1, session.tick + 120, 3);
    for (const data of [Buffer.from(saved).toString("base64"), ""]) {
      tell({ type: "saved", tick: session.tick - 100, checksum, data });
    }
    pass(session, 50);
    return session.state?.hash;
  };
  assert.equal(offer("not JSON", 5), 64 * 31 + 3);
  assert.equal(offer('{"hash":6,"landed":[0,-1]}', 5), (64 * 31 + 3) * 31 + 3);
  assert.equal(offer('{"hash":5,"landed":[0,-1]}', 5), 5 * 31 + 3);
  session.leave();
}

async function leavesANewerIdentity() {
  const written: string[] = [];
  const older = new RelayClient(
    { ...host, kept: () => '{"relayFormat":2}', keep: (text) => void written.push(text) },
    { url: "http://relay.test" },
  );
  const session = older.play(counting("newer", 1));
  await welcome(session, 1, 0);
  assert.deepEqual(written, []);
  session.leave();
}

function playsOffline() {
  const session = client.play(counting("offline", 2), { offline: { teams: [1, 2], tickRate: 10 } });
  session.setInput([3]);
  pass(session, 205);
  assert.deepEqual([session.phase, session.tick, session.state?.hash], ["playing", 2, 3 * 31 + 3]);
  now += 60_000;
  session.update();
  assert.equal(session.tick, 4, "a long gap is a pause");
  session.send(numbered(0));
  session.send(numbered(1));
  pass(session, 300);
  assert.deepEqual(session.outcome, { ending: "finished", tick: 5, winner: 1 });

  const broken = client.play(counting("offline", 2), { offline: {} });
  assert.throws(
    () => Array.from({ length: 16 }, () => broken.send(new Uint8Array(1024))),
    /too many commands/,
  );
  assert.throws(() => broken.setInput(new Uint8Array(65)), /limit is 64/);
  assert.throws(() => pass(broken, 100), /command 0 of seat 0/);
  assert.equal(broken.error?.code, "panic");
  assert.throws(() => client.play(counting("offline", 2), { offline: { tickRate: 0 } }), RangeError);
}

await pacesUnevenFrames();
await dropsVoidFrames();
await goesBackNoFurtherThanItMust();
await leavesANewerIdentity();
playsOffline();
console.log("ok");
