const clock = (seconds: number): string => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

export const shell = {
  back: 'Back',
  cancel: 'Cancel',
  close: 'Close',
  copied: 'Copied',
  copy: 'Copy',
  download: 'Download',
  keepBoth: 'Keep old and new working for now',
  loading: 'Loading',
  next: 'Continue',
  retry: 'Try again',
  save: 'Save',
  signOut: 'Sign out',
  toSignIn: 'Go to sign-in',
  qrCode: 'QR code of the link',
  loopback:
    'This address works only on this computer. For a phone or a headset, start the site with “paraph up --lan”.',
  unexpected: 'Something went wrong. Check that this browser lets the site store data, and try again.',
  earlierWait: (seconds: number) => `If you have just had too many tries, you can try again in ${clock(seconds)}.`,
  wait: (seconds: number) => `Too many tries. You can try again in ${clock(seconds)}.`,
  deviceName: (browser = 'A browser', system?: string) => (system ? `${browser} on ${system}` : browser),
  insecure: {
    title: 'This page needs HTTPS',
    lead: 'Browsers keep device keys and sensors from pages that are not secure, so nobody can sign in here. Open the site’s https:// address. If you run the site, put it behind HTTPS or start it with “paraph up --lan”.',
  },
  notFound: { title: 'There is no such page', lead: 'The link may be incomplete.' },
  crashed: { title: 'This page stopped working', lead: 'Nothing was lost. Loading it again usually helps.' },
};
