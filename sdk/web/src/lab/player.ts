// The game's page under `tickwell dev` and `tickwell demo`, by itself or in one of the lab's frames.

import type { Page } from "../browser/page.ts";
import { browserPlatform } from "../browser/platform.ts";
import { start } from "../browser/play.ts";
import type { Platform } from "../platform.ts";
import { Link } from "./link.ts";
import { yieldToBuilds } from "./pace.ts";
import { Probe, type Report } from "./probe.ts";
import { ownStation, type Station } from "./station.ts";
import { Stored } from "./stored.ts";

declare global {
  /** Reports on the match in this page, for scripts and the console. It takes the tree's open paths. */
  var tickwellInspect: ((open?: readonly string[]) => Report | undefined) | undefined;
}

const framesAveraged = 10;

function probedPlatform(page: Page): Platform {
  const platform = browserPlatform(page);
  const station = ownStation();
  yieldToBuilds(station ? window.parent : window);
  const probe = new Probe(platform, station);
  // A core that has crashed cannot be entered again.
  const inspect = (open?: readonly string[]) => (page.failure ? undefined : probe.inspect(open));
  globalThis.tickwellInspect = inspect;
  // A player who has gone back to the menu stays there.
  const forgetIfLeft = () => inspect()?.left && probe.forgetMatch();
  window.addEventListener("pagehide", forgetIfLeft);

  const probed: Platform = {
    ...platform,
    async instantiate(imports) {
      const instance = await platform.instantiate({ ...imports, lab: probe.imports() });
      // The core starts as soon as this returns, before anything else can call in.
      probe.attach(instance);
      return instance;
    },
  };
  if (!station) {
    return probed;
  }
  const link = new Link(platform, station.conditions);
  let frameMilliseconds = 0;
  globalThis.tickwellOnFrame = (milliseconds) => {
    frameMilliseconds += (milliseconds - frameMilliseconds) / framesAveraged;
  };
  station.attach({
    inspect(open) {
      const report = inspect(open);
      return report && { ...report, frameMilliseconds };
    },
    crashed: () => page.failure !== undefined,
    drop(milliseconds) {
      link.refuse(milliseconds);
      link.breakAll();
    },
    leave() {
      window.removeEventListener("pagehide", forgetIfLeft);
      // The game may ask for another match at once.
      link.refuse(Number.POSITIVE_INFINITY);
      if (!page.failure) {
        probe.leave();
      }
    },
  });
  return atStation(probed, station, link);
}

function atStation(platform: Platform, station: Station, link: Link): Platform {
  // The frames of one tab share its storage, and each must be a player of its own.
  const identity = new Stored<string>(`identity:${station.id}`);
  window.addEventListener("focus", () => station.focused());
  return {
    ...platform,
    keep: (text) => identity.write(text),
    kept: () => identity.read() ?? "",
    dial: (transport, address, listener) => link.dial(transport, address, listener),
    fetch: (request, listener) => link.fetch(request, listener),
    newAudioContext() {
      // Only the player at the keyboard is heard. A key or a click resumes it.
      const context = platform.newAudioContext();
      window.addEventListener("blur", () => context.suspend());
      return context;
    },
  };
}

start(probedPlatform);
