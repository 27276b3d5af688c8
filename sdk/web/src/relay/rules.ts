import type { Header, Presence } from "../shared/match.ts";

/**
 * A game's rules. Given the same header and frames they must make the same state on every device,
 * and they must touch nothing else: a match may be run again from its start.
 */
export interface Rules<State> {
  /** Only clients with the same name and version meet. */
  readonly name: string;
  readonly version: string;
  init(header: Header): State;
  /** Runs one confirmed frame. */
  step(state: State, frame: Frame): void;
  /** 32 bits, which the players compare once a second. */
  checksum?(state: State): number;
  /**
   * With save, load and checksum, a client that loses a vote takes another's state, of up to 256 KiB.
   * And after a server's crash it goes back a few seconds, not to the start. For plain data they can be
   * JSON.stringify and JSON.parse. Load makes a new state, and may be given text that no save made.
   */
  save?(state: State): string;
  load?(saved: string): State;
  /** The winning team or -1 for a draw, once there is one. No step follows, and the players' vote ends the match. */
  winner?(state: State): number | undefined;
}

/** All that goes into one tick. */
export interface Frame {
  readonly tick: number;
  /** By seat. No input is an empty one. Inputs and commands come from clients, so check them. */
  readonly inputs: readonly Uint8Array[];
  readonly presence: readonly Presence[];
  readonly commands: readonly Command[];
}

export interface Command {
  readonly seat: number;
  readonly data: Uint8Array;
  /** A late player has taken the seat, and this is its join data. */
  readonly join?: boolean;
}
