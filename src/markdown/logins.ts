import { isPronounceable, SEQUENCE } from './named-keys';
import type { Span } from './text';

export const PLACEHOLDER =
  /x{6}|\*{3}|0{10}|example|sample|dummy|placeholder|redacted|your[-_]|[-_]here|[<…]|\.{3}|[가-힣]/i;

/** Tutorials are full of `postgres://postgres:1234@db`, which opens nothing that a reader can reach. */
const NEARBY_HOST =
  /^(?:[^.]+|127\..*|0\.0\.0\.0|10\..*|192\.168\..*|172\.(?:1[6-9]|2\d|3[01])\..*|.*\.(?:local|localhost|internal|test))$/i;
const SAMPLE_PASSWORD =
  /^(?:(?:my|db|user|your)?[-_]?(?:pass(?:word|wd)?|pwd?|secret|token)\d{0,4}|1234\d{0,5})$|^\$(?:[a-z_]+|[a-z]+_\w+|\(.*)$|^%(?:\w+%|[sv])$|[<{[가-힣]|\*{3}|x{4}/i;

const isSampleHost = (host: string) => NEARBY_HOST.test(host) || PLACEHOLDER.test(host);

export const isSampleLogin = (password: string, host: string) => SAMPLE_PASSWORD.test(password) || isSampleHost(host);

/** What people type when any password will do. */
const STOCK_PASSWORD = /p[a@4][s$5]{2}|pwd|secret|test|admin|root|guest|changeme|qwer|asdf|1q2w|1234|abc|^\$\w+$/i;

/** For a place that holds nothing but passwords, so that one which a person chose counts too. */
export const couldBeReal = (password: string) =>
  password.length >= 8 &&
  /[a-z]/i.test(password) &&
  /[^a-z_.-]|[a-z][A-Z].*[a-z][A-Z]/.test(password.replace(/^[A-Z_]+$/, '')) &&
  ![SAMPLE_PASSWORD, STOCK_PASSWORD, PLACEHOLDER].some((sample) => sample.test(password));

/** Too short to be judged by its entropy, but it changes between capitals, small letters and digits as no word does. */
function looksGenerated(value: string): boolean {
  const pieces = value.match(/\d+|[A-Z]?[a-z]+|[A-Z]/g) ?? [];
  const words = pieces.filter((piece) => /^[a-z]{4,}$/i.test(piece) && isPronounceable(piece));
  const isMixed = /[a-z]/.test(value) && /.[A-Z]/.test(value) && pieces.length >= value.length * 0.4;
  return isMixed && words.join('').length < value.length / 2 && value.search(SEQUENCE) < 0 && couldBeReal(value);
}

/** Google's app passwords are 16 small letters, which it shows in fours. */
function isAppPassword(value: string): boolean {
  const letters = value.replaceAll(' ', '');
  if (!/^[a-z]{16}$/.test(letters) || new Set(letters).size < 9 || letters.search(SEQUENCE) >= 0) return false;
  return !/pass|word|your|here|secret/.test(letters) && (letters !== value || !isPronounceable(letters));
}

const NAMED =
  /(?:secret|passw(?:or)?d|pwd|[_.]pass|[_.]pw|비밀번호)["'\]]{0,2}[ \t]{0,9}(?:=>|[=:]|(?<=["']),)[ \t]{0,9}["'`]?([a-z]{4}(?: ?[a-z]{4}){3}|[\w!@#$%^&*+-]{8,15})(?=["'`]|[ \t]{0,9}$|[ \t]{1,9}#)/gim;

/** The programs that take a password on their command line, and how. A line may be continued with a backslash. */
const COMMAND =
  /(?<![\w./-])(mysql\w{0,6}|mariadb|mongo(?:sh|dump|restore)?|redis-cli|sshpass|curl|wget|docker login) (?:\\\r?\n|[^\n]){1,2000}/g;
const OPTIONS: [program: RegExp, option: RegExp][] = [
  [/^(mysql|mariadb)/, / (?:-p|--password=)["']?([^\s"'`]+)/],
  [/^(mongo|sshpass|docker)/, / (?:-p ?|--password[= ])["']?([^\s"'`]+)/],
  [/^redis/, / (?:-a|--pass) ["']?([^\s"'`]+)/],
  [/^curl/, / (?:-u ?|--user[= ])["']?[^\s:"']{1,100}:([^\s"'`]+)/],
  [/^wget/, / --(?:http-|ftp-)?password[= ]["']?([^\s"'`]+)/],
];
const HOST_IN_COMMAND = /(?::\/\/| -h ?| --host[= ]|(?<= [\w.-]{1,40})@)["']?([\w.-]{1,200})/;

/** A session's cookie signs in whoever has it. */
const SESSION_COOKIE =
  /(?<![\w.-])(?:J?SESSION(?:_?ID)?|PHPSESSID|ASP\.NET_SessionId|\w{1,30}_session|connect\.sid|NID_AUT|NID_SES|remember[-_]me)=([\w%+/=.:-]{20,1000})/gi;
const HOST_OF_REQUEST = /(?:https?:\/\/|\b(?:host|authority): ?|\bdomain=\.?)([\w.-]{1,200})/gi;
const BLOCK_EDGE = /```|\n[ \t]*\n/;
const REACH = 1500;

/** The lines around a place, as far as an empty line or the edge of its fence. */
function blockAround(text: string, { from, to }: Span): string {
  const before = text.slice(Math.max(0, from - REACH), from).split(BLOCK_EDGE);
  return `${before.at(-1) ?? ''} ${text.slice(to, to + REACH).split(BLOCK_EDGE, 1)[0] ?? ''}`;
}

const valueIn = ({ index, 0: whole, 1: value = '' }: RegExpExecArray, offset = 0) => {
  const to = offset + index + whole.length;
  return { value, from: to - value.length, to };
};

function named(text: string): Span[] {
  return Array.from(text.matchAll(NAMED), (match) => valueIn(match)).filter(
    (found) =>
      (looksGenerated(found.value) &&
        !/jdbc:|localhost|127\.0\.0\.1|generated security/.test(blockAround(text, found))) ||
      isAppPassword(found.value),
  );
}

function inCommands(text: string): Span[] {
  return [...text.matchAll(COMMAND)].flatMap(({ index, 0: line, 1: program = '' }) => {
    const option = OPTIONS.find(([name]) => name.test(program))?.[1].exec(line);
    if (!option) return [];
    const found = valueIn(option, index);
    const host = HOST_IN_COMMAND.exec(line.replace(option[0], ''))?.[1];
    const isNearby = host === undefined ? program !== 'docker login' : isSampleHost(host);
    return !isNearby && couldBeReal(found.value) ? found : [];
  });
}

/** Posts about sessions show their own computer's all the time, so a cookie counts only beside a public host. */
function inCookies(text: string): Span[] {
  return Array.from(text.matchAll(SESSION_COOKIE), (match) => valueIn(match)).filter((found) => {
    if (!/\d/.test(found.value) || PLACEHOLDER.test(found.value)) return false;
    const block = blockAround(text, found);
    const hosts = Array.from(block.matchAll(HOST_OF_REQUEST), ([, host = '']) => host);
    return /cookie|\s-b /i.test(block) && hosts.length > 0 && !hosts.some(isSampleHost);
  });
}

/** Passwords and sessions, which have no shape of their own and are known by where they stand. */
export function findLogins(text: string): (Span & { kind: string })[] {
  const as = (kind: string, spans: Span[]) => spans.map(({ from, to }) => ({ from, to, kind }));
  return [...as('password', [...named(text), ...inCommands(text)]), ...as('Cookie', inCookies(text))];
}
