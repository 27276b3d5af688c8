import { Core } from "../core.ts";
import { describe } from "../host.ts";
import type { Platform } from "../platform.ts";
import { doChores, type Port } from "./chores.ts";
import { forwardInput } from "./input.ts";
import { runLoop } from "./loop.ts";
import { Page } from "./page.ts";

async function play(page: Page, newPlatform: (page: Page) => Platform): Promise<void> {
  let core: Core | undefined;
  // A getter, so that the status costs nothing until someone looks at it.
  Object.defineProperty(globalThis, "tickwell", {
    get() {
      const status = core?.status() ?? null;
      return page.failure === undefined ? status : { failure: page.failure };
    },
  });

  if (typeof WebAssembly === "undefined") {
    page.showFailure("This game needs WebAssembly. Update your browser, or turn off its lockdown mode.");
    return;
  }
  const gl = page.canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
  const scratchCanvas = document.createElement("canvas");
  // The hint keeps this canvas off the graphics card, where each small upload would stall.
  const scratch = scratchCanvas.getContext("2d", { willReadFrequently: true });
  if (!gl || !scratch) {
    page.showFailure("This game needs WebGL. Turn on hardware acceleration, or try another browser.");
    return;
  }
  const surface = { canvas: page.canvas, gl, scratchCanvas, scratch, fontFamily: "system-ui, sans-serif" };
  const game = new Core(newPlatform(page), surface, (report) =>
    page.showFailure("The game crashed. Reload the page to start again.", report),
  );
  core = game;
  // Without this the browser would never give the context back.
  page.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  page.canvas.addEventListener("webglcontextrestored", () => game.restoreGraphics());

  await game.start();
  forwardInput(page.canvas, game);
  runLoop(page, game);
  page.showGame();
}

/** Runs the page's game. Call it as the script first runs. */
export function start(newPlatform: (page: Page) => Platform): void {
  // The page starts its script again as its PictureWorker.
  if (typeof document === "undefined") {
    doChores(self as unknown as Port);
    return;
  }
  const page = new Page();
  play(page, newPlatform).catch((error) =>
    page.showFailure("The game could not load. Check your connection and reload the page.", describe(error)),
  );
}
