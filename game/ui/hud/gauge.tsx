import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from '../icon.tsx';

interface Props {
  icon: IconName;
  label: string;
  /** How full its bar is, if it has one. */
  share?: number;
  isUrgent?: boolean;
  children: ComponentChildren;
}

/** One figure of the status line. */
export function Gauge({ icon, label, share, isUrgent, children }: Props): JSX.Element {
  return (
    <p class={isUrgent ? 'gauge urgent' : 'gauge'}>
      <Icon name={isUrgent ? 'warning' : icon} />
      <small>{label}</small> <b>{children}</b>
      {share !== undefined && <Bar share={share} />}
    </p>
  );
}

/** Always beside the figure that it pictures. */
export function Bar({ share }: { share: number }): JSX.Element {
  return <i class="bar" style={{ '--share': Math.min(1, share).toFixed(2) }} />;
}
