import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from '@playwright/test';
import type { Inspection } from '../../game/inspection.ts';

export type Unit = Inspection['units'][number];
type Pixel = NonNullable<Unit['screen']>;

const TIMEOUT_MS = 60_000;
/** Each poll costs the page and the test some CPU, so a long wait polls less often. */
const PAUSE_MS = { first: 30, longest: 150 };

/** Polls until the result is truthy. On a timeout, `describe` supplies the error's text. */
export async function waitFor<Value>(
  ask: () => Promise<Value>,
  describe: () => string,
  timeoutMs = TIMEOUT_MS,
): Promise<NonNullable<Exclude<Value, false>>> {
  const giveUpAt = Date.now() + timeoutMs;
  for (let pauseMs = PAUSE_MS.first; Date.now() < giveUpAt; pauseMs *= 1.25) {
    const answer = await ask();
    if (answer) return answer as NonNullable<Exclude<Value, false>>;
    await sleep(Math.min(pauseMs, PAUSE_MS.longest));
  }
  throw new Error(`Timed out waiting for ${describe()}`);
}

/**
 * A browser profile. Its pages keep each RTCPeerConnection where a test can ask it for its statistics. They have no Web
 * Audio, which costs each a twentieth of a core, unless the test restores it from `window.original`. Nor have they a
 * service worker, which would hide requests from a test, unless `device` allows it.
 */
export async function newProfile(
  browser: Browser,
  permissions = ['microphone'],
  device: BrowserContextOptions = {},
): Promise<BrowserContext> {
  const profile = await browser.newContext({
    viewport: { width: 800, height: 500 },
    permissions,
    serviceWorkers: 'block',
    ...device,
  });
  await profile.addInitScript(() => {
    Object.assign(window, { original: { AudioContext }, AudioContext: undefined });
    const peers: RTCPeerConnection[] = [];
    const construct = (Peer: typeof RTCPeerConnection, [config]: [RTCConfiguration]): object =>
      peers[peers.push(new Peer(config)) - 1];
    Object.assign(window, { peers, RTCPeerConnection: new Proxy(RTCPeerConnection, { construct }) });
  });
  return profile;
}

export interface WebRtcFacts {
  /** The candidate types at the two ends of the selected pair. */
  ends: string[];
  /** How this end reaches its TURN server, if it uses one. */
  relayProtocol: string | undefined;
  bytesReceived: number;
}

/** One tab, driven as a person would: by mouse and keys. */
export class Player {
  readonly errors: Error[] = [];

  constructor(readonly page: Page) {
    page.on('pageerror', (error) => this.errors.push(error));
    page.on(
      'console',
      (line) => line.text().includes('Content Security Policy') && this.errors.push(new Error(line.text())),
    );
  }

  /** Transfers the result as JSON, which is several times faster than Playwright's own serialisation. */
  async inspect(): Promise<Inspection> {
    return JSON.parse(
      await this.page.evaluate(() => JSON.stringify(window.glenhold.inspect())),
    ) as Inspection;
  }

  /** Waits for a state, through any reload, and returns it. */
  until(condition: (state: Inspection) => unknown, timeoutMs?: number): Promise<Inspection> {
    let last: Inspection | null = null;
    const ask = async (): Promise<Inspection | null> => {
      last = await this.inspect().catch(() => null);
      return last && condition(last) ? last : null;
    };
    return waitFor(
      ask,
      () => `${condition.toString()}, with ${JSON.stringify({ ...last, units: undefined })}`,
      timeoutMs,
    );
  }

  playing(): Promise<Inspection> {
    return this.until(
      (state) => state.phase === 'playing' && state.units.some((unit) => unit.seat === state.seat),
    );
  }

  /** Waits for `count` more snapshots. */
  async waitForSnapshots(count: number): Promise<Inspection> {
    const { snapshots } = await this.inspect();
    return this.until((state) => state.snapshots >= snapshots + count);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  async own(): Promise<Unit[]> {
    const { units, seat } = await this.inspect();
    return units.filter((unit) => unit.seat === seat);
  }

  /** The player's own units, but for a Chieftain. */
  async men(): Promise<Unit[]> {
    return (await this.own()).filter(({ kind }) => kind !== 'chieftain');
  }

  async click(at: Pixel | null | undefined, button: 'left' | 'right' = 'left'): Promise<void> {
    if (!at) throw new Error('That is not on screen.');
    await this.page.mouse.click(at.x, at.y, { button });
  }

  async drag(from: Pixel, to: Pixel, button: 'left' | 'middle' = 'left'): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up({ button });
  }

