import { BuildingKind } from '../../shared/rules/buildings.ts';
import { COMMAND_ERRORS } from '../../shared/rules/command-errors.ts';
import { toSteps } from '../../shared/rules/scale.ts';
import { snapToGrid } from '../../shared/terrain/footprints.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import { costOf, planPlots, type Plot } from '../../shared/terrain/placement.ts';
import type { BuildPreview } from '../view/input-feedback.ts';
import type { InputContext } from './context.ts';
import type { Selector } from './selector.ts';

/** Building placement: the ghost under the pointer, dragging out a wall, and sending the build command. */
export class Builder {
  /** The kind of building that the next click places. */
  kind: number | null = null;
  /** The ghost's position during touch input. Touch has no hover, so the ghost stays there until it is confirmed. */
  pinned: Point | null = null;
  /** Where the drag of a dyke began. */
  private anchor: Point | null = null;
  private planned: { key: string; buildings: unknown; plots: Plot[] } | null = null;

  constructor(
    private readonly context: InputContext,
    private readonly selector: Selector,
  ) {}

  begin(kind: number): void {
    if (this.context.interpolated().snapshot.buildings.alive.length === 0)
      return this.context.hint(COMMAND_ERRORS.notHere);
    this.kind = kind;
  }

  cancel(): void {
    this.kind = this.anchor = this.pinned = null;
  }

  /** Makes the ghost follow the mouse again. */
  unpin(): void {
    if (this.pinned) this.anchor = this.pinned = null;
  }

  confirm(): void {
    if (this.pinned) this.order(this.pinned, false);
  }

  press(ground: Point): void {
    this.anchor = this.kind === BuildingKind.dyke ? ground : null;
  }

  /** With `queue`, the order follows the builders' others, and placement continues for another building. */
  release(ground: Point, queue: boolean): void {
    this.order(ground, queue);
    this.anchor = null;
  }

  private order(ground: Point, queue: boolean): void {
    const buildPreview = this.previewAt(ground);
    const { kind, context } = this;
    const from = this.anchor ?? ground;
    if (kind === null || !buildPreview) return;
    if (buildPreview.problem) return context.hint(buildPreview.problem);
    const units = this.selector.workersFor(from, kind === BuildingKind.factory ? 4 : 2);
    if (units.length === 0) return context.hint('You have no Scotsman free to build it.');
    const [x, z, toX, toZ] = [from.x, from.z, ground.x, ground.z].map((metres) =>
      toSteps(snapToGrid(context.interpolated().rules, kind, metres)),
    );
    context.send({ type: 'build', units, queue, kind, x, z, toX, toZ }, from);
    if (!queue) this.cancel();
  }

  previewAt(ground: Point): BuildPreview | null {
    const { kind } = this;
    if (kind === null) return null;
    const { terrain, snapshot, rules } = this.context.interpolated();
    const { buildings, match } = snapshot;
    const from = this.anchor ?? ground;
    const key = [
      kind,
      ...[from.x, from.z, ground.x, ground.z].map((metres) => snapToGrid(rules, kind, metres)),
    ].join();
    if (this.planned?.key !== key || this.planned.buildings !== buildings) {
      this.planned = { key, buildings, plots: planPlots(rules, terrain, buildings, kind, from, ground) };
    }
    const { plots } = this.planned;
    const cost = costOf(rules, plots);
    const problem = plots.every((plot) => plot.error)
      ? plots[0].error
      : match.money < cost
        ? 'tooDear'
        : null;
    return {
      plots,
      label: `${rules.buildings[kind].title}: ${cost}`,
      problem: problem && COMMAND_ERRORS[problem],
    };
  }
}
