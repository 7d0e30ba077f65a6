import { createHash, createHmac } from 'node:crypto';
import type { Clock } from '../../shared/netcode/clock.ts';
import { turnPassword } from './ice-servers.ts';
import { Attribute, isSignedWith, type Attributes, type StunMessage } from './stun-message.ts';

const REALM = 'glenhold';
/** A nonce is accepted in the period in which it was made, and in the next. */
const NONCE_PERIOD_MS = 1800_000;

export interface Login {
  /** `expiry:holder`. */
  username: string;
  /** Quotas follow the holder, so fresh credentials do not reset them. */
  holder: string;
  key: Buffer;
}

/**
 * STUN's long-term credentials, with no state: the password follows from the username, and the nonce from the client's
 * address. So only a client that can receive at that address can log in.
 */
export class TurnLogin {
  constructor(
    private readonly secret: string,
    private readonly now: Clock,
  ) {}

  /** What a client needs in order to try again. */
  challenge(client: string): Attributes {
    return [
      [Attribute.realm, Buffer.from(REALM)],
      [Attribute.nonce, Buffer.from(this.nonce(client, 0))],
    ];
  }

  /** `current` is the login of the client's allocation, which stays valid after its expiry. */
  verify(message: StunMessage, client: string, current?: Login): Login | 'unauthorised' | 'staleNonce' {
    const username = message.attributes.get(Attribute.username)?.toString() ?? '';
    const [, expiry, holder] = /^(\d+):([\w-]+)$/.exec(username) ?? [];
    if (!holder || (username !== current?.username && Number(expiry) * 1000 < this.now()))
      return 'unauthorised';
    const key = createHash('md5')
      .update(`${username}:${REALM}:${turnPassword(this.secret, username)}`)
      .digest();
    if (!isSignedWith(message, key)) return 'unauthorised';
    const nonce = message.attributes.get(Attribute.nonce)?.toString();
    return [0, 1].some((age) => nonce === this.nonce(client, age)) ? { username, holder, key } : 'staleNonce';
  }

  private nonce(client: string, periodsAgo: number): string {
    const period = Math.floor(this.now() / NONCE_PERIOD_MS) - periodsAgo;
    return createHmac('sha1', this.secret).update(`nonce ${period} ${client}`).digest('hex').slice(0, 16);
  }
}
