import type { JSX } from 'preact';
import { living, playTick } from '../../shared/protocol/snapshot.ts';
import { BuildingKind } from '../../shared/rules/buildings.ts';
import { Team } from '../../shared/rules/scale.ts';
import { UNITS } from '../../shared/rules/units.ts';
import { defenderIn, incomeAt, Stage, totalHeld } from '../../shared/rules/versus.ts';
import { comingWave, COOP, WAVES } from '../../shared/rules/waves.ts';
import { findBuilding } from '../../shared/terrain/footprints.ts';
import type { Commander } from '../input/commander.ts';
import type { Match } from '../room/match.ts';
import { ActionButton } from './action-button.tsx';
import { clock, compassPoint } from './words.ts';

interface Props {
  match: Match;
  commander: Commander;
}

function Coop({ match, commander }: Props): JSX.Element {
  const { snapshot, terrain } = commander.post.picture();
  const { money, wave, nextWaveTick, haggis } = snapshot.match;
  const coming = comingWave(match.room.settings, snapshot.match, terrain.spawnZones.length);
  const factory = findBuilding(snapshot.buildings, BuildingKind.factory);
  const built = factory < 0 ? 0 : snapshot.buildings.percentBuilt[factory];
  return (
    <>
      <p>
        <span>
          Purse <b class="cost">{money}</b>
        </span>
        <span>
          {built === 100 ? (
            <>
              Haggis <b>{haggis}</b> of {COOP.quota}
            </>
          ) : factory < 0 ? (
            <em class={wave >= 5 ? 'error' : ''}>No haggis factory yet</em>
          ) : (
            <>
              Factory <b>{built}%</b>
            </>
          )}
        </span>
        <span>
          Wave <b>{wave}</b>
          {wave <= WAVES.length && ` of ${WAVES.length}`}
        </span>
        {coming && (
          <span>
            Next in <b>{clock(nextWaveTick - playTick(snapshot))}</b>
          </span>
        )}
        {coming && (
          <ActionButton
            commander={commander}
            name="callWave"
            tip={`Brings the wave early, for ${COOP.earlyBonusPerSecond} coins a second.`}
          />
        )}
      </p>
      {coming && (
        <p class="small">
          From the {coming.zones.map((zone) => compassPoint(terrain.spawnZones[zone])).join(', ')}:{' '}
          {coming.counts
            .map(([kind, count]) => `${count} ${UNITS[kind].title.toLowerCase()}${count > 1 ? 's' : ''}`)
            .join(', ')}
        </p>
      )}
    </>
  );
}

function Versus({ match, commander }: Props): JSX.Element {
  const { snapshot } = commander.post.picture();
  const { money, points, turn, stage, stageTick } = snapshot.match;
  const defends = commander.post.team() === Team.clans;
  const held = snapshot.holds[turn];
  const defender = defenderIn(turn);
  const toBeat = totalHeld(snapshot.holds, 1 - defender) - totalHeld(snapshot.holds, defender) + held;
  return (
    <>
      <p>
        {defends ? (
          <span>
            Purse <b class="cost">{money}</b>
          </span>
        ) : (
          <span>
            Points <b class="cost">{points}</b> {stage === Stage.fight && `+${incomeAt(held)} a second`}
          </span>
        )}
        <span>
          Round {Math.floor(turn / 2) + 1} of {match.room.settings.rounds}
        </span>
        {stage === Stage.truce ? (
          <span>
            Head start <b>{clock(stageTick - playTick(snapshot))}</b>
          </span>
        ) : (
          <span>
            Held <b>{clock(held)}</b>
          </span>
        )}
        {turn % 2 === 1 && (
          <span>
            {held > toBeat ? (
              <b class="cost">Time beaten</b>
            ) : (
              <>
                Time to beat <b>{clock(toBeat)}</b>
              </>
            )}
          </span>
        )}
        {defends && stage === Stage.truce && (
          <ActionButton commander={commander} name="callWave" tip="Ends your head start.">
            Let them come
          </ActionButton>
        )}
      </p>
      <p class="small">
        {defends
          ? 'You defend. Build and man towers, and keep the factory standing.'
          : `You attack. Recruit, then raid the factory${stage === Stage.truce ? ' when the head start ends' : ''}.`}
      </p>
    </>
  );
}

const Battle = ({ commander }: Props): JSX.Element => (
  <p>{living(commander.post.picture().snapshot.units).length} in the field</p>
);

/** The top of the HUD: what the mode is played for. */
export function Status(props: Props): JSX.Element {
  const Mode = { coop: Coop, versus: Versus, battle: Battle }[props.match.room.settings.mode];
  return (
    <section class="panel status" aria-label="Status">
      <Mode {...props} />
    </section>
  );
}
