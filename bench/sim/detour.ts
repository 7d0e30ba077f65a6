import { Crowd, init, NavMeshQuery, type CrowdAgent } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { TICK_SECONDS } from '../../shared/rules/scale.ts';
import { DEFAULT_UNITS } from '../../shared/rules/units.ts';
import { navigationOf, type World } from '../../shared/sim/world.ts';
import { heightAt, triangles } from '../../shared/terrain/mesh.ts';
import type { UnitState } from '../harness/workload.ts';

/** `DT_CROWD_SEPARATION` alone, which is all that our units do. Velocity obstacles and path smoothing would slow it. */
const SEPARATION = 4;

const FOLLOWED = ['alive', 'generation', 'kind', 'x', 'z', 'goalX', 'goalZ'] as const;
type Goals = Pick<World['units'], (typeof FOLLOWED)[number]>;

/** A copy of what the crowd needs of one tick, to play it later. */
export const goalsOf = ({ units }: World): Goals =>
  Object.fromEntries(FOLLOWED.map((name) => [name, units[name].slice()])) as Goals;

/** DetourCrowd, on the same terrain, with an agent for each unit that walks to that unit's goals. */
export class DetourCrowd {
  private readonly agents: (CrowdAgent | undefined)[] = [];
  private readonly generations: number[] = [];
  private readonly goals: string[] = [];

  private constructor(
    private readonly world: World,
    private readonly crowd: Crowd,
    private readonly query: NavMeshQuery,
  ) {}

  static async create(world: World): Promise<DetourCrowd> {
    await init();
    const corners = triangles(navigationOf(world).terrain);
    const indices = Uint32Array.from({ length: corners.length / 3 }, (_, index) => index);
    const { navMesh } = generateSoloNavMesh(corners, indices, {
      cs: 1,
      ch: 0.3,
      walkableSlopeAngle: 40,
      walkableClimb: 4,
      walkableRadius: 1,
    });
    if (!navMesh) throw new Error('Recast made no navigation mesh.');
    const crowd = new Crowd(navMesh, {
      maxAgents: world.units.alive.length,
      maxAgentRadius: Math.max(...DEFAULT_UNITS.map(({ radiusMetres }) => radiusMetres)),
    });
    return new DetourCrowd(world, crowd, new NavMeshQuery(navMesh));
  }

  /** Where its agents are. They have no health. */
  units(): UnitState[] {
    return this.agents.flatMap((agent, id) => (agent ? { id, ...agent.position(), health: 0 } : []));
  }

  /** Applies the World's deaths, spawns and goals. This is not timed, although our tick includes the same work. */
  follow(units: Goals): void {
    const { terrain } = navigationOf(this.world);
    const onMesh = (x: number, z: number): { x: number; y: number; z: number } =>
      this.query.findClosestPoint({ x, y: heightAt(terrain, x, z), z }, { halfExtents: { x: 4, y: 4, z: 4 } })
        .point;
    for (let slot = 0; slot < units.alive.length; slot++) {
      const old = this.agents[slot];
      if (old && (!units.alive[slot] || this.generations[slot] !== units.generation[slot])) {
        this.crowd.removeAgent(old);
        this.agents[slot] = undefined;
        this.goals[slot] = '';
      }
      if (!units.alive[slot]) continue;
      const { radiusMetres: radius, speed: maxSpeed } = DEFAULT_UNITS[units.kind[slot]];
      const parameters = {
        radius,
        maxSpeed,
        height: 2,
        maxAcceleration: 24,
        collisionQueryRange: radius * 2.5,
        separationWeight: 1,
        updateFlags: SEPARATION,
      };
      const agent = (this.agents[slot] ??= this.crowd.addAgent(
        onMesh(units.x[slot], units.z[slot]),
        parameters,
      ));
      this.generations[slot] = units.generation[slot];
      const goal = `${units.goalX[slot]} ${units.goalZ[slot]}`;
      if (this.goals[slot] !== goal) agent.requestMoveTarget(onMesh(units.goalX[slot], units.goalZ[slot]));
      this.goals[slot] = goal;
    }
  }

  step(): void {
    this.crowd.update(TICK_SECONDS);
  }
}
