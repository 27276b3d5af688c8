import { describe, type RelayHost } from "../host.ts";
import { TickwellError } from "../shared/error.ts";
import type { Header, Player, RoomOptions, SessionEvents } from "../shared/match.ts";
import { SessionBase } from "../shared/session.ts";
import { type Driver, decodeFrame, Match } from "./match.ts";
import type { Frame, Rules } from "./rules.ts";
import { Run } from "./run.ts";

export interface RelayOptions extends RoomOptions {
  /** Plays with no server. The player has seat 0, and the others are absent. */
  readonly offline?: OfflineOptions;
}

/** The defaults are those of `tickwell relay`. */
export interface OfflineOptions {
  /** The number of seats in each team. */
  readonly teams?: readonly number[];
  readonly tickRate?: number;
  readonly seed?: string;
}

interface RelayEvents extends SessionEvents {
  /** Follows each step, for sounds and effects. No tick comes twice. */
  frame: Frame;
  /** This client's checksum lost the vote on that tick. */
  outvoted: number;
}

const maxInputBytes = 64;
const maxCommandBytes = 1025;
/** Catching up takes this much of each picture, beyond the steps that keep pace. */
const catchUpMs = 10;

/** One match on a relay, from the search to the result. */
export class RelaySession<State> extends SessionBase<RelayEvents> {
  /** The state after the tick on show, once the match has begun. It may be another object after a reconnect or a repair. */
  state: State | undefined;
  players: readonly Player[] = [];
  /** Whether missed frames are being played faster than they happened. */
  catchingUp = false;

  private readonly match: Match;
  private readonly driver: Driver;
  private readonly run: Run<State>;
  private input: Uint8Array = new Uint8Array(0);
  private updatedAt: number;
  private over = false;

  constructor(
    private readonly host: RelayHost,
    rules: Rules<State>,
    drive: (match: Match) => Driver,
  ) {
    super();
    this.match = new Match(Boolean(rules.save && rules.load && rules.checksum), (kept) => {
      this.run.rewind(kept);
      return this.run;
    });
    this.driver = drive(this.match);
    this.run = new Run(host, rules, this.match, this.driver);
    this.updatedAt = host.now();
  }

  /** Sets the input for the ticks to come. A late one is replaced, so send what must not be lost as a command. */
  setInput(input: ArrayLike<number>): void {
    checkSize("input", input, maxInputBytes);
    if (input.length !== this.input.length || this.input.some((byte, index) => byte !== input[index])) {
      this.input = Uint8Array.from(input);
    }
  }

  /** Gives a command, which lands in exactly one frame, in order with the seat's others. */
  send(command: ArrayLike<number>): void {
    checkSize("command", command, maxCommandBytes);
    this.driver.command(Uint8Array.from(command));
  }

  /** Call it for each picture. It sends the input, runs the frames that are due and calls the listeners. */
  update(): void {
    if (this.over) {
      return;
    }
    const { match } = this;
    const now = this.host.now();
    const elapsedMs = now - this.updatedAt;
    this.updatedAt = now;
    const playhead = this.driver.update(elapsedMs, this.input);
    if (match.header && !match.error) {
      this.show();
      this.play(match.header, playhead, elapsedMs);
    }
    this.show();
    for (let notice = match.notices.shift(); notice; notice = match.notices.shift()) {
      this.emit(notice[0], notice[1]);
    }
  }

  /** Begins a private room's match, or takes a party to the queue. Only the owner may. */
  start(): void {
    this.driver.arrange?.({ start: true });
  }

  chooseTeam(team: number): void {
    this.driver.arrange?.({ team });
  }

  say(text: string): void {
    this.driver.say?.(text);
  }

  /** Gives up the seat, or the search. */
  leave(): void {
    if (!this.over) {
      this.end(new TickwellError("left", "the player left"));
    }
  }

  private play(header: Header, playhead: number, elapsedMs: number): void {
    const { match, run } = this;
    const due = Math.floor(playhead);
    run.repair();
    const deadline = this.updatedAt + catchUpMs;
    const keepsPace = Math.ceil((2 * Math.min(elapsedMs, 1000) * header.tickRate) / 1000);
    for (let steps = 0; !this.over && (steps < keepsPace || this.host.now() < deadline); steps++) {
      const queued = match.frames[0];
      if (!queued || queued.tick > due) {
        break;
      }
      match.frames.shift();
      const frame = decodeFrame(queued);
      this.catchingUp = due - frame.tick > header.tickRate / 2;
      try {
        run.step(header, frame);
      } catch (error) {
        // The state is half stepped, so the match cannot go on.
        this.end(new TickwellError("panic", `the rules threw at tick ${frame.tick}: ${describe(error)}`));
        throw error;
      }
      // While the match is run again, the old state stays on show.
      if (run.tick >= this.tick || run.decided) {
        const isNew = run.tick > this.tick;
        this.state = run.state;
        this.tick = run.tick;
        if (isNew) {
          this.emit("frame", frame);
        }
      }
    }
    this.between = due === this.tick ? playhead - due : 1;
  }

  private show(): void {
    const { match, run } = this;
    if (this.over) {
      return;
    }
    if (match.error || (match.outcome && match.frames.length === 0)) {
      Object.assign(this, match.outcome && { state: run.state, tick: run.tick });
      this.end(match.error);
      return;
    }
    const shownPhase = match.phase === "playing" && this.tick === 0 ? "starting" : match.phase;
    const phase = run.tick < this.tick ? "reconnecting" : shownPhase;
    const { seat, header, players, waiting } = match;
    if (
      phase !== this.phase ||
      header !== this.header ||
      players !== this.players ||
      waiting !== this.waiting
    ) {
      Object.assign(this, { phase, seat, header, players, waiting });
      this.emit("change");
    }
  }

  private end(error: TickwellError | undefined): void {
    const { seat, header, players, outcome } = this.match;
    this.over = true;
    this.driver.close?.(!error || error.code === "left");
    Object.assign(
      this,
      { seat, header, players, waiting: undefined },
      error ? { phase: "failed", error } : { phase: "ended", outcome },
    );
    this.emit("change");
  }
}

function checkSize(what: string, { length }: ArrayLike<number>, limit: number): void {
  if (!(length <= limit)) {
    throw new RangeError(`the ${what} has ${length} bytes, and the limit is ${limit}`);
  }
}
