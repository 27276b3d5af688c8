import type { TickwellError } from "../shared/error.ts";
import { fromBase64 } from "../shared/json.ts";
import {
  type Chat,
  type Header,
  NO_SEAT,
  type Outcome,
  type Phase,
  type Player,
  type Waiting,
} from "../shared/match.ts";
import type { Frame } from "./rules.ts";
import type { Position, Repair } from "./saves.ts";

/** A frame that waits its turn. Inputs from a room stay in base64 until then, which takes a fifth of the memory. */
export interface QueuedFrame extends Omit<Frame, "inputs"> {
  readonly inputs: readonly (string | Uint8Array)[];
}

export function decodeFrame({ tick, inputs, presence, commands }: QueuedFrame): Frame {
  const decoded = inputs.map((input) => (typeof input === "string" ? fromBase64(input) : input));
  return { tick, inputs: decoded, presence, commands };
}

export type Notice = ["chat", Chat] | ["refusal", TickwellError] | ["outvoted", number];

/** More than anyone could read between two pictures. Later ones are dropped. */
const maxNotices = 256;

/** What a driver has learnt. The session shows it at its next update. */
export class Match {
  phase: Phase = "searching";
  seat = NO_SEAT;
  header: Header | undefined;
  players: readonly Player[] = [];
  waiting: Waiting | undefined;
  outcome: Outcome | undefined;
  error: TickwellError | undefined;
  /** Those that have yet to be played, in order. */
  frames: QueuedFrame[] = [];
  readonly notices: Notice[] = [];
  /** The tick whose state the room has asked for. */
  saveAfter = 0;
  /** Set from a lost vote until the repair is made. */
  wantsRepair = false;
  repair: Repair | undefined;

  constructor(
    /** Whether the rules can give and take states. */
    readonly repairs: boolean,
    /** Takes the game back to a tick or before, and says where it then stands. */
    readonly rewind: (kept: number) => Position & { readonly decided: boolean },
  ) {}

  notify(...notice: Notice): void {
    if (this.notices.length < maxNotices) {
      this.notices.push(notice);
    }
  }
}

/** The room's side of a session. */
export interface Driver {
  /** Returns the time to show, in ticks. */
  update(elapsedMs: number, input: Uint8Array): number;
  command(data: Uint8Array): void;
  checksum?(tick: number, checksum: number): void;
  giveSaved?(tick: number, saved: Uint8Array): void;
  finish(tick: number, winner: number): void;
  arrange?(wish: object): void;
  say?(text: string): void;
  /** For good gives up the seat. */
  close?(forGood: boolean): void;
}

/** How a game is named to the server. */
export interface GameName {
  readonly game: string;
  readonly version: string;
}
