import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { HOLD_MS } from '../../input/device.ts';
import type { Kilt } from '../../view/kilts.ts';
import type { IconName } from '../icon.tsx';
import { goodAgainst, PIECES, weakAgainst, type Figure, type PieceName } from '../pieces.ts';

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

const titles = (names: PieceName[]): string => names.map((name) => PIECES[name].title).join(', ');

export function countersOf(piece: PieceName): [string, PieceName[]][] {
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

/** Tracks which of the HUD's buttons has its tooltip showing. */
export class Tooltips {
  readonly shown = signal<{ anchor: Element; tip: Tip } | null>(null);
  private longPressTimer: ReturnType<typeof setTimeout> | undefined;
  private pressedAtMs = 0;
  private wasLongPress = false;

  hide(): void {
    clearTimeout(this.longPressTimer);
    this.shown.value = null;
  }

  /** Props for a button that shows `tip` on hover, keyboard focus or a long press. A long press is not a click. */
  trigger(tip: Tip, onClick?: (event: MouseEvent) => void): JSX.IntrinsicElements['button'] {
    const show = (anchor: Element): void => void (this.shown.value = { anchor, tip });
    return {
      'aria-description': spoken(tip) || undefined,
      onPointerEnter: ({ pointerType, currentTarget }) => pointerType !== 'touch' && show(currentTarget),
      onPointerDown: ({ pointerType, currentTarget, timeStamp }) => {
        this.pressedAtMs = timeStamp;
        if (pointerType === 'touch') this.longPressTimer = setTimeout(() => show(currentTarget), HOLD_MS);
      },
      onPointerUp: ({ pointerType, timeStamp }) =>
        (this.wasLongPress = pointerType === 'touch' && timeStamp - this.pressedAtMs >= HOLD_MS),
      onPointerLeave: () => this.hide(),
      onFocus: ({ currentTarget }) => currentTarget.matches(':focus-visible') && show(currentTarget),
      onBlur: () => this.hide(),
      onClick: (event) => {
        const isFromKeyboard = event.detail === 0;
        if (!onClick) show(event.currentTarget);
        else if (isFromKeyboard || !this.wasLongPress) onClick(event);
      },
    };
  }
}
