/**
 * A target is nothing, a unit or a building, in one small integer: the slot in the high bits, and a tag in the low two.
 */
export const NO_TARGET = 0;

export const unitTarget = (slot: number): number => (slot << 2) | 1;
export const buildingTarget = (slot: number): number => (slot << 2) | 2;

export const isUnit = (target: number): boolean => (target & 3) === 1;
export const isBuilding = (target: number): boolean => (target & 3) === 2;
export const slotOf = (target: number): number => target >> 2;
