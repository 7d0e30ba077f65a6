import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { offersFor } from '../../../shared/modes/mode.ts';
import type { HudContext } from '../../modes/mode-ui.ts';
import { useRefresh } from '../app-state.ts';
import { Icon } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';

/** Three boons to pick from. The match goes on meanwhile, so they can be put aside. */
export function BoonOffer({ hud }: { hud: HudContext }): JSX.Element | null {
  useRefresh();
  const [isAside, setAside] = useState(false);
  const { match, kilt, commander } = hud;
  const { snapshot, rules } = commander.context.interpolated();
  const offers = offersFor(match.setup, snapshot, match.seat);
  if (offers.length === 0) return null;
  if (isAside)
    return (
      <button class="main" onClick={() => setAside(false)}>
        <Icon name="thistle" />
        Pick a boon
      </button>
    );
  return (
    <section class="paper boons" aria-label="Boons">
      <h2>Pick a boon, for the whole glen</h2>
      <button class="quiet" onClick={() => setAside(true)}>
        Later
      </button>
      <div>
        {offers.map((boon) => {
          const { title, purpose, emblem } = rules.boons[boon];
          return (
            <button key={boon} class="boon" onClick={() => commander.context.send({ type: 'boon', boon })}>
              <Portrait of={emblem} kilt={kilt} />
              <b>{title}</b>
              <span>{purpose}</span>
            </button>
          );
        })}
      </div>
    </section>
  );
}
