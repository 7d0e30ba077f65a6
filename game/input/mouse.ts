import type { Pixel } from '../view/camera.ts';
import type { Commander } from './commander.ts';

/** A press that moves less than this is a click. */
const DRAG_PIXELS = 5;
const Button = { left: 0, middle: 1, right: 2 };

/** Listens to the mouse over the field until `signal` aborts. */
export function listenToMouse(field: HTMLElement, commander: Commander, signal: AbortSignal): void {
  const { camera } = commander;
  let pressed: { button: number; at: Pixel } | null = null;
  const pixelOf = ({ clientX, clientY }: MouseEvent): Pixel => ({ x: clientX, y: clientY });
  const release = (): void => {
    pressed = commander.box = null;
  };

  function onDown(event: PointerEvent): void {
    const at = (commander.pointer = pixelOf(event));
    if (event.button === Button.right) {
      if (commander.placing === null) commander.orderAt(at);
      commander.placing = null;
      return;
    }
    pressed = { button: event.button, at };
    field.setPointerCapture(event.pointerId);
  }

  function onMove(event: PointerEvent): void {
    const at = (commander.pointer = pixelOf(event));
    if (pressed?.button === Button.middle) {
      camera.pan(
        (pressed.at.x - at.x) * camera.metresPerPixel,
        (pressed.at.y - at.y) * camera.metresPerPixel * 1.3,
      );
      pressed.at = at;
    } else if (pressed?.button === Button.left && commander.placing === null) {
      const isDrag = commander.box || Math.hypot(at.x - pressed.at.x, at.y - pressed.at.y) > DRAG_PIXELS;
      commander.box = isDrag ? [pressed.at, at] : null;
    }
  }

  function onUp(event: PointerEvent): void {
    if (pressed?.button === Button.left) {
      if (commander.placing !== null) commander.placeAt(pixelOf(event), event.shiftKey);
      else if (commander.box) commander.selectIn(commander.box, event.shiftKey);
      else commander.selectAt(pixelOf(event), event.shiftKey);
    }
    release();
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    camera.zoom(Math.exp(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.0012 : 0.04)));
  }

  field.addEventListener('pointerdown', onDown, { signal });
  field.addEventListener('pointermove', onMove, { signal });
  field.addEventListener('pointerup', onUp, { signal });
  field.addEventListener('pointercancel', release, { signal });
  field.addEventListener('wheel', onWheel, { signal, passive: false });
  field.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}
