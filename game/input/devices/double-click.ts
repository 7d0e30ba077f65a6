/** Touch has no count of clicks in every browser, and a pointer event has none at all. */
const DOUBLE = { ms: 350, pixels: 12 };

const CONTROLS = 'button, [type=checkbox], label.check';

/**
 * A double click on a control acts once. Its second click is ignored wherever it lands: on the same control, on one that
 * has taken its place, or on the field behind a dialog that has closed. So is the
 * second of two on the field, if a control has appeared under it. A control with `data-repeats` takes both.
 */
export function ignoreSecondClicks(): void {
  let last: { control: Element | null; x: number; y: number; ms: number } | null = null;
  let isTouch = false;
  const isSoonAfter = ({ clientX, clientY, timeStamp }: MouseEvent): boolean =>
    last !== null &&
    timeStamp - last.ms < DOUBLE.ms &&
    Math.hypot(clientX - last.x, clientY - last.y) < DOUBLE.pixels;

  function onPointerDown(event: PointerEvent): void {
    isTouch = event.pointerType === 'touch';
    if (last?.control && isSoonAfter(event) && (event.target as Element).closest('.viewport'))
      event.stopPropagation();
  }

  function onClick(event: MouseEvent): void {
    const control = (event.target as Element).closest(CONTROLS);
    // A label passes its click on to its box, and a key's click counts 0.
    if (last?.control && control !== last.control && last.control.contains(control))
      return void (last.control = control);
    if (event.detail === 0) return;
    const isSecond = last !== null && (isTouch ? isSoonAfter(event) : event.detail > 1);
    const mayRepeat = control === last?.control && control?.hasAttribute('data-repeats');
    if (control && isSecond && !mayRepeat) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last = { control, x: event.clientX, y: event.clientY, ms: event.timeStamp };
    }
  }

  addEventListener('pointerdown', onPointerDown, { capture: true });
  addEventListener('click', onClick, { capture: true });
}
