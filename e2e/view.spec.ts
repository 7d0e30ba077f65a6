import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { Outcome } from '../shared/rules/match.ts';
import { Scenario } from '../shared/testing/scenario.ts';
import { watchDrawCalls } from './support/draw-calls.ts';
import { test } from './support/fixtures.ts';
import { newProfile } from './support/player.ts';
import { hosting, resume } from './support/resume.ts';

/** A profile whose pages keep a weak reference to each WebGL context, in `window.contexts`. */
async function watchedProfile(chromium, isStubbed) {
  const profile = await newProfile(chromium);
  await watchDrawCalls(profile, isStubbed);
  await profile.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    window.contexts = [];
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      const context = getContext.call(this, kind, options);
      if (kind === 'webgl2') window.contexts.push(new WeakRef(context));
      return context;
    };
  });
  return profile;
}

async function shadesOfGreen({ page }) {
  const { data } = PNG.sync.read(await page.screenshot());
  const greens = new Set();
  for (let at = 0; at < data.length; at += 4)
    if (data[at + 1] > data[at] && data[at + 1] > data[at + 2] + 20) greens.add(data.readUInt32BE(at));
  return greens.size;
}

test('quality drops automatically, with no shader error, and a lost context is replaced as the match goes on', async ({
  open,
  chromium,
}) => {
  const profile = await watchedProfile(chromium, false);
  // The software renderer poses as a GPU, so the game starts at its highest quality.
  await profile.addInitScript(() => {
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      const value = getParameter.call(this, name);
      return typeof value === 'string' ? value.replaceAll('SwiftShader', 'GPU') : value;
    };
  });
  const host = await open('?host=coop&difficulty=easy', profile);
  const warnings = [];
  host.page.on('console', (line) => /THREE|GL_INVALID/.test(line.text()) && warnings.push(line.text()));
  await host.button('Start match').click();
  await host.playing();
  await host.page.goto(host.page.url().replace('&quality=off', ''));
  await host.until(({ quality }) => quality === 'high');
  const { epoch } = await host.until(({ quality, drawCalls }) => quality === 'low' && drawCalls > 0, 120_000);

  const before = await host.page.evaluate(() => {
    window.contexts.at(-1).deref().getExtension('WEBGL_lose_context').loseContext();
    return window.contexts.length;
  });
  await host.page.waitForFunction((before) => window.contexts.length > before, before);
  await host.seesArrive(await host.orderAll({ x: 330, y: 300 }));
  await expect.poll(() => shadesOfGreen(host)).toBeGreaterThan(300);
  // three.js reports the loss if its event comes before the next frame.
  const unexpected = warnings.filter((line) => line !== 'THREE.WebGLRenderer: Context Lost.');
  expect([(await host.inspect()).epoch, unexpected]).toEqual([epoch, []]);
});

test('a rematch, and a trip to the title and back, leave no context, listener or Worker behind', async ({
  open,
  chromium,
}) => {
  const { world } = new Scenario();
  world.match.outcome = Outcome.held;
  const host = await open(`${hosting(world)}&quality=low`, await watchedProfile(chromium, true));
  const session = await host.page.context().newCDPSession(host.page);
  async function retained() {
    await session.send('HeapProfiler.collectGarbage');
    const { result } = await session.send('Runtime.evaluate', {
      includeCommandLineAPI: true,
      returnByValue: true,
      expression: `({
        contexts: contexts.filter((each) => each.deref()).length,
        listeners: [window, document].flatMap((each) => Object.values(getEventListeners(each)).flat().map(({ type }) => type)).sort(),
      })`,
    });
    return { ...result.value, workers: host.page.workers().length };
  }
  const isPlaying = ({ phase, drawCalls }) => phase === 'playing' && drawCalls > 0;
  await host.button('Start match').click();
  await host.until(isPlaying);
  await expect.poll(retained).toMatchObject({ contexts: 1, workers: 4 });
  const first = await retained();

  await resume(host, world);
  await host.until(({ drawCalls }) => drawCalls > 0);
  await host.button('Rematch').click();
  await host.until(isPlaying);
  await expect.poll(retained).toEqual(first);
  await host.fromMenu('Leave the match', 'Leave');
  await host.button(/Play now/).click();
  await host.until(isPlaying);
  await expect.poll(retained).toEqual(first);
});

test("the title's battle and its master stop when the page is hidden or idle, and resume on input", async ({
  open,
  chromium,
}) => {
  const profile = await watchedProfile(chromium, true);
  await profile.addInitScript(() => {
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage');
    window.messages = 0;
    Object.defineProperty(Worker.prototype, 'onmessage', {
      set(listener) {
        set.call(this, (event) => (window.messages++, listener(event)));
      },
    });
  });
  const { page } = await open('?quality=low', profile);
  const activity = () =>
    page.evaluate(async () => {
      const [{ frames }, { messages }] = [window.drawn, window];
      await new Promise((resolve) => setTimeout(resolve, 700));
      return { draws: window.drawn.frames > frames, ticks: window.messages > messages };
    });
  const hide = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    }, value);
  const [ACTIVE, IDLE] = [true, false].map((condition) => ({ draws: condition, ticks: condition }));
  await page.waitForLoadState();
  await expect.poll(activity).toEqual(ACTIVE);
  await hide(true);
  await expect.poll(activity).toEqual(IDLE);
  await hide(false);
  await expect.poll(activity).toEqual(ACTIVE);
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 60_000;
  });
  await expect.poll(activity, { timeout: 20_000 }).toEqual(IDLE);
  await page.mouse.move(500, 200);
  await expect.poll(activity).toEqual(ACTIVE);
});
