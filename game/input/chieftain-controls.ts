import { COMMAND_ERRORS } from '../../shared/rules/command-errors.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import { isUnit, NO_TARGET, slotOf } from '../../shared/rules/targets.ts';
import { playTick } from '../../shared/state/snapshot.ts';
import { inSteps, type Point } from '../../shared/terrain/mesh.ts';
import type { Camera, Pixel } from '../view/camera.ts';
import type { AbilityAim } from '../view/input-feedback.ts';
import type { InputContext } from './context.ts';
import { ControlScheme } from './control-scheme.ts';
import { unitAt } from './picking.ts';
import type { Selector } from './selector.ts';

/** A generous click radius for targeting an enemy, because a charge is aimed in a hurry. */
const AIM_REACH_PIXELS = 45;
/** How fast the camera closes on a Chieftain, as a share of the remaining distance per second. */
const FOLLOW_RATE = 4;

/** Aims a Chieftain's abilities, and makes the camera follow a Chieftain or the selected unit. */
export class ChieftainControls {
  /** The ability that the next click aims. */
  ability: number | null = null;
  /** The seat whose Chieftain the camera follows, until the player moves it. */
  followed: number | 'selection' | null;
  showsScores = false;
  /** The camera's focus after the last follow step. Any difference means that the player has moved the camera. */
  private lastFocus: Point | null = null;

  constructor(
    private readonly context: InputContext,
    private readonly selector: Selector,
    private readonly camera: Camera,
  ) {
    this.followed =
      context.interpolated().snapshot.buildings.alive.length > 0
        ? null
        : isSpectator(context.seat)
          ? 0
          : context.seat;
  }

  /** He is selected, and no builder is. His abilities then take the place of the buildings, on the card and the keys. */
  get isInHand(): boolean {
    const { snapshot, rules } = this.context.interpolated();
    const { units } = this.selector;
    return (
      units.includes(this.slotOf()) && !units.some((slot) => rules.units[snapshot.units.kind[slot]].isWorker)
    );
  }

  /** Selects him or, if he is selected already, looks at him. */
  select(): void {
    if (this.slotOf() < 0) this.context.hint(COMMAND_ERRORS.noChieftain);
    else if (this.isInHand) this.selector.lookAt([this.slotOf()]);
    else this.selector.select([this.slotOf()]);
  }

  /** The slot of a seat's Chieftain, or -1. */
  slotOf(seat = this.context.seat): number {
    return this.context.chieftainOf(seat).chieftain;
  }

  follow(seat: number | 'selection'): void {
    this.followed = seat;
    this.lastFocus = null;
    if (seat === this.context.seat && this.slotOf() >= 0) this.selector.select([this.slotOf()]);
  }

  /** Starts aiming an ability. A self-targeted ability is used immediately. */
  begin(ability: number): void {
    const { snapshot, rules } = this.context.interpolated();
    if (this.slotOf() < 0) return this.context.hint(COMMAND_ERRORS.noChieftain);
    if (this.context.chieftainOf(this.context.seat).readyTicks[ability] > playTick(snapshot))
      return this.context.hint(COMMAND_ERRORS.notReady);
    if (rules.abilities[ability].aim === 'self') this.use(ability, this.placeOf(this.slotOf()), NO_TARGET);
    else this.ability = ability;
  }

  /**
   * Uses an ability at a click in the viewport or, with no pixel, on the minimap.
   * Aiming continues if it needs an enemy and hits none.
   */
  fire(ability: number, place: Point, pixel: Pixel | null): void {
    if (this.context.interpolated().rules.abilities[ability].aim === 'ground')
      return this.use(ability, place, NO_TARGET);
    const target = pixel ? this.foeAt(pixel) : NO_TARGET;
    if (isUnit(target)) this.use(ability, this.placeOf(slotOf(target)), target);
    else this.context.hint('Choose a foe.');
  }

  aimAt(pointer: Pixel | null): AbilityAim | null {
    const { ability } = this;
    if (ability === null || this.slotOf() < 0) return null;
    const abilityAim = { ability, from: this.placeOf(this.slotOf()), at: null };
    if (!pointer) return abilityAim;
    if (this.context.interpolated().rules.abilities[ability].aim === 'ground')
      return { ...abilityAim, at: this.camera.groundAt(pointer) };
    const foe = this.foeAt(pointer);
    return isUnit(foe) ? { ...abilityAim, at: this.placeOf(slotOf(foe)) } : abilityAim;
  }

  /** Call in each frame, after all other camera movement. Where he is all that a player leads, it selects him if nothing is selected. */
  update(seconds: number): void {
    const { camera, lastFocus, selector } = this;
    if (this.slotOf() < 0) this.ability = null;
    else if (selector.units.length === 0 && this.context.scheme() === ControlScheme.chieftain)
      selector.select([this.slotOf()]);
    if (lastFocus && (lastFocus.x !== camera.focus.x || lastFocus.z !== camera.focus.z))
      this.followed = this.lastFocus = null;
    const slot =
      this.followed === 'selection'
        ? (selector.units.at(0) ?? -1)
        : this.followed === null
          ? -1
          : this.slotOf(this.followed);
    if (slot < 0) return;
    camera.glideTo(this.placeOf(slot), Math.min(1, seconds * FOLLOW_RATE));
    this.lastFocus = { ...camera.focus };
  }

  private use(ability: number, place: Point, target: number): void {
    this.ability = null;
    this.context.send({ type: 'ability', ability, ...inSteps(place), target }, place);
  }

  /** The enemy at a pixel. A Chieftain takes priority over the units around him. */
  private foeAt(pixel: Pixel): number {
    const interpolated = this.context.interpolated();
    const { team, seat } = interpolated.snapshot.units;
    const pick = (isWanted: (slot: number) => boolean): number =>
      unitAt(
        interpolated,
        this.camera,
        pixel,
        (slot) => team[slot] !== this.context.team() && isWanted(slot),
        AIM_REACH_PIXELS,
      );
    return pick((slot) => slot === this.slotOf(seat[slot])) || pick(() => true);
  }

  private placeOf(slot: number): Point {
    const { x, z } = this.context.interpolated();
    return { x: x[slot], z: z[slot] };
  }
}
