import type { Frame } from "./rules.ts";

/** A place in the match. */
export interface Position {
  readonly tick: number;
  /** How many of this seat's commands have landed up to there. */
  readonly ownCommands: number;
}

/** Another player's state, and the checksum that won the vote on its tick. */
export interface Repair {
  readonly tick: number;
  readonly checksum: number;
  readonly saved: Uint8Array;
}

export interface Checkpoint extends Position {
  readonly saved: string;
}

/** A crash loses less than this of a match, so the older of two checkpoints is before it. */
const checkpointEverySeconds = 5;
/** A handover is given up after half of this. */
const keptSeconds = 60;

/** What lets a game with save and load go back: its checkpoints, and the frames since it lost a vote. */
export class Saves {
  private checkpoints: Checkpoint[] = [];
  private played: Frame[] | undefined;

  isDue(tick: number, tickRate: number): boolean {
    return tick % (checkpointEverySeconds * tickRate) === 0;
  }

  add(checkpoint: Checkpoint): void {
    this.checkpoints = [...this.checkpoints.slice(-1), checkpoint];
  }

  /** Forgets all that is after the tick, and returns the last checkpoint that is left. */
  cutAt(tick: number): Checkpoint | undefined {
    this.checkpoints = this.checkpoints.filter((checkpoint) => checkpoint.tick <= tick);
    this.played = undefined;
    return this.checkpoints[this.checkpoints.length - 1];
  }

  awaitRepair(): void {
    this.played ??= [];
  }

  note(frame: Frame, tickRate: number): void {
    if (this.played && this.played.push(frame) > keptSeconds * tickRate) {
      this.played.shift();
    }
  }

  /** The frames that were played after a tick, unless some were not kept. */
  playedBetween(after: number, last: number): Frame[] | undefined {
    const frames = this.played?.filter(({ tick }) => tick > after);
    return frames?.length === last - after ? frames : undefined;
  }
}

export function countCommands({ commands }: Pick<Frame, "commands">, ofSeat: number): number {
  let count = 0;
  for (const { seat, join } of commands) {
    count += Number(seat === ofSeat && !join);
  }
  return count;
}
