// Shows a thing away from its stored place. An animation does it, because a redraw would undo a change of style.
const PATIENCE_MS = 2000;
const held = new Map();

export const placeOf = ({ style }) => ({
  x: parseFloat(style.left), y: parseFloat(style.top), width: parseFloat(style.width), height: parseFloat(style.height),
});

export function hold(element, { x, y, width, height }, glideMs = 0) {
  const earlier = held.get(element);
  const size = width ? { width: `${width}%`, height: `${height}%` } : {};
  const to = { left: `${x}%`, top: `${y}%`, zIndex: 2, ...size };
  const animation = element.animate([earlier?.to ?? to, to], { duration: glideMs, fill: "forwards" });
  release(element);
  held.set(element, { animation, to });
}

// Keeps holding until the stored place changes, or it is clear that it will not.
export function holdUntilStored(element) {
  const holding = held.get(element);
  if (holding) Object.assign(holding, { stored: element.style.cssText, timer: setTimeout(release, PATIENCE_MS, element) });
}

export function releaseStored() {
  for (const [element, { stored }] of held) if (stored && stored !== element.style.cssText) release(element);
}

export function release(element) {
  held.get(element)?.animation.cancel();
  clearTimeout(held.get(element)?.timer);
  held.delete(element);
}
