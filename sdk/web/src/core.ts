import { graphicsImports, type Surface } from "./graphics";
import { CoreMemory } from "./memory";
import { Network } from "./network";
import { describe, type Platform } from "./platform";
import { Wasi } from "./wasi";

/** What the Go package client/web exports. */
interface CoreExports {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  start(): void;
  update(): void;
  draw(width: number, height: number, pixelRatio: number): void;
  key(down: number): void;
  pointer(x: number, y: number): void;
  blur(): void;
  status(): void;
}

/** A game's WebAssembly core, wired to a platform. It does nothing before start or after a crash. */
export class Core {
  private readonly memory: CoreMemory;
  private readonly wasi: Wasi;
  private readonly network: Network;
  private running: CoreExports | undefined;
  private statusText = "null";

  constructor(
    private readonly platform: Platform,
    private readonly surface: Surface,
    private readonly onCrash: (report: string) => void,
  ) {
    this.memory = new CoreMemory(platform);
    this.wasi = new Wasi(platform, this.memory);
    this.network = new Network(platform, this.memory);
  }

  /** Loads the module and makes the game. It rejects if the module cannot be loaded. */
  async start(): Promise<void> {
    const instance = await this.platform.instantiate({
      wasi_snapshot_preview1: this.wasi.imports(),
      tickwell: this.imports(),
    });
    this.running = instance.exports as unknown as CoreExports;
    this.memory.attach(this.running.memory);
    this.call((core) => {
      core._initialize();
      core.start();
    });
  }

  update(): void {
    this.call((core) => core.update());
  }

  /** Draws a frame of a size in logical pixels. */
  draw(width: number, height: number, pixelRatio: number): void {
    this.call((core) => core.draw(width, height, pixelRatio));
  }

  /** Reports a key or a pointer button, by its name as a stage.Key. */
  key(name: string, down: boolean): void {
    this.memory.offerText(name);
    this.call((core) => core.key(Number(down)));
  }

  pointer(x: number, y: number): void {
    this.call((core) => core.pointer(x, y));
  }

  blur(): void {
    this.call((core) => core.blur());
  }

  /** Asks the game for its status object. */
  status(): unknown {
    this.call((core) => core.status());
    return JSON.parse(this.statusText);
  }

  /** Ends the game for good. */
  stop(): void {
    this.running = undefined;
    this.network.closeAll();
  }

  private call(action: (core: CoreExports) => void): void {
    if (!this.running) {
      return;
    }
    try {
      action(this.running);
    } catch (error) {
      // Go's stack was abandoned halfway, so the core cannot be entered again.
      this.stop();
      this.onCrash(this.wasi.crashReport() || describe(error));
    }
  }

  private imports(): WebAssembly.ModuleImports {
    const { memory, platform } = this;
    return {
      ...memory.imports(),
      ...this.network.imports(),
      ...graphicsImports(this.surface, memory),
      now: () => platform.now(),
      offerOrigin: () => memory.offerText(platform.origin),
      offerQuery: (name: number, length: number) =>
        memory.offerText(platform.query(memory.text(name, length))),
      keep: (text: number, length: number) => platform.keep(memory.text(text, length)),
      offerKept: () => memory.offerText(platform.kept()),
      publishStatus: (json: number, length: number) => {
        this.statusText = memory.text(json, length);
      },
    };
  }
}
