// The Go core under Node: the tank rules offline and online, the loader and the updater.
import assert from "node:assert/strict";
import { loadCore, type PlayOptions } from "@tickwell/sdk";
import { nodeHost } from "@tickwell/sdk/node";
import { game } from "./pixi/core/tanks";
import { until } from "./until";

const [wasm = "", url = "", site = "", key = "", folder = ""] = process.argv.slice(2);
const core = await loadCore(nodeHost({ folder }), wasm);

async function plays(options: PlayOptions, transport: string) {
  const client = core.client({ url, keep: false });
  client.setProfile({ name: "阿达" });
  const session = client.play(game, options);
  const own = () => session.world?.tanks.items.find(({ seat }) => seat === session.seat);
  let shots = 0;
  // A listener may call the core.
  session.on("Shot", ({ muzzle }) => {
    shots += Number(muzzle.x > 0 && session.stats().desyncs === 0);
  });
  if (options.private) {
    await until("a code", () => session.waiting?.code, session);
    session.start();
  }
  await until("the tank", own, session);
  const from = own()?.pos.y ?? 0;
  Object.assign(session.input, { moveY: 1, fire: true });
  session.send({ type: "ChooseClass", class: 1 });
  await until(
    "a drive",
    () => (own()?.pos.y ?? 0) > from + 0.3 && shots > 0 && own()?.nextClass === 1,
    session,
  );
  assert.deepEqual(
    [session.phase, session.transport, session.header?.tickRate, session.players[session.seat]?.name],
    ["playing", transport, 30, "阿达"],
  );
  assert.equal(session.presence[session.seat], "human");
  session.input.moveX = 17;
  assert.throws(() => session.update(), /MoveX/i);
  session.leave();
  session.update();
  assert.equal(session.error?.code, "left");
  assert.throws(() => client.play({ ...game, signature: "old" }), { code: "types_differ" });
}

async function loads() {
  const released: string[] = [];
  const uploaded: string[] = [];
  const loader = core.loader(
    {
      decode: async (file) => Buffer.from(file).toString(),
      upload(image) {
        uploaded.push(image);
        return { image };
      },
      release: (image) => released.push(image),
    },
    { start: 1, floor: 1, ceiling: 1, maxBytes: 20, maxPixels: Number.POSITIVE_INFINITY },
  );
  const changed: number[] = [];
  loader.on("picture", (id) => changed.push(id));
  const paths = ["echo/far", "echo/near", "echo/middle", "missing", `echo/${"long".repeat(9)}`];
  for (const [id, x] of [900, 50, 80, 2000, 3000].entries()) {
    loader.want(id, `${site}/${paths[id]}`);
    loader.place(id, { x: 0, y: 0 }, 1);
    loader.place(id, { x, y: 50 }, 1);
  }
  loader.look(0, 0, 100, 100);
  await until("the pictures", () => loader.stats.ready === 3 && loader.stats.broken === 2, loader);
  assert.deepEqual(
    [uploaded, changed.sort(), loader.picture(1)],
    [["near", "middle", "far"], [0, 1, 2], { image: "near" }],
  );
  loader.drop(1);
  loader.update();
  assert.deepEqual([released, loader.picture(1)], [["near"], undefined]);
  loader.reload();
  await until("the pictures again", () => uploaded.length === 5 && loader.picture(0), loader);
  loader.close();
  assert.deepEqual(released.sort(), uploaded.sort());
}

async function refusesLargePictures() {
  const header = (side: string) => Buffer.from(`89504e470d0a1a0a0000000d49484452${side}${side}`, "hex");
  const files = [header("00000400"), header("0000ea60"), Buffer.from("<svg/>")];
  const failures: string[] = [];
  const loader = core.loader({
    fetch: async (url) => files[Number(url)],
    decode: (file) => file,
    upload: (image) => image,
    failed: (_, error) => failures.push(String(error)),
  });
  for (const id of files.keys()) {
    loader.want(id, String(id));
  }
  await until("the verdicts", () => loader.stats.ready + loader.stats.broken === 3, loader);
  assert.equal(loader.picture(0), files[0]);
  assert.match(failures.join(), /60000 x 60000.*not a PNG/);
}

async function updates() {
  const check = async (mirror: string) => {
    const updater = (await loadCore(nodeHost({ folder }), wasm)).updater({
      mirrors: [`${site}/${mirror}`],
      keys: [key],
    });
    return updater.check();
  };
  await assert.rejects(check("missing"), { code: "failed" });
  const fresh = await check("mirror");
  assert.match(Buffer.from(fresh.read("greeting.txt")).toString(), /^Hello/);
  assert.throws(() => fresh.read("absent.txt"), /absent.txt/);
  const stored = await check("missing");
  assert.deepEqual([stored.version, stored.list()], [fresh.version, fresh.list()]);
}

await assert.rejects(loadCore(nodeHost(), `${folder}/absent.wasm`), /cannot start .*absent.wasm/);
await Promise.all([
  plays({ mode: "offline" }, ""),
  plays({ mode: "rollback", private: true }, "udp"),
  plays({ mode: "state", private: true, transport: "ws" }, "ws"),
  loads(),
  refusesLargePictures(),
]);
await updates();
console.log("ok");
