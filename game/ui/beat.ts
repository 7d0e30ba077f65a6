import { useEffect, useReducer } from 'preact/hooks';

/** Draws a component again every `periodMs`, for those that read the match, which changes without telling. */
export function useBeat(periodMs: number): void {
  const [, beat] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(() => beat(undefined), periodMs);
    return () => clearInterval(timer);
  }, [periodMs]);
}
