import { describe } from "../host.ts";
import { TickwellError } from "../shared/error.ts";
import { NO_SEAT, type RoomOptions, type Ticket } from "../shared/match.ts";
import type { Account } from "./account.ts";
import { Errands, hasCode, isPassing, shortRequest } from "./errand.ts";
import { Link } from "./link.ts";
import type { Driver, GameName, Match } from "./match.ts";
import { findSeat } from "./search.ts";
import { maxUnplayedFrames, Seat } from "./seat.ts";

/** The silence, beyond a turn, after which the API is asked where the room is. A server that was killed sends no word. */
const doubtAfterMs = 600;
const doubtEveryMs = 400;
/**
 * The silence after which a link is dropped wherever the room is. A match may take 5 s to start, and a
 * spectator's first frame waits out a delay of up to ten minutes.
 */
const dropAfterMs = { flowing: 3000, starting: 8000, watching: 610_000 };
/** A game that was held up has not had the chance to hear, so a longer step counts as this much silence. */
const maxStepMs = 250;
const resuming = { timeoutMs: 1500, giveUpMs: 180_000 };
/** A link that ends with one of these may be followed by another. Only the API knows whether a room is gone. */
const resumableCodes = ["ticket_expired", "moved", "room_gone", "rewound"];
/** Chat and arrangements beyond this many are refused. */
const maxWaitingRequests = 16;

/** Gets a ticket from the server, and keeps a link to its room. */
export class Online implements Driver {
  private readonly seat: Seat;
  private ticket: Ticket | undefined;
  private link: Link | undefined;
  private doubting = false;
  private updated: (() => void) | undefined;
  private requests: Promise<unknown> = Promise.resolve();
  private waitingRequests = 0;

  constructor(
    private readonly match: Match,
    private readonly errands: Errands,
    private readonly account: Account,
    private readonly game: GameName,
    private readonly options: RoomOptions,
  ) {
    this.seat = new Seat(match);
    this.run().catch((error) => {
      match.error = error instanceof TickwellError ? error : new TickwellError("failed", describe(error));
    });
  }

  update(elapsedMs: number, input: Uint8Array): number {
    if (this.match.frames.length < maxUnplayedFrames / 2) {
      this.updated?.();
      this.updated = undefined;
    }
    if (this.link) {
      this.watch(this.link, elapsedMs);
    }
    return this.seat.update(this.link, elapsedMs, input);
  }

  command(data: Uint8Array): void {
    this.seat.outbox.add(data);
  }

  checksum(tick: number, checksum: number): void {
    this.seat.voteChecksum(this.link, tick, checksum);
  }

  giveSaved(tick: number, saved: Uint8Array): void {
    this.seat.handover.give(tick, saved);
  }

  finish(_tick: number, winner: number): void {
    this.seat.winner = winner;
  }

  arrange(wish: object): void {
    if (this.match.waiting) {
      this.request("/v1/arrange", { ...this.game, code: this.match.waiting.code, ...wish });
    }
  }

  say(text: string): void {
    if (this.ticket) {
      this.request("/v1/chat", { match: this.ticket.match, text });
    }
  }

  close(forGood: boolean): void {
    const { account, link, match, ticket } = this;
    const { host, url } = this.errands;
    const farewell = (path: string, body: object) =>
      new Errands(host, url).postOnce(path, this.token(), body, shortRequest.timeoutMs).catch(() => {});
    this.errands.cancel();
    if (match.waiting) {
      farewell("/v1/arrange", { ...this.game, code: match.waiting.code, leave: true });
    } else if (forGood && link?.welcomed) {
      link.send({ type: "leave" });
    } else if (forGood && ticket && ticket.seat !== NO_SEAT && !match.outcome) {
      farewell("/v1/leave", { match: ticket.match });
    }
    link?.close(new TickwellError("left", "the player left"));
    const id = ticket?.match ?? this.options.match;
    if (
      id === account.known.playing &&
      (forGood || hasCode(match.error, "room_gone", "seat_taken", "kicked"))
    ) {
      account.left = id;
      account.note({ playing: "" });
    }
  }

