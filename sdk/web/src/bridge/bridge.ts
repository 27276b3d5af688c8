import { describe, type Host } from "../host.ts";
import { CoreMemory } from "../memory.ts";
import { Network } from "../network.ts";
import { errorOf, TickwellError } from "../shared/error.ts";
import { fromJson, toJson } from "../shared/json.ts";
import { storageImports } from "../storage.ts";
import { Wasi } from "../wasi.ts";

/** What the Go package client/library exports. */
interface Exports {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  start(): void;
  request(length: number): number;
  call(handle: number, methodLength: number): number;
  reply(): number;
}

const noBytes = new Uint8Array(0);
const longRequest = 8 << 10;

/** Calls into the core, as docs/bridge.md describes. A reply is good until the next call. */
export class Bridge {
  /** Where the last reply begins and ends in the view. */
  at = 0;
  end = 0;

  private readonly memory: CoreMemory;
  private readonly wasi: Wasi;
  private readonly network: Network;
  private core!: Exports;
  private whole = noBytes;
  private crash: TickwellError | undefined;

  constructor(readonly host: Host) {
    this.memory = new CoreMemory(host);
    this.wasi = new Wasi(host, this.memory);
    this.network = new Network(host, this.memory);
  }

  async start(place: string, onProgress?: (bytesLoaded: number) => void): Promise<void> {
    const { host, memory } = this;
    const tickwell = {
      ...memory.imports(),
      ...this.network.imports(),
      ...storageImports(host, memory),
      now: () => host.now(),
    };
    try {
      const imports = { wasi_snapshot_preview1: this.wasi.imports(), tickwell };
      this.core = (await host.load(place, imports, onProgress)).exports as Exports;
      memory.attach(this.core.memory);
      this.core._initialize();
      memory.offerText(toJson({ datagrams: host.datagrams }));
      this.core.start();
    } catch (error) {
      const cause = this.wasi.crashReport() || describe(error);
      throw new TickwellError(
        "failed",
        `cannot start ${place}, which must come from \`tickwell build --target sdk\`: ${cause}`,
      );
    }
  }

  /** It allocates nothing unless it fails. */
  call(
    handle: number,
    method: string,
    request: Uint8Array = noBytes,
    from = 0,
    to = request.length,
  ): DataView {
    if (this.crash) {
      throw this.crash;
    }
    let length: number;
    try {
      length = this.exchange(handle, method, request, from, to);
    } catch (error) {
      // Go's stack was abandoned halfway, so the core cannot be entered again.
      this.crash = new TickwellError("panic", this.wasi.crashReport() || describe(error));
      this.network.closeAll();
      throw this.crash;
    }
    this.end = this.at + Math.abs(length);
    if (length < 0) {
      throw errorOf(fromJson(this.text()));
    }
    return this.memory.view();
  }

  /** A call whose request and reply are JSON. */
  ask<Reply = void>(handle: number, method: string, request?: unknown): Reply {
    this.call(handle, method, request === undefined ? noBytes : this.host.encodeText(toJson(request)));
    return fromJson(this.text() || "null");
  }

  /** Frees a handle, which may have gone already. */
  close(handle: number): void {
    try {
      this.call(handle, "close");
    } catch {
      // Closing its owner closed it, or the core has crashed.
    }
  }

  text(from = this.at, to = this.end): string {
    return this.memory.text(from, to - from);
  }

  copyOfReply(): Uint8Array<ArrayBuffer> {
    return this.memory.bytes(this.at, this.end - this.at).slice();
  }

  private exchange(handle: number, method: string, request: Uint8Array, from: number, to: number): number {
    let at = this.core.request(method.length + to - from) >>> 0;
    const { buffer } = this.memory.view();
    if (this.whole.buffer !== buffer) {
      this.whole = new Uint8Array(buffer);
    }
    for (let index = 0; index < method.length; index++) {
      this.whole[at++] = method.charCodeAt(index);
    }
    // A subarray is garbage, which only a long request is worth.
    if (to - from > longRequest) {
      this.whole.set(request.subarray(from, to), at);
    } else {
      for (let index = from; index < to; index++) {
        this.whole[at++] = request[index] as number;
      }
    }
    const length = this.core.call(handle, method.length);
    this.at = this.core.reply() >>> 0;
    return length;
  }
}
