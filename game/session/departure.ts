import type { Requests } from '../../shared/protocol/room-requests.ts';
import { TICK_MS } from '../../shared/rules/scale.ts';
import type { ServerSocket } from './links/server-socket.ts';
import { now, onTimer } from './links/timer.ts';
import { forgetSeat } from './stored-seats.ts';

const GIVE_UP_MS = 3 * 60_000;

/**
 * Tells the server that a player has left, however long it takes to reach. The seat's token is kept until then, so
 * that the invite still leads back to a seat that the server has not freed.
 */
export class Departure {
  isOver = false;
  private readonly stopTimer: () => void;

  /** It takes `socket` over. `rejoin` is what would get the seat back on a new one. */
  constructor(
    private readonly socket: ServerSocket,
    readonly rejoin: Requests['join'],
    isSeated: boolean,
  ) {
    const giveUpAt = now() + GIVE_UP_MS;
    this.stopTimer = onTimer(TICK_MS, () => {
      socket.check();
      socket.poll();
      if (now() > giveUpAt) this.cancel();
    });
    const leave = (): void =>
      socket.send('leave', {}, (reply) => {
        // The socket had no seat after all, and will ask for it again.
        if (reply?.error) return;
        forgetSeat(rejoin.seats[0].token);
        this.cancel();
      });
    socket.listener = {
      needsSeat: () =>
        socket.enter('join', rejoin, (reply) => {
          if (!('error' in reply)) leave();
          else if (reply.error !== 'busy') this.cancel();
        }),
    };
    if (isSeated) leave();
  }

  cancel(): void {
    this.isOver = true;
    this.stopTimer();
    this.socket.close();
  }
}
