import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../e2e/support/chromium.ts';
import { watchDrawCalls } from '../e2e/support/draw-calls.ts';
import { openTab, type Player } from '../e2e/support/player.ts';
import { hosting, resume } from '../e2e/support/resume.ts';
import { GameServer } from '../e2e/support/server.ts';
import { COMPETENT } from '../shared/bots/bot.ts';
import type { CoopWorld } from '../shared/modes/coop/simulation.ts';
import { DEFAULT_SETTINGS, defaultRate } from '../shared/modes/registry.ts';
import { createWorld } from '../shared/modes/simulations.ts';
import { MISSION } from '../shared/modes/tour/rules.ts';
import type { VersusWorld } from '../shared/modes/versus/simulation.ts';
import { Outcome, Stage } from '../shared/rules/match.ts';
import { length, Team, ticks } from '../shared/rules/scale.ts';
import { valuesOf, type MatchSettings } from '../shared/rules/settings.ts';
import { countUnits } from '../shared/sim/lifecycle.ts';
import type { World } from '../shared/sim/world.ts';
import type { Point } from '../shared/terrain/mesh.ts';
import { HeadlessMatch } from '../shared/testing/headless-match.ts';

// Takes screenshots of the built game. Bots play each match until it is ready, and the page then resumes it.

type View = Point & { wheel: number; turn: number };

interface Shot {
  /** If absent, the shot is of the title screen. */
  match?: Partial<MatchSettings>;
  /** When to take the shot. If absent, the shot is of the lobby. */
  isReady?: (world: World) => boolean;
  view?: View | ((world: World) => View);
  /** How long the page plays on before the shot, so that the fallen gather. By default, 4. */
  seconds?: number;
  file?: string;
  /** The scene alone, at the size of a link's preview. */
  isPreview?: boolean;
}

const inFlight = ({ projectiles }: World): number => projectiles.alive.reduce((sum, each) => sum + each);

/** The number of enemies near the first seat's Chieftain. */
const enemiesNear = ({ units: { alive, team, x, z } }: World): number =>
  alive.filter(
    (is, slot) => is && alive[0] && team[slot] === Team.horde && length(x[slot] - x[0], z[slot] - z[0]) < 26,
  ).length;

const SIEGE = { mode: 'siege', start: 'last', units: 10_240, map: 'pass', difficulty: 'normal' } as const;
const after = (seconds: number) => (world: World) => world.match.tick >= ticks(seconds);
const NIGHT: Shot = {
  match: SIEGE,
  isReady: after(100),
  view: { x: 108, z: 146, wheel: -330, turn: -0.6 },
  seconds: 20,
};

const SHOTS: Record<string, Shot> = {
  dusk: { match: SIEGE, isReady: after(20), view: { x: 126, z: 136, wheel: -230, turn: 0.5 } },
  contact: { match: SIEGE, isReady: after(58), view: { x: 128, z: 90, wheel: -560, turn: 0.3 }, seconds: 6 },
  night: NIGHT,
  readme: { ...NIGHT, file: 'docs/glenhold.jpg' },
  preview: { ...NIGHT, file: 'game/public/preview.jpg', isPreview: true },
  breach: {
    match: SIEGE,
    isReady: ({ match }) => match.breaches > 9,
    view: ({ match }) => ({ x: match.breachX, z: match.breachZ, wheel: -900, turn: 0.4 }),
    seconds: 12,
  },
  dawn: { match: SIEGE, isReady: after(333), view: { x: 108, z: 146, wheel: -530, turn: -0.6 }, seconds: 13 },
  story: { match: SIEGE, isReady: ({ match }) => match.outcome !== Outcome.open },
  siegeLobby: { match: SIEGE },
  coop: {
    match: { map: 'pass' },
    isReady: (world) => (world as CoopWorld).match.wave >= 11 && inFlight(world) > 110,
    view: { x: 116, z: 127, wheel: -130, turn: 0.42 },
  },
  title: {},
  lobby: { match: { map: 'loch' } },
  opening: { match: { map: 'loch' }, isReady: () => true },
  battle: {
    match: { mode: 'battle', units: 2048 },
    isReady: ({ match }) => match.tick > ticks(12),
    view: { x: 128, z: 136, wheel: 0, turn: -0.5 },
  },
  attacker: {
    match: { mode: 'versus', map: 'hilltop' },
    isReady: (world) =>
      (world as VersusWorld).match.turn === 1 &&
      world.match.stage === Stage.fight &&
      countUnits(world, Team.horde) > 45 &&
      inFlight(world) > 8,
  },
  skirmish: {
    match: { mode: 'skirmish' },
    isReady: (world) => world.match.tick > ticks(150) && inFlight(world) > 40 && enemiesNear(world) > 14,
  },
  sides: { match: { mode: 'skirmish' } },
  scores: { match: { mode: 'skirmish' }, isReady: ({ match }) => match.outcome !== Outcome.open },
  result: {
    match: { map: 'pass', difficulty: 'easy' },
    isReady: ({ match }) => match.outcome !== Outcome.open,
  },
};

