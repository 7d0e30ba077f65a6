import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { PeerConnection } from 'node-datachannel';
import { expect, onTestFinished, test } from 'vitest';
import { NO_WEBRTC } from '../../shared/protocol/room-requests.ts';
import { saltFor, SERVER_SEAT } from '../../shared/protocol/room-state.ts';
import { until } from '../clients.testing.ts';
import { rig } from './rig.testing.ts';

async function boundSocket() {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  onTestFinished(() => void socket.close());
  await once(socket, 'listening');
  return socket;
}

/** A player of a dedicated match, with the means to make offers. */
async function player(options) {
  const app = await rig(options);
  const [client] = await app.match({}, 1);
  const answers = [];
  client.socket.on('signal', (signal) => answers.push(signal));
  const signal = (attempt, data, salt = saltFor(client.room, client.page)) =>
    client.socket.emit('signal', { seat: SERVER_SEAT, salt, attempt, data });
  async function offer() {
    const peer = new PeerConnection('', { iceServers: [], bindAddress: '127.0.0.1' });
    onTestFinished(() => peer.close());
    const described = new Promise((resolve) => peer.onLocalDescription(resolve));
    const channel = peer.createDataChannel('', { unordered: true, maxRetransmits: 0 });
    return { peer, channel, sdp: await described };
  }
  return { app, client, answers, signal, offer };
}

const asOffer = (sdp) => JSON.stringify({ type: 'offer', sdp });

test('a dedicated master answers on its one port, and never sends to an address that an offer names', async () => {
  const { answers, signal, offer } = await player({ webRtcPort: 0 });
  const bystander = await boundSocket();
  const strays = [];
  bystander.on('message', (message) => strays.push(message));
  const { peer, channel, sdp } = await offer();
  const candidate = `candidate:1 1 UDP 2122317823 127.0.0.1 ${bystander.address().port} typ host`;
  signal(1, asOffer(`${sdp}a=${candidate}\r\n`));
  signal(1, JSON.stringify({ type: 'candidate', candidate: { candidate, sdpMid: '0' } }));
  await until(() => expect(answers).toMatchObject([{ seat: SERVER_SEAT, attempt: 1 }]));
  const answer = JSON.parse(answers[0].data).sdp;
  expect(answer.match(/a=candidate.*/g)).toEqual([expect.stringContaining(' 127.0.0.1 ')]);

  const received = [];
  channel.onMessage((message) => received.push(message));
  channel.onOpen(() => channel.sendMessageBinary(Buffer.of(0)));
  peer.setRemoteDescription(answer, 'answer');
  await until(() => expect(received.length).toBeGreaterThan(3));
  expect(strays).toEqual([]);
});

test('an invalid offer, or one for another page, is not answered and harms nothing', async () => {
  const { app, client, answers, signal, offer } = await player({ webRtcPort: 0 });
  const { sdp } = await offer();
  signal(1, '{');
  signal(1, asOffer(sdp), 7);
  signal(2, asOffer('v=0\r\nm=application 9\r\n'));
  signal(3, asOffer(`${sdp}m=video 9 UDP/TLS/RTP/SAVPF 96\r\n`));
  signal(4, asOffer(sdp));
  await until(() => expect(answers).toMatchObject([{ attempt: 4 }]));
  await app.waitForTicks([client]);
});

test('with its port taken, the server says so once, and tells each page to use the socket', async () => {
  const taken = await boundSocket();
  const { app, answers, signal, offer } = await player({ webRtcPort: taken.address().port });
  signal(1, asOffer((await offer()).sdp));
  await until(() => expect(answers).toMatchObject([{ data: NO_WEBRTC }]));
  expect(app.warnings).toEqual([expect.stringMatching(/EADDRINUSE.*--webrtc-port/)]);
});
