import { signal } from '@preact/signals';
import { resultOf } from '../../shared/protocol/room-seats.ts';
import type { Notice } from '../../shared/replica/replica.ts';
import { Sampler } from '../../shared/records/replay/sampler.ts';
import { Outcome } from '../../shared/rules/match.ts';
import { isSpectator, ticks } from '../../shared/rules/scale.ts';
import { playTick, type Snapshot } from '../../shared/state/snapshot.ts';
import type { Launch } from '../../shared/terrain/launch.ts';
import type { Lineup } from '../../shared/protocol/lineup.ts';
import { randomWord } from '../address.ts';
import type { ShownMatch } from '../shown-match.ts';
import type { Description, Library } from './library.ts';
import { RecordsPort } from './records-port.ts';
import { ReplayWriter } from './replay-writer.ts';
import type { Captured, SaveFile } from './worker-messages.ts';

const AUTOSAVE_TICKS = ticks(30);
/** A match that is left sooner than this is not offered to be continued. */
const WORTH_SAVING_TICKS = ticks(10);
/** No change of master takes a match further back. One that is has been restored from an older copy. */
const LONGEST_REWIND_TICKS = ticks(120);

const PROBLEMS = {
  storage:
    'This browser cannot keep the match: its storage is full, blocked or has been cleared. Save to a file, in the Menu, still works.',
  worker:
    'This page cannot keep the match: the part that writes saves and replays has failed. A reload mends that.',
  tooLong: 'The replay has reached its greatest size, and ends here.',
};

export interface RecordedMatch extends Pick<ShownMatch, 'setup' | 'terrain' | 'room' | 'seat'> {
  /** Whether `capture` gives the present even when it cannot wait. */
  readonly hasWorld: boolean;
  /** The World, as nearly up to date as it can be had. With `isLast`, the match is closing and it cannot wait. */
  capture(isLast: boolean): Promise<Captured | null>;
}

/** Keeps one player's match: its replay as it is shown, and an autosave until it is over. */
export class Recorder {
  /** What the player must be told. Each is added once. */
  readonly problems = signal<string[]>([]);
  private readonly port: RecordsPort;
  private readonly sampler: Sampler;
  private readonly replay: ReplayWriter;
  /** Shared by its two entries. Chosen at the first snapshot. */
  private id = Promise.resolve('');
  private newest: Snapshot | null = null;
  /** As of the last autosave that was begun. */
  private saved: { tick: number; wave: number } | null = null;
  private lastSave: SaveFile | null = null;
  private saving: Promise<unknown> = Promise.resolve();
  private isAutosaving = false;
  private hasLeft = false;
  private readonly closed = new AbortController();

  constructor(
    private readonly match: RecordedMatch,
    private readonly library: Library,
  ) {
    const { setup, terrain } = match;
    this.port = new RecordsPort(setup.settings, terrain, () => this.report('worker'));
    this.sampler = new Sampler(
      setup,
      () => this.lineup,
      (sample) => this.port.add(sample),
    );
    this.replay = new ReplayWriter({
      library,
      head: this.port.replayHead,
      describe: () => this.describe('replay'),
      onProblem: (problem) => this.report(problem),
    });
    this.port.onBlock = (block): void => this.replay.add(block);
    // A page that is hidden may be closed or stopped without further notice.
    document.addEventListener('visibilitychange', () => document.hidden && void this.storeAll(false), {
      signal: this.closed.signal,
    });
  }

  /** What leaving would leave to continue from. */
  get kept(): 'present' | 'lastAutosave' | null {
    if (!this.isWorthSaving || this.problems.peek().some((text) => text !== PROBLEMS.tooLong)) return null;
    return this.match.hasWorld ? 'present' : this.lastSave && 'lastAutosave';
  }

  /** Call with each snapshot that has every unit. */
  add(snapshot: Snapshot, launches: readonly Launch[]): void {
    const wasOver = this.isOver;
    const [tick, wave] = [playTick(snapshot), this.match.setup.mode.waves?.of(snapshot) ?? 0];
    const isFirst = !this.newest;
    this.newest = snapshot;
    if (isFirst) this.id = this.chooseId(tick, this.isOver);
    this.sampler.add(snapshot, launches);
    this.saved ??= { tick, wave };
    if (this.isOver && !wasOver) void this.finish();
    const dueTicks = snapshot.match.paused ? 1 : AUTOSAVE_TICKS;
    const isDue = Math.abs(tick - this.saved.tick) >= dueTicks || wave > this.saved.wave;
    if (isDue || (isFirst && this.match.room.saved)) void this.autosave(false);
  }

  /** Keeps what a spectator could have heard, so a replay can be passed on without a side's own chat. */
  addNotice(notice: Notice): void {
    const { members, spectators } = this.match.room;
    if (notice.type !== 'chat' && notice.type !== 'ping') return;
    const name = [...members, ...spectators].find(({ seat }) => seat === notice.seat)?.name ?? '';
    if (notice.type === 'ping') this.sampler.addMessage({ ...notice, name });
    else if (notice.toAll) this.sampler.addMessage({ type: 'chat', name, text: notice.text });
  }

  /** The match now or, if that cannot be had, at its last autosave. Null if there is neither. */
  async saveFile(): Promise<SaveFile | null> {
    return (await this.save(false)) ?? this.lastSave;
  }

