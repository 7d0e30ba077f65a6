import type { JSX } from 'preact';
import { isSpectator } from '../../../shared/rules/scale.ts';
import type { HudContext, ModeUi } from '../../modes/mode-ui.ts';
import { useRefresh } from '../app-state.ts';
import { ActionButton } from './action-button.tsx';

export function CommandCard({ ui, hud }: { ui: ModeUi; hud: HudContext }): JSX.Element {
  const { commander } = hud;
  useRefresh();
  return (
    <section class="commands" aria-label="Commands">
      {(isSpectator(hud.match.seat)
        ? (ui.spectatorCommandCard?.(commander) ?? [])
        : ui.commandCard(commander)
      ).map(({ title, tiles }) => (
        <div key={title} class={`panel group ${title.toLowerCase()}`} role="group" aria-label={title}>
          <h2 aria-hidden="true">{title}</h2>
          <div class="tiles" style={{ '--columns': Math.ceil(tiles.length / 2) }}>
            {tiles.map((tile) => (
              <ActionButton key={tile.name} hud={hud} {...tile} />
            ))}
          </div>
        </div>
      ))}
    </section>
  );
}
