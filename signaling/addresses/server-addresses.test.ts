import { expect, test } from 'vitest';
import { rankAddresses } from './server-addresses.ts';

const v4 = (address, internal = false) => [{ address, family: 'IPv4', internal }];
const interfaces = {
  lo: v4('127.0.0.1', true),
  'Ethernet 2': v4('169.254.3.4'),
  'vEthernet (WSL)': v4('172.20.0.1'),
  tailscale0: v4('100.64.0.7'),
  Ethernet: v4('10.0.0.5'),
  'Wi-Fi': [{ address: 'fe80::1', family: 'IPv6', internal: false }, ...v4('192.168.1.9')],
};

test.each([
  ['192.168.1.9', 'Wi-Fi, Ethernet, vEthernet (WSL), tailscale0, Ethernet 2'],
  [null, 'Ethernet, Wi-Fi, vEthernet (WSL), tailscale0, Ethernet 2'],
  ['169.254.3.4', 'Ethernet, Wi-Fi, vEthernet (WSL), tailscale0, Ethernet 2'],
])('with the default route from %s, the order is %s', (defaultAddress, order) => {
  expect(
    rankAddresses(interfaces, defaultAddress)
      .map(({ name }) => name)
      .join(', '),
  ).toBe(order);
});
