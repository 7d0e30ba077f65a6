import type { JSX } from 'preact';
import { QUALITIES, type Quality } from '../../address.ts';
import type { MatchScreen } from '../../match-screen.ts';
import { changeSettings, FRAME_CAPS, INTERFACE_SCALE, settings } from '../../settings.ts';
import { useAppState } from '../app-state.ts';
import { Check, Choice, withValue } from '../fields.tsx';
import { capitalised } from '../text.ts';

const SCALES = [INTERFACE_SCALE.min, 0.9, 1, 1.15, 1.3, INTERFACE_SCALE.max];
const VOLUMES = [
  ['masterVolume', 'All sound'],
  ['musicVolume', 'Music'],
  ['effectsVolume', 'Effects'],
] as const;

const percent = (share: number): string => `${Math.round(share * 100)}%`;

function qualityLabel(quality: Quality | 'auto', screen: MatchScreen | null): string {
  const inUse = settings.value.quality === 'auto' && screen?.quality.value;
  if (quality === 'auto') return inUse ? `Automatic (now ${inUse})` : 'Automatic';
  return quality === 'off' ? 'No 3D' : capitalised(quality);
}

/** Each change is applied and stored immediately. */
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
          format={(quality) => qualityLabel(quality, screen)}
          onChange={(quality) => changeSettings({ quality })}
        />
        {linkQuality && <p class="small">For this visit, your link has set the quality to {linkQuality}.</p>}
        <Choice
          label="Frame cap"
          value={chosen.frameCap}
          values={FRAME_CAPS}
          format={(cap) => (cap ? `${cap} a second` : 'None')}
          onChange={(frameCap) => changeSettings({ frameCap })}
        />
        <Choice
          label="Interface scale"
          value={chosen.interfaceScale}
          values={withValue(chosen.interfaceScale, SCALES)}
          format={percent}
          onChange={(interfaceScale) => changeSettings({ interfaceScale })}
        />
        <Choice
          label="Motion"
          value={chosen.reducedMotion}
          values={[null, false, true]}
          format={(isReduced) => (isReduced === null ? 'As the system says' : isReduced ? 'Reduced' : 'Full')}
          onChange={(reducedMotion) => changeSettings({ reducedMotion })}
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
        <Check label="Mute" isChecked={chosen.muted} onChange={(muted) => changeSettings({ muted })} />
      </section>
      <section>
        <h2>Play</h2>
        <Check
          label="Move the camera at the screen's edge"
          isChecked={chosen.edgeScrolling}
          onChange={(edgeScrolling) => changeSettings({ edgeScrolling })}
        />
        <Check
          label="Show lessons in a match"
          isChecked={chosen.showsLessons}
          onChange={(showsLessons) => changeSettings({ showsLessons })}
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
