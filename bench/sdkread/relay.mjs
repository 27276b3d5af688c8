import { nodeHost } from "../../sdk/web/src/node/host.ts";
import { RelayClient } from "../../sdk/web/src/relay/index.ts";
import { summary, timed } from "./times.mjs";

const tickRate = 20;
const rules = {
  name: "sum",
  version: "1",
  init: () => ({ sum: 0 }),
  step(state, { inputs }) {
    for (const input of inputs) {
      state.sum += input[0];
    }
  },
  checksum: ({ sum }) => sum,
};

/** Returns a session, and a function that gives it the next frame as the room's JSON. */
async function join(seats, now) {
  let link;
  const dial = (_transport, _address, listener) => {
    link = listener;
    return { send() {}, backlog: () => 0, close() {} };
  };
  const ticket = { match: "m", seat: 0, ticket: "t", secret: "", websocket: "/" };
  const session = new RelayClient({ ...nodeHost(), now, dial }, { url: "http://relay.test" }).play(rules, {
    ticket,
  });
  for (; !link; await new Promise(setImmediate)) {
    session.update();
  }
  const players = Array.from({ length: seats }, (_, seat) => ({ team: seat % 2 }));
  const header = { tick_rate: tickRate, ticks_per_turn: 1, seed: "1", players };
  link.received(JSON.stringify({ type: "welcome", seat: 0, taken: 0, epoch: 1, header }));
  const input = () => Buffer.from(crypto.getRandomValues(new Uint8Array(4))).toString("base64");
  const endings = Array.from({ length: 64 }, () =>
    JSON.stringify({ inputs: players.map(input), presence: players.map(() => "human") }).slice(1),
  );
  let tick = 0;
  return [session, () => link.received(`{"type":"frame","tick":${++tick},${endings[tick % endings.length]}`)];
}

for (const seats of [2, 6, 100]) {
  let now = 0;
  const [live, sendFrame] = await join(seats, () => now);
  const play = () => {
    sendFrame();
    for (let picture = 0; picture < 3; picture++) {
      now += 1000 / tickRate / 3;
      live.update();
    }
  };
  const times = Array.from({ length: 6000 }, () => timed(play)).slice(1000);
  if (live.tick < 5990) {
    throw new Error(`the session is ${live.phase} at tick ${live.tick}`);
  }
  live.leave();

  const catchUp = async (minutes) => {
    const [late, sendOld] = await join(seats, () => performance.now());
    const ticks = minutes * 60 * tickRate;
    const took = timed(() => {
      for (let sent = 0; late.tick < ticks - 1; late.update()) {
        for (const end = Math.min(ticks, late.tick + 4000); sent < end; sent++) {
          sendOld();
        }
      }
    });
    late.leave();
    return `${minutes} minutes in ${took.toFixed(0)} ms`;
  };
  console.log(
    `${seats} seats: a frame and its three updates: ${summary(times)}; catching up ${await catchUp(6)}, ${await catchUp(60)}`,
  );
}
