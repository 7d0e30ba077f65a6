/** Pairs a Worker's answers with the requests that were posted to it. It must answer each once, and in order. */
export class WorkerCalls {
  private readonly waiting: ((answer: unknown) => void)[] = [];
  private hasFailed = false;

  /** Call after posting a request. It resolves with null if the Worker fails. */
  next<Answer>(): Promise<Answer | null> {
    if (this.hasFailed) return Promise.resolve(null);
    return new Promise((resolve) => this.waiting.push(resolve as (answer: unknown) => void));
  }

  answer(answer: unknown): void {
    this.waiting.shift()?.(answer);
  }

  fail(): void {
    this.hasFailed = true;
    while (this.waiting.length > 0) this.answer(null);
  }
}
