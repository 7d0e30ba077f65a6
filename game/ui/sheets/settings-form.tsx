import type { JSX } from 'preact';
import { QUALITIES, type Quality } from '../../address.ts';
import type { MatchScreen } from '../../match-screen.ts';
import { changeSettings, FRAME_CAPS, INTERFACE_SCALE, settings } from '../../settings.ts';
import { useAppState } from '../app-state.ts';
import { Check, Choice, including } from '../fields.tsx';
import { capitalised } from '../words.ts';

const SCALES = [INTERFACE_SCALE.least, 0.9, 1, 1.15, 1.3, INTERFACE_SCALE.most];
const VOLUMES = [
  ['masterVolume', 'All sound'],
  ['musicVolume', 'Music'],
  ['effectsVolume', 'Effects'],
] as const;

const percent = (share: number): string => `${Math.round(share * 100)}%`;

function qualityWords(quality: Quality | 'auto', screen: MatchScreen | null): string {
  const inUse = settings.value.quality === 'auto' && screen?.quality.value;
  if (quality === 'auto') return inUse ? `Automatic (now ${inUse})` : 'Automatic';
  return quality === 'off' ? 'No 3D' : capitalised(quality);
}

/** Each change takes effect, and is stored, at once. */
export function SettingsForm({ linkQuality }: { linkQuality: Quality | null }): JSX.Element {
  const screen = useAppState().matchScreen.value;
  const chosen = settings.value;
  return (
    <div class="columns settings">
      <section>
        <h2>Picture</h2>
        <Choice<Quality | 'auto'>
          label="Quality"
          value={chosen.quality}
          values={['auto', ...QUALITIES]}
          words={(quality) => qualityWords(quality, screen)}
          choose={(quality) => changeSettings({ quality })}
        />
        {linkQuality && <p class="small">For this visit, your link has set the quality to {linkQuality}.</p>}
        <Choice
          label="Frame cap"
          value={chosen.frameCap}
          values={FRAME_CAPS}
          words={(cap) => (cap ? `${cap} a second` : 'None')}
          choose={(frameCap) => changeSettings({ frameCap })}
        />
        <Choice
          label="Interface scale"
          value={chosen.interfaceScale}
          values={including(chosen.interfaceScale, SCALES)}
          words={percent}
          choose={(interfaceScale) => changeSettings({ interfaceScale })}
        />
        <Choice
          label="Motion"
          value={chosen.reducedMotion}
          values={[null, false, true]}
          words={(isReduced) => (isReduced === null ? 'As the system says' : isReduced ? 'Reduced' : 'Full')}
          choose={(reducedMotion) => changeSettings({ reducedMotion })}
        />
      </section>
      <section>
        <h2>Sound</h2>
        {VOLUMES.map(([name, label]) => (
          <label key={name}>
            <span class="spread">
              {label} <span aria-hidden="true">{percent(chosen[name])}</span>
            </span>
            <input
              type="range"
              step="5"
              value={Math.round(chosen[name] * 100)}
              onInput={(event) => changeSettings({ [name]: event.currentTarget.valueAsNumber / 100 })}
            />
          </label>
        ))}
        <Check label="Mute" isOn={chosen.muted} set={(muted) => changeSettings({ muted })} />
      </section>
      <section>
        <h2>Play</h2>
        <Check
          label="Move the camera at the screen's edge"
          isOn={chosen.edgeScrolling}
          set={(edgeScrolling) => changeSettings({ edgeScrolling })}
        />
        <Check
          label="Show lessons in a match"
          isOn={chosen.showsLessons}
          set={(showsLessons) => changeSettings({ showsLessons })}
        />
        <button onClick={() => changeSettings({ showsLessons: true, learned: [] })}>
          Start the lessons again
        </button>
        <p class="small" aria-live="polite">
          Lessons behind you: {chosen.learned.length || 'none'}.
        </p>
      </section>
    </div>
  );
}
