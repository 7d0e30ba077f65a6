import { signal } from '@preact/signals';
import { kiltOf } from '../shared/protocol/room.ts';
import type { Replica } from '../shared/replica/replica.ts';
import { registerSlots } from '../shared/rules/modes.ts';
import { Team } from '../shared/rules/scale.ts';
import { teamOf } from '../shared/rules/versus.ts';
import { comingWave } from '../shared/rules/waves.ts';
import type { Point } from '../shared/terrain/mesh.ts';
import type { Quality } from './address.ts';
import { Commander } from './input/commander.ts';
import { listenToKeys } from './input/keyboard.ts';
import { listenToMouse } from './input/mouse.ts';
import type { Post } from './input/post.ts';
import { now, onPulse } from './links/pulse.ts';
import type { Match } from './room/match.ts';
import { Camera } from './view/camera.ts';
import { Diorama } from './view/diorama.ts';
import { drawFlat } from './view/flat.ts';
import type { Frame } from './view/frame.ts';
import { KILTS, NO_KILT } from './view/kilts.ts';
import { drawOverlay } from './view/overlay.ts';
import { above, softPen, type Pen } from './view/pen.ts';

/** Without 3D, the counters are redrawn only this often. */
const FLAT_FRAME_MS = 100;
const MAX_FRAME_SECONDS = 0.25;
/** With no frame for this long, as in a hidden tab, the pulse keeps the picture up to date. */
const NO_FRAMES_MS = 200;
const MARKERS_KEPT = 8;

/** The stage of the match that is on screen, if one is. */
export const stage = signal<Stage | null>(null);

/** Joins a match to the screen and the player's hands: the frame loop, the view and the input. */
export class Stage {
  readonly camera: Camera;
  readonly commander: Commander;
  /** Null with `quality=off`, and where WebGL is missing. */
  readonly diorama: Diorama | null;
  /** The last that was drawn. */
  frame: Frame | null = null;
  private readonly pen: Pen;
  private readonly ended = new AbortController();
  private readonly steerers: ((seconds: number) => void)[];
  private replica: Replica;
  private framedAt = now();
  private paintedAt = 0;
  /** The turn in which the camera was last brought to the player's own units. */
  private foundTurn = -1;

  constructor(
    private readonly field: HTMLElement,
    private readonly match: Match,
    quality: Quality,
    private readonly say: (kind: 'warning' | 'alert', text: string) => void,
  ) {
    const { signal: ended } = this.ended;
    const [scene, overlay] = [0, 1].map(() => field.appendChild(document.createElement('canvas')));
    this.replica = match.shown.peek() ?? match.replica;
    this.camera = new Camera(match.terrain);
    this.diorama = quality === 'off' ? null : tryDiorama(scene, match, quality);
    this.pen = quality === 'low' || !this.diorama ? softPen(overlay) : (overlay.getContext('2d') as Pen);
    if (!this.diorama) scene.remove();
    this.commander = new Commander(this.post(), this.camera);
    this.steerers = [listenToKeys(this.commander, ended), listenToMouse(field, this.commander, ended)];
    addEventListener('resize', () => this.resize(), { signal: ended });
    const keepUp = (): void => void (now() - this.framedAt > NO_FRAMES_MS && this.advance());
    ended.addEventListener('abort', onPulse(NO_FRAMES_MS, keepUp));
    this.resize();
    this.advance();
    requestAnimationFrame(() => this.paint());
  }

  dispose(): void {
    this.ended.abort();
    this.diorama?.dispose();
    this.field.replaceChildren();
  }

  private post(): Post {
    const { match } = this;
    return {
      seat: match.seat,
      team: () => teamOf(match.room.settings.mode, this.replica.picture.snapshot.match.turn, match.seat),
      picture: () => this.replica.picture,
      send: (command, at) => {
        const { commander } = this;
        const hostile = command.type === 'attack' || command.type === 'attackMove';
        if (at)
          commander.markers = [...commander.markers, { x: at.x, z: at.z, hostile, at: now() / 1000 }].slice(
            -MARKERS_KEPT,
          );
        match.command(command);
      },
      ping: (at) => match.replica.ping(at),
      hint: (text) => this.say('warning', text),
    };
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.field;
    const ratio = Math.min(devicePixelRatio, 2);
    this.camera.resize(width, height);
    this.diorama?.resize(width, height);
    Object.assign(this.pen.canvas, { width: width * ratio, height: height * ratio });
    this.pen.scale(ratio, ratio);
  }

  private advance(): void {
    const { commander, camera } = this;
    this.replica = this.match.shown.peek() ?? this.replica;
    this.replica.focus = camera.focus;
    this.replica.draw();
    const { snapshot } = this.replica.picture;
    if (this.foundTurn !== snapshot.match.turn && commander.selector.lookAt(commander.selector.own)) {
      this.foundTurn = snapshot.match.turn;
      commander.cancel();
      commander.recruiter.zone = 0;
    }
    if (commander.post.team() !== Team.clans || snapshot.buildings.alive.length === 0) return;
    const isInView = (place: Point): boolean => {
      const pixel = this.frame && above(this.frame, place, 1);
      return !pixel ? !this.frame : camera.shows(pixel);
    };
    const alert = commander.alarms.watch(snapshot, now() / 1000, isInView);
    if (alert) this.say('alert', alert);
  }

  private paint(): void {
    if (this.ended.signal.aborted) return;
    requestAnimationFrame(() => this.paint());
    const { camera, diorama, pen, commander, match } = this;
    const elapsed = Math.min((now() - this.framedAt) / 1000, MAX_FRAME_SECONDS);
    this.framedAt = now();
    this.advance();
    for (const steer of this.steerers) steer(elapsed);
    camera.update(elapsed);
    if (!diorama && now() - this.paintedAt < FLAT_FRAME_MS) return;
    this.paintedAt = now();

    const { picture, volley } = this.replica;
    const kilts = KILTS.map((_, seat) => KILTS[kiltOf(match.room, seat)]);
    const frame: Frame = (this.frame = {
      picture,
      volley,
      camera,
      pointing: commander.pointing,
      nextZones:
        comingWave(match.room.settings, picture.snapshot.match, match.terrain.spawnZones.length)?.zones ?? [],
      kiltOf: (seat) => kilts.at(seat) ?? NO_KILT,
      seconds: now() / 1000,
      elapsed,
    });
    this.field.style.cursor = commander.aiming ? 'crosshair' : '';
    pen.clearRect(0, 0, camera.width, camera.height);
    if (diorama) diorama.draw(frame);
    else drawFlat(pen, frame);
    drawOverlay(pen, frame);
  }
}

function tryDiorama(
  canvas: HTMLCanvasElement,
  match: Match,
  quality: Exclude<Quality, 'off'>,
): Diorama | null {
  try {
    return new Diorama(canvas, match.terrain, registerSlots(match.room.settings), quality);
  } catch {
    return null;
  }
}
