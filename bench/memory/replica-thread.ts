import type { MessagePort } from 'node:worker_threads';
import { setupOf } from '../../shared/modes/registry.ts';
import type { Link } from '../../shared/netcode/transport/link.ts';
import { Replica } from '../../shared/replica/replica.ts';
import { generateTerrain } from '../../shared/terrain/maps/generator.ts';
import { cameraOn } from '../../shared/testing/camera.ts';
import { battleSettings, unitsInSnapshot } from '../harness/battle.ts';
import type { UnitState } from '../harness/workload.ts';
import { megabytes } from './heap.ts';

/** One tick's datagrams. With `reads`, the answer also has the thread's memory and its units. */
export interface Turn {
  nowMs: number;
  datagrams: Uint8Array[];
  reads: boolean;
}

export interface Answer {
  datagrams: Uint8Array[];
  reading?: { megabytes: number; units: UnitState[] };
}

export const SALT = 1;

/** A replica that draws every tick, in a thread of its own so that its memory can be read apart. Its camera wanders. */
export async function serveReplica(port: MessagePort, units: number): Promise<void> {
  const before = await megabytes();
  const setup = setupOf(battleSettings(units));
  const outbox: Uint8Array[] = [];
  const link: Link = { receive: null, send: (datagram) => outbox.push(datagram) };
  let now = 0;
  const terrain = generateTerrain(setup.mode.layout(setup.settings));
  const replica = new Replica({ setup, terrain, link, salt: SALT, now: () => now });
  async function answer({ nowMs, datagrams, reads }: Turn): Promise<Answer> {
    now = nowMs;
    replica.reportCamera(
      cameraOn({ x: 128 + 40 * Math.sin(now / 7000), z: 128 + 80 * Math.sin(now / 11_000) }),
    );
    for (const datagram of datagrams) link.receive?.(datagram);
    replica.poll();
    replica.draw();
    const used = reads ? (await megabytes()) - before : 0;
    const reading = reads
      ? { megabytes: used, units: unitsInSnapshot(replica.interpolated.snapshot) }
      : undefined;
    return { datagrams: outbox.splice(0), reading };
  }
  port.on('message', (turn: Turn) => void answer(turn).then((each) => port.postMessage(each)));
}
