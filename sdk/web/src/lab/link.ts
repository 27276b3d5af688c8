import type { Connection, Host, HttpListener, HttpRequest, SocketListener, Transfer } from "../host.ts";

export interface Conditions {
  /** Milliseconds added to a round trip, half of them each way. */
  delay: number;
  /** Each packet takes up to this many milliseconds more. */
  jitter: number;
  /** The percentage of packets lost, each way. */
  loss: number;
}

/** The least time that TCP waits for an acknowledgement, as in simtest. */
const retransmitMilliseconds = 200;

const cutReason = "the lab has cut the network";

/** One direction of one connection. */
export class Lane {
  private readonly waiting: { arrived: boolean; deliver(): void }[] = [];

  constructor(private readonly conditions: Conditions) {}

  /** A datagram may be lost, or overtaken. */
  datagram(deliver: () => void): void {
    if (!this.loses()) {
      this.travel(deliver);
    }
  }

  /** A lost segment is sent again after a timeout, and all that follow wait for it. */
  segment(deliver: () => void): void {
    const sent = { arrived: false, deliver };
    const arrive = () => {
      sent.arrived = true;
      while (this.waiting[0]?.arrived) {
        this.waiting.shift()?.deliver();
      }
    };
    const transmit = () => {
      if (this.loses()) {
        setTimeout(transmit, retransmitMilliseconds + this.conditions.delay);
      } else {
        this.travel(arrive);
      }
    };
    this.waiting.push(sent);
    transmit();
  }

  private loses(): boolean {
    return Math.random() * 100 < this.conditions.loss;
  }

  private travel(arrive: () => void): void {
    const milliseconds = this.conditions.delay / 2 + Math.random() * this.conditions.jitter;
    if (milliseconds > 0) {
      setTimeout(arrive, milliseconds);
    } else {
      arrive();
    }
  }
}

/** A worse network between one player and the real sockets. */
export class Link {
  private readonly breakers = new Set<() => void>();
  private refusesUntil = 0;

  constructor(
    private readonly host: Pick<Host, "dial" | "fetch" | "now">,
    private readonly conditions: Conditions,
  ) {}

  /** Lets no new connection or request be made for a while. */
  refuse(milliseconds: number): void {
    this.refusesUntil = this.host.now() + milliseconds;
  }

  breakAll(): void {
    for (const breakOne of this.breakers) {
      breakOne();
    }
  }

  dial(transport: string, address: string, listener: SocketListener): Connection {
    const [up, down] = this.newLanes();
    const kind = transport === "ws" ? "segment" : "datagram";
    const roundTrip = (then: () => void) => up.segment(() => down.segment(then));
    const real = this.host.dial(transport, address, {
      // One is for TCP or QUIC, and one for the request that opens the socket.
      opened: () => roundTrip(() => roundTrip(() => listener.opened())),
      received: (message) => down[kind](() => listener.received(message)),
      closed: (reason) => {
        this.breakers.delete(breakOne);
        down.segment(() => listener.closed(reason));
      },
    });
    const close = () => this.breakers.delete(breakOne) && real.close();
    const breakOne = () => {
      close();
      listener.closed(cutReason);
    };
    this.breakers.add(breakOne);
    return {
      send: (message) => {
        const copy = message.slice();
        up[kind](() => this.breakers.has(breakOne) && real.send(copy));
      },
      backlog: () => real.backlog(),
      close: () => up.segment(close),
    };
  }

  /** Content and pictures come at full speed, or every reload would wait for them. */
  fetch(request: HttpRequest, listener: HttpListener): Transfer {
    if (!request.body) {
      return this.host.fetch(request, listener);
    }
    const [up, down] = this.newLanes();
    let real: Transfer | undefined;
    let aborted = false;
    const delayed: HttpListener = {
      began: (status) => down.segment(() => listener.began(status)),
      received(piece) {
        down.segment(() => listener.received(piece));
        return true;
      },
      ended: () => down.segment(() => listener.ended()),
      failed: (reason) => down.segment(() => listener.failed(reason)),
    };
    up.segment(() => {
      real = aborted ? undefined : this.host.fetch(request, delayed);
    });
    return {
      resume() {},
      abort() {
        aborted = true;
        real?.abort();
      },
    };
  }

  private newLanes(): [up: Lane, down: Lane] {
    if (this.host.now() < this.refusesUntil) {
      throw new Error(cutReason);
    }
    return [new Lane(this.conditions), new Lane(this.conditions)];
  }
}
