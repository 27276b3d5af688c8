import { game } from "game";
import { loadCore } from "../../sdk/web/src/index.ts";
import { nodeHost } from "../../sdk/web/src/node/host.ts";
import { summary } from "./times.mjs";

const pictures = game.name === "tanks" ? 2400 : 600;
let now = 0;
const core = await loadCore({ ...nodeHost(), now: () => now }, process.argv[2]);

/** Plays part of a match, and calls around with each picture's update. */
function play(rules, around) {
  const session = core.client().play(rules, { mode: "offline" });
  const update = () => session.update();
  session.input.fire = true;
  // The first pictures fetch the header, and make the world's objects.
  for (let picture = -pictures / 4; picture < pictures; picture++) {
    now += picture % 3 === 0 ? 16 : 17;
    picture < 0 ? update() : around(update, picture);
  }
  if (session.phase !== "playing") {
    throw new Error(`the match is ${session.phase}`);
  }
  session.leave();
}

const reading = new Float64Array(pictures);
const updating = new Float64Array(pictures);
let lastRead = 0;
const timedGame = {
  ...game,
  readWorld(view, at, into) {
    const began = performance.now();
    game.readWorld(view, at, into);
    lastRead = performance.now() - began;
  },
};
// The first match lets the engine compile.
for (let match = 0; match < 2; match++) {
  play(timedGame, (update, picture) => {
    const began = performance.now();
    update();
    updating[picture] = performance.now() - began;
    reading[picture] = lastRead;
  });
}

let allocated = 0;
for (let match = 0; match < 2; match++) {
  play(game, (update, picture) => {
    if (picture === 0) {
      gc();
      allocated = -process.memoryUsage().heapUsed;
    }
    update();
    if (picture === pictures - 1) {
      allocated += process.memoryUsage().heapUsed;
    }
  });
}

console.log(`reading the world into objects: ${summary(reading)} (target for tanks: under 0.1 ms)`);
console.log(`the whole update, with Go's rules and bots: ${summary(updating)}`);
console.log(`allocated by an update: ${(allocated / pictures).toFixed(0)} bytes (target: next to nothing)`);
