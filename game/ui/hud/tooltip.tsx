import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clamp } from '../../../shared/netcode/clamp.ts';
import { HOLD_MS } from '../../input/device.ts';
import type { Kilt } from '../../view/kilts.ts';
import { useHotkey } from '../hotkey.ts';
import { Icon, type IconName } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';
import { goodAgainst, PIECES, weakAgainst, type Figure, type PieceName } from '../pieces.ts';
import { useRefresh } from '../refresh.ts';

export interface Tip {
  title: string;
  words?: string;
  /** Adds its portrait and its counters. */
  piece?: PieceName;
  figures?: Figure[];
  kilt?: Kilt;
  cost?: number;
  currency?: IconName;
  keycap?: string;
}

const MARGIN_PIXELS = 8;

const shown = signal<{ anchor: Element; tip: Tip } | null>(null);
let holdTimer: ReturnType<typeof setTimeout> | undefined;
let touchedAt = 0;
let wasHeld = false;

function hide(): void {
  clearTimeout(holdTimer);
  shown.value = null;
}

const titles = (names: PieceName[]): string => names.map((name) => PIECES[name].title).join(', ');

function countersOf(piece: PieceName): [string, PieceName[]][] {
  const both: [string, PieceName[]][] = [
    ['Good against', goodAgainst(piece)],
    ['Weak against', weakAgainst(piece)],
  ];
  return both.filter(([, names]) => names.length > 0);
}

/** The same, for a screen reader. */
const spoken = ({ words, piece, figures = [], cost }: Tip): string =>
  [
    cost && (cost < 0 ? `Pays ${-cost}.` : `Costs ${cost}.`),
    words,
    ...figures.map(([, figure]) => `${figure}.`),
    ...(piece ? countersOf(piece).map(([title, names]) => `${title}: ${titles(names)}.`) : []),
  ]
    .filter(Boolean)
    .join(' ');

/** The attributes of a button that shows a tip under a pointer, the focus or a resting finger. A rest is no press. */
export function withTip(tip: Tip, press?: (event: MouseEvent) => void): JSX.IntrinsicElements['button'] {
  const show = (anchor: Element): void => void (shown.value = { anchor, tip });
  return {
    'aria-description': spoken(tip) || undefined,
    onPointerEnter: ({ pointerType, currentTarget }) => pointerType !== 'touch' && show(currentTarget),
    onPointerDown({ pointerType, currentTarget, timeStamp }) {
      touchedAt = timeStamp;
      if (pointerType === 'touch') holdTimer = setTimeout(() => show(currentTarget), HOLD_MS);
    },
    onPointerUp: ({ pointerType, timeStamp }) =>
      (wasHeld = pointerType === 'touch' && timeStamp - touchedAt >= HOLD_MS),
    onPointerLeave: hide,
    onFocus: ({ currentTarget }) => currentTarget.matches(':focus-visible') && show(currentTarget),
    onBlur: hide,
    onClick(event) {
      const isKeyed = event.detail === 0;
      if (press && (isKeyed || !wasHeld)) press(event);
      else if (!press) show(event.currentTarget);
    },
  };
}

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
export function Tooltip(): JSX.Element | null {
  const ref = useRef<HTMLDivElement>(null);
  const now = shown.value;
  useRefresh();
  useHotkey('Escape', () => hide() ?? false);
  useLayoutEffect(() => {
    addEventListener('pointerdown', hide, { capture: true });
    return () => {
      removeEventListener('pointerdown', hide, { capture: true });
      hide();
    };
  }, []);
  useLayoutEffect(() => {
    if (!now || !ref.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = ref.current;
    const { left, right } = now.anchor.getBoundingClientRect();
    const { top, bottom } = (now.anchor.closest('.plate') ?? now.anchor).getBoundingClientRect();
    const within = (at: number, room: number): string =>
      `${clamp(at, MARGIN_PIXELS, room - MARGIN_PIXELS)}px`;
    style.left = within((left + right - width) / 2, innerWidth - width);
    style.top = within(
      top > innerHeight - bottom ? top - height - MARGIN_PIXELS : bottom + MARGIN_PIXELS,
      innerHeight - height,
    );
  }, [now]);
  if (!now?.anchor.isConnected) return null;
  return (
    <div class="tip paper" role="tooltip" ref={ref}>
      <Contents tip={now.tip} />
    </div>
  );
}
