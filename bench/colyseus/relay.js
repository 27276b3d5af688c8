// The relay workload on Colyseus: raw byte messages, no schema state, and default transport settings.
// Usage: node relay.js HOST:PORT

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

// These match internal/workload and internal/load/colyseus.go.
const SEATS = 6;
const TICK_MS = 50;
const TICK_SIZE = 4;
const INPUT_SIZE = 4;
const MESSAGE_TYPE = 0;

// Inputs pile up while an overloaded server's timers are late. This is room for two seconds of them.
const MAX_FRAME_SIZE = TICK_SIZE + 40 * SEATS * (1 + INPUT_SIZE);

class RelayRoom extends Room {
  maxClients = SEATS;
  seated = 0;
  tick = 0;
  frame = Buffer.alloc(MAX_FRAME_SIZE);
  frameSize = TICK_SIZE;

  onCreate() {
    this.onMessageBytes(MESSAGE_TYPE, (client, input) => this.gather(client.userData.seat, input));
    // Rooms are made in bursts here; real ones begin at unrelated times.
    setTimeout(() => this.start(), Math.random() * TICK_MS);
  }

  onJoin(client) {
    client.userData = { seat: this.seated };
    this.seated++;
  }

  start() {
    this.setTimestep(() => this.sendFrame(), TICK_MS);
    // There is no state to patch. Set any earlier, this would start a 60 Hz timer in place of the patches.
    this.patchRate = null;
  }

  gather(seat, input) {
    const end = this.frameSize + 1 + INPUT_SIZE;
    if (input.length !== INPUT_SIZE || end > MAX_FRAME_SIZE) {
      return;
    }
    this.frame[this.frameSize] = seat;
    this.frame.set(input, this.frameSize + 1);
    this.frameSize = end;
  }

  sendFrame() {
    this.frame.writeUInt32LE(this.tick);
    this.broadcastBytes(MESSAGE_TYPE, this.frame.subarray(0, this.frameSize), {});
    this.tick++;
    this.frameSize = TICK_SIZE;
  }
}

const [host, port] = process.argv[2].split(":");
const server = new Server({
  transport: new WebSocketTransport(),
  greet: false,
  express: (app) => {
    app.get("/healthz", (_request, response) => response.sendStatus(200));
  },
});
server.define("relay", RelayRoom);
await server.listen(Number(port), host);
