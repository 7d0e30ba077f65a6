import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from '../icon.tsx';

interface Props {
  icon: IconName;
  label: string;
  /** The fill of its progress bar, from 0 to 1. Without it there is no bar. */
  share?: number;
  isUrgent?: boolean;
  children: ComponentChildren;
}

/** One labelled value in the status bar. */
export function Gauge({ icon, label, share, isUrgent, children }: Props): JSX.Element {
  return (
    <p class={isUrgent ? 'gauge urgent' : 'gauge'}>
      <Icon name={isUrgent ? 'warning' : icon} />
      <small>{label}</small> <b>{children}</b>
      {share !== undefined && <Bar share={share} />}
    </p>
  );
}

/** A progress bar. It needs no accessible name, because its value is always given as text too. */
export function Bar({ share }: { share: number }): JSX.Element {
  return <i class="bar" style={{ '--share': Math.min(1, share).toFixed(2) }} />;
}
