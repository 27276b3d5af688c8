import { loadCore } from "../../sdk/web/src/index.ts";
import { nodeHost } from "../../sdk/web/src/node/host.ts";
import { summary, timed } from "./times.mjs";

let now = 0;
const core = await loadCore({ ...nodeHost(), now: () => now }, process.argv[2]);

async function measure(count) {
  const loader = core.loader(
    { fetch: async (url) => url, decode: (file) => file, upload: (image) => image },
    { start: 8 },
  );
  const places = Array.from({ length: count }, () => ({ x: 1000 * Math.random(), y: 1000 * Math.random() }));
  const wanting = timed(() => {
    for (let id = 0; id < count; id++) {
      loader.want(id, `https://game.example/portraits/${id}.jpg`);
    }
  });
  const frame = () => {
    now += 16;
    for (let id = 0; id < count; id++) {
      places[id].x += 0.01;
      loader.place(id, places[id], 1);
    }
    loader.look(400, 400, 200, 200);
    loader.update();
  };
  const loading = [];
  for (; loader.stats.ready < Math.min(count, 1000); await new Promise(setImmediate)) {
    loading.push(timed(frame));
  }
  // The rest load with nobody moving, which is quicker.
  for (; loader.stats.ready < count; await new Promise(setImmediate)) {
    now += 16;
    loader.update();
  }
  const loaded = Array.from({ length: 300 }, () => timed(frame));
  loader.close();
  return `${count} avatars: wanted in ${wanting.toFixed(1)} ms; a frame while loading: ${summary(loading)}; after: ${summary(loaded)}`;
}

// This lets the engine compile.
await measure(1000);
console.log(await measure(100));
console.log(await measure(10_000));
