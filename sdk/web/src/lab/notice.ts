// `tickwell dev` puts this in each page. It shows what the build is doing, and reloads after it.

import { element } from "./dom.ts";
import { noteBuilding } from "./pace.ts";
import { ownStation } from "./station.ts";

/** The Go type scene. */
interface Scene {
  readonly version: string;
  readonly building: boolean;
  readonly problems: readonly { readonly title: string; readonly text: string }[] | null;
}

const redialMilliseconds = 500;

const ownVersion = document.currentScript?.getAttribute("data-version");
const badge = element("div", { className: "tickwell-badge", role: "status", hidden: true });
const panel = element("div", { className: "tickwell-problems", role: "alert", hidden: true });

function showBadge(text: string): void {
  badge.textContent = text;
  badge.hidden = text === "";
}

function show({ version, building, problems }: Scene): void {
  if (version !== "" && version !== ownVersion) {
    location.reload();
    return;
  }
  showBadge(building ? "Building…" : "");
  noteBuilding(building);
  const hide = () => {
    panel.hidden = true;
  };
  panel.hidden = !problems;
  panel.replaceChildren(element("button", { onclick: hide }, "Hide"));
  for (const { title, text } of problems ?? []) {
    panel.append(element("h2", {}, title), element("pre", {}, text));
  }
}

function listen(): void {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/_dev/events`);
  socket.onmessage = ({ data }) => show(JSON.parse(data));
  socket.onclose = () => {
    showBadge("tickwell dev is not running");
    noteBuilding(false);
    setTimeout(listen, redialMilliseconds);
  };
}

// The lab speaks for its frames.
if (!ownStation()) {
  document.body.append(badge, panel);
  listen();
}
