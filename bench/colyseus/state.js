// The state workload on Colyseus: schema state with the narrowest types, patched 20 times a second.
// Usage: node state.js HOST:PORT

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

// These match state/game.go.
const SEATS = 6;
const TICK_RATE = 20;
const SHELLS = 12;
const TANK_SPEED = 5;
const SHELL_SPEED = 20;
const TURN_CHANCE = 0.1;
const TICKS_PER_SHELL = 2;

const Tank = schema({ x: t.uint16(), y: t.uint16(), health: t.uint8() }, "Tank");
const Shell = schema({ x: t.uint16(), y: t.uint16() }, "Shell");
const World = schema({ tanks: t.array(Tank), shells: t.array(Shell) }, "World");

const eitherWay = () => (Math.random() < 0.5 ? -1 : 1);
const anywhere = () => Math.floor(Math.random() * 65536);

// Velocities stay on the server, since a Colyseus client has no use for them.
function launch(body, speed) {
  return Object.assign(body, {
    x: anywhere(),
    y: anywhere(),
    vx: speed * eitherWay(),
    vy: speed * eitherWay(),
  });
}

function move(body) {
  body.x = (body.x + body.vx) & 0xffff;
  body.y = (body.y + body.vy) & 0xffff;
}

class StateRoom extends Room {
  maxClients = SEATS;
  state = new World();
  tick = 0;

  onCreate() {
    for (let seat = 0; seat < SEATS; seat++) {
      this.state.tanks.push(launch(new Tank({ health: 100 }), TANK_SPEED));
    }
    for (let shell = 0; shell < SHELLS; shell++) {
      this.state.shells.push(launch(new Shell(), SHELL_SPEED));
    }
    this.setTimestep(() => this.step(), 1000 / TICK_RATE);
    // One patch follows each step, so that none is empty or covers two.
    this.patchRate = null;
  }

  step() {
    const { tanks, shells } = this.state;
    this.tick++;
    for (const tank of tanks) {
      if (Math.random() < TURN_CHANCE) {
        const way = eitherWay();
        [tank.vx, tank.vy] = [way * tank.vy, -way * tank.vx];
      }
      move(tank);
    }
    shells.forEach(move);
    if (this.tick % TICK_RATE === 0) {
      tanks[(this.tick / TICK_RATE) % SEATS].health--;
    }
    if (this.tick % TICKS_PER_SHELL === 0) {
      shells[(this.tick / TICKS_PER_SHELL) % SHELLS] = launch(new Shell(), SHELL_SPEED);
    }
    this.broadcastPatch();
  }
}

const [host, port] = process.argv[2].split(":");
const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("state", StateRoom);
await server.listen(Number(port), host);
console.log("listening");
