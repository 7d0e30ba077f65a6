import type { JSX } from 'preact';
import { BuildingKind, BUILDINGS } from '../../shared/rules/buildings.ts';
import { UNITS } from '../../shared/rules/units.ts';
import { ACTIONS, type Action } from '../input/actions.ts';
import type { Commander } from '../input/commander.ts';

interface ButtonProps {
  commander: Commander;
  action: Action;
  cost?: number | null;
  tip?: string;
}

export function ActionButton({ commander, action, cost, tip }: ButtonProps): JSX.Element {
  return (
    <button title={tip} onMouseDown={(event) => event.preventDefault()} onClick={() => action.run(commander)}>
      <kbd aria-hidden="true">{action.key.replace('Key', '')}</kbd> {action.label}{' '}
      {cost && <b class="cost">{cost}</b>}
    </button>
  );
}

function describe(commander: Commander): string {
  const { units, buildings } = commander.post.picture().snapshot;
  const { selected, selectedBuilding } = commander;
  if (commander.placing !== null) return 'Left click to build there. Right click to cancel.';
  if (selectedBuilding >= 0) {
    const { title, health, purpose } = BUILDINGS[buildings.kind[selectedBuilding]];
    return `${title}, ${buildings.health[selectedBuilding]} / ${health}. ${purpose}`;
  }
  if (selected.length === 0) return 'Click or drag to select your own units.';
  const counts = UNITS.map(({ title }, kind) => [
    title,
    selected.filter((slot) => units.kind[slot] === kind).length,
  ]);
  const who = counts.filter(([, count]) => count).map(([title, count]) => `${title} × ${count}`);
  return `${who.join(', ')}. Right click to move, attack, or man a tower.`;
}

export function CommandCard({
  commander,
  canBuild,
}: {
  commander: Commander;
  canBuild: boolean;
}): JSX.Element {
  return (
    <section class="panel commands" aria-label="Commands">
      <p>{describe(commander)}</p>
      <div class="row">
        <ActionButton commander={commander} action={ACTIONS.selectAll} />
        <ActionButton commander={commander} action={ACTIONS.stop} />
        {canBuild &&
          (['slinger', 'mortar'] as const).map((name) => {
            const { cost, purpose } = BUILDINGS[BuildingKind[name]];
            return (
              <ActionButton
                key={name}
                commander={commander}
                action={ACTIONS[name]}
                cost={cost}
                tip={purpose}
              />
            );
          })}
      </div>
    </section>
  );
}
