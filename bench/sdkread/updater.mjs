import { readFileSync } from "node:fs";
import { loadCore } from "../../sdk/web/src/index.ts";
import { nodeHost } from "../../sdk/web/src/node/host.ts";
import { summary, timed } from "./times.mjs";

const host = {
  ...nodeHost(),
  fetch({ url }, listener) {
    setImmediate(() => {
      listener.began(200);
      listener.received(readFileSync(`release${new URL(url).pathname}`));
      listener.ended();
    });
    return { resume() {}, abort() {} };
  },
};

for (const what of ["installing", "checking at the next start"]) {
  const { bridge } = await loadCore(host, process.argv[2]);
  const handle = bridge.ask(0, "updater", {
    mirrors: ["http://mirror.test/cdn"],
    keys: [readFileSync("release/key.pub", "utf8")],
  });
  const frames = [];
  const ready = 2;
  let phase = 0;
  const update = () => {
    phase = bridge.call(handle, "update").getUint8(bridge.at);
  };
  for (; phase < ready; await new Promise(setImmediate)) {
    frames.push(timed(update));
  }
  if (phase !== ready) {
    throw new Error(bridge.text());
  }
  console.log(
    `${what}: ${frames.length} frames, ${summary(frames)}, longest ${Math.max(...frames).toFixed(1)} ms (target: under 16)`,
  );
}
