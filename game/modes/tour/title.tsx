import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MISSIONS } from '../../../shared/modes/tour/missions/index.ts';
import { LANDS } from '../../../shared/rules/lands/lands.ts';
import { DIFFICULTIES, DIFFICULTY } from '../../../shared/rules/settings.ts';
import { defaultSettings } from '../../address.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { Dialog } from '../../ui/card.tsx';
import { Choice } from '../../ui/fields.tsx';
import { Icon } from '../../ui/icon.tsx';
import { StartButtons } from '../../ui/menus/start-buttons.tsx';
import { ProgressFiles } from '../../ui/records/progress-files.tsx';
import { capitalised } from '../../ui/text.ts';
import { MissionBriefing, numberedTitle, Star } from './briefing.tsx';
import { isOpen, nextMission, totalStars, unlockedMask } from './standing.ts';
import { WorldMap } from './world-map.tsx';

const ALL_STARS = 3 * MISSIONS.length;

function TourDialog({ session, close }: { session: RoomSession; close: () => void }): JSX.Element {
  const [chosen, choose] = useState(nextMission() || MISSIONS.length);
  const [difficulty, setDifficulty] = useState(DIFFICULTY.defaultValue);
  const mission = MISSIONS[chosen - 1];
  const settings = { ...defaultSettings('tour'), mission: chosen, unlocked: unlockedMask(), difficulty };
  const tally = (
    <b class="star-tally">
      <Star isLit /> {totalStars()} of {ALL_STARS} stars
    </b>
  );
  return (
    <Dialog title="The Tour" tools={tally} close={close}>
      <div class="tour">
        <WorldMap chosen={chosen} choose={choose} />
        <section aria-label="Mission">
          <h2>{numberedTitle(mission)}</h2>
          <MissionBriefing mission={mission} />
          <p class="small">{LANDS[mission.land].ground}</p>
          {isOpen(chosen) ? (
            <>
              <Choice
                label="Difficulty"
                value={difficulty}
                values={DIFFICULTIES}
                format={capitalised}
                onChange={setDifficulty}
              />
              <StartButtons session={session} settings={settings} />
            </>
          ) : (
            <b>Win mission {chosen - 1} to open this one.</b>
          )}
        </section>
        <ProgressFiles />
      </div>
    </Dialog>
  );
}

export function TitleButton({ session }: { session: RoomSession }): JSX.Element {
  const [isShown, setShown] = useState(false);
  const [next, stars] = [nextMission(), totalStars()];
  const standing = `${next > 0 ? `Next: ${numberedTitle(MISSIONS[next - 1])}` : 'All won'} · ${stars} of ${ALL_STARS} stars`;
  return (
    <>
      <button class={stars > 0 ? 'mode play-now returning' : 'mode play-now'} onClick={() => setShown(true)}>
        <Icon name="star" />
        <strong>The Tour</strong>
        <span>{stars > 0 ? standing : 'Twelve missions in four lands.'}</span>
      </button>
      {isShown && <TourDialog session={session} close={() => setShown(false)} />}
    </>
  );
}
