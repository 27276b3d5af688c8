import type { Link, Message } from "./link.ts";
import type { Match } from "./match.ts";

const maxSavedBytes = 256 << 10;
/** In base64, with its message, it is within the 4 KiB that a room takes. */
const pieceBytes = 2 << 10;

/** Carries saved states over one link, in pieces. An empty piece is the last. */
export class Handover {
  private giving: { tick: number; rest: Uint8Array } | undefined;
  private getting = new Uint8Array(0);

  give(tick: number, saved: Uint8Array): void {
    this.giving = saved.length <= maxSavedBytes ? { tick, rest: saved } : undefined;
  }

  sendPiece(link: Link): void {
    if (this.giving) {
      const { tick, rest } = this.giving;
      link.send({ type: "saved", tick, data: rest.subarray(0, pieceBytes) });
      this.giving = rest.length > 0 ? { tick, rest: rest.subarray(pieceBytes) } : undefined;
    }
  }

  takePiece(match: Match, { tick, checksum, data }: Message & { type: "saved" }): void {
    const saved = new Uint8Array(this.getting.length + data.length);
    saved.set(this.getting);
    saved.set(data, this.getting.length);
    this.getting = data.length > 0 ? saved : data;
    if (data.length === 0) {
      match.repair = { tick, checksum, saved };
    }
  }
}
