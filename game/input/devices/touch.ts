import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { heightAt } from '../../../shared/terrain/mesh.ts';
import type { Pixel } from '../../view/camera.ts';
import type { Commander } from '../commander.ts';
import { LONG_PRESS_MS, SLOP_PIXELS } from './device.ts';
import { pixelOf } from './mouse.ts';

const DOUBLE_TAP = { ms: 350, pixels: 30 };
/** A drag that starts this near to a building's ghost moves the ghost. */
const GRAB_PIXELS = 60;
/** Rotation dead zone, because every pinch also twists a little. */
const TWIST_RADIANS = 0.2;
/** Half the side of the selection box that appears on a long press. */
const LONG_PRESS_BOX_PIXELS = 34;

const distance = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);
const shifted = ({ x, y }: Pixel, dx: number, dy: number): Pixel => ({ x: x + dx, y: y + dy });

const boxAround = (at: Pixel): [Pixel, Pixel] => [
  shifted(at, -LONG_PRESS_BOX_PIXELS, -LONG_PRESS_BOX_PIXELS),
  shifted(at, LONG_PRESS_BOX_PIXELS, LONG_PRESS_BOX_PIXELS),
];

/** Handles one step of a one-finger drag. */
type Drag = (from: Pixel, to: Pixel) => void;

/** Handles touch input on the viewport until `signal` aborts. */
export function listenToTouch(viewport: HTMLElement, commander: Commander, signal: AbortSignal): void {
  const { camera, builder, selector, context } = commander;
  const fingers = new Map<number, Pixel>();
  let touchStart = { at: { x: 0, y: 0 }, ms: 0 };
  let lastTap = { ...touchStart, ms: -Infinity };
  /** Null while the touch could still be a tap. */
  let drag: Drag | null = null;
  let twistRadians = 0;
  let longPressTimer: ReturnType<typeof setTimeout> | undefined;

  const pan: Drag = (from, to) => commander.panByPixels(from.x - to.x, from.y - to.y);

  function chooseDrag(wasLongPress: boolean): Drag {
    const { at } = touchStart;
    const { kind, pinned } = builder;
    if (kind === BuildingKind.dyke) {
      builder.press(camera.groundAt(at));
      return (_, to) => (builder.pinned = camera.groundAt(to));
    }
    const ghost =
      pinned &&
      camera.project(pinned.x, heightAt(context.interpolated().terrain, pinned.x, pinned.z), pinned.z);
    if (ghost && distance(ghost, at) < GRAB_PIXELS)
      return (_, to) => (builder.pinned = camera.groundAt(shifted(ghost, to.x - at.x, to.y - at.y)));
    return kind === null && (wasLongPress || commander.aiming === 'box')
      ? (_, to) => (commander.box = [at, to])
      : pan;
  }

  /** Zooms, rotates and pans as one finger moves relative to the `other`. */
  function pinch(from: Pixel, to: Pixel, other: Pixel): void {
    const bearing = ({ x, y }: Pixel): number => Math.atan2(y - other.y, x - other.x);
    const turn = Math.asin(Math.sin(bearing(to) - bearing(from)));
    if (Math.abs(twistRadians) < TWIST_RADIANS) twistRadians += turn;
    else camera.yaw += turn;
    camera.zoom(Math.max(1, distance(from, other)) / Math.max(1, distance(to, other)));
    commander.panByPixels((from.x - to.x) / 2, (from.y - to.y) / 2);
  }

  function tap(at: Pixel, ms: number): void {
    if (builder.kind === null) {
      commander.tap(at, ms - lastTap.ms < DOUBLE_TAP.ms && distance(at, lastTap.at) < DOUBLE_TAP.pixels);
    } else {
      builder.press((builder.pinned = commander.siteAt(at)));
    }
    lastTap = { at, ms };
  }

  function clearBox(): void {
    clearTimeout(longPressTimer);
    commander.box = null;
  }

  function onDown(event: PointerEvent): void {
    if (event.pointerType !== 'touch') return;
    const at = pixelOf(event);
    // A primary pointer starts a new gesture, so forget any fingers whose release was never reported.
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, at);
    clearBox();
    twistRadians = 0;
    drag = fingers.size > 1 ? pan : null;
    touchStart = { at, ms: event.timeStamp };
    if (drag || builder.kind !== null) return;
    longPressTimer = setTimeout(() => (commander.box = boxAround(at)), LONG_PRESS_MS);
  }

  function onMove(event: PointerEvent): void {
    const [from, to] = [fingers.get(event.pointerId), pixelOf(event)];
    if (!from || (!drag && distance(from, to) < SLOP_PIXELS)) return;
    fingers.set(event.pointerId, to);
    const others = [...fingers].filter(([id]) => id !== event.pointerId);
    if (others.length === 1) pinch(from, to, others[0][1]);
    if (others.length > 0) return;
    if (!drag) clearBox();
    // Uses the events' timestamps, because a slow frame can delay the events until after the timer has fired.
    drag ??= chooseDrag(event.timeStamp - touchStart.ms >= LONG_PRESS_MS);
    drag(from, to);
  }

  function onUp(event: PointerEvent): void {
    if (!fingers.delete(event.pointerId)) return;
    const { box } = commander;
    clearBox();
    if (event.type === 'pointercancel') return;
    const isHeld =
      builder.kind === null && !commander.isAiming && event.timeStamp - touchStart.ms >= LONG_PRESS_MS;
    if (!drag && !isHeld) return tap(touchStart.at, event.timeStamp);
    const chosen = drag ? box : boxAround(touchStart.at);
    if (!chosen) return;
    selector.selectIn(chosen, false);
    commander.cancel();
  }

  viewport.addEventListener('pointerdown', onDown, { signal });
  viewport.addEventListener('pointermove', onMove, { signal });
  viewport.addEventListener('pointerup', onUp, { signal });
  viewport.addEventListener('pointercancel', onUp, { signal });
  // Otherwise Chromium treats a quick drag as a fling, and the next tap, anywhere, only cancels the fling.
  viewport.addEventListener('touchmove', (event) => event.preventDefault(), { signal, passive: false });
  signal.addEventListener('abort', clearBox);
}
