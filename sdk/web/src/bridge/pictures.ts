import type { Host } from "../host.ts";
import { type Download, download, isPassingStatus } from "../shared/download.ts";
import { TickwellError } from "../shared/error.ts";

/** How a renderer turns a URL into something to draw. The loader decides when each step runs. */
export interface PictureSteps<Image, Picture, File = Uint8Array<ArrayBuffer>> {
  /** Replaces the host's own download, for an engine that must load by URL. A failure is tried again. */
  fetch?(url: string): Promise<File>;
  /** A failure here or in upload is for good. */
  decode(file: File): Image | Promise<Image>;
  upload(image: Image): Picture;
  /** Frees what the steps made. There is no picture if the load was cancelled before its upload. */
  release?(image: Image, picture: Picture | undefined): void;
  /** Is told of each failure. */
  failed?(url: string, error: unknown): void;
}

export type Report = "done" | "fail" | "reject";

/** One URL on its way through the steps. */
export class PictureJob<Picture> {
  picture: Picture | undefined;

  private download: Download | undefined;
  private file: unknown;
  private decoded: { image: unknown } | undefined;
  private released = false;

  constructor(
    private readonly steps: PictureSteps<unknown, Picture, unknown>,
    private readonly url: string,
    private readonly report: (how: Report) => void,
  ) {}

  async fetch(host: Host, maxBytes: number): Promise<void> {
    try {
      this.file = await (this.steps.fetch ? this.steps.fetch(this.url) : this.fetchBytes(host, maxBytes));
      this.end("done");
    } catch (error) {
      const lasting = error instanceof TickwellError && error.code !== "unreachable";
      this.end(lasting ? "reject" : "fail", error);
    }
  }

  async decode(check: (file: unknown) => void): Promise<void> {
    try {
      const { file } = this;
      this.file = undefined;
      check(file);
      this.decoded = { image: await this.steps.decode(file) };
    } catch (error) {
      return this.end("reject", error);
    }
    if (this.released) {
      this.release();
    }
    this.end("done");
  }

  upload(): void {
    try {
      this.picture = this.steps.upload(this.decoded?.image);
    } catch (error) {
      this.end("reject", error);
      return;
    }
    this.end("done");
  }

  release(): void {
    this.released = true;
    this.download?.abort("the picture is no longer wanted");
    if (this.decoded) {
      this.steps.release?.(this.decoded.image, this.picture);
    }
  }

  private async fetchBytes(host: Host, maxBytes: number): Promise<Uint8Array> {
    this.download = download(host, { url: this.url, headers: {}, body: undefined, fresh: false }, maxBytes);
    const { status, body } = await this.download.done;
    this.download = undefined;
    if (status !== 200) {
      throw new TickwellError(
        isPassingStatus(status) ? "unreachable" : "failed",
        `${this.url}: the server answered ${status}`,
      );
    }
    return body;
  }

  private end(how: Report, error?: unknown): void {
    if (this.released) {
      return;
    }
    this.report(how);
    if (how !== "done") {
      this.steps.failed?.(this.url, error);
    }
  }
}
