import { Crowd, init, NavMeshQuery, type CrowdAgent } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { TICK_SECONDS } from '../../shared/rules/scale.ts';
import { UNITS } from '../../shared/rules/units.ts';
import { navigationOf } from '../../shared/sim/navigation-cache.ts';
import type { World } from '../../shared/sim/world.ts';
import { heightAt, triangles } from '../../shared/terrain/mesh.ts';

/** Separation alone, as ours has. Its velocity obstacles and path smoothing would only make it slower. */
const SEPARATION = 4;

const FOLLOWED = ['alive', 'generation', 'kind', 'x', 'z', 'goalX', 'goalZ'] as const;
type Positions = Pick<World['units'], (typeof FOLLOWED)[number]>;

/** What the twin needs of one tick, to play it later. */
export const momentOf = ({ units }: World): Positions =>
  Object.fromEntries(FOLLOWED.map((name) => [name, units[name].slice()])) as Positions;

/** DetourCrowd, on the same land, with an agent for each unit that walks to that unit's goals. */
export class DetourTwin {
  private readonly agents: (CrowdAgent | undefined)[] = [];
  private readonly generations: number[] = [];
  private readonly goals: number[] = [];

  private constructor(
    private readonly world: World,
    private readonly crowd: Crowd,
    private readonly query: NavMeshQuery,
  ) {}

  static async of(world: World): Promise<DetourTwin> {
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
      maxAgentRadius: Math.max(...UNITS.map(({ radiusMetres }) => radiusMetres)),
    });
    return new DetourTwin(world, crowd, new NavMeshQuery(navMesh));
  }

  /** The share of its agents that are walking, which shows that it is doing the same work. */
  get walkingShare(): number {
    const speeds = this.agents.flatMap((agent) =>
      agent ? Math.hypot(agent.velocity().x, agent.velocity().z) : [],
    );
    return speeds.filter((speed) => speed > 0.5).length / speeds.length;
  }

  /** Hands on the World's deaths, spawns and goals. This is not timed. */
  follow(units: Positions): void {
    const { terrain } = navigationOf(this.world);
    const onMesh = (x: number, z: number): { x: number; y: number; z: number } =>
      this.query.findClosestPoint({ x, y: heightAt(terrain, x, z), z }, { halfExtents: { x: 4, y: 4, z: 4 } })
        .point;
    for (let slot = 0; slot < units.alive.length; slot++) {
      const old = this.agents[slot];
      if (old && (!units.alive[slot] || this.generations[slot] !== units.generation[slot])) {
        this.crowd.removeAgent(old);
        this.agents[slot] = undefined;
        this.goals[slot] = NaN;
      }
      if (!units.alive[slot]) continue;
      const { radiusMetres: radius, speed: maxSpeed } = UNITS[units.kind[slot]];
      const traits = {
        radius,
        maxSpeed,
        height: 2,
        maxAcceleration: 24,
        collisionQueryRange: radius * 2.5,
        separationWeight: 1,
        updateFlags: SEPARATION,
      };
      const agent = (this.agents[slot] ??= this.crowd.addAgent(onMesh(units.x[slot], units.z[slot]), traits));
      this.generations[slot] = units.generation[slot];
      if (this.goals[slot] !== units.goalZ[slot])
        agent.requestMoveTarget(onMesh(units.goalX[slot], units.goalZ[slot]));
      this.goals[slot] = units.goalZ[slot];
    }
  }

  step(): void {
    this.crowd.update(TICK_SECONDS);
  }
}
