import { campOf } from '../../../shared/modes/skirmish/state.ts';
import { Outcome } from '../../../shared/rules/match.ts';
import { UnitKind } from '../../../shared/rules/units.ts';
import type { ModeScene } from '../../view/mode-scene.ts';
import { drawMapCircle } from '../../view/overlay/minimap.ts';
import { drawSkirmishCaptions } from './captions.ts';
import { SkirmishLayer } from './scene-layer.ts';

/** A camp's circle on the map, as a share of its radius. */
const CAMP_MARK_SHARE = 0.8;

export const SKIRMISH_SCENE: ModeScene = {
  createLayer: (sceneContext) => new SkirmishLayer(sceneContext),
  cheeringTeam: ({ outcome, winner }) => (outcome === Outcome.decided ? winner : -1),
  drawCaptions: drawSkirmishCaptions,
  hasOwnHealthBar: (unitKind) => unitKind === UnitKind.chieftain,
  drawMapTerrain(context, { camps }) {
    for (const camp of camps)
      drawMapCircle(context, camp, camp.metres * CAMP_MARK_SHARE, '#c79bf2', 'stroke');
  },
  drawMapMarkers(context, { interpolated: { terrain, snapshot } }) {
    terrain.camps.forEach((camp, index) => {
      if (campOf(snapshot, index).isOccupied)
        drawMapCircle(context, camp, camp.metres * CAMP_MARK_SHARE, '#b58ae6', 'fill');
    });
  },
};
