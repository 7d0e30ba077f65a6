import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Inspection } from '../../game/inspection.ts';
import { waitFor } from './player.ts';
import { freePorts } from './server.ts';

/** The key of an element's id in the WebDriver protocol. */
const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

/** Safari's engine, as WebKitGTK on a virtual display, driven by the few W3C WebDriver commands that the tests need. */
export class WebKit {
  private url = '';
  private driver: ChildProcess | null = null;

  async start(): Promise<this> {
    const [port] = await freePorts(1);
    // As root its sandbox cannot start. It loads only the test's own server.
    const env = { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: '1', LIBGL_ALWAYS_SOFTWARE: '1' };
    const args = [
      '--auto-servernum',
      '--server-args=-screen 0 1024x768x24',
      'WebKitWebDriver',
      `--port=${port}`,
    ];
    this.driver = spawn('xvfb-run', args, { env, stdio: 'ignore', detached: true });
    this.url = `http://127.0.0.1:${port}`;
    await waitFor(
      () => this.ask('status').catch(() => null),
      () => 'WebKitWebDriver',
    );
    const { sessionId } = await this.ask<{ sessionId: string }>('session', { capabilities: {} });
    this.url += `/session/${sessionId}`;
    return this;
  }

  async open(url: string): Promise<void> {
    await this.ask('url', { url });
  }

  /** Only before `open`: the game's policy forbids `eval`. */
  evaluate<Value>(expression: string): Promise<Value> {
    return this.ask('execute/sync', { script: 'return (0, eval)(arguments[0])', args: [expression] });
  }

  isSecureContext(): Promise<boolean> {
    return this.ask('execute/sync', { script: 'return isSecureContext', args: [] });
  }

  until(condition: (state: Inspection) => unknown): Promise<Inspection> {
    let last: Inspection | null = null;
    return waitFor(
      async () => {
        last = await this.ask('execute/sync', { script: 'return window.glenhold.inspect()', args: [] });
        return last && condition(last) ? last : null;
      },
      () => `${condition.toString()}, with ${JSON.stringify({ ...last, units: undefined })}`,
    );
  }

  /** Waits for an element, and returns its id. */
  async find(xpath: string): Promise<string> {
    const look = (): Promise<Record<string, string> | null> =>
      this.ask<Record<string, string>>('element', { using: 'xpath', value: xpath }).catch(() => null);
    return (await waitFor(look, () => xpath))[ELEMENT];
  }

  /** Sets the page's `data-seen` once it has shown a text, however briefly. */
  async watchFor(text: string): Promise<void> {
    const script = `const [text] = arguments;
      new MutationObserver(() => {
        if (document.body.textContent.includes(text)) document.documentElement.dataset.seen = text;
      }).observe(document.body, { subtree: true, childList: true, characterData: true });`;
    await this.ask('execute/sync', { script, args: [text] });
  }

  async press(name: string): Promise<void> {
    await this.ask(
      `element/${await this.find(`//button[normalize-space()="${name}" and not(@disabled)]`)}/click`,
      {},
    );
  }

  async click({ x, y }: { x: number; y: number }, button = 0): Promise<void> {
    const actions = [
      { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
      { type: 'pointerDown', button },
      { type: 'pointerUp', button },
    ];
    await this.ask('actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await this.ask<string>('screenshot'), 'base64');
  }

  /** The driver leads a process group, which holds the display and the browser too. */
  async close(): Promise<void> {
    if (!this.driver?.pid) return;
    process.kill(-this.driver.pid, 'SIGTERM');
    await once(this.driver, 'exit');
  }

  private async ask<Value>(command: string, body?: object): Promise<Value> {
    const response = await fetch(
      `${this.url}/${command}`,
      body && { method: 'POST', body: JSON.stringify(body) },
    );
    const { value } = (await response.json()) as { value: Value };
    if (!response.ok) throw new Error(`${command}: ${JSON.stringify(value)}`);
    return value;
  }
}
