import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { decodeHTMLStrict } from 'entities';
import { percentDecoded } from './images/target';
import { couldBeReal, findLogins, isSampleLogin, PLACEHOLDER } from './logins';
import { findNamedKeys } from './named-keys';
import { findResidentNumbers, RESIDENT_NUMBER } from './resident-numbers';
import { lineFinder, matchAt, type Span } from './text';

export interface Credential extends Span {
  /** Whose it is, or its sort. A name, and so not translated. */
  kind: string;
}

/**
 * secretlint's rules, by the end of their ids. Two are left out: `gcp` reads files, and its keys are private keys
 * anyway, and `filter-comments` would let a comment in the post switch the others off.
 */
const LEFT_OUT = /-(gcp|filter-comments)$/;
const NAMES: Record<string, string> = {
  ...{ aws: 'AWS', npm: 'npm', github: 'GitHub', gitlab: 'GitLab', openai: 'OpenAI', '1password': '1Password' },
  ...{ privatekey: 'PRIVATE KEY', basicauth: 'URL', 'database-connection-string': 'DB' },
};

/** What secretlint 12.0, its last release for Node 20, has no rule for. Later releases have the first four. */
const MORE = {
  Stripe: /(?<![A-Za-z])[rs]k_(?:live|test)_[A-Za-z\d]{24,99}(?![A-Za-z\d])/g,
  Cloudflare: /(?<![A-Za-z])cf(?:k|ut|at)_[A-Za-z\d]{40}[\da-f]{8}(?![A-Za-z\d])/g,
  Tailscale: /(?<![A-Za-z])tskey-[a-z]{2,20}-\w{8,40}-\w{16,60}(?!\w)/g,
  // An app's installation token, which holds a JWT.
  GitHub: /(?<![A-Za-z])ghs_\d{1,20}_[\w-]{1,1000}\.[\w-]{1,10000}\.[\w-]{1,1000}(?![\w-])/g,
  Google: /(?<![\w-])(?:AIza[\w-]{35}|GOCSPX-[\w-]{28})(?![\w-])/g,
  Discord: /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/[\w-]{60,100}/g,
  Kakao: /(?<=KakaoAK )[\da-f]{32}(?!\w)/g,
  Telegram: /(?<!\d)\d{8,10}:AA[\w-]{33}(?![\w-])/g,
  // As Spring's settings spell it.
  AWS: /(?<=secret[-_]?[kK]ey["']?\s{0,9}[:=]\s{0,9}["']?)(?=\S{0,39}[A-Z])(?=\S{0,39}[a-z])[A-Za-z\d+/]{40}(?![\w+/=])/g,
  DB: /\b(?:rediss?|amqps?|mongodb(?:\+srv)?|postgres(?:ql)?|mysql|mariadb|mssql|sqlserver)(?:\+\w{1,20})?:\/\/[\w.-]{0,100}:[^@\s/]{4,200}@[\w.-]{1,200}|\bjdbc:\w{1,20}:\/\/[\w.-]{1,200}[^\s"'`]{0,500}?[?&;]password=[^\s"'`&;]{4,200}/g,
};

/** secretlint's range for this starts at the name, and is only as long as the secret. */
const NAMED_AWS_SECRET = /["']?\w{0,4}secret_?access_?key["']?\s*(?:=>|[:=])\s*["']?[\w+/=]{40}/iy;

/** A pasted `application.yml`, whose password is a line or two under its address. */
const DATASOURCE =
  /\bjdbc:\w{1,20}:\/\/([\w.-]{1,200})(?:(?!jdbc:|```)[^]){0,400}?password["']?[ \t]{0,9}[:=][ \t]{0,9}["']?([^\s"'`]{8,200})/g;

const JWT = /(?<![\w-])eyJ[\w-]{10,200}\.(eyJ[\w-]{10,2000})\.[\w-]{20,}/g;

/** Kubernetes, Docker and HTTP's Basic scheme all wrap secrets so. A part of a JWT has a dot beside it. */
const BASE64 = /(?<![\w+/.-])[A-Za-z\d+/]{15,}={0,2}(?![\w+/=-]|\.\w)/g;
const BEFORE_LOGIN = /(?:\bBasic |auth["']?[ \t]?[:=][ \t]?["']?)$/i;
/** A Kubernetes secret can hold Docker's settings, which hold a login. */
const MOST_WRAPPINGS = 2;

function isSample(text: string, kind: string): boolean {
  const login = /:\/\/[^:/\s]*:(?<password>[^@\s]*)@(?<host>[^/:?\s"'`)]*)/;
  const { password, host = '' } =
    (/\/\/(?<host>[\w.-]+).*password=(?<password>.*)/.exec(text) ?? login.exec(text))?.groups ?? {};
  if (password !== undefined) return isSampleLogin(password, host);
  if (kind === 'privatekey') return false;
  // An account's number and the ids of its users and roles open nothing.
  if (kind === 'aws' && /account|^A(?!KIA|SIA)[A-Z\d]{19}$/i.test(text)) return true;
  if (kind === 'slack' && !/\d/.test(text)) return true;
  return PLACEHOLDER.test(text) || (kind === 'npm' && !/[\w+/=-]{30}/.test(text));
}

/** The rules are run without secretlint's core, whose profiler keeps a record of every run for good. */
function scan(content: string): Credential[] {
  const found: Credential[] = [];
  const add = (id: string, from: number, to: number) => {
    const kind = NAMES[id] ?? id.charAt(0).toUpperCase() + id.slice(1);
    // A signed address names the id of its key, and pictures pasted from Notion have such addresses.
    if (/(?:X-Amz-Credential|AWSAccessKeyId)=$/i.test(content.slice(Math.max(0, from - 20), from))) return;
    if (!isSample(content.slice(from, to), id)) found.push({ from, to, kind });
  };
  for (const rule of rules.filter(({ meta }) => !LEFT_OUT.test(meta.id))) {
    const id = rule.meta.id.replace(/^.*-rule-/, '');
    const report = ({ range: [from, to] }: { range: readonly [number, number] }) =>
      add(id, from, Math.max(to, from + (matchAt(NAMED_AWS_SECRET, content, from)?.[0].length ?? 0)));
    const context = { report, createTranslator: () => () => undefined };
    void rule.create(context as never, { enableIDScanRule: true }).file?.({ content, filePath: '' } as never);
  }
  for (const [id, pattern] of Object.entries(MORE)) {
    for (const { index, 0: secret } of content.matchAll(pattern)) add(id, index, index + secret.length);
  }
  for (const { index, 0: settings, 1: host = '', 2: password = '' } of content.matchAll(DATASOURCE)) {
    const isReal =
      /\d/.test(password) &&
      /[a-z]/i.test(password) &&
      !/^(test|admin|root)\d*$/i.test(password) &&
      !/x{3}/i.test(host);
    const to = index + settings.length;
    if (isReal && settings.includes('\n') && !isSampleLogin(password, host))
      found.push({ from: to - password.length, to, kind: 'DB' });
  }
  for (const { from, to, name } of findNamedKeys(content)) {
    const isKnown = found.some((other) => other.from < to && from < other.to);
    if (!isKnown && !PLACEHOLDER.test(content.slice(from, to))) found.push({ from, to, kind: name.slice(-40) });
  }
  for (const login of findLogins(content)) found.push(login);
  for (const span of findResidentNumbers(content)) found.push({ ...span, kind: RESIDENT_NUMBER });
  // Other JWTs are left alone: posts about them show expired and made-up ones all the time.
  for (const { index, 0: token, 1: claims = '' } of content.matchAll(JWT)) {
    const isVelogs = /"iss":\s*"velog\.io"/.test(Buffer.from(claims, 'base64url').toString());
    if (isVelogs) add('Velog', index, index + token.length);
  }
  return found;
}

/** Markdown and addresses spell signs in ways that readers never see, or that cost them nothing to undo. */
function scanAsRead(content: string): Credential[] {
  const disguised = [...content.matchAll(/\S{20,}/g)].filter(([word]) =>
    /\\[_-]|&#|%(3D|5F|22)|(?<!\w)_\w/i.test(word),
  );
  const words = disguised.map(([word]) =>
    percentDecoded(decodeHTMLStrict(word.replace(/\\(?=[_-])/g, ''))).replace(/(?<!\w)_+|_+(?!\w)|\s/g, ' '),
  );
  const read = words.join('\n');
  const wordAt = lineFinder(read, 0);
  return scan(read).flatMap(({ from, to, kind }) => {
    const { index = 0, 0: typed = '' } = disguised[wordAt(from)] ?? {};
    if (/X-Amz-Credential|AWSAccessKeyId/i.test(typed)) return [];
    const end = typed.indexOf(read.slice(to - 6, to));
    const start = Math.max(
      0,
      typed.lastIndexOf(read.slice(from, from + 3), end < 0 ? Infinity : end + 6 - (to - from)),
    );
    return { kind, from: index + start, to: index + (end < 0 ? typed.length : end + 6) };
  });
}

/** Base64 hides a secret from its writer, and from nobody else. The whole run counts. */
function scanBase64(content: string, depth = 1): Credential[] {
  const runs = [...content.matchAll(BASE64)].flatMap(({ index: from, 0: run }) => {
    const text = Buffer.from(run, 'base64').toString('latin1');
    return /^[\t\n\r -~]+$/.test(text) ? { from, to: from + run.length, text } : [];
  });
  if (runs.length === 0) return [];
  const logins = runs.filter(
    ({ from, text }) =>
      BEFORE_LOGIN.test(content.slice(Math.max(0, from - 12), from)) &&
      couldBeReal(/^[\w.@+-]{1,100}:(\S+)\s*$/.exec(text)?.[1] ?? ''),
  );
  // One scan for all runs, since each scan sets up every rule.
  const read = runs.map(({ text }) => text).join('\n\n');
  const lineAt = lineFinder(read, 0);
  const runOfLine = runs.flatMap((run) => `${run.text}\n`.split('\n').map(() => run));
  const inside = [...scan(read), ...(depth < MOST_WRAPPINGS ? scanBase64(read, depth + 1) : [])];
  return [
    ...logins.map(({ from, to }) => ({ from, to, kind: 'password' })),
    ...inside.flatMap(({ from, kind }) => {
      const run = runOfLine[lineAt(from)];
      return run ? { from: run.from, to: run.to, kind } : [];
    }),
  ];
}

/** Text that looks like a key, a token or a password. */
export function findCredentials(text: string): Credential[] {
  // The bytes of an embedded picture can spell anything.
  const content = text.replace(/;base64,[\w+/=%]+/g, (data) => ' '.repeat(data.length));
  const found = [...scan(content), ...scanAsRead(content), ...scanBase64(content)];
  return found.sort((a, b) => a.from - b.from).filter(({ from }, index) => from >= (found[index - 1]?.to ?? 0));
}
