import { Emitter } from "../shared/emitter.ts";
import { TickwellError } from "../shared/error.ts";
import type { Bridge } from "./bridge.ts";
import { PictureJob, type PictureSteps } from "./pictures.ts";
import { type Point, Scene } from "./scene.ts";

/** docs/loader.md explains these and gives their defaults. */
export interface LoaderOptions {
  readonly start?: number;
  readonly floor?: number;
  readonly ceiling?: number;
  readonly margin?: number;
  readonly attempts?: number;
  readonly slowLoadMs?: number;
  readonly slowFrameMs?: number;
  readonly budgetMs?: number;
  readonly timeoutMs?: number;
  readonly backoffMs?: number;
  /** A longer file is cut off as it arrives. The default is 512 KiB. */
  readonly maxBytes?: number;
  /**
   * A file of bytes must be a PNG, JPEG, WebP or GIF whose header gives no more pixels than this.
   * The default is 1024 × 1024. Infinity lets any file through to decode.
   */
  readonly maxPixels?: number;
}

const statNames = ["queued", "loading", "ready", "broken", "limit"] as const;

export type LoaderStats = Record<(typeof statNames)[number], number>;

const step = { none: 0, fetch: 1, decode: 2, upload: 3, release: 4 } as const;
const readyState = 3;
const numberSize = 4;
/** Where the fields are for an avatar whose picture has changed. */
const change = { state: 4, job: 5, size: 9 } as const;

/** Loads avatars' pictures: those in view first, and at a pace that the frame rate can bear. Ids are 32-bit integers. */
export class Loader<Picture> extends Emitter<{ picture: number }> {
  /** As of the last update. */
  readonly stats: LoaderStats = { queued: 0, loading: 0, ready: 0, broken: 0, limit: 0 };

  private readonly handle: number;
  private readonly maxBytes: number;
  private readonly maxPixels: number;
  private readonly scene = new Scene();
  private readonly jobs = new Map<number, PictureJob<Picture>>();
  private readonly pictures = new Map<number, Picture | undefined>();
  private readonly changed: number[] = [];

  constructor(
    private readonly bridge: Bridge,
    private readonly steps: PictureSteps<unknown, Picture, unknown>,
    { maxBytes = 512 << 10, maxPixels = 1024 * 1024, ...options }: LoaderOptions,
  ) {
    super();
    this.maxBytes = maxBytes;
    this.maxPixels = maxPixels;
    this.handle = bridge.ask(0, "loader", options);
  }

  /** Asks for an avatar's picture, or for another. The player's own comes before all others. */
  want(id: number, url: string, { own = false } = {}): void {
    this.bridge.ask(this.handle, "want", { id, url, own });
  }

  drop(id: number): void {
    this.bridge.ask(this.handle, "drop", id);
    this.pictures.delete(id);
    this.scene.forget(id);
  }

  /** Says where an avatar's centre is, and how far it reaches from there. */
  place(id: number, center: Point, radius: number): void {
    this.scene.place(id, center, radius);
  }

  /** A flat camera. */
  look(x: number, y: number, width: number, height: number): void {
    this.scene.look(x, y, width, height);
  }

  /** A 3D camera: projection × view by columns, and the least depth of its clip space. */
  lookThrough(matrix: ArrayLike<number>, eye: Point, nearDepth: -1 | 0 = -1): void {
    this.scene.lookThrough(matrix, eye, nearDepth);
  }

  /** It is undefined until the picture is ready. The event "picture" gives the id whenever this changes. */
  picture(id: number): Picture | undefined {
    return this.pictures.get(id);
  }

  /** Call it for each frame. It runs the steps that are due. */
  update(): void {
    const { bridge, scene } = this;
    let view = bridge.call(this.handle, "frame", scene.bytes, scene.from, scene.to);
    scene.clear();
    for (let next = view.getUint8(bridge.at); next !== step.none; next = view.getUint8(bridge.at)) {
      this.run(next, view.getInt32(bridge.at + 1, true), bridge.text(bridge.at + 1 + numberSize));
      view = bridge.call(this.handle, "next");
    }
    this.readSummary(view, bridge.at + 1, bridge.end);
    for (let id = this.changed.pop(); id !== undefined; id = this.changed.pop()) {
      this.emit("picture", id);
    }
  }

  /** Loads every picture again, after the textures were lost. */
  reload(): void {
    this.bridge.call(this.handle, "reload");
  }

  /** Releases every picture. */
  close(): void {
    this.bridge.close(this.handle);
    for (const job of this.jobs.values()) {
      job.release();
    }
    this.jobs.clear();
    this.pictures.clear();
  }

  private run(next: number, id: number, url: string): void {
    const job = this.jobs.get(id) ?? this.newJob(id, url);
    if (next === step.fetch) {
      job.fetch(this.bridge.host, this.maxBytes);
    } else if (next === step.decode) {
      job.decode((file) => this.checkSize(file));
    } else if (next === step.upload) {
      job.upload();
    } else {
      this.jobs.delete(id);
      job.release();
    }
  }

  /** A small file can decode to gigabytes. */
  private checkSize(file: unknown): void {
    const { bridge, maxPixels } = this;
    const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
    if (!(bytes instanceof Uint8Array) || maxPixels === Number.POSITIVE_INFINITY) {
      return;
    }
    bridge.call(0, "pictureSize", bytes);
    const { width, height }: { width: number; height: number } = JSON.parse(bridge.text());
    if (width * height > maxPixels) {
      throw new TickwellError(
        "failed",
        `the picture is ${width} x ${height}, over the limit of ${maxPixels} pixels`,
      );
    }
  }

  private newJob(id: number, url: string): PictureJob<Picture> {
    const job = new PictureJob(this.steps, url, (how) => this.bridge.ask(this.handle, how, id));
    this.jobs.set(id, job);
    return job;
  }

  private readSummary(view: DataView, from: number, end: number): void {
    let at = from;
    for (const name of statNames) {
      this.stats[name] = view.getInt32(at, true);
      at += numberSize;
    }
    for (; at < end; at += change.size) {
      const id = view.getInt32(at, true);
      const ready = view.getUint8(at + change.state) === readyState;
      const picture = ready ? this.jobs.get(view.getInt32(at + change.job, true))?.picture : undefined;
      if (picture !== this.pictures.get(id)) {
        this.pictures.set(id, picture);
        this.changed.push(id);
      }
    }
  }
}
