import type { Conditions } from "./link.ts";
import type { Report } from "./probe.ts";

/** One player's place in the lab. The lab puts it on the frame, where the game's page finds it. */
export interface Station {
  readonly id: number;
  /** These are read for each packet. */
  readonly conditions: Conditions;
  /** The game chooses its own mode or transport where these are empty. */
  readonly mode: string;
  readonly transport: string;
  /** It changes when the players are to begin a new match. */
  readonly round: number;
  /** The page calls it as it starts. */
  attach(controls: Controls): void;
  /** The page calls it when it takes the keyboard. */
  focused(): void;
}

export interface Controls {
  /** The report has a tree if it is told which paths are open. There is none outside a match. */
  inspect(open?: readonly string[]): Report | undefined;
  crashed(): boolean;
  /** Breaks the player's connections, and lets none be made for a while. */
  drop(milliseconds: number): void;
  /** Gives up the seat. The page must stay until that has reached the server. */
  leave(): void;
}

export type StationFrame = HTMLIFrameElement & { tickwellStation?: Station };

/** The station that this page is at, if it is in the lab. */
export function ownStation(): Station | undefined {
  return (window.frameElement as StationFrame | null)?.tickwellStation;
}

/** The run of the server that `tickwell dev` made this page for. It is empty in the demo. */
export function serverId(): string {
  return document.querySelector("script[data-server]")?.getAttribute("data-server") ?? "";
}
