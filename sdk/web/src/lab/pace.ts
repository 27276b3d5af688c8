const buildingAttribute = "data-tickwell-building";

/** Often enough to keep a match's link alive. */
const slowFrameMilliseconds = 200;

/** A page on another machine takes nothing from the compiler. */
export function noteBuilding(building: boolean): void {
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  document.documentElement.toggleAttribute(buildingAttribute, building && local);
}

/** Has this page draw slowly while the one that hears of builds has noted one. */
export function yieldToBuilds(listener: Window): void {
  const { documentElement } = listener.document;
  const promptly = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) =>
    documentElement.hasAttribute(buildingAttribute)
      ? window.setTimeout(() => promptly(draw), slowFrameMilliseconds)
      : promptly(draw);
}
