import { execFileSync, type ChildProcess } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Browser, type BrowserContext } from '@playwright/test';
import { findProgram } from '../../scripts/support/programs.js';
import { REQUIREMENTS } from '../../scripts/support/requirements.js';
import { findLightChromium, launchChromium } from './chromium.ts';
import { newProfile, openTab, startPair, type Player } from './player.ts';
import { endProcess, GameServer, startProcess } from './server.ts';

/** An address set aside for documentation. Nothing here has a route to any real network. */
export const SERVER_IP = '198.51.100.1';
export const SERVER_IPV6 = '2001:db8::1';
export const COTURN_SECRET = 'CHANGE_THIS_SECRET';

export type Nat = 'cone' | 'symmetric';

/** What a home's router does to the packets that it would forward, as nftables rules. */
export const FILTERS = {
  open: '',
  noUdp: 'meta l4proto udp drop',
  webOnly: 'iifname lan tcp dport 3000 accept; iifname lan drop',
  proxyOnly: 'iifname lan tcp dport 3128 accept; iifname lan drop',
  // Only the application data of DTLS 1.2 and 1.3, by its first byte. Chromium's handshake needs 1,228 bytes.
  narrow: ['@th,64,8 23', '@th,64,8 & 0xe3 == 0x23']
    .map((isData) => `meta l4proto udp meta length > 600 ${isData} drop`)
    .join('\n'),
  unplugged: 'drop',
  lossy: 'numgen random mod 100 < 20 drop',
};

/** Why the lab cannot run on this machine, or null if it can. */
export function labUnavailableReason(): string | null {
  return REQUIREMENTS.lab.isMet() ? null : `The NAT lab needs ${REQUIREMENTS.lab.needs}.`;
}

const ip = (line: string): void => void execFileSync('ip', line.split(' '));
const inside = (namespace: string): string[] => ['ip', 'netns', 'exec', namespace];
const runIn = (namespace: string, command: string[], input = ''): string =>
  execFileSync('ip', [...inside(namespace).slice(1), ...command], { input, encoding: 'utf8' });

/** One household: a router that does NAT, and behind it a computer with a browser. */
export class Home {
  profile!: BrowserContext;
  private moves = 0;

  constructor(
    private readonly number: number,
    private readonly router: string,
    readonly computer: string,
    nat: Nat,
  ) {
    const rules = `table ip home {
      chain nat { type nat hook postrouting priority srcnat; oifname wan masquerade ${nat === 'symmetric' ? 'fully-random' : ''}; }
      chain in { type filter hook input priority 0; iifname wan ct state new drop; }
      chain through { type filter hook forward priority 0; iifname wan ct state new drop; jump faults; }
      chain faults { }
    }`;
    runIn(router, ['nft', '-f', '-'], rules);
    runIn(router, ['sh', '-c', 'echo 1 > /proc/sys/net/ipv4/ip_forward']);
    this.takeAddress();
  }

  filter(name: keyof typeof FILTERS): void {
    runIn(
      this.router,
      ['nft', '-f', '-'],
      `flush chain ip home faults\ntable ip home { chain faults { ${FILTERS[name]}\n}\n}`,
    );
  }

  /** A new public address and a new private one, as when a laptop moves to another network. */
  takeAddress(): void {
    const { router, computer, number } = this;
    const host = 10 * number + this.moves++;
    ip(`-n ${router} -4 address flush dev wan`);
    ip(`-n ${router} address add 198.51.100.${host}/24 dev wan`);
    ip(`-n ${computer} -4 address flush dev eth`);
    ip(`-n ${computer} address add 192.168.${number}.${host}/24 dev eth`);
    ip(`-n ${computer} route add default via 192.168.${number}.1`);
  }

  /** Takes the home's IPv4 addresses away, and gives it a routed IPv6 network behind a firewall. */
  useIPv6Only(internet: string): void {
    const { router, computer, number } = this;
    const [wan, lan] = [`2001:db8::${10 * number}`, `2001:db8:${number}::`];
    ip(`-n ${computer} -4 address flush dev eth`);
    ip(`-n ${router} address add ${wan}/64 dev wan nodad`);
    ip(`-n ${router} address add ${lan}1/64 dev lan nodad`);
    ip(`-n ${computer} address add ${lan}2/64 dev eth nodad`);
    ip(`-n ${computer} route add default via ${lan}1`);
    ip(`-n ${internet} route add ${lan}/64 via ${wan}`);
    runIn(router, ['sh', '-c', 'echo 1 > /proc/sys/net/ipv6/conf/all/forwarding']);
    const firewall = 'chain through { type filter hook forward priority 0; iifname wan ct state new drop; }';
    runIn(router, ['nft', '-f', '-'], `table ip6 home { ${firewall}\n}`);
  }

  /** Adds an interface to the computer that leads nowhere, as a VPN or a virtual machine does. */
  addInterface(name: string, address: string): void {
    ip(`-n ${this.computer} link add name ${name} up type veth peer name ${name}-end`);
    ip(`-n ${this.computer} link set ${name}-end up`);
    ip(`-n ${this.computer} address add ${address}/24 dev ${name}`);
  }

  routeThrough(name: string): void {
    ip(`-n ${this.computer} route replace default dev ${name}`);
  }

  /** Whole IP packets that have reached the computer, by the kernel's count. */
  received(): { bytes: number; packets: number } {
    const [{ stats64 }] = JSON.parse(runIn(this.computer, ['ip', '-s', '-j', 'link', 'show', 'eth'])) as [
      { stats64: { rx: { bytes: number; packets: number } } },
    ];
    const ETHERNET_HEADER_BYTES = 14;
    return {
      bytes: stats64.rx.bytes - stats64.rx.packets * ETHERNET_HEADER_BYTES,
      packets: stats64.rx.packets,
    };
  }

