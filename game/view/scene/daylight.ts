import { mapValues } from '../../../shared/netcode/codec/columns.ts';
import { GroundMap } from './ground-map.ts';
import { DAY, mix, type Colour, type Hour, type Palette } from './lighting.ts';

/** The light and the ground marks of a scene in which the time of day changes. */
export class Daylight {
  readonly groundMap = new GroundMap();
  private readonly colours = mapValues<Colour, { value: Colour }>({ ...DAY }, (value) => ({ value }));
  readonly uniforms = {
    ...this.colours,
    /** From 0 to 1: how strongly the ground map's torchlight shows, and its other marks. */
    torchlight: { value: 0 },
    litter: { value: 0 },
    groundMap: { value: this.groundMap.texture },
  };

  constructor(private readonly palettes: Record<Hour, Palette>) {}

  setHour(from: Hour, to: Hour, share: number): void {
    for (const name of Object.keys(DAY) as (keyof Palette)[])
      this.colours[name].value = mix(this.palettes[from][name], this.palettes[to][name], share);
  }
}