  private async run(): Promise<void> {
    const { match, options } = this;
    this.ticket =
      options.ticket ??
      (await findSeat(this.errands, this.account, this.game, options, (waiting) => {
        match.waiting = waiting;
        match.phase = waiting ? "gathering" : "searching";
      }));
    match.phase = "starting";
    if (this.ticket.seat !== NO_SEAT && !options.ticket) {
      this.account.note({ playing: this.ticket.match });
    }
    await this.stayLinked(this.ticket);
  }

  private async stayLinked(first: Ticket): Promise<void> {
    const { errands, match, seat } = this;
    let failures = 0;
    let failingSince = 0;
    // TCP may yet deliver the hello of a link that was given up, and then it is no other device that takes the seat.
    let strays = 0;
    for (let ticket = first; ; ) {
      await new Promise<void>((resolve) => {
        this.updated = resolve;
      });
      errands.check();
      const link: Link = new Link(errands.host, errands.url, ticket, seat.known(), (message) =>
        seat.hear(link, message),
      );
      this.link = link;
      const reason = await link.ended;
      this.link = undefined;
      if (match.outcome) {
        return;
      }
      failures = link.flowing ? 0 : failures;
      failingSince = failures === 0 ? errands.host.now() : failingSince;
      const patience = match.header ? resuming : { ...resuming, giveUpMs: shortRequest.giveUpMs };
      const stray = reason.code === "replaced" && strays-- > 0;
      if (
        !(stray || isPassing(reason) || hasCode(reason, ...resumableCodes)) ||
        errands.host.now() - failingSince > patience.giveUpMs
      ) {
        throw reason;
      }
      strays = link.welcomed ? 0 : strays + Number(link.opened && reason.code === "silent");
      match.phase = match.header ? "reconnecting" : "starting";
      if (reason.code !== "rewound") {
        await errands.backOff(failures++, reason.retryAfterMs);
        ticket = await errands.post<Ticket>("/v1/resume", this.token(), standing(ticket), patience);
        this.ticket = ticket;
      }
    }
  }

  private watch(link: Link, elapsedMs: number): void {
    const { header, seat } = this.match;
    const { ticket } = this;
    link.quietMs += Math.min(elapsedMs, maxStepMs);
    const overdueMs = link.quietMs - (header ? (1000 * header.ticksPerTurn) / header.tickRate : 0);
    const drop = () => link.close(new TickwellError("silent", "the room has gone quiet"));
    const awaiting = link.welcomed && seat === NO_SEAT ? "watching" : "starting";
    if (overdueMs > dropAfterMs[link.flowing ? "flowing" : awaiting]) {
      drop();
    } else if (overdueMs > doubtAfterMs && ticket && !this.doubting) {
      this.doubt(ticket, drop);
    }
  }

  private async doubt(ticket: Ticket, drop: () => void): Promise<void> {
    this.doubting = true;
    const asking = this.errands.postOnce<Ticket>(
      "/v1/resume",
      this.token(),
      standing(ticket),
      resuming.timeoutMs,
    );
    if ((await asking.catch(() => ticket)).hosting !== ticket.hosting) {
      drop();
    }
    await this.errands.pause(doubtEveryMs).catch(() => {});
    this.doubting = false;
  }

  /** Requests go one at a time, so that they keep their order. */
  private request(path: string, body: object): void {
    const refuse = (error: TickwellError) => this.match.notify("refusal", error);
    if (this.waitingRequests >= maxWaitingRequests) {
      refuse(new TickwellError("too_frequent", "too many requests are waiting for the server"));
      return;
    }
    this.waitingRequests++;
    this.requests = this.requests
      .then(() => this.errands.postOnce(path, this.token(), body, shortRequest.timeoutMs))
      .catch(refuse)
      .then(() => this.waitingRequests--);
  }

  private token(): string {
    return this.options.ticket?.token ?? this.account.known.token;
  }
}

/** The player's claim on the room. A spectator holds no seat, and shows its last ticket. */
function standing({ match, seat, ticket, secret }: Ticket): object {
  return seat === NO_SEAT ? { match, ticket, secret } : { match };
}
