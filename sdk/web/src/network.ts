import type { CoreMemory } from "./memory";
import { describe, type Platform } from "./platform";
import { QueuedSocket } from "./socket";

/** What a poll returns when it has no result. A failure offers its reason. */
const Poll = { waiting: -1, failed: -2 } as const;

interface Call {
  abort(): void;
  response?: { status: number; body: Uint8Array };
  failure?: string;
}

/** The core's HTTP calls and sockets, which it knows by number. */
export class Network {
  private readonly calls = new Map<number, Call>();
  private readonly sockets = new Map<number, QueuedSocket>();
  private lastHandle = 0;

  constructor(
    private readonly platform: Platform,
    private readonly memory: CoreMemory,
  ) {}

  imports() {
    return {
      post: this.post.bind(this),
      pollCall: this.pollCall.bind(this),
      dial: this.dial.bind(this),
      receive: this.receive.bind(this),
      send: (handle: number, message: number, length: number) =>
        this.sockets.get(handle)?.send(this.memory.bytes(message, length)),
      close: this.close.bind(this),
    };
  }

  /** Frees everything, so that a crashed game does not hold its seat. */
  closeAll(): void {
    for (const handle of [...this.calls.keys(), ...this.sockets.keys()]) {
      this.close(handle);
    }
  }

  private post(
    url: number,
    urlLength: number,
    token: number,
    tokenLength: number,
    body: number,
    bodyLength: number,
  ): number {
    const pending = this.platform.post(
      this.memory.text(url, urlLength),
      this.memory.text(token, tokenLength),
      this.memory.bytes(body, bodyLength).slice(),
    );
    const call: Call = { abort: () => pending.abort() };
    pending.response.then(
      (response) => {
        call.response = response;
      },
      (error) => {
        call.failure = describe(error);
      },
    );
    this.calls.set(++this.lastHandle, call);
    return this.lastHandle;
  }

  /** Returns the status and offers the body. */
  private pollCall(handle: number): number {
    const call = this.calls.get(handle);
    if (!call?.response) {
      return this.noResult(call ? call.failure : "the request was closed");
    }
    this.memory.offer(call.response.body);
    return call.response.status;
  }

  private dial(transport: number, transportLength: number, address: number, addressLength: number): number {
    const socket = new QueuedSocket(
      this.platform,
      this.memory.text(transport, transportLength),
      this.memory.text(address, addressLength),
    );
    this.sockets.set(++this.lastHandle, socket);
    return this.lastHandle;
  }

  /** Returns the time of arrival and offers the message. */
  private receive(handle: number): number {
    const socket = this.sockets.get(handle);
    const arrival = socket?.next();
    if (!arrival) {
      return this.noResult(socket ? socket.closeReason : "the socket was closed");
    }
    this.memory.offer(arrival.message);
    return arrival.arrived;
  }

  private noResult(failure: string | undefined): number {
    if (failure === undefined) {
      return Poll.waiting;
    }
    this.memory.offerText(failure);
    return Poll.failed;
  }

  private close(handle: number): void {
    this.calls.get(handle)?.abort();
    this.calls.delete(handle);
    this.sockets.get(handle)?.close("the game closed the socket");
    this.sockets.delete(handle);
  }
}
