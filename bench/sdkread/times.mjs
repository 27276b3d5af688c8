export function timed(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

export function summary(times) {
  const sorted = Float64Array.from(times).sort();
  const at = (share) => sorted[Math.floor((sorted.length - 1) * share)].toFixed(4);
  return `median ${at(0.5)} ms, p99 ${at(0.99)} ms`;
}