  async onMinimap({ x, z }: { x: number; z: number }): Promise<Pixel | null> {
    const box = await this.page.getByRole('img', { name: 'Minimap' }).boundingBox();
    return box && { x: box.x + (box.width * x) / 256, y: box.y + (box.height * z) / 256 };
  }

  /** Selects one of the player's own units, and right-clicks some pixels away. Returns it as it stood. */
  async orderOne(dx: number, dy: number, index = 0): Promise<Unit> {
    const unit = (await this.own())[index];
    await this.click(unit.screen);
    await this.click(unit.screen && { x: unit.screen.x + dx, y: unit.screen.y + dy }, 'right');
    return unit;
  }

  /** Orders all of the player's units to a pixel, wherever a bot has taken them. Returns one of the men as he stood. */
  async orderAll(at: Pixel): Promise<Unit> {
    const [man] = await this.men();
    await this.page.keyboard.press('f');
    await this.click(at, 'right');
    return man;
  }

  /** Waits until a unit has left where it was and come to rest. Returns it. */
  async seesArrive({ id, x, z }: Unit): Promise<Unit> {
    let last: { tick: number; unit: Unit } | undefined;
    const { units } = await this.until(({ units, drawnTick: tick }) => {
      const unit = units.find((each) => each.id === id);
      if (!unit || Math.hypot(unit.x - x, unit.z - z) < 2) return false;
      if (last?.unit.x !== unit.x || last.unit.z !== unit.z) last = { tick, unit };
      return tick - last.tick > 20;
    });
    return units.filter((unit) => unit.id === id)[0];
  }

  /** Calls waves, each as soon as the last has come in, until so many have been or the match is over. */
  async callWaves(count: number): Promise<void> {
    for (
      let state = await this.inspect();
      state.match.wave < count && state.phase !== 'over';
      state = await this.inspect()
    ) {
      await this.page.keyboard.press('n');
      await sleep(300);
    }
  }

  /** Chooses an item of the match's menu, and answers the question that it asks. */
  async fromMenu(item: string, answer: string): Promise<void> {
    for (const name of ['Menu', item, answer]) await this.button(name).click();
  }

  async say(text: string): Promise<void> {
    await this.page.keyboard.press('Enter');
    await this.page.getByLabel('Chat', { exact: true }).fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** What the browser itself says of its open peer connection, or null if it has none. */
  webRtc(): Promise<WebRtcFacts | null> {
    return this.page.evaluate(async () => {
      const { peers } = window as unknown as { peers: RTCPeerConnection[] };
      const report = await peers.findLast((peer) => peer.connectionState === 'connected')?.getStats();
      const stats: Record<string, string>[] = [];
      report?.forEach((stat: Record<string, string>) => stats.push(stat));
      const byId = (id?: string): Record<string, string> | undefined => stats.find((stat) => stat.id === id);
      const pair = byId(stats.find((stat) => stat.type === 'transport')?.selectedCandidatePairId);
      if (!pair) return null;
      const ends = [byId(pair.localCandidateId), byId(pair.remoteCandidateId)];
      return {
        ends: ends.map((end) => (end?.relayProtocol ? 'relay' : (end?.candidateType ?? ''))),
        relayProtocol: ends[0]?.relayProtocol,
        bytesReceived: Number(stats.find((stat) => stat.type === 'data-channel')?.bytesReceived),
      };
    });
  }
}

/**
 * Gives a link that hosts a match a fixed seed, on the usual map. The seed draws the waves, and so decides who is
 * attacked when, and how wide the status bar is.
 */
function withSeed(url: string): string {
  const query = new URL(url).searchParams;
  if (!query.has('host') || query.has('seed')) return url;
  return `${url}&seed=1${query.has('map') ? '' : '&map=pass'}`;
}

export async function openTab(profile: BrowserContext, url: string): Promise<Player> {
  const player = new Player(await profile.newPage());
  // Without 3D, the interface's animations are most of what a software compositor has to do.
  if (url.includes('quality=off')) await player.page.emulateMedia({ reducedMotion: 'reduce' });
  await player.page.goto(withSeed(url), { waitUntil: 'commit', timeout: TIMEOUT_MS });
  return player;
}

/** Takes a host in the lobby and a guest who opens its invite through to play. */
export async function startPair(host: Player, open: (invite: string) => Promise<Player>): Promise<Player> {
  const guest = await open(await host.page.getByLabel('Invite link').inputValue());
  await guest.button('Ready').click();
  await host.button('Start match').click();
  await Promise.all([host.playing(), guest.playing()]);
  return guest;
}
