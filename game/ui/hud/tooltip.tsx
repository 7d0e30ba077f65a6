import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clamp } from '../../../shared/netcode/clamp.ts';
import type { LandName } from '../../../shared/rules/settings.ts';
import { useRefresh } from '../app-state.ts';
import { useHotkey } from '../hotkey.ts';
import { Icon } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';
import { ENTITY_INFO } from '../entity-info.ts';
import { countersOf, type TooltipContent, type Tooltips } from './tooltips.ts';

const MARGIN_PIXELS = 8;

export function Contents({ tip, land }: { tip: TooltipContent; land: LandName }): JSX.Element {
  const { title, description, entity, stats, kilt, cost, currency = 'coin', keycap } = tip;
  return (
    <>
      <header>
        {entity && <Portrait of={entity} kilt={kilt} />}
        <h2>{title}</h2>
        {cost !== undefined && (
          <b class="price">
            <Icon name={currency} />
            {cost < 0 ? `+${-cost}` : cost}
          </b>
        )}
        {keycap && <kbd>{keycap}</kbd>}
      </header>
      {description && <p>{description}</p>}
      {stats && (
        <ul class="stats">
          {' '}
          {stats.map(([icon, value]) => (
            <li key={icon}>
              <Icon name={icon} /> {value}
            </li>
          ))}
        </ul>
      )}
      {entity &&
        countersOf(entity, land).map(([heading, names]) => (
          <div key={heading} class="counters">
            <b class={heading === 'Good against' ? 'good' : 'error'}>{heading}</b>
            <div>
              {names.map((name) => (
                <span key={name}>
                  <Portrait of={name} kilt={kilt} />
                  {ENTITY_INFO[name].title}
                </span>
              ))}
            </div>
          </div>
        ))}
    </>
  );
}

/** Renders the current tooltip, outside its button's panel and within the screen. */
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
    const { top, bottom } = (shown.anchor.closest('.panel') ?? shown.anchor).getBoundingClientRect();
    const within = (at: number, room: number): string =>
      `${clamp(at, MARGIN_PIXELS, room - MARGIN_PIXELS)}px`;
    style.left = within((left + right - width) / 2, innerWidth - width);
    style.top = within(
      top > innerHeight - bottom ? top - height - MARGIN_PIXELS : bottom + MARGIN_PIXELS,
      innerHeight - height,
    );
  }, [shown]);
  // A button that is removed sends no event.
  useLayoutEffect(() => void (shown?.anchor.isConnected === false && hide()));
  if (!shown?.anchor.isConnected) return null;
  return (
    <div class="tooltip paper" role="tooltip" ref={ref}>
      <Contents land={tooltips.land} tip={shown.tip} />
    </div>
  );
}
