export const TONES = ['slate', 'gray', 'blue', 'green', 'amber', 'yellow', 'purple', 'teal', 'rose', 'indigo'] as const;
export type Tone = (typeof TONES)[number];

export const THEMES = ['light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

export const DIRECTIONS = ['down', 'right', 'up', 'left'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const TEMPLATES = ['gradient', 'paper', 'terminal', 'split'] as const;
export type Template = (typeof TEMPLATES)[number];

/** Each icon, with the tone that it has unless another is given. */
export const ICON_TONES = {
  ...{ alert: 'rose', api: 'indigo', archive: 'amber', arrow: 'slate', balancer: 'indigo', bell: 'rose' },
  ...{ bolt: 'yellow', book: 'teal', bot: 'purple', branch: 'purple', browser: 'slate', bug: 'rose', build: 'amber' },
  ...{ cache: 'rose', calendar: 'yellow', card: 'green', cart: 'green', chart: 'teal', chat: 'blue', check: 'green' },
  ...{ clock: 'yellow', cloud: 'teal', code: 'slate', container: 'blue', cookie: 'amber', cpu: 'indigo' },
  ...{ cross: 'rose', database: 'amber', desktop: 'slate', disk: 'amber', download: 'blue', file: 'gray' },
  ...{ filter: 'teal', firewall: 'rose', folder: 'yellow', function: 'purple', gear: 'green', globe: 'teal' },
  ...{ image: 'teal', key: 'indigo', layers: 'purple', link: 'blue', lock: 'indigo', log: 'gray', mail: 'purple' },
  ...{ merge: 'purple', mobile: 'slate', monitor: 'teal', network: 'indigo', package: 'amber', queue: 'purple' },
  ...{ retry: 'yellow', rocket: 'rose', search: 'teal', server: 'blue', shield: 'green', sparkles: 'purple' },
  ...{ table: 'amber', terminal: 'gray', test: 'green', upload: 'blue', user: 'slate', users: 'slate' },
  ...{ video: 'rose', webhook: 'indigo', workflow: 'blue' },
} as const satisfies Record<string, Tone>;
export type Icon = keyof typeof ICON_TONES;
export const ICONS = Object.keys(ICON_TONES) as [Icon, ...Icon[]];

/** What people write for an icon, since it is what the card is. */
export const ICON_ALIASES = Object.fromEntries(
  Object.entries({
    database: 'db mysql postgres postgresql mongodb rds',
    cache: 'redis memcached',
    container: 'docker kubernetes k8s pod',
    queue: 'kafka rabbitmq sqs',
    balancer: 'lb nginx loadbalancer',
    archive: 's3 storage bucket',
    branch: 'git github',
    browser: 'web client',
    function: 'lambda',
  }).flatMap(([icon, aliases]) => aliases.split(' ').map((alias) => [alias, icon])),
);
