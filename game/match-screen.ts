import type { ReadonlySignal } from '@preact/signals';
import { chieftainIn } from '../shared/modes/mode.ts';
import { hasLargeRegister, modeOf } from '../shared/modes/registry.ts';
import type { RoomState } from '../shared/protocol/room-state.ts';
import { COMMAND_ERRORS } from '../shared/rules/command-errors.ts';
import { Outcome } from '../shared/rules/match.ts';
import { isSpectator, MAX_SPEED, Team } from '../shared/rules/scale.ts';
import type { Snapshot } from '../shared/state/snapshot.ts';
import { heightAt, type Point } from '../shared/terrain/mesh.ts';
import type { Quality } from './address.ts';
import { audio } from './audio/audio-system.ts';
import type { Repertoire } from './audio/music/tunes.ts';
import { Commander } from './input/commander.ts';
import type { InputContext } from './input/context.ts';
import { ControlScheme } from './input/control-scheme.ts';
import { listenToDevices } from './input/devices/listeners.ts';
import { whyHeld } from './input/held-orders.ts';
import { loadLand } from './lands/load.ts';
import type { ModeUi } from './modes/mode-ui.ts';
import { hasWon } from './outcome.ts';
import { playerLooksOf } from './player-looks.ts';
import { addProgress } from './progress/store.ts';
import { now, onTimer } from './session/links/timer.ts';
import { reducesMotion, settings } from './settings.ts';
import type { Picture, ShownMatch } from './shown-match.ts';
import { Camera } from './view/camera.ts';
import { EventDetector } from './view/event-detector.ts';
import { onFrames } from './view/frame-loop.ts';
import type { Frame, PlayerLooks } from './view/frame.ts';
import type { ModeScene } from './view/mode-scene.ts';
import { Overlay } from './view/overlay/overlay.ts';
import type { QualitySelector } from './view/quality/selector.ts';
import { Renderer } from './view/renderer.ts';
import { unitsInView } from './view/units-in-view.ts';

/** The frame interval without 3D. Such a machine probably has no GPU, so each frame is composited in software. */
const FLAT_FRAME_MS = 125;
/** The shortest frame interval while the match is paused or over, whatever the player's frame cap. */
const INACTIVE_FRAME_MS = 1000 / 30;
const MAX_FRAME_SECONDS = 0.25;
/** With no frame for this long, as in a hidden tab, a timer advances the interpolated state instead. */
const NO_FRAMES_MS = 200;
const MAX_MARKERS = 8;
/** The camera's distance that shows a tower's whole range. On a small screen that would make the men too small to tap. */
const TOWER_VIEW_METRES = 106;
const SMALL_SCREEN_PIXELS = 600;

/** Connects a match to rendering, audio and input, and runs its frame loop. */
export class MatchScreen {
  readonly camera: Camera;
  readonly commander: Commander;
  readonly modeScene: ModeScene;

  private readonly renderer: Renderer;
  private readonly overlay: Overlay;
  private readonly eventDetector = new EventDetector();
  private readonly paintListeners = new Set<(frame: Frame) => void>();
  private readonly ended = new AbortController();
  private readonly moveCamera: (seconds: number) => void;
  private readonly inView: Uint16Array;
  private picture: Picture;
  private cachedLooks: { room: RoomState; looks: PlayerLooks } | null = null;
  private wasOver = false;
  private music?: Repertoire;
  private lastFrameAtMs = now();
  /** The turn in which the camera was last centred on the player's units. */
  private centredTurn = -1;
  /** Where that was, if only a part of the army had arrived. */
  private earlyFocus: Point | null = null;

