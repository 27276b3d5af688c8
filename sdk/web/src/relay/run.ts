import { type RelayHost, unlessRefused } from "../host.ts";
import { type Header, NO_SEAT } from "../shared/match.ts";
import type { Driver, Match } from "./match.ts";
import type { Frame, Rules } from "./rules.ts";
import { countCommands, type Position, Saves } from "./saves.ts";

/** Steps a game's rules, casts their votes, and takes them back to a saved state. */
export class Run<State> implements Position {
  state: State | undefined;
  tick = 0;
  ownCommands = 0;
  /** Whether the rules have named a winner. */
  decided = false;

  private readonly saves = new Saves();

  constructor(
    private readonly host: RelayHost,
    private readonly rules: Rules<State>,
    private readonly match: Match,
    private readonly driver: Driver,
  ) {}

  step(header: Header, frame: Frame): void {
    const { rules, match, driver, saves } = this;
    const { tick } = frame;
    if (this.decided) {
      return;
    }
    const state = tick === 1 ? rules.init(header) : (this.state as State);
    this.state = state;
    rules.step(state, frame);
    this.tick = tick;
    this.ownCommands += countCommands(frame, match.seat);
    saves.note(frame, header.tickRate);
    const winner = rules.winner?.(state);
    this.decided = winner !== undefined;
    // The vote on a tick long past has been counted.
    const isRecent = match.frames.length < 2 * header.tickRate;
    if (rules.checksum && tick % header.tickRate === 0 && isRecent && match.seat !== NO_SEAT) {
      driver.checksum?.(tick, rules.checksum(state) >>> 0);
    }
    if (winner !== undefined) {
      checkWinner(header, winner);
      driver.finish(tick, winner);
    } else if (rules.save && rules.load) {
      if (tick === match.saveAfter) {
        driver.giveSaved?.(tick, this.host.encodeText(rules.save(state)));
      }
      if (saves.isDue(tick, header.tickRate) && isRecent) {
        saves.add({ tick, ownCommands: this.ownCommands, saved: rules.save(state) });
      }
    }
  }

  /** Goes back to a tick or before: to a checkpoint if there is one, and else to the start. */
  rewind(kept: number): void {
    const checkpoint = this.saves.cutAt(kept);
    if (this.tick > kept) {
      this.state = checkpoint && unlessRefused(() => this.rules.load?.(checkpoint.saved));
      const { tick = 0, ownCommands = 0 } = (this.state !== undefined && checkpoint) || {};
      Object.assign(this, { tick, ownCommands, decided: false });
    }
  }

  /** Takes another player's state once its tick has been played, and queues the frames since then again. */
  repair(): void {
    const { host, rules, match, saves } = this;
    const { repair } = match;
    if (match.wantsRepair) {
      saves.awaitRepair();
    }
    if (!repair || repair.tick > this.tick || this.decided) {
      return;
    }
    match.repair = undefined;
    const frames = saves.playedBetween(repair.tick, this.tick);
    // It comes from another client, so it may be anything.
    const state = unlessRefused(() => {
      const loaded = rules.load?.(host.decodeText(repair.saved)) as State;
      return (rules.checksum?.(loaded) as number) >>> 0 === repair.checksum ? loaded : undefined;
    });
    if (!frames || state === undefined) {
      return;
    }
    this.state = state;
    this.tick = repair.tick;
    this.ownCommands -= frames.reduce((sum, frame) => sum + countCommands(frame, match.seat), 0);
    match.frames = [...frames, ...match.frames];
    match.wantsRepair = false;
    saves.cutAt(0);
    saves.add({ tick: this.tick, ownCommands: this.ownCommands, saved: host.decodeText(repair.saved) });
  }
}

function checkWinner({ players }: Header, winner: number): void {
  if (winner !== -1 && !players.some(({ team }) => team === winner)) {
    throw new RangeError(
      `the winner is ${winner}; it can be a team, -1 for a draw, or undefined until the end`,
    );
  }
}
