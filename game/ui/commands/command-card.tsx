import type { JSX } from 'preact';
import { isSpectator } from '../../../shared/rules/scale.ts';
import { useBeat } from '../refresh.ts';
import type { Face, Scene } from '../../modes/mode-ui.ts';
import { ActionButton } from './action-button.tsx';

export function CommandCard({ face, scene }: { face: Face; scene: Scene }): JSX.Element {
  const { commander, kilt } = scene;
  useBeat();
  return (
    <section class="commands" aria-label="Commands">
      {(isSpectator(scene.match.seat) ? (face.spectatorsCard?.(commander) ?? []) : face.card(commander)).map(
        ({ title, tiles }) => (
          <div key={title} class={`plate group ${title.toLowerCase()}`} role="group" aria-label={title}>
            <h2 aria-hidden="true">{title}</h2>
            <div class="tiles" style={{ '--columns': Math.ceil(tiles.length / 2) }}>
              {tiles.map((tile) => (
                <ActionButton key={tile.name} commander={commander} kilt={kilt} {...tile} />
              ))}
            </div>
          </div>
        ),
      )}
    </section>
  );
}