  /** The parts of the replay's file so far. */
  async replayFile(): Promise<Uint8Array[] | null> {
    await this.flushReplay();
    return this.replay.read();
  }

  /** Call before the match's master is closed. A player who `hasLeft` is not led back into the room by its link. */
  async close(hasLeft: boolean): Promise<void> {
    this.hasLeft = hasLeft;
    this.closed.abort();
    await this.storeAll(true);
    await this.replaceLostSave();
    if (hasLeft) await this.library.forgetRoom(`${await this.id} save`);
    this.port.close();
    await this.library.refresh();
  }

  private get isOver(): boolean {
    return (this.newest?.match.outcome ?? Outcome.open) !== Outcome.open;
  }

  private get isWorthSaving(): boolean {
    return (
      !!this.newest &&
      playTick(this.newest) >= WORTH_SAVING_TICKS &&
      !this.isOver &&
      !isSpectator(this.match.seat)
    );
  }

  private get lineup(): Lineup {
    const { room } = this.match;
    return room.result ?? resultOf(room);
  }

  /**
   * Each tab has its own. One that rejoins takes the id that its seat had, unless that would overwrite a later part of
   * the match.
   */
  private async chooseId(tick: number, isOver: boolean): Promise<string> {
    const { room, seat } = this.match;
    const entries = await this.library.refresh();
    const earlier = entries.find(
      (each) => room.matchId && each.matchId === room.matchId && each.seat === seat,
    );
    const isAhead =
      earlier && (earlier.playTick > tick + LONGEST_REWIND_TICKS || (earlier.outcome !== 'open' && !isOver));
    return earlier && !isAhead ? earlier.id.split(' ')[0] : `${randomWord()}-${randomWord()}`;
  }

  private report(problem: keyof typeof PROBLEMS): void {
    if (!this.problems.peek().includes(PROBLEMS[problem]))
      this.problems.value = [...this.problems.peek(), PROBLEMS[problem]];
  }

  private async describe(type: Description['type']): Promise<Description> {
    const id = `${await this.id} ${type}`;
    const { room, seat } = this.match;
    const { tick = 0, match: { outcome = 0, winner = 0, pausedTicks = 0 } = {} } = this.newest ?? {};
    const mayReturn = type === 'save' && !this.hasLeft;
    return {
      ...{ id, type, matchId: room.matchId, seat, mode: room.settings.mode, ...this.lineup },
      ...{
        title: this.match.setup.mode.matchTitle?.(room.settings),
        playTick: tick - pausedTicks,
        firstTick: 0,
        outcome: Object.keys(Outcome)[outcome],
        winner,
      },
      // The server would bring a dedicated match's room back without its World.
      room: mayReturn ? { code: room.code, ticket: room.isDedicated ? null : room.ticket } : null,
    };
  }

  private async flushReplay(): Promise<void> {
    this.sampler.flush();
    await this.port.flush();
    await this.replay.settled();
  }

  private storeAll(isLast: boolean): Promise<unknown> {
    const hasChanged = this.newest && (playTick(this.newest) !== this.saved?.tick || this.isAutosaving);
    return Promise.all([hasChanged ? this.autosave(isLast) : null, this.flushReplay(), this.saving]);
  }

  private async save(isLast: boolean): Promise<SaveFile | null> {
    const captured = await this.match.capture(isLast);
    const { room, seat } = this.match;
    const origin = { ...this.lineup, savedBy: isSpectator(seat) ? null : seat, matchId: room.matchId };
    return captured && this.port.save(captured, origin);
  }

  private autosave(isLast: boolean): Promise<unknown> | null {
    const { newest, match } = this;
    if (!newest || !this.isWorthSaving || (this.isAutosaving && !isLast)) return null;
    this.saved = { tick: playTick(newest), wave: match.setup.mode.waves?.of(newest) ?? 0 };
    this.isAutosaving = true;
    const made = this.save(isLast);
    return (this.saving = this.saving.then(async () => {
      const save = await made;
      if (save && !this.isOver && save.playTick !== this.lastSave?.playTick) await this.storeSave(save);
      this.isAutosaving = false;
    }));
  }

  private async storeSave(save: SaveFile): Promise<void> {
    this.lastSave = save;
    try {
      await this.library.append({ ...(await this.describe('save')), playTick: save.playTick }, save.file);
    } catch {
      return this.report('storage');
    }
    await this.deleteResumed(save.playTick);
  }

  /** While the match was paused, another tab may have continued it, or the storage may have been cleared. */
  private async replaceLostSave(): Promise<void> {
    const [id, entries] = [`${await this.id} save`, await this.library.refresh()];
    if (this.lastSave && !this.isOver && entries.every((each) => each.id !== id))
      await this.storeSave(this.lastSave);
  }

  /** The autosaves of the match that this one resumed, once this one has got as far. */
  private deleteResumed(tick: number): Promise<void> {
    const resumed = this.match.room.saved?.matchId;
    return this.library.deleteWhere(
      (each) => each.type === 'save' && !!resumed && each.matchId === resumed && each.playTick <= tick,
    );
  }

  /** A match that is over has nothing to continue, unless it ended only because a player was away. */
  private async finish(): Promise<void> {
    const last = this.newest as Snapshot;
    this.saving = this.saving.then(async () => {
      if (last.match.outcome === Outcome.forfeit) return;
      await this.library.delete(`${await this.id} save`);
      await this.deleteResumed(playTick(last));
    });
    await this.flushReplay();
  }
}
