// Packs the sizes on standard input with maxrects-packer, and prints the pages' total area.
import { readFileSync } from "node:fs";
// The package's main file exports nothing when Node loads it as a module.
import { MaxRectsPacker, PACKING_LOGIC } from "maxrects-packer/dist/maxrects-packer.mjs";

const { sizes, maxSide, padding } = JSON.parse(readFileSync(0, "utf8"));
const sweepSteps = 64;

function pagesArea(maxWidth, logic) {
  const options = { smart: true, pot: false, square: false, allowRotation: false, logic };
  const packer = new MaxRectsPacker(maxWidth, maxSide, padding, options);
  packer.addArray(sizes.map((size) => ({ width: size.X, height: size.Y })));
  const area = packer.bins.reduce((sum, bin) => sum + bin.width * bin.height, 0);
  return { area, pages: packer.bins.length };
}

const plain = pagesArea(maxSide, PACKING_LOGIC.MAX_EDGE);
let swept = plain;
const widest = Math.max(...sizes.map((size) => size.X));
for (const logic of Object.values(PACKING_LOGIC).filter(Number.isInteger)) {
  for (let step = 0; step <= sweepSteps; step++) {
    const result = pagesArea(Math.round(widest * (maxSide / widest) ** (step / sweepSteps)), logic);
    if (result.pages <= plain.pages && result.area < swept.area) {
      swept = result;
    }
  }
}
console.log(JSON.stringify({ plain: plain.area, swept: swept.area }));
