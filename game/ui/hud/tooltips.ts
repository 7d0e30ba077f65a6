import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { goodAgainst, weakAgainst } from '../../../shared/rules/choices/counters.ts';
import type { LandName } from '../../../shared/rules/settings.ts';
import { LONG_PRESS_MS } from '../../input/devices/device.ts';
import type { Kilt } from '../../view/kilts.ts';
import type { IconName } from '../icon.tsx';
import { ENTITY_INFO, homeOf, type Stat, type EntityName } from '../entity-info.ts';

export interface TooltipContent {
  title: string;
  description?: string;
  /** Adds this unit's or building's portrait and counters. */
  entity?: EntityName;
  stats?: Stat[];
  /** The level whose range the map shows for the selected towers meanwhile. */
  level?: number;
  kilt?: Kilt;
  cost?: number;
  currency?: IconName;
  keycap?: string;
}

const titles = (names: EntityName[]): string => names.map((name) => ENTITY_INFO[name].title).join(', ');

/** Leaves out the creatures of other lands. */
export function countersOf(entity: EntityName, land: LandName): [string, EntityName[]][] {
  const isHere = (name: EntityName): boolean => homeOf(name) === 'highlands' || homeOf(name) === land;
  const both: [string, EntityName[]][] = [
    ['Good against', goodAgainst(entity).filter(isHere)],
    ['Weak against', weakAgainst(entity).filter(isHere)],
  ];
  return both.filter(([, names]) => names.length > 0);
}

/** A tooltip's content as text for a screen reader. */
const accessibleDescription = (
  { description, entity, stats = [], cost }: TooltipContent,
  land: LandName,
): string =>
  [
    cost && (cost < 0 ? `Pays ${-cost}.` : `Costs ${cost}.`),
    description,
    ...stats.map(([, value]) => `${value}.`),
    ...(entity ? countersOf(entity, land).map(([title, names]) => `${title}: ${titles(names)}.`) : []),
  ]
    .filter(Boolean)
    .join(' ');

/** Tracks which of the HUD's buttons has its tooltip showing. */
export class Tooltips {
  readonly shown = signal<{ anchor: Element; tip: TooltipContent } | null>(null);
  private longPressTimer: ReturnType<typeof setTimeout> | undefined;
  private pressedAtMs = 0;
  private wasLongPress = false;

  constructor(readonly land: LandName) {}

  hide(): void {
    clearTimeout(this.longPressTimer);
    this.shown.value = null;
  }

  /** Props for a button that shows `tip` on hover, keyboard focus or a long press. A long press is not a click. */
  trigger(tip: TooltipContent, onClick?: (event: MouseEvent) => void): JSX.IntrinsicElements['button'] {
    const show = (anchor: Element): void => void (this.shown.value = { anchor, tip });
    return {
      'aria-description': accessibleDescription(tip, this.land) || undefined,
      onPointerEnter: ({ pointerType, currentTarget }) => pointerType !== 'touch' && show(currentTarget),
      onPointerDown: ({ pointerType, currentTarget, timeStamp }) => {
        this.pressedAtMs = timeStamp;
        if (pointerType === 'touch')
          this.longPressTimer = setTimeout(() => show(currentTarget), LONG_PRESS_MS);
      },
      onPointerUp: ({ pointerType, timeStamp }) =>
        (this.wasLongPress = pointerType === 'touch' && timeStamp - this.pressedAtMs >= LONG_PRESS_MS),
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