  open(url: string): Promise<Player> {
    return openTab(this.profile, `${url}&quality=off`);
  }
}

let labs = 0;

/** A small internet of network namespaces: a server, and homes behind their routers. */
export class Lab {
  private readonly prefix = `glenhold-${process.pid}-${++labs}`;
  private readonly folder = mkdtempSync(join(tmpdir(), 'glenhold-lab-'));
  private readonly namespaces: string[] = [];
  private readonly browsers: Browser[] = [];
  readonly internet = this.addNamespace('internet');
  private server: GameServer | null = null;
  private readonly helpers: ChildProcess[] = [];
  private homes = 0;

  constructor() {
    ip(`-n ${this.internet} link add name hub up type bridge`);
    ip(`-n ${this.internet} address add ${SERVER_IP}/24 dev hub`);
  }

  async serve(flags: string[] = [], namespace = this.internet): Promise<GameServer> {
    this.server = new GameServer(['--host', SERVER_IP, '--port', '3000', ...flags], inside(namespace));
    return this.server.start();
  }

  /** Gives the server two IPv6 addresses, and prefers the other one as a source, as privacy extensions do. */
  addIPv6(): void {
    ip(`-n ${this.internet} address add ${SERVER_IPV6}/64 dev hub nodad preferred_lft 0`);
    ip(`-n ${this.internet} address add 2001:db8::2/64 dev hub nodad`);
  }

  /** Debian's coturn, on the sample configuration with a certificate made here. */
  async startCoturn(): Promise<void> {
    const [cert, key, config] = ['fullchain.pem', 'privkey.pem', 'coturn.conf'].map((name) =>
      join(this.folder, name),
    );
    const request = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=${SERVER_IP}`.split(' ');
    execFileSync('openssl', [...request, '-keyout', key, '-out', cert], { stdio: 'ignore' });
    writeFileSync(
      config,
      readFileSync('deploy/turnserver.conf', 'utf8').replaceAll('/etc/coturn', this.folder),
    );
    const files = [
      '-c',
      config,
      '--log-file',
      'stdout',
      '--pidfile',
      `${config}.pid`,
      '--db',
      `${config}.db`,
    ];
    const command = [...inside(this.internet), 'stdbuf', '-oL', 'turnserver', ...files];
    this.helpers.push((await startProcess(command, /Total auth threads|SQLite DB connection success/)).child);
  }

  /** Squid with its stock rule against tunnels to other ports than 443, which is what refuses a WebSocket. */
  async startSquid(): Promise<string> {
    const config = join(this.folder, 'squid.conf');
    const lines = [
      `http_port ${SERVER_IP}:3128`,
      'acl SSL_ports port 443',
      'http_access deny CONNECT !SSL_ports',
      'http_access allow all',
      'dns_nameservers 127.0.0.1',
      'visible_hostname school',
      'pinger_enable off',
      'pid_filename none',
      'access_log none',
      'cache_log /dev/null',
    ];
    writeFileSync(config, lines.join('\n'));
    const command = [
      ...inside(this.internet),
      findProgram('squid') ?? 'squid',
      '-N',
      '-d',
      '1',
      '-f',
      config,
    ];
    // Its name sets its shared memory apart from that of any other Squid on this machine.
    this.helpers.push((await startProcess([...command, '-n', 'glenhold'], /Accepting HTTP Socket/)).child);
    return `http://${SERVER_IP}:3128`;
  }

  async addHome(nat: Nat, browserFlags: string[] = []): Promise<Home> {
    const number = ++this.homes;
    const [router, computer] = ['router', 'computer'].map((name) => this.addNamespace(`${name}${number}`));
    ip(
      `-n ${this.internet} link add name home${number} master hub up type veth peer name wan netns ${router}`,
    );
    ip(`-n ${router} link add name lan up type veth peer name eth netns ${computer}`);
    ip(`-n ${router} address add 192.168.${number}.1/24 dev lan`);
    ip(`-n ${router} link set wan up`);
    ip(`-n ${computer} link set eth up`);
    const home = new Home(number, router, computer, nat);

    const script = join(this.folder, `chromium${number}`);
    const program = findLightChromium() ?? chromium.executablePath();
    writeFileSync(script, `#!/bin/sh\nexec ${inside(computer).join(' ')} '${program}' "$@"\n`, {
      mode: 0o755,
    });
    const browser = await launchChromium(script, browserFlags);
    this.browsers.push(browser);
    home.profile = await newProfile(browser, []);
    return home;
  }

  /** A host in one home and a guest in another, playing. */
  async play([first, second]: Home[], query = '?host=coop'): Promise<{ host: Player; guest: Player }> {
    const { url } = this.server ?? (await this.serve());
    const host = await first.open(`${url}${query}&name=Ailsa`);
    return { host, guest: await startPair(host, (invite) => second.open(`${invite}&name=Brodie`)) };
  }

  async close(): Promise<void> {
    await Promise.all(this.browsers.map((browser) => browser.close()));
    await this.server?.kill();
    for (const helper of this.helpers) await endProcess(helper);
    for (const namespace of this.namespaces) ip(`netns delete ${namespace}`);
    rmSync(this.folder, { recursive: true });
  }

  private addNamespace(name: string): string {
    const namespace = `${this.prefix}-${name}`;
    ip(`netns add ${namespace}`);
    this.namespaces.push(namespace);
    ip(`-n ${namespace} link set lo up`);
    // Otherwise a router cannot forward IPv6 for its first seconds.
    runIn(namespace, ['sh', '-c', 'echo 0 > /proc/sys/net/ipv6/conf/default/accept_dad']);
    return namespace;
  }
}
