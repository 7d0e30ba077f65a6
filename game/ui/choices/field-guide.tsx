import type { JSX } from 'preact';
import { forksOf } from '../../../shared/rules/building-stats.ts';
import type { EntityName } from '../../../shared/rules/choices/counters.ts';
import { LANDS } from '../../../shared/rules/lands/lands.ts';
import { Team } from '../../../shared/rules/scale.ts';
import { livesIn } from '../../../shared/rules/units.ts';
import { boonsIn } from '../../../shared/state/defence.ts';
import type { HudContext } from '../../modes/mode-ui.ts';
import { Dialog } from '../card.tsx';
import { statsOf } from '../entity-info.ts';
import { nameOf } from '../text.ts';
import { Contents } from '../hud/tooltip.tsx';
import type { TooltipContent } from '../hud/tooltips.ts';

/** Every tower and creature, by this match's rules as they now are. */
export function FieldGuide({ hud, close }: { hud: HudContext; close: () => void }): JSX.Element {
  const { match, kilt, commander } = hud;
  const { snapshot, rules } = commander.context.interpolated();
  const land = LANDS[rules.ground.land];
  const takenBy = boonsIn(snapshot);
  const entry = (
    rule: { name: EntityName; title: string; purpose: string; cost: number },
    isForSale: boolean,
  ): TooltipContent => ({
    title: rule.title,
    description: rule.purpose,
    entity: rule.name,
    stats: statsOf(rules, rule.name),
    cost: isForSale ? rule.cost : undefined,
    kilt,
  });
  const towers = rules.buildings.flatMap((rule, kind) =>
    rule.weapon ? [rule, ...forksOf(rules, kind).map((fork) => rules.forks[fork])] : [],
  );
  const unitsOf = (team: number): TooltipContent[] =>
    rules.units
      .filter((rule) => rule.team === team && livesIn(rule, rules.ground.land))
      .map((rule) => entry(rule, false));
  const chapters: [string, TooltipContent[]][] = [
    [
      'Boons taken',
      rules.boons.flatMap(({ title, purpose }, boon) =>
        takenBy[boon] > 0
          ? { title, description: `${purpose} ${nameOf(match.room, takenBy[boon] - 1)} picked it.` }
          : [],
      ),
    ],
    [land.title, land.ground ? [{ title: 'The ground', description: land.ground }] : []],
    ['The horde', unitsOf(Team.horde)],
    [
      'Towers, and the two forks of each',
      match.setup.mode.hasBuildings ? towers.map((rule) => entry(rule, true)) : [],
    ],
    ['The clans', unitsOf(Team.clans)],
  ];
  return (
    <Dialog title="Field guide" close={close}>
      {chapters.map(
        ([title, entries]) =>
          entries.length > 0 && (
            <section key={title} class="guide" aria-label={title} tabIndex={0}>
              <h2>{title}</h2>
              {entries.map((tip) => (
                <article key={tip.title}>
                  <Contents land={rules.ground.land} tip={tip} />
                </article>
              ))}
            </section>
          ),
      )}
    </Dialog>
  );
}
