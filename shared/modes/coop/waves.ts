import { seededRandom } from '../../netcode/random.ts';
import { LANDS } from '../../rules/lands/lands.ts';
import type { LandName } from '../../rules/settings.ts';
import { listPriceOf, titleOf, type UnitName } from '../../rules/units.ts';
import type { Horde, Wave } from '../../rules/choices/waves.ts';

/** What each wave may spend, at the costs of the unit table, and how many spawn zones it comes from. */
const BUDGETS = [130, 260, 430, 640, 950, 1300, 1850, 2850, 3900, 4900, 5900, 5900];
const ZONE_COUNTS = [1, 1, 1, 1, 2, 1, 2, 2, 3, 2, 3, 4];
/** The wave, from 0, in which each kind may first come. The order is their spawn order. */
const FIRST_WAVES: Horde = { giant: 5, trow: 2, bogle: 1, redcap: 0, kelpie: 3 };
/** The register holds 256, so what would buy more redcaps than this is spent on kelpies. */
const MAX_REDCAPS = 120;

interface Theme {
  title: string;
  /** It is drawn only once this kind may come. */
  kind: UnitName;
  /** How the budget is divided. */
  shares: Horde;
  /** Multiplies the budget, since a crowd of one kind is not worth the same as a crowd of another. */
  worth: number;
}

const MIXED: Theme = {
  title: 'A war band',
  kind: 'redcap',
  worth: 1,
  shares: { giant: 2.5, trow: 3, bogle: 6, redcap: 4, kelpie: 2 },
};
const THEMES: Theme[] = [
  {
    title: 'A swarm',
    kind: 'redcap',
    worth: 1,
    shares: { giant: 1, trow: 1, bogle: 2, redcap: 10, kelpie: 1 },
  },
  {
    title: 'A hail of stones',
    kind: 'bogle',
    worth: 0.85,
    shares: { giant: 1, trow: 2, bogle: 10, redcap: 3 },
  },
  { title: 'A shield wall', kind: 'trow', worth: 1, shares: { giant: 1, trow: 10, bogle: 3, redcap: 2 } },
  { title: 'A stampede', kind: 'kelpie', worth: 1, shares: { giant: 1, bogle: 3, redcap: 2, kelpie: 10 } },
  { title: 'Giants', kind: 'giant', worth: 0.8, shares: { giant: 4.5, trow: 2, bogle: 3, redcap: 3 } },
];
/** The chance that a wave has one of the match's two favoured themes. */
const FAVOURED_SHARE = 0.65;

const mayCome = (name: UnitName, wave: number): boolean => wave >= (FIRST_WAVES[name] ?? Infinity);

function hordeOf({ shares, worth }: Theme, wave: number): Horde {
  const names = (Object.keys(FIRST_WAVES) as UnitName[]).filter((name) => mayCome(name, wave));
  const total = names.reduce((sum, name) => sum + (shares[name] ?? 0), 0);
  const spentOn = (name: UnitName): number => (BUDGETS[wave] * worth * (shares[name] ?? 0)) / total;
  const excess = Math.max(0, spentOn('redcap') - MAX_REDCAPS * listPriceOf('redcap'));
  const moved: Horde = { redcap: -excess, kelpie: excess };
  const counts = names.map(
    (name) => [name, Math.round((spentOn(name) + (moved[name] ?? 0)) / listPriceOf(name))] as const,
  );
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

/** From which wave each of a land's two creatures comes, and the share of the budget that it takes. */
const NATIVES = [
  { from: 1, share: 0.25 },
  { from: 3, share: 0.15 },
];

/** Spends a part of a wave on a land's own creatures, which come first. */
function withNatives(horde: Horde, wave: number, land: LandName): Horde {
  const due = LANDS[land].natives
    .map((name, index) => ({ name, ...NATIVES[index] }))
    .filter(({ from }) => wave >= from);
  const left = due.reduce((rest, { share }) => rest - share, 1);
  return Object.fromEntries([
    ...due
      .map(({ name, share }) => [name, Math.ceil((BUDGETS[wave] * share) / listPriceOf(name))] as const)
      .reverse(),
    ...Object.entries(horde).map(([name, count]) => [name, Math.max(1, Math.round(count * left))] as const),
  ]);
}

/** The twelve waves of a seed. It favours two themes, so that two seeds call for different forts. */
export function drawWaves(seed: number, land: LandName = 'highlands'): Wave[] {
  const random = seededRandom(seed ^ 0x5ca1ab1e);
  const any = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
  const first = any(THEMES);
  const favoured = [first, any(THEMES.filter((theme) => theme !== first))];
  return BUDGETS.map((_, wave) => {
    const drawn = any(random() < FAVOURED_SHARE ? favoured : [MIXED, ...THEMES]);
    const theme = mayCome(drawn.kind, wave) ? drawn : MIXED;
    const firstZone = Math.floor(random() * 12);
    const zones = Array.from({ length: ZONE_COUNTS[wave] }, (_, index) => firstZone + index);
    const [horde, { boss }] = [withNatives(hordeOf(theme, wave), wave, land), LANDS[land]];
    return wave < BUDGETS.length - 1
      ? { title: theme.title, zones, horde }
      : { title: `The ${titleOf(boss)}`, zones, horde: { [boss]: 1, ...horde } };
  });
}
