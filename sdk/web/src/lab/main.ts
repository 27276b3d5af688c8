// The lab: several players side by side, each the game's own page in a frame.

import { chooser, Sliders } from "./controls.ts";
import { element } from "./dom.ts";
import { Inspector } from "./inspector.ts";
import { Stored } from "./stored.ts";
import { type Bench, type Player, Tile } from "./tile.ts";

/** A browser gives a tab 16 WebGL contexts, and takes the old ones back only in its own time. */
const mostPlayers = 8;
const refreshMilliseconds = 200;

const modes = { "": "Auto", lockstep: "Lockstep", rollback: "Rollback", state: "State", offline: "Offline" };
const transports = { "": "Datagrams", ws: "WebSocket" };

/** All that the lab keeps when a build reloads it. */
interface Setup {
  readonly settings: { mode: string; transport: string; round: number };
  players: Player[];
  lastId: number;
  selectedId: number;
  open: string[];
}

class Lab implements Bench {
  private readonly stored = new Stored<Setup>("setup");
  private readonly setup = this.stored.read() ?? {
    settings: { mode: "", transport: "", round: 0 },
    players: [1, 2].map((id) => ({ id, name: `Player ${id}`, conditions: { delay: 0, jitter: 0, loss: 0 } })),
    lastId: 2,
    selectedId: 1,
    open: [],
  };
  readonly settings = this.setup.settings;

  private tiles: Tile[] = [];
  private readonly grid = element("main");
  private readonly adder = element("button", { name: "add", onclick: () => this.add() }, "Add a player");
  private readonly inspector = new Inspector((path) => this.toggle(path));
  private readonly everyone = new Sliders((name, value) => {
    for (const player of this.setup.players) {
      player.conditions[name] = value;
    }
    this.changed();
  });

  start(): void {
    const { settings } = this;
    const mode = chooser("Mode", modes, settings.mode, (chosen) => {
      settings.mode = chosen;
      settings.round++;
      this.restart((tile) => tile.leave(() => tile.load()));
    });
    const transport = chooser("Transport", transports, settings.transport, (chosen) => {
      settings.transport = chosen;
      this.restart((tile) => tile.load());
    });
    document.querySelector("header")?.append(mode, transport, this.adder);
    const network = element("section", { className: "everyone" }, element("h2", {}, "Everyone's network"));
    network.append(this.everyone.element);
    document.body.append(this.grid, element("aside", {}, network, this.inspector.element));
    for (const player of this.setup.players) {
      this.seat(player);
    }
    this.changed();
    setInterval(() => this.refresh(), refreshMilliseconds);
  }

  select(tile: Tile): void {
    this.setup.selectedId = tile.player.id;
    this.changed();
  }

  remove(removed: Tile): void {
    this.tiles = this.tiles.filter((tile) => tile !== removed);
    this.setup.players = this.tiles.map((tile) => tile.player);
    removed.element.hidden = true;
    removed.leave(() => removed.element.remove());
    this.changed();
  }

  changed(): void {
    this.stored.write(this.setup);
    for (const tile of this.tiles) {
      tile.sliders.show([tile.player.conditions]);
      tile.element.classList.toggle("selected", tile === this.selected());
    }
    this.everyone.show(this.setup.players.map((player) => player.conditions));
    document.body.classList.toggle("offline", this.settings.mode === "offline");
    this.adder.disabled = this.tiles.length >= mostPlayers;
    this.grid.style.setProperty("--columns", String(Math.ceil(Math.sqrt(this.tiles.length)) || 1));
    this.refresh();
  }

  private add(): void {
    const { players } = this.setup;
    const id = ++this.setup.lastId;
    const conditions = { delay: 0, jitter: 0, loss: 0, ...players[players.length - 1]?.conditions };
    const player = { id, name: `Player ${id}`, conditions };
    players.push(player);
    this.seat(player);
    this.changed();
  }

  private seat(player: Player): void {
    const tile = new Tile(player, this);
    this.tiles.push(tile);
    this.grid.append(tile.element);
  }

  private restart(how: (tile: Tile) => void): void {
    this.tiles.forEach(how);
    this.changed();
  }

  private toggle(path: string): void {
    const { open } = this.setup;
    this.setup.open = open.includes(path) ? open.filter((other) => other !== path) : [...open, path];
    this.changed();
  }

  private selected(): Tile | undefined {
    return this.tiles.find((tile) => tile.player.id === this.setup.selectedId) ?? this.tiles[0];
  }

  private refresh(): void {
    const selected = this.selected();
    for (const tile of this.tiles.filter((other) => other !== selected)) {
      tile.refresh();
    }
    const { open } = this.setup;
    this.inspector.show(selected?.player.name ?? "No player", selected?.refresh(open), open);
  }
}

new Lab().start();
