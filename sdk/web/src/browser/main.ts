import { Core } from "../core";
import { describe } from "../platform";
import { forwardInput } from "./input";
import { runLoop } from "./loop";
import { Page } from "./page";
import { browserPlatform } from "./platform";

const page = new Page();
let core: Core | undefined;

// A getter, so that the status costs nothing until someone looks at it.
Object.defineProperty(globalThis, "tickwell", {
  get() {
    const status = core?.status() ?? null;
    return page.failure === undefined ? status : { failure: page.failure };
  },
});

async function play(): Promise<void> {
  if (typeof WebAssembly === "undefined") {
    page.showFailure("This game needs WebAssembly. Update your browser, or turn off its lockdown mode.");
    return;
  }
  const gl = page.canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
  // The hint keeps this canvas off the graphics card, where each small upload would stall.
  const scratch = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!gl || !scratch) {
    page.showFailure("This game needs WebGL. Turn on hardware acceleration, or try another browser.");
    return;
  }
  const platform = browserPlatform(page.wasmUrl, (bytesLoaded) => page.showProgress(bytesLoaded));
  core = new Core(platform, { gl, scratch }, (report) =>
    page.showFailure("The game crashed. Reload the page to start again.", report),
  );
  page.canvas.addEventListener("webglcontextlost", () => {
    core?.stop();
    page.showFailure("The browser took the graphics card away from the game. Reload the page.");
  });

  await core.start();
  forwardInput(page.canvas, core);
  runLoop(page.canvas, core);
  page.showGame();
}

play().catch((error) =>
  page.showFailure("The game could not load. Check your connection and reload the page.", describe(error)),
);
