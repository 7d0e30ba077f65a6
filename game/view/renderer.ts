import { signal } from '@preact/signals';
import type { Quality } from '../address.ts';
import type { Frame } from './frame.ts';
import type { LandLook } from './land-look.ts';
import type { ModeScene } from './mode-scene.ts';
import { QUALITY_PRESETS, type PresetName } from './quality/presets.ts';
import type { QualitySelector } from './quality/selector.ts';
import type { QualityLevel } from './quality/tuner.ts';
import { Scene3d } from './scene-3d.ts';

/** After a context loss, the delay before each attempt to get a new one. The last delay repeats. */
const RETRY_SECONDS = [0.2, 1, 3, 10];

/** Keeps a Scene3d on a canvas in `field`, and rebuilds it when the quality changes or the WebGL context is lost. */
export class Renderer {
  /** The quality that is being drawn now. */
  readonly quality = signal<Quality>('off');
  /** 3D is wanted, but this browser has no WebGL. */
  readonly lacksWebGl = signal(false);
  private mounted: { scene: Scene3d; context: WebGL2RenderingContext; size: string } | null = null;
  private failures = 0;
  private retryAt = 0;

  constructor(
    private readonly field: HTMLElement,
    private readonly selector: QualitySelector,
    private readonly mode: ModeScene,
    /** Until there is one, nothing is drawn in 3D. */
    public look: LandLook | null,
  ) {}

  get drawCalls(): number {
    return this.mounted?.scene.drawCalls ?? 0;
  }

  /** `frameMs` is the time since the last frame, and `capMs` the minimum that the frame cap allows. */
  recordFrameTime(frameMs: number, capMs: number): void {
    if (this.mounted) this.selector.recordFrame(frameMs, capMs);
  }

  /** Returns false if 3D is off or unavailable. */
  draw(frame: Frame): boolean {
    if (this.mounted?.context.isContextLost()) this.scheduleRetry(frame);
    const level = this.selectLevel();
    if (this.quality.peek() !== level?.preset) this.dispose();
    if (level && this.look && !this.mounted && frame.seconds >= this.retryAt)
      this.mount(frame, level.preset, this.look);
    if (!level || !this.mounted) return false;

    const size = [
      frame.camera.width,
      frame.camera.height,
      Math.min(devicePixelRatio, level.pixelRatio),
    ] as const;
    if (this.mounted.size !== size.join()) this.mounted.scene.resize(...size);
    this.mounted.size = size.join();
    this.mounted.scene.draw(frame);
    return true;
  }

  dispose(): void {
    if (!this.mounted) return;
    const { scene, context } = this.mounted;
    scene.dispose();
    // A browser allows only a few contexts, and would otherwise keep this one until garbage collection.
    context.getExtension('WEBGL_lose_context')?.loseContext();
    (context.canvas as HTMLCanvasElement).remove();
    this.mounted = null;
    this.quality.value = 'off';
  }

  /** Null for no 3D. */
  private selectLevel(): QualityLevel | null {
    if (this.selector.wanted === 'off' || this.lacksWebGl.peek()) return null;
    const level = this.selector.select();
    if (!level) this.lacksWebGl.value = true;
    return level;
  }

  /**
   * Always uses a new canvas: antialiasing cannot be changed on an old one, and a lost context may never be
   * restored.
   */
  private mount(frame: Frame, name: PresetName, look: LandLook): void {
    const canvas = document.createElement('canvas');
    const context = canvas.getContext('webgl2', {
      antialias: !QUALITY_PRESETS[name].isLowDetail,
      alpha: false,
      powerPreference: 'high-performance',
    });
    if (!context) return this.scheduleRetry(frame);
    this.mounted = {
      scene: new Scene3d(context, frame.interpolated, QUALITY_PRESETS[name], this.mode, look),
      context,
      size: '',
    };
    this.field.prepend(canvas);
    this.quality.value = name;
  }

  private scheduleRetry({ seconds }: Frame): void {
    this.dispose();
    this.retryAt = seconds + RETRY_SECONDS[Math.min(this.failures++, RETRY_SECONDS.length - 1)];
  }
}
