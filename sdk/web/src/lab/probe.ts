import type { Host, Instance } from "../host.ts";
import { CoreMemory } from "../memory.ts";
import { type Station, serverId } from "./station.ts";
import { Stored } from "./stored.ts";

/** The Go type labReport, with what the lab reads of client.Stats. Its times are in nanoseconds. */
export interface Report {
  readonly phase: string;
  readonly failure: string;
  readonly left: boolean;
  readonly match: string;
  readonly mode: string;
  readonly rules: string;
  readonly content: string;
  readonly transport: string;
  readonly seat: number;
  readonly tick: number;
  readonly stats: Readonly<Record<Figure, number>>;
  readonly rows: readonly Row[] | null;
  /** The host adds what a recent frame took, for the rules and the drawing. */
  readonly frameMilliseconds?: number;
}

type Figure =
  | "RoundTrip"
  | "Loss"
  | "Delay"
  | "Confirmed"
  | "Live"
  | "Rollbacks"
  | "Desyncs"
  | "Snapshots"
  | "Links"
  | "BytesDown";

/** The Go type inspect.Row. */
export interface Row {
  readonly path: string;
  readonly name: string;
  readonly value: string;
  readonly depth: number;
  readonly branch: boolean;
}

interface LabExports {
  readonly memory: WebAssembly.Memory;
  labInspect(): void;
  labLeave(): void;
}

/** The match that this player last began. */
interface LastMatch {
  readonly round: string;
  /** What asks for another like it, or null. The host does not read it. */
  readonly wish: unknown;
}

/** The host's half of client/lab_wasip1.go. */
export class Probe {
  private readonly memory: CoreMemory;
  private readonly last: Stored<LastMatch>;
  /** A seat is good only in the round that it was taken in. The demo's own page has none. */
  private readonly round: string;
  private exports: LabExports | undefined;
  private open: readonly string[] | undefined;
  private report: Report | undefined;

  constructor(
    private readonly host: Host,
    private readonly station: Station | undefined,
  ) {
    this.memory = new CoreMemory(host);
    this.last = new Stored(`match:${station?.id ?? ""}:${location.search}`);
    this.round = serverId() + (station ? `:${station.round}` : "");
  }

  imports() {
    return {
      orders: (address: number, size: number) => {
        const text = this.host.encodeText(JSON.stringify(this.orders()));
        if (text.length <= size) {
          this.memory.bytes(address, size).set(text);
        }
        return text.length;
      },
      remember: (address: number, length: number) => {
        const wish = length > 0 ? JSON.parse(this.memory.text(address, length)) : this.wish();
        this.last.write({ round: this.round, wish });
      },
      report: (address: number, length: number) => {
        this.report = JSON.parse(this.memory.text(address, length));
      },
    };
  }

  attach(instance: Instance): void {
    this.exports = instance.exports as LabExports;
    this.memory.attach(this.exports.memory);
  }

  inspect(open?: readonly string[]): Report | undefined {
    this.open = open;
    this.exports?.labInspect();
    return this.report;
  }

  leave(): void {
    this.exports?.labLeave();
  }

  /** Has the next page start as a new one does. */
  forgetMatch(): void {
    this.last.write({ round: this.round, wish: null });
  }

  private orders() {
    const { mode, transport } = this.station ?? {};
    const unseated = this.round !== "" && this.last.read()?.round !== this.round;
    return { mode, transport, unseated, wish: this.wish(), open: this.open };
  }

  /** A new player in the lab asks for a quick match, unless the query may lead elsewhere. */
  private wish(): unknown {
    const last = this.round === "" ? undefined : this.last.read();
    if (last) {
      return last.wish;
    }
    return this.station && location.search === "" ? {} : null;
  }
}
