import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { startBackdrop } from '../../backdrop.ts';
import type { QualitySelector } from '../../view/quality/selector.ts';
import { useAppState } from '../app-state.ts';
import { Icon } from '../icon.tsx';
import { MuteButton } from '../dialogs/dialogs.tsx';

const RIDGES = [
  ['#9fb0c0', 'M0 470 130 390 250 430 420 290 560 400 700 350 860 430 1040 300 1200 390 1380 330 1600 440'],
  ['#7f86a6', 'M0 420 170 470 330 440 520 540 800 590 1050 520 1230 430 1400 470 1600 400'],
  ['#5d7458', 'M0 540 200 560 430 660 760 720 1090 680 1340 570 1600 540'],
  ['#3a523a', 'M0 700 260 730 560 810 900 830 1260 760 1600 690'],
];

interface Props {
  quality: QualitySelector;
  /** Whether to start the backdrop battle. Once started, it keeps running. */
  isLive: boolean;
  children: ComponentChildren;
}

/** The layout of every page outside a match. Its background is a live battle or, until that appears, static hills. */
export function Menu({ quality, isLive, children }: Props): JSX.Element {
  const { openDialog } = useAppState();
  const viewport = useRef<HTMLDivElement>(null);
  const hasStarted = useRef(false);
  hasStarted.current ||= isLive;
  useEffect(
    () => (hasStarted.current ? startBackdrop(viewport.current as HTMLElement, quality) : undefined),
    [hasStarted.current],
  );
  return (
    <main class="menu">
      <svg class="hills" viewBox="0 0 1600 900" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
        <circle cx="1180" cy="250" r="70" fill="#fff1c4" />
        {RIDGES.map(([fill, ridge]) => (
          <path key={fill} fill={fill} d={`${ridge}V900H0z`} />
        ))}
      </svg>
      <div class="backdrop" ref={viewport} aria-hidden="true" />
      <div class="page">{children}</div>
      <div class="corner">
        <MuteButton />
        {(['Controls', 'Settings'] as const).map((name) => (
          <button
            key={name}
            class="round"
            title={name}
            aria-label={name}
            onClick={() => (openDialog.value = name)}
          >
            <Icon name={name === 'Controls' ? 'help' : 'settings'} />
          </button>
        ))}
      </div>
    </main>
  );
}
