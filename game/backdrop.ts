import { Vector3 } from 'three';
import { setupOf, terrainOf, DEFAULT_SETTINGS } from '../shared/modes/registry.ts';
import { EMPTY_START, type MigrationState } from '../shared/netcode/migration/migration-state.ts';
import type { Input } from '../shared/protocol/commands.ts';
import { Replica } from '../shared/replica/replica.ts';
import { Outcome } from '../shared/rules/match.ts';
import { MAP_MIDDLE } from '../shared/rules/scale.ts';
import type { MatchSettings } from '../shared/rules/settings.ts';
import { BACKDROP, BACKDROP_SCENE } from './modes/registry.ts';
import { MasterPort } from './session/links/master-port.ts';
import { now } from './session/links/timer.ts';
import { reducesMotion, settings } from './settings.ts';
import { Camera } from './view/camera.ts';
import { EventDetector } from './view/event-detector.ts';
import { onFrames } from './view/frame-loop.ts';
import type { PlayerLooks } from './view/frame.ts';
import { NO_FEEDBACK } from './view/input-feedback.ts';
import { KILTS, NO_KILT } from './view/kilts.ts';
import type { QualitySelector } from './view/quality/selector.ts';
import { Renderer } from './view/renderer.ts';
import { HIGHLANDS } from './view/terrain/highlands.ts';
import { unitsInView } from './view/units-in-view.ts';

const BATTLE: MatchSettings = { ...DEFAULT_SETTINGS, ...BACKDROP };
const LOOKS: PlayerLooks = {
  seats: [],
  kiltOf: (seat) => (seat === 0 ? KILTS[0] : NO_KILT),
  nameOf: () => '',
  isFoe: () => false,
};
const FRAME_MS = 1000 / 30;
/** After this long without input, the battle is suspended until the next input. */
const IDLE_MS = 45_000;
/** The master first plays up to this tick, when the horde is at the walls. The night is called at once. */
const OPENING: MigrationState<Input> = {
  ...EMPTY_START,
  tick: 690,
  log: [
    { tick: 1, input: { seat: 0, seenTick: 0, command: { type: 'arrive' } } },
    { tick: 70, input: { seat: 0, seenTick: 0, command: { type: 'callWave', wave: 0 } } },
  ],
};
/** With reduced motion, the battle freezes at this tick, when the first volleys are in the air. */
const FREEZE_TICK = OPENING.tick + 75;

/** Swings the camera slowly behind the fort, low enough to show the far hills and the sky. */
function flyCamera(camera: Camera, seconds: number): void {
  const yaw = -0.08 + Math.sin(seconds * 0.045) * 0.12;
  camera.lookAt({ x: MAP_MIDDLE - 14, z: MAP_MIDDLE + 14 });
  const from = new Vector3(Math.sin(yaw), 0, Math.cos(yaw)).multiplyScalar(camera.metres);
  camera.yaw = yaw;
  camera.aim(from.add({ ...camera.focus, y: camera.focusY + 27 }), camera.focusY + 6);
}

/** A real Siege behind the menus: a master in its Worker, and a replica that sends no commands. */
class Backdrop {
  private readonly port = new MasterPort();
  private readonly replica: Replica;
  private readonly camera: Camera;
  private readonly renderer: Renderer;
  private readonly eventDetector = new EventDetector();
  private running: AbortController | null = null;
  private lastActiveAt = 0;
  private flownSeconds = 0;

  constructor(
    private readonly viewport: HTMLElement,
    quality: QualitySelector,
  ) {
    const terrain = terrainOf(BATTLE);
    this.port.start(BATTLE, OPENING, () => this.suspend());
    this.replica = new Replica({
      setup: setupOf(BATTLE),
      terrain,
      link: this.port.attach(0, 0, true),
      salt: 0,
      now,
    });
    this.camera = new Camera(terrain);
    this.camera.perspective.fov = 42;
    this.camera.metres = 72;
    this.renderer = new Renderer(viewport, quality, BACKDROP_SCENE, HIGHLANDS);
    this.onActivity();
  }

  /** Resumes the battle on input, or suspends it if the tab has been hidden. */
  onActivity(): void {
    this.lastActiveAt = now();
    if (document.hidden) return this.suspend();
    if (this.running) return;
    this.running = new AbortController();
    this.port.hold(this.isFrozen);
    onFrames(
      this.running.signal,
      () => FRAME_MS,
      (frameMs) => this.paint(frameMs),
    );
  }

  /** The siege has been won or lost. */
  get isOver(): boolean {
    return this.replica.interpolated.snapshot.match.outcome !== Outcome.open;
  }

  close(): void {
    this.suspend();
    this.port.close();
    this.renderer.dispose();
  }

  private get isFrozen(): boolean {
    return reducesMotion.peek() && this.replica.interpolated.playTick > FREEZE_TICK;
  }

  /** Stops all work: no frame, timer or tick runs after this. */
  private suspend(): void {
    this.running?.abort();
    this.running = null;
    this.port.hold(true);
  }

  private paint(frameMs: number): void {
    const { replica, camera, renderer, eventDetector, viewport, isFrozen } = this;
    const { interpolated, projectiles } = replica;
    replica.poll();
    if (!replica.receiver.newest) return;
    if (!isFrozen) replica.draw();
    // With reduced motion, nothing is drawn until the battle has reached its frozen frame.
    if (reducesMotion.peek() && !isFrozen) return;
    if (!isFrozen) eventDetector.detect(interpolated, projectiles);
    const deltaSeconds = isFrozen ? 0 : Math.min(frameMs / 1000, 0.25);
    camera.resize(viewport.clientWidth, viewport.clientHeight);
    flyCamera(camera, (this.flownSeconds += deltaSeconds));
    renderer.recordFrameTime(frameMs, FRAME_MS);
    renderer.draw({
      rules: interpolated.rules,
      interpolated,
      projectiles,
      camera,
      inView: unitsInView(interpolated, camera, new Uint16Array(interpolated.x.length)),
      ...LOOKS,
      deltaSeconds,
      events: eventDetector.take(),
      feedback: NO_FEEDBACK,
      nextZones: [],
      seconds: now() / 1000,
      isMotionReduced: isFrozen,
    });
    if (isFrozen || renderer.lacksWebGl.peek() || now() - this.lastActiveAt > IDLE_MS) this.suspend();
  }
}

/** Shows a battle in `field` whenever 3D is enabled, until the returned function is called. */
export function startBackdrop(viewport: HTMLElement, quality: QualitySelector): () => void {
  const ended = new AbortController();
  let backdrop: Backdrop | null = null;
  function onActivity(): void {
    if (quality.wanted === 'off' || backdrop?.isOver) {
      backdrop?.close();
      backdrop = null;
    }
    if (quality.wanted !== 'off') (backdrop ??= new Backdrop(viewport, quality)).onActivity();
  }
  for (const name of ['pointermove', 'pointerdown', 'keydown', 'resize', 'visibilitychange'])
    addEventListener(name, onActivity, { signal: ended.signal, passive: true });
  const unsubscribe = settings.subscribe(onActivity);
  return () => {
    ended.abort();
    unsubscribe();
    backdrop?.close();
  };
}
