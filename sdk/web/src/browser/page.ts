/** The elements of page/index.html: the canvas, and a notice that covers it while there is no game. */
export class Page {
  readonly canvas = find("canvas");
  readonly wasmUrl = this.canvas.getAttribute("data-wasm") ?? "";
  /** What the notice says went wrong, if anything did. */
  failure: string | undefined;

  private readonly notice = find("main");
  private readonly progress = find("progress");

  showProgress(bytesLoaded: number): void {
    this.progress.value = bytesLoaded;
  }

  showGame(): void {
    this.notice.hidden = this.failure === undefined;
  }

  showFailure(summary: string, detail = ""): void {
    this.failure = `${summary}\n${detail}`.trim();
    console.error(this.failure);
    find("p").textContent = summary;
    find("pre").textContent = detail;
    this.progress.hidden = true;
    this.notice.hidden = false;
  }
}

function find<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] {
  const element = document.querySelector(tag);
  if (!element) {
    throw new Error(`the page has no <${tag}> element`);
  }
  return element;
}
