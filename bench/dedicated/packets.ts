import { spawnSync } from 'node:child_process';

/** IPv4, and TCP with timestamps. */
const HEADER_BYTES = 52;

export interface Traffic {
  received: number;
  sent: number;
}

/**
 * The bytes of whole IP packets, bare acks included, on each open socket to a port, by that socket's own address.
 * The kernel counts them. Null if `ss` is not installed.
 */
export function trafficTo(port: string): Map<string, Traffic> | null {
  const { status, stdout } = spawnSync('ss', ['-tinOH', 'state', 'established', 'dport', '=', `:${port}`], {
    encoding: 'utf8',
  });
  if (status !== 0) return null;
  const lines = stdout.split('\n').filter(Boolean);
  return new Map(
    lines.map((line) => {
      const count = (name: string): number => Number(new RegExp(` ${name}:(\\d+)`).exec(line)?.[1] ?? 0);
      const received = count('bytes_received') + count('segs_in') * HEADER_BYTES;
      const sent = count('bytes_sent') + count('segs_out') * HEADER_BYTES;
      return [line.trim().split(/\s+/)[2], { received, sent }];
    }),
  );
}
