/** Milliseconds, by what was measured. */
export class Timings {
  readonly #samples = new Map<string, number[]>();

  async time<T>(name: string, work: () => Promise<T>): Promise<T> {
    const started = performance.now();
    const result = await work();
    const samples = this.#samples.get(name) ?? [];
    samples.push(performance.now() - started);
    this.#samples.set(name, samples);
    return result;
  }

  names = () => [...this.#samples.keys()];

  quantile(name: string, share: number): number {
    const sorted = this.#samples.get(name)?.toSorted((a, b) => a - b) ?? [];
    return sorted[Math.floor(sorted.length * share)] ?? Number.NaN;
  }

  median = (name: string) => this.quantile(name, 0.5);
}
