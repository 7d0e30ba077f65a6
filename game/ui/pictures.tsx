import { type JSX, type RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { MAP_METRES } from '../../shared/rules/scale.ts';
import type { LandName } from '../../shared/rules/settings.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';
import { loadLand } from '../lands/load.ts';
import { KILTS, type Kilt } from '../view/kilts.ts';
import type { ModeScene } from '../view/mode-scene.ts';
import { drawTartan } from '../view/models/tartan.ts';
import { HIGHLANDS } from '../view/terrain/highlands.ts';
import { useAppState } from './app-state.ts';
import { homeOf, type EntityName } from './entity-info.ts';

/** Pictures are rendered at a few fixed sizes, so that most can be copied from the cache. */
const SIZES = [64, 128, 256, 512];

/** Draws on a square canvas, at a resolution that suits its displayed size. */
function usePicture(
  draw: (canvas: HTMLCanvasElement) => void,
  inputs: unknown[],
): RefObject<HTMLCanvasElement | null> {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    let drawn = 0;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const size = SIZES.find((each) => each >= contentRect.height * devicePixelRatio) ?? Math.max(...SIZES);
      if (size <= drawn || contentRect.height === 0) return;
      canvas.width = canvas.height = drawn = size;
      draw(canvas);
    });
    observer.observe(canvas);
    return () => observer.disconnect();
  }, inputs);
  return ref;
}

/** A portrait of a unit or a building, rendered from its model. */
export function Portrait({ of, kilt = KILTS[0] }: { of: EntityName; kilt?: Kilt }): JSX.Element {
  const cache = useAppState().pictures;
  const draw = (canvas: HTMLCanvasElement): void =>
    void loadLand(homeOf(of)).then((land) => land && cache.drawPortrait(canvas, of, kilt, land.look));
  const ref = usePicture(draw, [of, kilt]);
  return <canvas class="portrait" ref={ref} aria-hidden="true" />;
}

export function Tartan({ kilt }: { kilt: Kilt }): JSX.Element {
  const ref = usePicture((canvas) => drawTartan(canvas, kilt), [kilt]);
  return <canvas class="tartan" ref={ref} aria-hidden="true" />;
}

interface TerrainMapProps {
  terrain: Terrain;
  land: LandName;
  modeScene?: ModeScene;
  label?: string;
}

/** A top-down map of the terrain. */
export function TerrainMap({ terrain, land, modeScene, label }: TerrainMapProps): JSX.Element {
  const cache = useAppState().pictures;
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let isWanted = true;
    void loadLand(land).then(
      (loaded) =>
        isWanted &&
        canvas.current &&
        cache.drawTerrainMap(canvas.current, loaded?.look ?? HIGHLANDS, terrain, modeScene ?? {}),
    );
    return () => void (isWanted = false);
  }, [terrain, land, modeScene]);
  return (
    <canvas
      class="terrain-map"
      ref={canvas}
      width={MAP_METRES}
      height={MAP_METRES}
      role={label ? 'img' : undefined}
      aria-label={label}
    />
  );
}
