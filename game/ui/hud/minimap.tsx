import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { clamp } from '../../../shared/netcode/clamp.ts';
import { MAP_METRES } from '../../../shared/rules/scale.ts';
import type { Point } from '../../../shared/terrain/mesh.ts';
import { LONG_PRESS_MS, SLOP_PIXELS } from '../../input/devices/device.ts';
import { isRightClick, queuesOrder } from '../../input/devices/mouse.ts';
import type { MatchScreen } from '../../match-screen.ts';
import { drawMapMarkers } from '../../view/overlay/minimap.ts';
import { softwareContext } from '../../view/overlay/software-context.ts';
import { TerrainMap } from '../pictures.tsx';

const REDRAW_SECONDS = 0.2;

function placeOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
  const { left, top, width, height } = (currentTarget as HTMLElement).getBoundingClientRect();
  const metres = (share: number): number => clamp(share, 0, 1) * MAP_METRES;
  return { x: metres((clientX - left) / width), z: metres((clientY - top) / height) };
}

/**
 * The left button moves the camera, the right gives an order, and Alt pings.
 * A tap moves the camera; a long press gives an order.
 */
export function Minimap({ screen }: { screen: MatchScreen }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  /** The pointerdown event of a touch that has not moved yet. */
  const pendingTouch = useRef<PointerEvent | null>(null);
  const { commander, camera } = screen;
  useEffect(() => {
    const context = softwareContext(canvas.current);
    let drawnAt = -Infinity;
    // Draws with the match's frames, because a separate timer would make the browser composite extra ones.
    return screen.onPaint((frame) => {
      if (frame.seconds - drawnAt < REDRAW_SECONDS) return;
      drawnAt = frame.seconds;
      context.clearRect(0, 0, MAP_METRES, MAP_METRES);
      drawMapMarkers(context, frame, screen.modeScene);
    });
  }, [screen]);

  function onDown(event: PointerEvent): void {
    const place = placeOf(event);
    pendingTouch.current = null;
    if (isRightClick(event))
      return void (commander.cancel() || commander.orderTo(place, queuesOrder(event, commander)));
    if (event.altKey) return commander.context.ping(place);
    if (commander.fire(place, event.shiftKey)) return canvas.current?.releasePointerCapture(event.pointerId);
    canvas.current?.setPointerCapture(event.pointerId);
    if (event.pointerType === 'touch') pendingTouch.current = event;
    else camera.lookAt(place);
  }
  function onMove(event: PointerEvent): void {
    const from = pendingTouch.current;
    if (from && Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) < SLOP_PIXELS) return;
    pendingTouch.current = null;
    if (canvas.current?.hasPointerCapture(event.pointerId)) camera.lookAt(placeOf(event));
  }
  function onUp(event: PointerEvent): void {
    if (!pendingTouch.current) return;
    if (event.timeStamp - pendingTouch.current.timeStamp >= LONG_PRESS_MS)
      commander.orderTo(placeOf(event), false);
    else camera.lookAt(placeOf(event));
    pendingTouch.current = null;
  }
  return (
    <div class="panel minimap">
      <TerrainMap
        land={commander.rules.ground.land}
        terrain={commander.context.interpolated().terrain}
        modeScene={screen.modeScene}
      />
      <canvas
        ref={canvas}
        width={MAP_METRES}
        height={MAP_METRES}
        role="img"
        aria-label="Minimap"
        onPointerDown={onDown}
        onPointerMove={onMove}
        onPointerUp={onUp}
        onTouchMove={(event) => event.preventDefault()}
      />
    </div>
  );
}
