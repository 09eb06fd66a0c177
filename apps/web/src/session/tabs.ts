import { dropSession, storedSession } from './stored-session';

/** The browser has become shared or personal, or else this is the one device, if any, that is now signed in. */
type News = 'kind-changed' | { deviceId?: string };

const channel = new BroadcastChannel('paraph');

export const tellOtherTabs = (news: News): void => channel.postMessage(news);

/** Loads this tab anew when another has outdated what it shows. */
export function followOtherTabs(): void {
  channel.onmessage = ({ data: news }: MessageEvent<News>) => {
    const own = storedSession();
    if (news !== 'kind-changed' && (!own || own.deviceId === news.deviceId)) return;
    dropSession();
    location.reload();
  };
}
