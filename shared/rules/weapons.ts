interface Reach {
  rangeMetres: number;
  reloadTicks: number;
}

export interface Blow extends Reach {
  type: 'blow';
  damage: number;
}

export interface Throw extends Reach {
  type: 'throw';
  projectile: number;
  minRangeMetres: number;
  /** How far a throw may stray, for each metre that it covers. */
  scatter: number;
}

export type Weapon = Blow | Throw;
