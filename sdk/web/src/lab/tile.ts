import { Sliders } from "./controls.ts";
import { element, setText } from "./dom.ts";
import { milliseconds } from "./inspector.ts";
import type { Conditions } from "./link.ts";
import type { Report } from "./probe.ts";
import type { Controls, Station, StationFrame } from "./station.ts";

/** Long enough to watch the others play on, and to see the game's own notice. */
const dropMilliseconds = 3000;
const crashMilliseconds = 1500;
/** A goodbye gets this long to leave, beyond the link's delay. */
const goodbyeMilliseconds = 300;

export interface Player {
  readonly id: number;
  readonly name: string;
  readonly conditions: Conditions;
}

/** What a tile needs of the lab. */
export interface Bench {
  readonly settings: Pick<Station, "mode" | "transport" | "round">;
  select(tile: Tile): void;
  remove(tile: Tile): void;
  changed(): void;
}

/** One player: the game's own page in a frame, and the controls around it. */
export class Tile {
  readonly element: HTMLElement;
  readonly sliders: Sliders;

  private readonly phase = element("span", { className: "phase" });
  private readonly summary = element("span", { className: "summary" });
  private readonly screen = element("div", { className: "screen" });
  private controls: Controls | undefined;
  /** What the tile says while it has no page to ask. */
  private absence = "loading";
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly player: Player,
    private readonly bench: Bench,
  ) {
    this.sliders = new Sliders((name, value) => {
      player.conditions[name] = value;
      bench.changed();
    });
    const button = (name: string, label: string, title: string, onclick: () => void) =>
      element("button", { name, title, onclick }, label);
    const header = element(
      "header",
      {},
      element("h2", {}, player.name),
      this.phase,
      this.summary,
      button("drop", "Drop", "Cut the network for 3 s", () => this.controls?.drop(dropMilliseconds)),
      button("crash", "Crash", "End the page with no goodbye, and start it again", () => this.crash()),
      button("remove", "×", "Remove this player", () => bench.remove(this)),
    );
    const onpointerdown = () => bench.select(this);
    this.element = element(
      "section",
      { className: "tile", onpointerdown },
      header,
      this.screen,
      this.sliders.element,
    );
    this.load();
  }

  /** Starts a new page. The player keeps the seat, unless the round has changed. */
  load(): void {
    this.detach("loading");
    const frame: StationFrame = element("iframe", { src: `/${location.search}`, title: this.player.name });
    frame.tickwellStation = {
      ...this.player,
      ...this.bench.settings,
      attach: (controls) => {
        this.controls = controls;
      },
      focused: () => this.bench.select(this),
    };
    frame.onload = () => this.element.classList.contains("selected") && frame.contentWindow?.focus();
    this.screen.replaceChildren(frame);
  }

  /** Gives up the seat, and calls back once the server has heard. */
  leave(then: () => void): void {
    this.controls?.leave();
    this.detach("leaving");
    const { delay, jitter } = this.player.conditions;
    this.timer = setTimeout(then, goodbyeMilliseconds + delay + jitter);
  }

  /** Brings the header up to date, and returns the report that it did so from. */
  refresh(open?: readonly string[]): Report | undefined {
    const report = this.controls?.inspect(open);
    const idle = this.controls?.crashed() ? "crashed" : "no match";
    const phase = report?.phase ?? (this.controls ? idle : this.absence);
    setText(this.phase, phase);
    this.element.setAttribute("data-phase", phase);
    setText(
      this.summary,
      report?.match ? `seat ${report.seat} · ${milliseconds(report.stats.RoundTrip)}` : "",
    );
    return report;
  }

  private crash(): void {
    this.detach("crashed");
    this.screen.replaceChildren();
    this.timer = setTimeout(() => this.load(), crashMilliseconds);
  }

  private detach(absence: string): void {
    clearTimeout(this.timer);
    this.controls = undefined;
    this.absence = absence;
  }
}
