import type { Requests } from '../../../shared/protocol/room-requests.ts';
import type { ServerSocket } from './server-socket.ts';
import type { Match } from '../match.ts';

type Subject = 'route' | 'present' | 'fitness';

/** Tells the server this page's route, its fitness to be the master and, as the master, who is playing. It sends only changes. */
export class StatusReporter {
  /** What the server was last told, as JSON. */
  private reported: Partial<Record<Subject, string>> = {};

  /** Call on each admission, since the server may have forgotten. */
  reset(): void {
    this.reported = {};
  }

  report(socket: ServerSocket, match: Match | null): void {
    const send = <Name extends Subject>(name: Name, request: Requests[Name] | null): void => {
      const json = JSON.stringify(request);
      if (request && json !== this.reported[name]) socket.send(name, request);
      this.reported[name] = json;
    };
    const fitness = match?.fitness ?? null;
    send('route', { route: match?.route ?? 'lobby' });
    send('fitness', fitness === null ? null : { fitness });
    send(
      'present',
      match?.role.port && match.presentSeats ? { seats: match.presentSeats, isOver: match.isOver } : null,
    );
  }
}
