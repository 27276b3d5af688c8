import { errorOf, TickwellError } from "../shared/error.ts";
import { NO_SEAT } from "../shared/match.ts";
import { Handover } from "./handover.ts";
import type { Known, Link, Message } from "./link.ts";
import type { Match } from "./match.ts";
import { Outbox } from "./outbox.ts";
import { Pacer } from "./pacer.ts";
import { countCommands } from "./saves.ts";

// A room drops messages beyond 16 a turn, after 512. Inputs and pieces of a state take up to 4 each, and the rest have these.
const messagesPerTurn = 8;
const messageBurst = 256;
const inputsPerTurn = 4;
/** A room repeats an input for 250 ms. */
const maxInputGapMs = 100;
/** The link is dropped at this many, until the game has played them. */
export const maxUnplayedFrames = 1 << 14;

/** What a player and its room say to each other, over whichever link there is. */
export class Seat {
  readonly outbox = new Outbox();
  handover = new Handover();
  winner: number | undefined;

  private readonly pacer = new Pacer();
  /** The last frame that has come. */
  private newest = 0;
  private epoch = 0;
  private landed = 0;
  private allowance = messageBurst;
  private winnerSent = false;
  private lastInput: Uint8Array | undefined;
  private sinceInputMs = 0;

  constructor(private readonly match: Match) {}

  known(): Known {
    return { since: this.newest, epoch: this.epoch };
  }

  hear(link: Link, message: Message): void {
    const { match } = this;
    switch (message.type) {
      case "welcome":
        this.welcome(link, message);
        break;
      case "frame":
        this.takeFrame(link, message);
        break;
      case "roster":
        match.players = match.players.map((player, seat) => message.players[seat] ?? player);
        break;
      case "notice":
        if (message.value.chat) {
          match.notify("chat", message.value.chat);
        }
        break;
      case "outvoted":
        match.notify("outvoted", message.tick);
        if (match.repairs) {
          match.wantsRepair = true;
          link.send({ type: "want_saved" });
        }
        break;
      case "save":
        match.saveAfter = message.tick;
        break;
      case "saved":
        this.handover.takePiece(match, message);
        break;
      case "rewind":
        this.rewind(link, message.tick);
        break;
      case "outcome":
        match.outcome = message.outcome;
        link.close(new TickwellError("room_gone", "the match is over"));
        break;
      case "error":
        match.notify("refusal", errorOf(message));
        break;
      case "closing":
        link.close(errorOf(message));
    }
  }

  /** Sends what is due, and returns the time to show. */
  update(link: Link | undefined, elapsedMs: number, input: Uint8Array): number {
    const { header, seat } = this.match;
    if (!header) {
      return 0;
    }
    const turnMs = (1000 * header.ticksPerTurn) / header.tickRate;
    this.allowance = Math.min(messageBurst, this.allowance + (messagesPerTurn * elapsedMs) / turnMs);
    this.sinceInputMs += elapsedMs;
    if (link?.welcomed && seat !== NO_SEAT) {
      const gapMs = Math.max(
        turnMs / inputsPerTurn,
        input === this.lastInput ? Math.min(turnMs, maxInputGapMs) : 0,
      );
      if (this.sinceInputMs >= gapMs) {
        link.send({ type: "input", data: input });
        this.handover.sendPiece(link);
        this.lastInput = input;
        this.sinceInputMs = 0;
      }
      this.sendMail(link);
    }
    return this.pacer.advance(elapsedMs, this.newest, header.tickRate, header.ticksPerTurn);
  }

  /** A vote is only worth sending at once. */
  voteChecksum(link: Link | undefined, tick: number, checksum: number): void {
    if (link?.welcomed && this.allowance >= 1) {
      this.allowance--;
      link.send({ type: "checksum", tick, checksum });
    }
  }

  private sendMail(link: Link): void {
    for (; this.allowance >= 1; this.allowance--) {
      const data = this.outbox.next();
      if (data) {
        link.send({ type: "command", data });
      } else if (this.winner !== undefined && !this.winnerSent) {
        link.send({ type: "finish", winner: this.winner });
        this.winnerSent = true;
      } else {
        return;
      }
    }
  }

  private welcome(link: Link, { seat, taken, epoch, header }: Message & { type: "welcome" }): void {
    const { match } = this;
    this.epoch = epoch;
    this.handover = new Handover();
    Object.assign(match, { saveAfter: 0, repair: undefined });
    if (match.repairs) {
      link.send({ type: "can_save" });
    }
    link.welcomed = true;
    this.winnerSent = false;
    this.outbox.welcome(taken);
    match.seat = seat;
    if (!match.header) {
      match.header = header;
      match.players = header.players;
    }
  }

  /** The room was restored from a record that lacks the frames after the tick. */
  private rewind(link: Link, kept: number): void {
    const { tick, ownCommands, decided } = this.match.rewind(kept);
    Object.assign(this.match, { frames: [], repair: undefined });
    this.newest = tick;
    this.landed = ownCommands;
    this.winner = decided ? this.winner : undefined;
    link.close(new TickwellError("rewound", "the match was restored"));
  }

  private takeFrame(
    link: Link,
    { tick, inputs, presence, commands = [] }: Message & { type: "frame" },
  ): void {
    const { match } = this;
    if (tick !== this.newest + 1 || match.frames.length >= maxUnplayedFrames) {
      link.close(
        new TickwellError("broken_stream", `frame ${tick} is out of turn, or too far ahead of the game`),
      );
      return;
    }
    link.flowing = true;
    this.newest = tick;
    match.phase = "playing";
    const frame = { tick, inputs, presence, commands };
    match.frames.push(frame);
    if (commands.length > 0) {
      this.landed += countCommands(frame, match.seat);
      this.outbox.landed(this.landed);
    }
  }
}
