import type { JSX } from 'preact';

const SPEAKER = 'M4 9.5v5h3.5L12 19V5L7.5 9.5z';
const RING = 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0';

/** Outline icons: paths in a 24 × 24 view box, stroked in the text colour. */
const STROKES = {
  arrow: 'M12 2.5l8.5 9.5h-5v9h-7v-9h-5z',
  attack: 'M20 4h-4l-8.5 9.5 3 3L20 8zM5.5 11.5l7 7M9 15l-5 5',
  bin: 'M4 6.5h16M9 6.5V3.5h6v3M6 6.5l1 14h10l1-14M10 10.5v6M14 10.5v6',
  book: 'M12 6C9.5 4 6 4 3 4.5v14c3-.5 6.5-.5 9 1.5 2.5-2 6-2 9-1.5v-14C18 4 14.5 4 12 6v14',
  box: 'M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11.5 4h1M11.5 20h1M4 11.5v1M20 11.5v1M9 12h6M12 9v6',
  charge: 'M21 3h-4l-8 9 3 3 9-8zM7.5 10.5l6 6M10.5 13.5L6 18M2 8h5M4 4h7M11 21h6M16 17h5',
  chat: 'M4 5h16v11h-9l-4.5 4v-4H4zM8 9h8M8 12h5',
  check: 'M4.5 12.5l5 5.5 10-12',
  clans: 'M4.5 4h15v8c0 4.5-4 7.5-7.5 9-3.5-1.5-7.5-4.5-7.5-9zM5 4.5l12 13M19 4.5l-12 13',
  clock: 'M6 3h12M6 21h12M7.5 3c0 6 4.5 6 4.5 9s-4.5 3-4.5 9M16.5 3c0 6-4.5 6-4.5 9s4.5 3 4.5 9',
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M9 9h11v11H9zM5.5 15H4V4h11v1.5',
  crowd:
    'M6 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M2.5 20c0-7.5 13-7.5 13 0M15.5 5.2a3 3 0 0 1 0 5.6M18 14.8c2 .8 3.5 2.5 3.5 5.2',
  crown: 'M4 19h16l1.5-12-5.5 4.5L12 4.5l-4 7L2.5 7z',
  dice: 'M4 4h16v16H4zM8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1',
  download: 'M12 3.5v12M7 11l5 5 5-5M4.5 20h15',
  expand: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  eye: 'M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0',
  flag: 'M5 21V3M5 4h14l-3.5 4.5L19 13H5',
  folder: 'M3 19V5h6l2 2.5h8V11M3 19l3-8h15.5l-3 8z',
  heart: 'M12 20C0 12 4 1.5 12 8c8-6.5 12 4 0 12z',
  help: `${RING}M9.3 9.5c0-3.5 5.4-3.5 5.4 0 0 2-2.7 2-2.7 4M12 17v.1`,
  hold: 'M12 3l7.5 2.5V12c0 4.5-4 7.5-7.5 9-3.5-1.5-7.5-4.5-7.5-9V5.5zM12 3v18',
  horde: 'M3.5 3l5 4.5h7l5-4.5-1.5 11-7 7-7-7zM8.5 12l2 1.2M15.5 12l-2 1.2',
  horn: 'M2 7v4M2 9h9c4 0 7-1.5 10-5v12c-3-3.5-6-5-10-5M8 9.5c-5 2-4 9.5 2 9.5 5 0 6.5-4.5 4.5-7.5',
  idle: 'M4 11h8l-8 9h8M15 4h5.5L15 10.5h5.5',
  leave: 'M10 4H4v16h6M10 12h11M17 8l4 4-4 4',
  lock: 'M5.5 11h13v9h-13zM8 11V8a4 4 0 0 1 8 0v3',
  man: 'M9.5 5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M5 10v5h2l-1 6h12l-1-6h2v-5M5 12.5h14M12 10v2',
  mend: 'M13 3.5l7.5 7.5-3 3L10 6.5zM13 11l-9.5 9.5M11 4.5l-2.5 1',
  menu: 'M4 6h16M4 12h16M4 18h16',
  minus: 'M5 12h14',
  moon: 'M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z',
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  network: 'M5 19v-3M10 19v-7M15 19V8.5M20 19V5',
  pause: 'M8 5v14M16 5v14',
  phone: 'M3 11h15v9H3zM15 15.5v.1M9 4c6-1.5 11 0 12 5M21.5 5L21 9l-4-.5',
  picture: 'M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9v.1',
  ping: 'M12 21c-4-4.5-7-8-7-11a7 7 0 0 1 14 0c0 3-3 6.5-7 11zM10 10a2 2 0 1 0 4 0 2 2 0 1 0-4 0',
  play: 'M7 4l13 8-13 8z',
  plus: 'M5 12h14M12 5v14',
  range: `${RING}M8.5 12a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0`,
  save: 'M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6',
  sell: 'M8.5 3h7l-2 4.5C23 13 21.5 21 12 21S1 13 10.5 7.5zM9 7.5h6M12 12v5',
  settings: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  sound: `${SPEAKER}M15.5 9c1.5 1.5 1.5 4.5 0 6M18.5 6c3.2 3.2 3.2 8.8 0 12`,
  speed: 'M5 6l6 6-6 6M13 6l6 6-6 6',
  stag: 'M8.5 11h7l-2 10h-3zM9.5 11L5 7.5 4 3M5 7.5H2M7.2 9.2l1-4.7M14.5 11L19 7.5 20 3M19 7.5h3M16.8 9.2l-1-4.7',
  thistle:
    'M8.5 12a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M12 8.5v-6M10 9L7 3.5M14 9l3-5.5M12 15.5V22M12 21l-5-1-3-5M12 21l5-1 3-5',
  star: 'M12 3l2.7 5.9 6.3.8-4.7 4.4 1.3 6.4-5.6-3.2-5.6 3.2 1.3-6.4L3 9.7l6.3-.8z',
  stop: 'M8.5 3.5h7l5 5v7l-5 5h-7l-5-5v-7zM8.5 12h7',
  sun: 'M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v2.5M12 19.5V22M2 12h2.5M19.5 12H22M5 5l1.7 1.7M17.3 17.3L19 19M5 19l1.7-1.7M17.3 6.7L19 5',
  tower: 'M5 3.5v6h2.5L6.5 21h11l-1-11.5H19v-6h-3v2.5h-2.5V3.5h-3V6H8V3.5zM10.5 21v-4h3v4',
  undo: 'M8 4L3.5 8.5 8 13M4 8.5h10.5a5.5 5.5 0 0 1 0 11H9',
  upgrade: 'M5 12l7-7 7 7M5 19l7-7 7 7',
  warning: 'M12 3.5L22 20H2zM12 10v4M12 17v.1',
};