  constructor(
    private readonly viewport: HTMLElement,
    private readonly match: ShownMatch,
    private readonly modeUi: ModeUi,
    quality: QualitySelector,
    private readonly notify: (kind: 'warning' | 'alert', text: string) => void,
    private readonly confirm: InputContext['confirm'],
  ) {
    const { signal: ended } = this.ended;
    this.camera = new Camera(match.terrain);
    this.picture = match.advance(this.camera.report);
    const showsRanges = match.setup.mode.hasBuildings && viewport.clientHeight >= SMALL_SCREEN_PIXELS;
    this.camera.metres =
      modeUi.openingMetres?.(match.room.settings) ?? (showsRanges ? TOWER_VIEW_METRES : this.camera.metres);
    this.camera.footprints = (): Int16Array => this.picture.interpolated.footprints;
    this.inView = new Uint16Array(match.setup.schema.units.rows);
    this.modeScene = modeUi.scene ?? {};

    viewport.dataset.land = match.setup.rules.ground.land;
    this.renderer = new Renderer(viewport, quality, this.modeScene, null);
    void loadLand(match.setup.rules.ground.land).then((land) => {
      [this.renderer.look, this.music] = [land?.look ?? null, land?.music];
      if (!land && !ended.aborted)
        notify('alert', 'This land could not be loaded, so it is drawn flat. Reload to try again.');
    });
    this.overlay = new Overlay(viewport, this.modeScene);
    this.commander = new Commander(this.context(), this.camera);
    this.moveCamera = listenToDevices(viewport, this.commander, ended);
    const resize = (): void => this.camera.resize(viewport.clientWidth, viewport.clientHeight);
    addEventListener('resize', resize, { signal: ended });
    const advanceIfStalled = (): void => void (now() - this.lastFrameAtMs > NO_FRAMES_MS && this.advance());
    ended.addEventListener('abort', onTimer(NO_FRAMES_MS, advanceIfStalled));
    resize();
    this.advance();
    onFrames(
      ended,
      () => this.capMs,
      (frameMs) => this.paint(frameMs),
    );
  }

  /** The quality level in use. */
  get quality(): ReadonlySignal<Quality> {
    return this.renderer.quality;
  }

  get lacksWebGl(): ReadonlySignal<boolean> {
    return this.renderer.lacksWebGl;
  }

  get drawCalls(): number {
    return this.renderer.drawCalls;
  }

  /** Calls `listener` with each frame that is drawn, until the returned function is called. */
  onPaint(listener: (frame: Frame) => void): () => void {
    this.paintListeners.add(listener);
    return () => this.paintListeners.delete(listener);
  }

  /** Calls `use` with the canvas of the scene, in 3D or flat, while that holds the next frame. */
  withScene<Result>(use: (scene: HTMLCanvasElement) => Promise<Result>): Promise<Result> {
    return new Promise((resolve) => {
      const stop = this.onPaint(() => {
        stop();
        resolve(use(this.viewport.querySelector('canvas') as HTMLCanvasElement));
      });
    });
  }

  dispose(): void {
    this.ended.abort();
    this.renderer.dispose();
    this.viewport.replaceChildren();
    audio.leaveMatch();
  }

  private get capMs(): number {
    if (this.renderer.quality.peek() === 'off') return FLAT_FRAME_MS;
    const { paused, outcome } = this.picture.interpolated.snapshot.match;
    const { frameCap } = settings.peek();
    return Math.max(frameCap && 1000 / frameCap, paused || outcome !== Outcome.open ? INACTIVE_FRAME_MS : 0);
  }

  private get looks(): PlayerLooks {
    const { room, seat } = this.match;
    if (this.cachedLooks?.room !== room) this.cachedLooks = { room, looks: playerLooksOf(room, seat) };
    return this.cachedLooks.looks;
  }

  private context(): InputContext {
    const { match } = this;
    const { settings } = match.room;
    const team = (): number =>
      isSpectator(match.seat)
        ? Team.clans
        : modeOf(settings).teamOf(match.seat, this.picture.interpolated.snapshot.match);
    return {
      seat: match.seat,
      team,
      scheme: () =>
        isSpectator(match.seat) ? ControlScheme.spectator : (this.modeUi.controlScheme ?? team()),
      chieftainOf: (seat) => chieftainIn(modeOf(settings), this.picture.interpolated.snapshot, seat),
      interpolated: () => this.picture.interpolated,
      send: (command, at) => {
        const { commander } = this;
        const hostile = ['attack', 'attackMove', 'ability'].includes(command.type);
        if (at && match.isLive && !this.picture.interpolated.snapshot.match.paused)
          commander.markers = [...commander.markers, { x: at.x, z: at.z, hostile, at: now() / 1000 }].slice(
            -MAX_MARKERS,
          );
        const reason = match.command(command) ?? whyHeld(commander.context, command);
        if (reason) this.notify('warning', reason);
      },
      nextSpeed: () =>
        match.setup.mode.hasSpeeds
          ? match.speeds?.ask((match.speeds.asked % MAX_SPEED) + 1)
          : this.notify('warning', COMMAND_ERRORS.notHere),
      ping: (at) => match.ping(at),
      confirm: this.confirm,
      hint: (text) => this.notify('warning', text),
    };
  }

