import { element, setText } from "./dom.ts";
import type { Report, Row } from "./probe.ts";

export function milliseconds(nanoseconds: number): string {
  return `${Math.round(nanoseconds / 1e6)} ms`;
}

const transports: Record<string, string> = { ws: "WebSocket", wt: "WebTransport" };

/** The rate of a count is taken over this long. */
const rateMilliseconds = 1000;

const figures: Record<string, (report: Report, bytesPerSecond: number) => string | number> = {
  Mode: ({ mode }) => mode,
  Transport: ({ transport }) => transports[transport] ?? "none",
  Frame: ({ frameMilliseconds = 0 }) => `${frameMilliseconds.toFixed(1)} ms`,
  Tick: ({ tick }) => tick,
  "Ticks behind": ({ stats }) => Math.max(0, stats.Live - stats.Confirmed),
  Rollbacks: ({ stats }) => stats.Rollbacks,
  "Round trip": ({ stats }) => milliseconds(stats.RoundTrip),
  "Input delay": ({ stats }) => milliseconds(stats.Delay),
  Loss: ({ stats }) => `${Math.round(stats.Loss * 100)}%`,
  Received: (_, bytesPerSecond) => `${(bytesPerSecond / 1000).toFixed(1)} kB/s`,
  Connections: ({ stats }) => stats.Links,
  Desyncs: ({ stats }) => stats.Desyncs,
};

/** One player's figures, and the world as that player has it. */
export class Inspector {
  readonly element: HTMLElement;

  private readonly title = element("h2");
  private readonly values = Object.entries(figures).map(([label, read]) => ({
    label,
    read,
    cell: element("dd"),
  }));
  private readonly note = element("p", { className: "note" });
  private readonly tree = element("div", { className: "tree" });
  private lines = new Map<string, Line>();
  private counted = { at: 0, bytes: 0, perSecond: 0 };

  constructor(private readonly toggle: (path: string) => void) {
    const cells = this.values.map(({ label, cell }) => element("div", {}, element("dt", {}, label), cell));
    const parts = [this.title, element("dl", {}, ...cells), element("h2", {}, "World"), this.note, this.tree];
    this.element = element("section", { className: "inspector" }, ...parts);
  }

  show(name: string, report: Report | undefined, open: readonly string[]): void {
    const bytes = report?.stats.BytesDown ?? 0;
    const now = performance.now();
    if (setText(this.title, name) || bytes < this.counted.bytes) {
      this.counted = { at: now, bytes, perSecond: 0 };
    } else if (now - this.counted.at >= rateMilliseconds) {
      this.counted = {
        at: now,
        bytes,
        perSecond: ((bytes - this.counted.bytes) * 1000) / (now - this.counted.at),
      };
    }
    for (const { label, read, cell } of this.values) {
      setText(cell, report?.mode ? String(read(report, this.counted.perSecond)) : "–");
      cell.classList.toggle("bad", label === "Desyncs" && Boolean(report?.stats.Desyncs));
    }
    setText(this.note, report?.failure || (report?.rows ? "" : "It shows once this player is in a match."));
    this.showRows(report?.rows ?? [], open);
  }

  /** A line that stays is not moved, or a click on it would be lost. */
  private showRows(rows: readonly Row[], open: readonly string[]): void {
    const before = this.lines;
    this.lines = new Map(rows.map((row) => [row.path, before.get(row.path) ?? new Line(row, this.toggle)]));
    for (const [path, line] of before) {
      if (!this.lines.has(path)) {
        line.element.remove();
      }
    }
    let next = this.tree.firstElementChild;
    for (const row of rows) {
      const line = this.lines.get(row.path) as Line;
      line.show(row, open.includes(row.path));
      if (line.element === next) {
        next = next.nextElementSibling;
      } else {
        this.tree.insertBefore(line.element, next);
      }
    }
  }
}

class Line {
  readonly element: HTMLButtonElement;

  private readonly name = element("span", { className: "name" });
  private readonly value: HTMLElement;

  constructor({ path, depth, value }: Row, toggle: (path: string) => void) {
    this.value = element("span", { className: "value" }, value);
    this.element = element("button", { title: path, onclick: () => toggle(path) }, this.name, this.value);
    this.element.style.setProperty("--depth", String(depth));
  }

  show(row: Row, open: boolean): void {
    this.element.disabled = !row.branch;
    this.element.ariaExpanded = row.branch ? String(open) : null;
    setText(this.name, row.name);
    this.value.classList.toggle("changing", setText(this.value, row.value));
  }
}