/** Coloured icons for resources: filled paths, from back to front. */
const RESOURCE_ICONS = {
  coin: [
    ['#a8701c', 'M1.5 13a10.5 10.5 0 1 0 21 0 10.5 10.5 0 1 0-21 0'],
    ['#f6c851', 'M1.5 11.5a10.5 10.5 0 1 0 21 0 10.5 10.5 0 1 0-21 0'],
    ['#d99f2e', 'M4.5 11.5a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0'],
    ['#fde9a6', 'M12 6l1.7 3.8 3.8 1.7-3.8 1.7L12 17l-1.7-3.8-3.8-1.7 3.8-1.7z'],
  ],
  haggis: [
    ['#e9d3a6', 'M0 8.5l6 4-6 4zM24 8.5l-6 4 6 4z'],
    ['#b06f3f', 'M3 12.5a9 7.5 0 1 0 18 0 9 7.5 0 1 0-18 0'],
    ['#7d4726', 'M3 12.5a9 7.5 0 0 0 18 0c-4 6-14 6-18 0'],
    ['#e3ac76', 'M7 10c1.5-3 5-3.5 8-2.5-3 .3-5.5 1.5-7 3.5z'],
  ],
  wisp: [
    ['#b184ee', 'M13 0c0 6 8 8 8 15a9 8.5 0 0 1-18 0c0-3 1.5-5 3-7l2 3c1-4 2-8 5-11z'],
    ['#f1e4ff', 'M12.5 11c.5 3 3.5 3.5 3.5 6.5a4 3.8 0 0 1-8 0c0-2.5 3-3.5 4.5-6.5z'],
  ],
};

export type IconName = keyof typeof STROKES | keyof typeof RESOURCE_ICONS;

const isResourceIcon = (name: IconName): name is keyof typeof RESOURCE_ICONS => name in RESOURCE_ICONS;

/** Hidden from screen readers, so it must be beside text or inside an element with an accessible name. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={isResourceIcon(name) ? 'icon resource' : 'icon'} viewBox="0 0 24 24" aria-hidden="true">
      {isResourceIcon(name) ? (
        RESOURCE_ICONS[name].map(([fill, d]) => <path key={fill} fill={fill} d={d} />)
      ) : (
        <path d={STROKES[name]} />
      )}
    </svg>
  );
}
