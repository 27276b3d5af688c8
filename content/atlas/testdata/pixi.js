// Loads a page, and those that follow it, with Pixi's own spritesheet loader, and prints what Pixi
// made of each frame. Node has no image decoder, so a texture is only the size in its PNG's header.
import { readFileSync } from "node:fs";

// Pixi reads this as it loads, and Node has it only from version 21.
globalThis.navigator ??= { userAgent: "node" };
const { spritesheetAsset, Texture, TextureSource } = await import("pixi.js");

const widthOffset = 16;
const heightOffset = 20;

async function load(src, data) {
  const bytes = readFileSync(src);
  if (src.endsWith(".png")) {
    const size = { width: bytes.readUInt32BE(widthOffset), height: bytes.readUInt32BE(heightOffset) };
    return new Texture({ source: new TextureSource({ ...size, label: src }) });
  }
  const document = JSON.parse(bytes);
  if (!(await spritesheetAsset.loader.testParse(document, { src }))) {
    throw new Error(`Pixi does not take ${src} for a spritesheet`);
  }
  return spritesheetAsset.loader.parse(document, { src, data }, loader);
}

const loader = {
  async load(request) {
    if (!Array.isArray(request)) {
      return load(request.src, request.data);
    }
    const src = request[0].src ?? request[0];
    return { [src]: await load(src) };
  },
};

const first = await load(process.env.PAGE);
const frames = {};
for (const sheet of [first, ...first.linkedSheets]) {
  for (const [name, { source, uvs, trim, orig }] of Object.entries(sheet.textures)) {
    frames[name] = {
      image: source.label,
      left: Math.round(uvs.x0 * source.pixelWidth),
      top: Math.round(uvs.y0 * source.pixelHeight),
      right: Math.round(uvs.x2 * source.pixelWidth),
      bottom: Math.round(uvs.y2 * source.pixelHeight),
      offset: { x: trim?.x ?? 0, y: trim?.y ?? 0 },
      size: { x: orig.width, y: orig.height },
    };
  }
}
console.log(JSON.stringify(frames));
