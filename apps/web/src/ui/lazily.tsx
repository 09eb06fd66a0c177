import type { ComponentType } from 'preact';
import { Loaded, useLoad } from './loaded';

/** A part of a page that is fetched when it is first shown. The rest of the page stays, and a failure can be retried. */
export const lazily = <Props extends object>(load: () => Promise<ComponentType<Props>>) =>
  function Lazy(props: Props) {
    const code = useLoad(async () => ({ Part: await load() }));
    return <Loaded of={code}>{({ Part }) => <Part {...props} />}</Loaded>;
  };
