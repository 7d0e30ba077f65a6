import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clamp } from '../../../shared/netcode/clamp.ts';
import { useRefresh } from '../app-state.ts';
import { useHotkey } from '../hotkey.ts';
import { Icon } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';
import { PIECES } from '../pieces.ts';
import { countersOf, type Tip, type Tooltips } from './tooltips.ts';

const MARGIN_PIXELS = 8;

function Contents({ tip }: { tip: Tip }): JSX.Element {
  const { title, words, piece, figures, kilt, cost, currency = 'coin', keycap } = tip;
  return (
    <>
      <header>
        {piece && <Portrait of={piece} kilt={kilt} />}
        <h2>{title}</h2>
        {cost !== undefined && (
          <b class="price">
            <Icon name={currency} />
            {cost < 0 ? `+${-cost}` : cost}
          </b>
        )}
        {keycap && <kbd>{keycap}</kbd>}
      </header>
      {words && <p>{words}</p>}
      {figures && (
        <ul class="figures">
          {' '}
          {figures.map(([icon, figure]) => (
            <li key={icon}>
              <Icon name={icon} /> {figure}
            </li>
          ))}
        </ul>
      )}
      {piece &&
        countersOf(piece).map(([heading, names]) => (
          <div key={heading} class="counters">
            <b class={heading === 'Good against' ? 'good' : 'error'}>{heading}</b>
            <div>
              {names.map((name) => (
                <span key={name}>
                  <Portrait of={name} kilt={kilt} />
                  {PIECES[name].title}
                </span>
              ))}
            </div>
          </div>
        ))}
    </>
  );
}

/** The one tip that shows: clear of the plate that its button is on, and within the screen. */
export function Tooltip({ tooltips }: { tooltips: Tooltips }): JSX.Element | null {
  const ref = useRef<HTMLDivElement>(null);
  const shown = tooltips.shown.value;
  const hide = (): void => tooltips.hide();
  useRefresh();
  useHotkey('Escape', () => hide() ?? false);
  useLayoutEffect(() => {
    addEventListener('pointerdown', hide, { capture: true });
    return () => {
      removeEventListener('pointerdown', hide, { capture: true });
      hide();
    };
  }, [tooltips]);
  useLayoutEffect(() => {
    if (!shown || !ref.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = ref.current;
    const { left, right } = shown.anchor.getBoundingClientRect();
    const { top, bottom } = (shown.anchor.closest('.plate') ?? shown.anchor).getBoundingClientRect();
    const within = (at: number, room: number): string =>
      `${clamp(at, MARGIN_PIXELS, room - MARGIN_PIXELS)}px`;
    style.left = within((left + right - width) / 2, innerWidth - width);
    style.top = within(
      top > innerHeight - bottom ? top - height - MARGIN_PIXELS : bottom + MARGIN_PIXELS,
      innerHeight - height,
    );
  }, [shown]);
  if (!shown?.anchor.isConnected) return null;
  return (
    <div class="tip paper" role="tooltip" ref={ref}>
      <Contents tip={shown.tip} />
    </div>
  );
}