  private advance(): void {
    const { commander, camera } = this;
    this.picture = this.match.advance(camera.report);
    commander.sent.update();
    const { snapshot, terrain } = this.picture.interpolated;
    this.keepResult(snapshot);
    const turn = this.modeUi.turnOf?.(snapshot) ?? 0;
    if (this.centredTurn !== turn && commander.selector.lookAt(commander.selector.own)) {
      this.centredTurn = turn;
      commander.cancel();
      commander.recruiter.zone = 0;
      this.earlyFocus = snapshot.tick < this.picture.wholeTick ? { ...camera.focus } : null;
    }
    if (this.earlyFocus && snapshot.tick >= this.picture.wholeTick) {
      const isUnmoved = camera.focus.x === this.earlyFocus.x && camera.focus.z === this.earlyFocus.z;
      if (isUnmoved && hasLargeRegister(this.match.room.settings))
        commander.selector.lookAt(commander.selector.own);
      this.earlyFocus = null;
    }
    if (commander.context.team() !== Team.clans || snapshot.buildings.alive.length === 0) return;
    const isInView = ({ x, z }: Point): boolean => camera.sees(x, heightAt(terrain, x, z) + 1, z, 0);
    const alert = commander.alerts.watch(this.picture.interpolated, now() / 1000, isInView);
    if (alert) this.notify('alert', alert);
  }

  /** Here, and not on the result screen, which a hidden tab does not draw. */
  private keepResult(snapshot: Snapshot): void {
    const { room, seat } = this.match;
    const isOver = snapshot.match.outcome !== Outcome.open;
    const gained =
      isOver && !this.wasOver && !isSpectator(seat) && this.modeUi.result?.progress?.({ room, snapshot });
    if (gained) addProgress(gained);
    this.wasOver = isOver;
  }

  private paint(frameMs: number): void {
    const { camera, renderer, commander, match } = this;
    const seconds = Math.min(frameMs / 1000, MAX_FRAME_SECONDS);
    this.lastFrameAtMs = now();
    this.advance();
    const { interpolated, projectiles } = this.picture;
    this.eventDetector.detect(interpolated, projectiles, this.picture.wholeTick);
    this.moveCamera(seconds);
    commander.chieftain.update(seconds);
    camera.update(seconds);

    const frame: Frame = {
      rules: interpolated.rules,
      interpolated,
      projectiles,
      events: this.eventDetector.take(),
      camera,
      inView: unitsInView(interpolated, camera, this.inView),
      feedback: commander.feedback,
      nextZones: this.modeUi.nextZones?.(interpolated, match.room.settings) ?? [],
      ...this.looks,
      seconds: now() / 1000,
      deltaSeconds: interpolated.snapshot.match.paused ? 0 : seconds * match.speed,
      isMotionReduced: reducesMotion.peek(),
    };
    this.viewport.style.cursor = commander.isAiming ? 'crosshair' : '';
    renderer.recordFrameTime(frameMs, this.capMs);
    const isFlat = !renderer.draw(frame);
    this.overlay.draw(frame, isFlat, isFlat || renderer.quality.peek() === 'low');
    const team = commander.context.team();
    audio.update(
      frame,
      { team, hasWon: hasWon(modeOf(match.room.settings), interpolated.snapshot.match, team) },
      this.modeUi.audio,
      this.music,
    );
    for (const listener of this.paintListeners) listener(frame);
  }
}
