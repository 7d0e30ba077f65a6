import type { JSX } from 'preact';
import { BuildingKind, BUILDINGS, fullHealth, salePrice, upgradeCost } from '../../shared/rules/buildings.ts';
import { Team } from '../../shared/rules/scale.ts';
import { NO_TARGET } from '../../shared/rules/targets.ts';
import { Activity, UNITS } from '../../shared/rules/units.ts';
import type { Commander } from '../input/commander.ts';
import { bandOf } from '../input/recruiter.ts';
import { ActionButton } from './action-button.tsx';
import { compassPoint } from './words.ts';

type Props = { commander: Commander };

/** "Porridge mortar" is "Mortar" on a button. */
const shortened = (title: string): string =>
  title.replace(/^.* (.)/, (_, letter: string) => letter.toUpperCase());

function describe({ post, selector, builder, aiming }: Commander): string {
  const { units, buildings } = post.picture().snapshot;
  const { units: selected, building } = selector;
  if (builder.kind === BuildingKind.dyke) return 'Drag to lay a line. Right click to cancel.';
  if (builder.kind !== null) return 'Left click to build there, with Shift for more. Right click to cancel.';
  if (aiming)
    return `Left click where to ${aiming === 'ping' ? 'ping' : 'fight your way to'}. Right click to cancel.`;
  if (building >= 0) {
    const [kind, level] = [buildings.kind[building], buildings.level[building]];
    const { title, purpose } = BUILDINGS[kind];
    return `${title}${level ? ', upgraded' : ''}, ${buildings.health[building]} / ${fullHealth(kind, level)}. ${purpose}`;
  }
  const needsHarvest =
    buildings.alive.length > 0 && post.team() === Team.clans && !units.activity.includes(Activity.harvesting);
  if (selected.length === 0 && needsHarvest)
    return 'Nobody is harvesting. Select some men, and right click a field of oats.';
  if (selected.length === 0) return 'Click or drag to select your own units.';
  const present = UNITS.filter((_, kind) => selected.some((slot) => units.kind[slot] === kind));
  const who = present.map(
    (rule) => `${rule.title} × ${selected.filter((slot) => UNITS[units.kind[slot]] === rule).length}`,
  );
  const canWork = buildings.alive.length > 0 && present.some(({ handy }) => handy);
  return `${who.join(', ')}. Right click to ${canWork ? 'move, attack, harvest oats, repair or man a tower' : 'move or attack'}.`;
}

function BuildingOrders({ commander, slot }: Props & { slot: number }): JSX.Element {
  const { buildings, match } = commander.post.picture().snapshot;
  const [kind, level, isFinished] = [
    buildings.kind[slot],
    buildings.level[slot],
    buildings.percentBuilt[slot] === 100,
  ];
  const isTower = BUILDINGS[kind].weapon !== null;
  const cost = upgradeCost(kind);
  return (
    <>
      {isTower && (
        <ActionButton commander={commander} name="man">
          {buildings.crew[slot] === NO_TARGET ? 'Send a man' : 'Call him down'}
        </ActionButton>
      )}
      {isTower && isFinished && level === 0 && (
        <ActionButton
          commander={commander}
          name="upgrade"
          cost={cost}
          isDim={match.money < cost}
          tip="Shoots faster and farther, and stands longer."
        />
      )}
      {(kind !== BuildingKind.factory || !isFinished) && (
        <ActionButton
          commander={commander}
          name="sell"
          cost={salePrice(kind, level, buildings.health[slot], buildings.percentBuilt[slot])}
        />
      )}
    </>
  );
}

function Orders({ commander }: Props): JSX.Element {
  const { selector, post } = commander;
  const { match, buildings } = post.picture().snapshot;
  const isDim = selector.units.length === 0;
  const idle = selector.idle.length;
  return (
    <div class="row orders">
      <ActionButton commander={commander} name="selectAll" />
      {buildings.alive.length > 0 && (
        <ActionButton commander={commander} name="nextIdle" isDim={idle === 0}>
          Idle: {idle}
        </ActionButton>
      )}
      {selector.building >= 0 && post.team() === Team.clans ? (
        <BuildingOrders commander={commander} slot={selector.building} />
      ) : (
        <>
          <ActionButton
            commander={commander}
            name="attackMove"
            isDim={isDim}
            tip="Goes to a place, and stops to fight whatever it meets."
          />
          <ActionButton commander={commander} name="stop" isDim={isDim} />
          <ActionButton
            commander={commander}
            name="hold"
            isDim={isDim}
            tip="Stands its ground, and makes way for nobody."
          />
        </>
      )}
      {buildings.alive.length > 0 && (
        <ActionButton
          commander={commander}
          name="dismiss"
          isDim={match.recruits === 0}
          tip="Takes back your last recruit, and what he cost."
        >
          Cancel recruit
        </ActionButton>
      )}
    </div>
  );
}

function Wares({ commander }: Props): JSX.Element {
  const { post, recruiter } = commander;
  const { terrain, snapshot } = post.picture();
  const isHorde = post.team() === Team.horde;
  const purse = isHorde ? snapshot.match.points : snapshot.match.money;
  return (
    <div class="row wares">
      {!isHorde && (
        <div class="row" role="group" aria-label="Build">
          {BUILDINGS.map(({ name, title, cost, purpose }) => (
            <ActionButton
              key={name}
              commander={commander}
              name={name}
              cost={cost}
              isDim={purse < cost}
              tip={purpose}
            >
              {shortened(title)}
            </ActionButton>
          ))}
        </div>
      )}
      <div class="row" role="group" aria-label="Recruit">
        {UNITS.map(
          ({ name, title, team, cost, purpose }, kind) =>
            team === post.team() && (
              <ActionButton
                key={name}
                commander={commander}
                name={name}
                cost={cost * bandOf(kind)}
                isDim={purse < cost}
                tip={isHorde ? `${purpose} With Shift: up to 15.` : purpose}
              >
                {shortened(title)}
                {bandOf(kind) > 1 && ` × ${bandOf(kind)}`}
              </ActionButton>
            ),
        )}
      </div>
      {isHorde && (
        <div class="row">
          <ActionButton commander={commander} name="nextZone" tip="Where your recruits appear.">
            From the {compassPoint(terrain.spawnZones[recruiter.zone])}
          </ActionButton>
          <ActionButton
            commander={commander}
            name="raid"
            tip="The selected, or else all who stand idle, march on the factory and fight their way in."
          />
        </div>
      )}
    </div>
  );
}

export function CommandCard({ commander, canBuild }: Props & { canBuild: boolean }): JSX.Element {
  return (
    <section class="panel commands" aria-label="Commands">
      <p>{describe(commander)}</p>
      <Orders commander={commander} />
      {canBuild && <Wares commander={commander} />}
    </section>
  );
}
