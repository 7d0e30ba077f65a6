/** Keeps one frame's labels from overlapping: a later one moves up until it is clear. */
export class LabelStack {
  private readonly placed: { x: number; y: number; width: number }[] = [];

  constructor(private readonly height: number) {}

  /** Returns the y at which to draw a label that would be centred on x and y. */
  place(x: number, y: number, width: number): number {
    const neighbours = this.placed.filter((other) => Math.abs(other.x - x) < (other.width + width) / 2);
    for (const other of neighbours.sort((a, b) => b.y - a.y))
      if (Math.abs(other.y - y) < this.height) y = other.y - this.height;
    this.placed.push({ x, y, width });
    return y;
  }
}
