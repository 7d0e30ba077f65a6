import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { clamp } from '../../../shared/netcode/clamp.ts';
import { heightAt, type Point } from '../../../shared/terrain/mesh.ts';
import { audio } from '../../audio/audio-system.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import type { MatchScreen } from '../../match-screen.ts';
import type { HudContext, Lesson, ModeUi } from '../../modes/mode-ui.ts';
import { changeSettings, settings } from '../../settings.ts';
import { useRefresh } from '../app-state.ts';
import { Icon } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';

const POINTER_METRES = 3;
/** How far the pointer may be from the screen's centre, as a share of the screen, so that it stays clear of the HUD. */
const POINTER_BOUNDS = { x: 0.4, y: 0.3 };

/** What is shown may reach this far from the middle, as a share of the screen's height. */
const SHOWN_SHARE = 0.35;
const STEP_ASIDE_MS = 2500;

function markLearned(lessons: readonly Lesson[]): void {
  changeSettings({ learned: [...new Set([...settings.value.learned, ...lessons.map(({ name }) => name)])] });
}

/** An arrow above a place or, if the place is near or beyond the screen's edge, pointing towards it. */
function Pointer({ screen, place }: { screen: MatchScreen; place: Point }): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const latest = useRef(place);
  latest.current = place;
  useLayoutEffect(() => {
    const { camera, context } = screen.commander;
    const { style } = ref.current as HTMLElement;
    function follow(): void {
      const { x, z } = latest.current;
      const at = camera.project(x, heightAt(context.interpolated().terrain, x, z) + POINTER_METRES, z);
      const { width, height } = camera;
      // A place behind the camera is treated as below the bottom of the screen.
      const [dx, dy] = at ? [at.x - width / 2, at.y - height / 2] : [0, height];
      const share = clamp(
        Math.min((POINTER_BOUNDS.x * width) / Math.abs(dx), (POINTER_BOUNDS.y * height) / Math.abs(dy)),
        0,
        1,
      );
      const turn = share < 1 ? Math.atan2(-dx, dy) : 0;
      style.transform = `translate(${Math.round(width / 2 + dx * share)}px, ${Math.round(height / 2 + dy * share)}px) rotate(${turn.toFixed(2)}rad)`;
    }
    follow();
    return screen.onPaint(follow);
  }, [screen]);
  return (
    <div class="pointer" ref={ref}>
      <Icon name="arrow" />
    </div>
  );
}

/**
 * Shows the first unfinished lesson.
 * A lesson whose goal the player has already met is marked learned without being shown.
 */
export function Lessons({
  ui,
  screen,
  hud,
}: {
  ui: ModeUi;
  screen: MatchScreen;
  hud: HudContext;
}): JSX.Element {
  useRefresh();
  const { commander, kilt, highlightedAction } = hud;
  const { showsLessons, learned } = settings.value;
  const lessons = showsLessons ? ui.lessons(commander, hud.match.room.settings) : [];
  const remaining = lessons.filter(({ name }) => !learned.includes(name));
  const done = remaining.filter((each) => each.isDone?.(commander));
  const lesson = remaining.find((each) => !done.includes(each) && (each.isDue?.(commander) ?? true));
  const highlight = lesson?.highlight?.(commander) ?? null;
  const place = lesson?.place?.(commander);
  useLayoutEffect(() => {
    if (done.length === 0) return;
    markLearned(done);
    audio.playCue('lesson');
  });
  useEffect(() => {
    highlightedAction.value = highlight;
    return () => (highlightedAction.value = null);
  }, [highlight]);
  const card = useRef<HTMLElement>(null);
  /** On a small screen the card reaches the middle, so it steps aside for a moment. */
  function show(at: Point): void {
    commander.camera.lookAt(at);
    const box = card.current?.getBoundingClientRect();
    const reach = innerHeight * SHOWN_SHARE;
    if (box && box.right > innerWidth / 2 - reach && box.bottom > innerHeight / 2 - reach)
      card.current?.animate({ visibility: ['hidden', 'hidden'] }, STEP_ASIDE_MS);
  }
  return (
    <>
      {place && <Pointer screen={screen} place={place} />}
      <div class="lessons" aria-live="polite">
        {lesson && (
          <section key={lesson.name} class="lesson paper" aria-label="Lesson" ref={card}>
            <Portrait
              of={commander.context.scheme() === ControlScheme.horde ? 'bogle' : 'piper'}
              kilt={kilt}
            />
            <h2 translate>{lesson.title}</h2>
            <button
              class="round quiet"
              aria-label="No more lessons"
              title="No more lessons"
              onClick={() => changeSettings({ showsLessons: false })}
            >
              <Icon name="close" />
            </button>
            <p key={lesson.text(commander)} translate>
              {lesson.text(commander)}
            </p>
            <footer>
              <span class="pips" aria-hidden="true">
                {lessons.map((each) => (
                  <i
                    key={each.name}
                    class={each === lesson ? 'now' : remaining.includes(each) ? '' : 'past'}
                  />
                ))}
              </span>
              {place && (
                <button class="main" onClick={() => show(place)}>
                  Show me
                </button>
              )}
              <button onClick={() => markLearned([lesson])}>{lesson.isDone ? 'Skip' : 'Got it'}</button>
            </footer>
          </section>
        )}
      </div>
    </>
  );
}
