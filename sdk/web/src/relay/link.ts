import { type Connection, describe, type RelayHost, unlessRefused } from "../host.ts";
import { type Refusal, TickwellError } from "../shared/error.ts";
import { fromJson, toJson } from "../shared/json.ts";
import type { Chat, Header, Outcome, Player, Ticket } from "../shared/match.ts";
import type { QueuedFrame } from "./match.ts";

export type Message =
  | { type: "welcome"; seat: number; taken: number; epoch: number; header: Header }
  | ({ type: "frame" } & Omit<QueuedFrame, "commands"> & Partial<QueuedFrame>)
  | { type: "roster"; players: Record<number, Player> }
  | { type: "notice"; value: { chat?: Chat } }
  | { type: "outvoted" | "save" | "rewind"; tick: number }
  | { type: "saved"; tick: number; checksum: number; data: Uint8Array<ArrayBuffer> }
  | { type: "outcome"; outcome: Outcome }
  | ({ type: "error" | "closing" } & Refusal);

/** The last frame that a client has, and the epoch in which it came. */
export interface Known {
  readonly since: number;
  readonly epoch: number;
}

const protocol = 1;

/** One WebSocket to a room, in the JSON protocol. */
export class Link {
  /** Gives the reason why the link ended. */
  readonly ended: Promise<TickwellError>;
  /** Whether the hello has left. */
  opened = false;
  welcomed = false;
  /** A room says nothing between its welcome and its first frame. */
  flowing = false;
  /** How long nothing has come, on the game's clock. */
  quietMs = 0;

  private connection: Connection | undefined;
  private settle!: (reason: TickwellError) => void;

  constructor(host: RelayHost, url: string, ticket: Ticket, known: Known, hear: (message: Message) => void) {
    this.ended = new Promise((resolve) => {
      this.settle = resolve;
    });
    const address = addressOf(url, ticket.websocket);
    const fail = (reason: string) => this.close(new TickwellError("unreachable", `${address}: ${reason}`));
    try {
      this.connection = host.dial("ws", address, {
        opened: () => {
          this.opened = true;
          this.send({ protocol, ticket: ticket.ticket, secret: ticket.secret, ...known });
        },
        received: (text) => {
          const message = unlessRefused(() => fromJson<Message>(text as string));
          this.quietMs = 0;
          if (!message) {
            fail("a message was not JSON");
          } else if (this.connection) {
            hear(message);
          }
        },
        closed: fail,
      });
    } catch (error) {
      fail(describe(error));
    }
  }

  send(message: object): void {
    this.connection?.send(toJson(message));
  }

  close(reason: TickwellError): void {
    const { connection } = this;
    this.connection = undefined;
    this.settle(reason);
    connection?.close();
  }
}

/** An address that starts with / or : is on the API's host. */
function addressOf(api: string, given: string): string {
  if (given.startsWith("/")) {
    return api.replace("http", "ws") + given;
  }
  const host = /^http(s?:\/\/(?:\[[^\]]*\]|[^:/]*))/.exec(api)?.[1];
  return given.startsWith(":") ? `ws${host}${given}` : given.replace(/^http/, "ws");
}
