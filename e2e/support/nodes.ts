import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { startPair, waitFor, type Player } from './player.ts';
import { RedisServer } from './redis.ts';
import { GameServer } from './server.ts';

/** Two built servers on one Redis, each behind a balancer that falls back on the other. */
export class Nodes {
  readonly redis = new RedisServer();
  servers: GameServer[] = [];
  private balancers: Server[] = [];

  async start(flags: string[] = []): Promise<this> {
    const { url } = await this.redis.start();
    this.servers = await Promise.all(
      [0, 1].map(() => new GameServer(['--host', '127.0.0.1', '--redis-url', url, ...flags]).start()),
    );
    this.balancers = [this.servers, this.servers.toReversed()].map((order) =>
      createServer((client) =>
        forward(
          client.on('error', () => undefined),
          order,
        ),
      ).listen(0, '127.0.0.1'),
    );
    await Promise.all(this.balancers.map((balancer) => once(balancer, 'listening')));
    const isPaired = async (): Promise<boolean> =>
      (await (await fetch(`${this.servers[0].url}metrics`)).text()).includes('glenhold_peers 1');
    await waitFor(isPaired, () => 'the nodes to meet');
    return this;
  }

  /** A relayed match, with its host and its room on the first node and its guest on the second. */
  async play(
    open: (url: string) => Promise<Player>,
    query = 'host=coop',
  ): Promise<{ host: Player; guest: Player }> {
    const [first, second] = this.balancers.map(
      (each) => `http://127.0.0.1:${(each.address() as AddressInfo).port}/`,
    );
    const host = await open(`${first}?${query}&route=relay&quality=off`);
    return {
      host,
      guest: await startPair(host, (invite) =>
        open(`${second}${new URL(invite).search}&route=relay&quality=off`),
      ),
    };
  }

  async close(): Promise<void> {
    for (const balancer of this.balancers) balancer.close();
    await Promise.all([...this.servers, this.redis].map((each) => each.kill()));
  }
}

function forward(client: Socket, [server, ...rest]: GameServer[]): void {
  if (!server) return void client.destroy();
  const upstream = connect(Number(new URL(server.url).port), '127.0.0.1');
  upstream.once('error', () => upstream.bytesWritten === 0 && forward(client, rest));
  upstream.once('connect', () => {
    client.pipe(upstream).pipe(client);
    upstream.on('close', () => client.destroy());
    client.on('close', () => upstream.destroy());
  });
}
