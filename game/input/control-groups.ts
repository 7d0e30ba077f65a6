import type { Camera } from '../view/camera.ts';
import type { InputContext } from './context.ts';
import { Selection } from './selection.ts';
import type { Selector } from './selector.ts';

interface ControlGroup {
  members: Selection;
  building: Selection;
  /** A Chieftain stays in his groups when he respawns, which a Selection alone would not allow. */
  hasChieftain: boolean;
}

/** Numbered selections, of units or of buildings. */
export class ControlGroups {
  private readonly groups = new Map<number, ControlGroup>();

  constructor(
    private readonly context: InputContext,
    private readonly selector: Selector,
    private readonly camera: Camera,
  ) {}

  set(number: number): void {
    const { snapshot } = this.context.interpolated();
    const hasBuildings = this.selector.buildings.length > 0;
    if (this.selector.units.length === 0 && !hasBuildings)
      return this.context.hint(`Select something to put in group ${number}.`);
    const [members, building] = [new Selection(), new Selection()];
    members.set(snapshot.units, hasBuildings ? [] : this.selector.units);
    building.set(snapshot.buildings, this.selector.buildings);
    const kept = hasBuildings && this.groups.get(number);
    if (kept && kept.members.slots(snapshot.units).length > 0)
      return this.context.hint(`Group ${number} has units in it. Choose another for a building.`);
    this.groups.set(number, {
      members,
      building,
      hasChieftain: this.selector.units.includes(this.context.chieftainOf(this.context.seat).chieftain),
    });
  }

  recall(number: number, centresCamera: boolean): void {
    const { snapshot } = this.context.interpolated();
    const group = this.groups.get(number);
    const slots = group?.members.slots(snapshot.units) ?? [];
    const chieftain = group?.hasChieftain ? this.context.chieftainOf(this.context.seat).chieftain : -1;
    if (chieftain >= 0 && !slots.includes(chieftain)) slots.push(chieftain);
    const buildings = group?.building.slots(snapshot.buildings) ?? [];
    const building = buildings.at(0);
    if (building !== undefined) {
      this.selector.selectBuildings(buildings);
      if (centresCamera)
        this.camera.lookAt({ x: snapshot.buildings.x[building], z: snapshot.buildings.z[building] });
    } else if (slots.length > 0) {
      this.selector.select(slots);
      if (centresCamera) this.selector.lookAt(slots);
    } else {
      this.context.hint(`Group ${number} is empty. Shift and ${number} sets it.`);
    }
  }
}
