import { Vector3 } from 'three';
import { EMPTY_START } from '../shared/netcode/migration/migration-state.ts';
import { Replica } from '../shared/replica/replica.ts';
import { USUAL_SETTINGS, type MatchSettings } from '../shared/rules/match.ts';
import { MAP_MIDDLE } from '../shared/rules/scale.ts';
import { generateTerrain } from '../shared/terrain/generator.ts';
import type { Quality } from './address.ts';
import { MasterPort } from './session/links/master-port.ts';
import { now } from './session/links/timer.ts';
import { reducesMotion, settings } from './settings.ts';
import { Camera } from './view/camera.ts';
import { Easel } from './view/renderer.ts';
import { NO_POINTING, type PlayerLooks } from './view/frame.ts';
import { onFrames } from './view/frame-loop.ts';
import { KILTS, NO_KILT } from './view/kilts.ts';
import { News } from './view/event-detector.ts';

const BATTLE: MatchSettings = { ...USUAL_SETTINGS, mode: 'battle', seed: 1 };
const LOOKS: PlayerLooks = {
  seats: [],
  kiltOf: (seat) => (seat === 0 ? KILTS[0] : NO_KILT),
  nameOf: () => '',
  isFoe: () => false,
};
const FRAME_MS = 1000 / 30;
/** With nobody at the mouse or the keys for this long, the battle stands still until someone is. */
const IDLE_MS = 45_000;
/** For a player who wants less motion, it stands still for good once the first volleys are in the air. */
const STILL_TICK = 75;

/** Drifts to and fro behind the battle, low enough to see the loch, the far hills and the sky. */
function fly(camera: Camera, seconds: number): void {
  const yaw = -0.08 + Math.sin(seconds * 0.045) * 0.12;
  camera.lookAt({ x: MAP_MIDDLE - 13, z: MAP_MIDDLE + 26 });
  const from = new Vector3(Math.sin(yaw), 0, Math.cos(yaw)).multiplyScalar(camera.metres);
  camera.yaw = yaw;
  camera.aim(from.add({ ...camera.focus, y: camera.focusY + 15 }), camera.focusY + 8);
}

/** A real Great Battle behind the menus: a master in its Worker, and a replica that only watches. */
class Backdrop {
  private readonly port = new MasterPort();
  private readonly replica: Replica;
  private readonly camera: Camera;
  private readonly easel: Easel;
  private readonly news = new News();
  private running: AbortController | null = null;
  private stirredAt = 0;
  private flownSeconds = 0;

  constructor(
    private readonly field: HTMLElement,
    linkQuality: Quality | null,
  ) {
    const terrain = generateTerrain(BATTLE);
    this.port.start(BATTLE, EMPTY_START, () => this.rest());
    this.replica = new Replica({
      settings: BATTLE,
      terrain,
      link: this.port.attach(0, 0, true),
      salt: 0,
      now,
    });
    this.camera = new Camera(terrain);
    this.camera.lens.fov = 42;
    this.camera.metres = 44;
    this.easel = new Easel(field, linkQuality);
    this.stir();
  }

  /** Someone is there, or has gone. */
  stir(): void {
    this.stirredAt = now();
    if (document.hidden) return this.rest();
    if (this.running) return;
    this.running = new AbortController();
    this.port.hold(this.isStill);
    onFrames(
      this.running.signal,
      () => FRAME_MS,
      (frameMs) => this.paint(frameMs),
    );
  }

  close(): void {
    this.rest();
    this.port.close();
    this.easel.dispose();
  }

  private get isStill(): boolean {
    return reducesMotion.peek() && this.replica.interpolated.playTick > STILL_TICK;
  }

  /** Nothing at all runs after this: no frame, no timer and no tick. */
  private rest(): void {
    this.running?.abort();
    this.running = null;
    this.port.hold(true);
  }

  private paint(frameMs: number): void {
    const { replica, camera, easel, news, field, isStill } = this;
    const { interpolated, projectiles } = replica;
    replica.poll();
    if (!replica.receiver.newest) return;
    if (!isStill) replica.draw();
    // The same figures to and fro would be no less motion, so they stay unseen until the picture is ready.
    if (reducesMotion.peek() && !isStill) return;
    if (!isStill) news.gather(interpolated, projectiles);
    const elapsed = isStill ? 0 : Math.min(frameMs / 1000, 0.25);
    camera.resize(field.clientWidth, field.clientHeight);
    fly(camera, (this.flownSeconds += elapsed));
    easel.pace(frameMs, FRAME_MS);
    easel.draw({
      interpolated,
      projectiles,
      camera,
      ...LOOKS,
      elapsed,
      news: news.take(),
      pointing: NO_POINTING,
      nextZones: [],
      seconds: now() / 1000,
      isCalm: isStill,
    });
    if (isStill || easel.lacksWebGl.peek() || now() - this.stirredAt > IDLE_MS) this.rest();
  }
}

/** Shows a battle in `field` whenever 3D is wanted, until the returned function is called. */
export function startBackdrop(field: HTMLElement, linkQuality: Quality | null): () => void {
  const ended = new AbortController();
  let backdrop: Backdrop | null = null;
  function stir(): void {
    if ((linkQuality ?? settings.peek().quality) !== 'off')
      return (backdrop ??= new Backdrop(field, linkQuality)).stir();
    backdrop?.close();
    backdrop = null;
  }
  for (const name of ['pointermove', 'pointerdown', 'keydown', 'resize', 'visibilitychange'])
    addEventListener(name, stir, { signal: ended.signal, passive: true });
  const stopFollowing = settings.subscribe(stir);
  return () => {
    ended.abort();
    stopFollowing();
    backdrop?.close();
  };
}
