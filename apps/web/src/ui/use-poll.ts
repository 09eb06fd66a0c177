import { useEffect } from 'preact/hooks';
import { useLatest } from './use-latest';

/** While `watching`, repeats `look`. What it throws is dropped, since the next look may succeed. */
export function usePoll(watching: boolean, look: () => unknown, everyMs = 1500): void {
  const latest = useLatest(look);
  useEffect(() => {
    if (!watching) return undefined;
    const timer = setInterval(() => void Promise.resolve(latest.current()).catch(() => undefined), everyMs);
    return () => clearInterval(timer);
  }, [watching]);
}
