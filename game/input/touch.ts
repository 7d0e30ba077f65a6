import { BuildingKind } from '../../shared/rules/buildings.ts';
import { heightAt } from '../../shared/terrain/mesh.ts';
import type { Pixel } from '../view/camera.ts';
import type { Commander } from './commander.ts';
import { HOLD_MS, SLOP_PIXELS } from './device.ts';
import { pixelOf } from './mouse.ts';

const DOUBLE_TAP = { ms: 350, pixels: 30 };
/** A drag that begins this near to a ghost carries it. */
const GRAB_PIXELS = 60;
/** No pinch is quite straight, so a twist counts only beyond this. */
const TWIST_RADIANS = 0.2;
/** Half the side of the box that shows under a resting finger. */
const HELD_BOX_PIXELS = 34;

const apart = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);
const shifted = ({ x, y }: Pixel, dx: number, dy: number): Pixel => ({ x: x + dx, y: y + dy });

/** What one finger's drag does, as it goes from one pixel to the next. */
type Drag = (from: Pixel, to: Pixel) => void;

/** Listens to fingers on the field until `signal` aborts. */
export function listenToTouch(field: HTMLElement, commander: Commander, signal: AbortSignal): void {
  const { camera, builder, selector, context } = commander;
  const fingers = new Map<number, Pixel>();
  let landed = { at: { x: 0, y: 0 }, ms: 0 };
  let tapped = { ...landed, ms: -Infinity };
  /** Null while it may yet be a tap. */
  let drag: Drag | null = null;
  let twisted = 0;
  let holdTimer: ReturnType<typeof setTimeout> | undefined;

  const pan: Drag = (from, to) => commander.slide(from.x - to.x, from.y - to.y);

  function chooseDrag(wasHeld: boolean): Drag {
    const { at } = landed;
    const { kind, pinned } = builder;
    if (kind === BuildingKind.dyke) {
      builder.press(camera.groundAt(at));
      return (_, to) => (builder.pinned = camera.groundAt(to));
    }
    const ghost =
      pinned &&
      camera.project(pinned.x, heightAt(context.interpolated().terrain, pinned.x, pinned.z), pinned.z);
    if (ghost && apart(ghost, at) < GRAB_PIXELS)
      return (_, to) => (builder.pinned = camera.groundAt(shifted(ghost, to.x - at.x, to.y - at.y)));
    return kind === null && (wasHeld || commander.aiming === 'box')
      ? (_, to) => (commander.box = [at, to])
      : pan;
  }

  /** One of two fingers has moved, about the other. */
  function pinch(from: Pixel, to: Pixel, other: Pixel): void {
    const bearing = ({ x, y }: Pixel): number => Math.atan2(y - other.y, x - other.x);
    const turn = Math.asin(Math.sin(bearing(to) - bearing(from)));
    if (Math.abs(twisted) < TWIST_RADIANS) twisted += turn;
    else camera.yaw += turn;
    camera.zoom(Math.max(1, apart(from, other)) / Math.max(1, apart(to, other)));
    commander.slide((from.x - to.x) / 2, (from.y - to.y) / 2);
  }

  function tap(at: Pixel, ms: number): void {
    if (builder.kind === null) {
      commander.tap(at, ms - tapped.ms < DOUBLE_TAP.ms && apart(at, tapped.at) < DOUBLE_TAP.pixels);
    } else {
      builder.press((builder.pinned = camera.groundAt(at)));
    }
    tapped = { at, ms };
  }

  function dropBox(): void {
    clearTimeout(holdTimer);
    commander.box = null;
  }

  function onDown(event: PointerEvent): void {
    if (event.pointerType !== 'touch') return;
    const at = pixelOf(event);
    // The first finger of a touch is alone, whatever was never told of earlier ones.
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, at);
    dropBox();
    twisted = 0;
    drag = fingers.size > 1 ? pan : null;
    landed = { at, ms: event.timeStamp };
    if (drag || builder.kind !== null) return;
    const corner = (side: number): Pixel => shifted(at, side * HELD_BOX_PIXELS, side * HELD_BOX_PIXELS);
    holdTimer = setTimeout(() => (commander.box = [corner(-1), corner(1)]), HOLD_MS);
  }

  function onMove(event: PointerEvent): void {
    const [from, to] = [fingers.get(event.pointerId), pixelOf(event)];
    if (!from || (!drag && apart(from, to) < SLOP_PIXELS)) return;
    fingers.set(event.pointerId, to);
    const others = [...fingers].filter(([id]) => id !== event.pointerId);
    if (others.length === 1) pinch(from, to, others[0][1]);
    if (others.length > 0) return;
    if (!drag) dropBox();
    // By the events' own times, since a slow frame may hold them up for longer than the timer.
    drag ??= chooseDrag(event.timeStamp - landed.ms >= HOLD_MS);
    drag(from, to);
  }

  function onUp(event: PointerEvent): void {
    if (!fingers.delete(event.pointerId)) return;
    const { box } = commander;
    dropBox();
    if (event.type === 'pointercancel') return;
    if (!drag) return tap(landed.at, event.timeStamp);
    if (!box) return;
    selector.selectIn(box, false);
    commander.cancel();
  }

  field.addEventListener('pointerdown', onDown, { signal });
  field.addEventListener('pointermove', onMove, { signal });
  field.addEventListener('pointerup', onUp, { signal });
  field.addEventListener('pointercancel', onUp, { signal });
  // Or else Chromium takes a quick drag for a fling, and the next tap, wherever it is, only stops that.
  field.addEventListener('touchmove', (event) => event.preventDefault(), { signal, passive: false });
  signal.addEventListener('abort', dropBox);
}
