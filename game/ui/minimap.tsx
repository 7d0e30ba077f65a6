import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { clamp, MAP_METRES } from '../../shared/rules/scale.ts';
import type { Point, Terrain } from '../../shared/terrain/mesh.ts';
import type { Stage } from '../stage.ts';
import { drawChart, drawCounters } from '../view/chart.ts';
import { softPen } from '../view/pen.ts';

const REDRAW_MS = 200;

/** The land from above. */
export function Chart({ terrain, label }: { terrain: Terrain; label?: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => drawChart(softPen(canvas.current), terrain), [terrain]);
  return (
    <canvas
      class="chart"
      ref={canvas}
      width={MAP_METRES}
      height={MAP_METRES}
      role={label ? 'img' : undefined}
      aria-label={label}
    />
  );
}

function placeOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
  const { left, top, width, height } = (currentTarget as HTMLElement).getBoundingClientRect();
  const metres = (share: number): number => clamp(share, 0, 1) * MAP_METRES;
  return { x: metres((clientX - left) / width), z: metres((clientY - top) / height) };
}

/** Left button looks, right button orders, and Alt pings. */
export function Minimap({ stage }: { stage: Stage }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { commander, camera } = stage;
  useEffect(() => {
    const pen = softPen(canvas.current);
    const timer = setInterval(() => {
      pen.clearRect(0, 0, MAP_METRES, MAP_METRES);
      if (stage.frame) drawCounters(pen, stage.frame);
    }, REDRAW_MS);
    return () => clearInterval(timer);
  }, [stage]);

  function onDown(event: PointerEvent): void {
    const place = placeOf(event);
    if (event.button === 2) return void (commander.cancel() || commander.orderTo(place, event.shiftKey));
    if (event.altKey) return commander.post.ping(place);
    if (commander.fire(place, event.shiftKey)) return;
    canvas.current?.setPointerCapture(event.pointerId);
    camera.lookAt(place);
  }
  return (
    <div class="panel minimap">
      <Chart terrain={commander.post.picture().terrain} />
      <canvas
        ref={canvas}
        width={MAP_METRES}
        height={MAP_METRES}
        role="img"
        aria-label="Minimap"
        onPointerDown={onDown}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && camera.lookAt(placeOf(event))
        }
        onContextMenu={(event) => event.preventDefault()}
      />
    </div>
  );
}
