import { flag, uint } from '../codec/codec.ts';
import { TICK } from '../replication/messages.ts';

const NUMBER_BITS = 8;

/** Each command carries a number, which wraps. */
export const COMMAND_NUMBER = uint(NUMBER_BITS);

/** The master's answer to a command: the tick in which it carried it out, or refused it. */
export const RECEIPT = { number: COMMAND_NUMBER, tick: TICK, isRefused: flag };

export interface Receipt {
  number: number;
  tick: number;
  isRefused: boolean;
}

export interface SentCommand {
  number: number;
  sentAt: number;
  /** Null until the master has answered. */
  receipt: Receipt | null;
}

/** Numbers a replica's commands, and matches the master's receipts to them. */
export class SentCommands {
  private readonly byNumber: (SentCommand | undefined)[] = [];
  private count = 0;

  add(nowMs: number): SentCommand {
    const number = this.count++ % (1 << NUMBER_BITS);
    return (this.byNumber[number] = { number, sentAt: nowMs, receipt: null });
  }

  receive(receipt: Receipt): void {
    const command = this.byNumber[receipt.number];
    if (command) command.receipt ??= receipt;
  }
}
