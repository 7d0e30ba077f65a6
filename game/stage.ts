import { signal } from '@preact/signals';
import type { Replica } from '../shared/replica/replica.ts';
import type { Quality } from './address.ts';
import { Commander, type Post } from './input/commander.ts';
import { listenToKeys } from './input/keyboard.ts';
import { listenToMouse } from './input/mouse.ts';
import { now, onPulse } from './links/pulse.ts';
import type { Match } from './room/match.ts';
import { Camera } from './view/camera.ts';
import { Diorama } from './view/diorama.ts';
import { drawFlat } from './view/flat.ts';
import type { Frame } from './view/frame.ts';
import { KILTS, NO_KILT } from './view/kilts.ts';
import { drawOverlay, type Pen } from './view/overlay.ts';

/** Without 3D, the counters are redrawn only this often. */
const FLAT_FRAME_MS = 66;
const MAX_FRAME_SECONDS = 0.25;
/** With no frame for this long, as in a hidden tab, the pulse keeps the picture up to date. */
const NO_FRAMES_MS = 200;

/** The stage of the match that is on screen, if one is. */
export const stage = signal<Stage | null>(null);

/** Joins a match to the screen and the player's hands: the frame loop, the view and the input. */
export class Stage {
  readonly camera: Camera;
  readonly commander: Commander;
  /** Null with `quality=off`, and where WebGL is missing. */
  readonly diorama: Diorama | null;
  private readonly pen: Pen;
  private readonly ended = new AbortController();
  private readonly steer: (seconds: number) => void;
  private replica: Replica;
  private framedAt = now();
  private paintedAt = 0;
  private hasFoundOwn = false;

  constructor(
    private readonly field: HTMLElement,
    private readonly match: Match,
    quality: Quality,
    hint: Post['hint'],
  ) {
    const { signal: ended } = this.ended;
    const [scene, overlay] = [0, 1].map(() => field.appendChild(document.createElement('canvas')));
    this.pen = overlay.getContext('2d') as Pen;
    this.replica = match.shown.peek() ?? match.replica;
    this.camera = new Camera(match.terrain);
    this.diorama = quality === 'off' ? null : tryDiorama(scene, match, quality);
    const post: Post = {
      seat: match.seat,
      picture: () => this.replica.picture,
      send: (it) => match.command(it),
      hint,
    };
    this.commander = new Commander(post, this.camera);
    this.steer = listenToKeys(this.commander, ended);
    listenToMouse(field, this.commander, ended);
    addEventListener('resize', () => this.resize(), { signal: ended });
    const keepUp = (): void => void (now() - this.framedAt > NO_FRAMES_MS && this.advance());
    ended.addEventListener('abort', onPulse(NO_FRAMES_MS, keepUp));
    this.resize();
    this.advance();
    requestAnimationFrame(() => this.frame());
  }

  dispose(): void {
    this.ended.abort();
    this.diorama?.dispose();
    this.field.replaceChildren();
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
    this.replica = this.match.shown.peek() ?? this.replica;
    this.replica.draw();
    if (!this.hasFoundOwn) this.hasFoundOwn = this.commander.lookAtOwn();
  }

  private frame(): void {
    if (this.ended.signal.aborted) return;
    requestAnimationFrame(() => this.frame());
    const { camera, diorama, pen } = this;
    const elapsed = Math.min((now() - this.framedAt) / 1000, MAX_FRAME_SECONDS);
    this.framedAt = now();
    this.advance();
    this.steer(elapsed);
    camera.update(elapsed);
    if (!diorama && now() - this.paintedAt < FLAT_FRAME_MS) return;
    this.paintedAt = now();

    const { picture, volley } = this.replica;
    const { pointing } = this.commander;
    const kiltOf: Frame['kiltOf'] = (seat) => KILTS.at(seat) ?? NO_KILT;
    const frame: Frame = { picture, volley, camera, pointing, kiltOf, seconds: now() / 1000, elapsed };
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
    return new Diorama(canvas, match.terrain, quality);
  } catch {
    return null;
  }
}
