import { settings } from '../../settings.ts';
import type { Pixel } from '../../view/camera.ts';
import type { Commander } from '../commander.ts';

/** A press that moves less than this is a click. */
const DRAG_PIXELS = 5;
const DOUBLE_CLICK_MS = 350;
const EDGE_PIXELS = 8;
const EDGE_PIXELS_PER_SECOND = 800;
const TURN_RADIANS_PER_PIXEL = 0.006;
/** A mouse wheel scrolls vertically in notches. Smaller or horizontal deltas come from a trackpad. */
const NOTCH_PIXELS = 40;
const GESTURE_MS = 300;
const Button = { left: 0, middle: 1, right: 2 };

export const pixelOf = ({ clientX, clientY }: MouseEvent): Pixel => ({ x: clientX, y: clientY });
const isNear = (a: Pixel, b: Pixel): boolean => Math.hypot(a.x - b.x, a.y - b.y) <= DRAG_PIXELS;

/** On a Mac, Ctrl + click is a right click, though only Firefox reports it as one. */
export const isRightClick = ({ button, ctrlKey }: MouseEvent): boolean =>
  button === Button.right || (button === Button.left && ctrlKey && navigator.userAgent.includes('Macintosh'));

/** Whether a right click queues its order. With Shift, Firefox also opens its own menu, and no page can stop it. */
export function queuesOrder({ shiftKey, altKey }: MouseEvent, { context }: Commander): boolean {
  if (shiftKey && navigator.userAgent.includes('Firefox'))
    context.hint('Firefox opens its menu on Shift + right click. Hold Alt to queue an order instead.');
  return shiftKey || altKey;
}

/** Handles the mouse over the viewport until `signal` aborts. Returns a per-frame function for edge scrolling. */
export function listenToMouse(
  viewport: HTMLElement,
  commander: Commander,
  signal: AbortSignal,
): (seconds: number) => void {
  const { camera, builder } = commander;
  let pressed: { button: number; at: Pixel } | null = null;
  let clicked = { at: { x: 0, y: 0 }, ms: -Infinity };
  let swipedMs = -Infinity;
  /** The mouse position, or null if it is over a HUD control or the window has lost it. */
  let hover: Pixel | null = null;
  const release = (): void => {
    pressed = commander.box = null;
  };
  const drag = (dx: number, dy: number): void => commander.panByPixels(dx, dy);
  const point = (event: PointerEvent): Pixel => {
    builder.unpin();
    return (commander.pointer = pixelOf(event));
  };

  function onDown(event: PointerEvent): void {
    if (event.pointerType === 'touch') return;
    const at = point(event);
    if (isRightClick(event))
      return void (commander.cancel() || commander.orderAt(at, queuesOrder(event, commander)));
    if (event.button === Button.left && event.altKey) return commander.context.ping(camera.groundAt(at));
    if (event.button === Button.left) builder.press(camera.groundAt(at));
    pressed = { button: event.button, at };
    viewport.setPointerCapture(event.pointerId);
  }

  function onMove(event: PointerEvent): void {
    if (event.pointerType === 'touch') return;
    const at = point(event);
    hover = event.pointerType === 'mouse' ? at : null;
    // Pressing a second button while one is held fires pointermove, not pointerdown.
    if (event.button === Button.right && (event.buttons & 2) !== 0) {
      if (pressed?.button === Button.left) release();
      onDown(event);
    } else if (pressed?.button === Button.middle) {
      if (event.shiftKey) camera.yaw += (pressed.at.x - at.x) * TURN_RADIANS_PER_PIXEL;
      else drag(pressed.at.x - at.x, pressed.at.y - at.y);
      pressed.at = at;
    } else if (pressed?.button === Button.left && builder.kind === null && !commander.isAiming) {
      commander.box = commander.box || !isNear(at, pressed.at) ? [pressed.at, at] : null;
    }
  }

  function onUp(event: PointerEvent): void {
    if (event.pointerType === 'touch') return;
    const at = pixelOf(event);
    if (pressed?.button === Button.left) {
      const isDouble = event.timeStamp - clicked.ms < DOUBLE_CLICK_MS && isNear(at, clicked.at);
      if (builder.kind !== null) builder.release(commander.siteAt(at), event.shiftKey);
      else if (commander.box) commander.selector.selectIn(commander.box, event.shiftKey);
      else commander.click(at, event.shiftKey, isDouble);
      clicked = { at, ms: event.timeStamp };
    }
    release();
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    // Browsers report a trackpad pinch as a wheel event with Ctrl held.
    if (event.ctrlKey) return camera.zoom(Math.exp(Math.max(-30, Math.min(30, event.deltaY)) * 0.01));
    const isFine =
      event.deltaX !== 0 || (Math.abs(event.deltaY) < NOTCH_PIXELS && Number.isInteger(event.deltaY));
    if (inPixels && (isFine || event.timeStamp - swipedMs < GESTURE_MS)) {
      swipedMs = event.timeStamp;
      return drag(event.deltaX, event.deltaY);
    }
    camera.zoom(Math.exp(event.deltaY * (inPixels ? 0.0012 : 0.04)));
  }

  viewport.addEventListener('pointerdown', onDown, { signal });
  viewport.addEventListener('pointermove', onMove, { signal });
  viewport.addEventListener('pointerup', onUp, { signal });
  viewport.addEventListener('pointercancel', release, { signal });
  viewport.addEventListener('pointerleave', () => (hover = null), { signal });
  viewport.addEventListener('wheel', onWheel, { signal, passive: false });
  // Over the HUD, a pinch or Ctrl + wheel would zoom the page. Safari has its own event for a pinch.
  addEventListener('wheel', (event) => event.ctrlKey && !event.defaultPrevented && onWheel(event), {
    signal,
    passive: false,
  });
  addEventListener('gesturestart', (event) => event.preventDefault(), { signal });
  viewport.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  addEventListener('blur', () => (hover = null), { signal });

  return (seconds) => {
    if (!hover || pressed || !settings.peek().edgeScrolling) return;
    const push = (at: number, size: number): number =>
      (Number(at >= size - EDGE_PIXELS) - Number(at < EDGE_PIXELS)) * EDGE_PIXELS_PER_SECOND * seconds;
    drag(push(hover.x, camera.width), push(hover.y, camera.height));
  };
}
