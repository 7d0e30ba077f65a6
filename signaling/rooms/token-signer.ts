import { createHmac, timingSafeEqual } from 'node:crypto';
import * as v from 'valibot';

/** Signs values of one kind with an HMAC, so that clients can store them and the server can trust them later. */
export class TokenSigner<Value> {
  constructor(
    private readonly secret: string,
    private readonly purpose: string,
    private readonly schema: v.GenericSchema<unknown, Value>,
  ) {}

  sign(value: Value): string {
    const body = Buffer.from(JSON.stringify(value)).toString('base64url');
    return `${body}.${this.signature(body)}`;
  }

  /** Null unless the token was signed with this secret and purpose, and its value fits the schema. */
  verify(token: string): Value | null {
    const [body, signature = ''] = token.split('.');
    const given = Buffer.from(signature);
    const expected = Buffer.from(this.signature(body));
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return null;
    const parsed = v.safeParse(this.schema, JSON.parse(Buffer.from(body, 'base64url').toString()));
    return parsed.success ? parsed.output : null;
  }

  /** The HMAC alone. It reveals nothing about `body` to anyone without the secret. */
  signature(body: string): string {
    return createHmac('sha256', this.secret).update(`${this.purpose}:${body}`).digest('base64url');
  }
}