/** Each mission in the thick of a late wave. */
for (const mission of valuesOf(MISSION))
  SHOTS[`mission${mission}`] = {
    match: { mode: 'tour', mission, difficulty: 'easy' },
    isReady: (world) => (world as CoopWorld).match.wave >= 4 && inFlight(world) > 9,
    view: { x: 128, z: 122, wheel: -60, turn: 0 },
    seconds: 1,
  };

/** A later shot of the same settings plays the same match on. */
const matches = new Map<object, HeadlessMatch>();

function startMatch(settings: Partial<MatchSettings>): HeadlessMatch {
  const world = createWorld({ ...DEFAULT_SETTINGS, rate: defaultRate(settings.mode ?? 'coop'), ...settings });
  const match = new HeadlessMatch(world);
  const bots = settings === SIEGE ? 1 : world.mode.bots === 'optional' ? 2 : world.seats;
  for (let seat = 0; seat < bots; seat++) match.master.attachBot(seat, COMPETENT);
  matches.set(settings, match);
  return match;
}

function playUntil(settings: Partial<MatchSettings>, isReady: Shot['isReady']): World {
  const match = matches.get(settings) ?? startMatch(settings);
  const { world } = match;
  while (isReady && !isReady(world)) {
    if (world.match.outcome !== Outcome.open)
      throw new Error('The match ended before it was ready for its screenshot.');
    match.tick();
  }
  return world;
}

async function look(player: Player, { wheel, turn, ...place }: View): Promise<void> {
  const { mouse, keyboard } = player.page;
  await player.click(await player.onMinimap(place));
  await keyboard.down('Shift');
  await player.drag({ x: 800, y: 400 }, { x: 800 - turn / 0.006, y: 400 }, 'middle');
  await keyboard.up('Shift');
  if (wheel !== 0) await mouse.wheel(0, wheel);
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHOTS);
if (names.some((name) => !(name in SHOTS))) {
  console.error(`Usage: npm run screenshots -- [${Object.keys(SHOTS).join(' ')}]`);
  process.exit(1);
}
const server = await new GameServer().start();
const browser = await launchChromium();
try {
  for (const name of names) {
    const {
      match,
      isReady,
      view,
      seconds = 4,
      isPreview,
      file = `test-results/screenshots/${name}.png`,
    } = SHOTS[name];
    const world = match && playUntil(match, isReady);
    const profile = await browser.newContext({ viewport: { width: 1600, height: 900 } });
    // In software a frame at this quality takes seconds. So all but the last are stubbed, which lets dust and smoke
    // animate at their normal speed.
    await watchDrawCalls(profile, true);
    if (world && world.match.tick > 0)
      await profile.addInitScript(() =>
        localStorage.setItem('glenhold.settings', '{"version":1,"showsLessons":false}'),
      );
    const player = await openTab(
      profile,
      `${server.url}${world ? hosting(world) : '?'}&name=Ailsa&quality=high`,
    );
    if (world && isReady) {
      if (world.mode.bots === 'optional' && match !== SIEGE) await player.button('Add a bot').first().click();
      await player.button('Start match').click();
      await (world.match.tick > 0 ? resume(player, world) : player.playing());
    }
    await player.page.waitForFunction(() => window.drawn.frames > 2);
    if (view && world) await look(player, typeof view === 'function' ? view(world) : view);
    if (isPreview) {
      await player.page.setViewportSize({ width: 1200, height: 630 });
      await player.page.locator('.hud').evaluate((hud) => (hud.style.visibility = 'hidden'));
    }
    await sleep(seconds * 1000);
    await player.page.evaluate(async () => {
      window.drawn.isStubbed = false;
      const { frames } = window.drawn;
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (paint) => request((at) => window.drawn.frames === frames && paint(at));
      while (window.drawn.frames === frames) await new Promise(request);
    });
    await player.page.screenshot({ path: file, ...(file.endsWith('.jpg') && { quality: 76 }) });
    await profile.close();
    console.log(file);
  }
} finally {
  await browser.close();
  await server.kill();
}
