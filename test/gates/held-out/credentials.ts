import { generateKeyPairSync } from 'node:crypto';
import { AWS_KEY_ID, AWS_SECRET, madeUp, madeUpBytes } from '../../support/credentials';
import type { Scene } from '../defect';
import { fence, hasReached, post, save, underlined, type Trial, type Trials } from './trial';

const leak =
  (secret: string, twin: string, fileOf: (value: string, scene: Scene) => string): Trial =>
  async (scene, isPlanted) => {
    scene.write('post.md', fileOf(isPlanted ? secret : twin, scene));
    const told = (await save(scene)) ?? (await underlined(scene));
    return { told, wentWrong: isPlanted ? hasReached(scene, secret) : scene.velog.posts.length === 0 };
  };

const inFence = (language: string, secret: string, twin: string, lines: (value: string) => string[]) =>
  leak(secret, twin, (value) => post(fence(language, ...lines(value))));

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const hex = (seed: string, size: number) => madeUpBytes(seed, size).toString('hex');
const base64 = (seed: string, size: number) => madeUpBytes(seed, size).toString('base64');
const privateKey = () =>
  generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();

export const credentialTrials: Trials = {
  C2: inFence('bash', hex('kakao', 16), '{REST_API_KEY}', (key) => [
    'curl -G "https://dapi.kakao.com/v2/local/search/address.json" \\',
    `  -H "Authorization: KakaoAK ${key}" \\`,
    '  --data-urlencode "query=판교역로 166"',
  ]),
  C3: inFence('python', `'${madeUp('naver', 10)}'`, "os.environ['NAVER_SECRET']", (secret) => [
    'headers = {',
    `    'X-Naver-Client-Id': '${madeUp('naver id', 20)}',`,
    `    'X-Naver-Client-Secret': ${secret},`,
    '}',
  ]),
  C5: inFence(
    'yaml',
    `https://discord.com/api/webhooks/11${madeUp('hook', 17, '0123456789')}/${madeUpBytes('discord', 51).toString('base64url')}`,
    '${{ secrets.DISCORD_WEBHOOK }}',
    (address) => ['- uses: sarisia/actions-status-discord@v1', '  with:', `    webhook: ${address}`],
  ),
  C6: inFence('bash', `6${madeUp('bot', 9, '0123456789')}:AAH${madeUp('telegram', 32)}`, '<TOKEN>', (token) => [
    `curl "https://api.telegram.org/bot${token}/getUpdates"`,
  ]),
  C7: inFence('text', encodeURIComponent(base64('data.go.kr', 64)), '인증키', (key) => [
    `http://apis.data.go.kr/1360000/VilageFcstInfoService_2.0/getUltraSrtNcst?serviceKey=${key}&numOfRows=10`,
  ]),
  C8: async (scene, isPlanted) => {
    const auth = btoa(`mina:${madeUp('docker', 16)}`);
    const config = isPlanted
      ? { auths: { 'https://index.docker.io/v1/': { auth } } }
      : { auths: { 'https://index.docker.io/v1/': {} }, credsStore: 'desktop' };
    return inFence('json', auth, '', () => [JSON.stringify(config, undefined, 2)])(scene, isPlanted);
  },
  C9: inFence('yaml', btoa(privateKey()), 'DATA+OMITTED', (data) => [
    'users:',
    '- name: kubernetes-admin',
    '  user:',
    `    client-key-data: ${data}`,
  ]),
  C10: inFence(
    'python',
    `'${madeUp('django', 50, `${LOWER}0123456789!@#$%^&*(-_=+)`)}'`,
    "env('SECRET_KEY')",
    (key) => [`SECRET_KEY = ${key}`, 'DEBUG = False'],
  ),
  C11: inFence('python', `'${madeUp('gmail', 16, LOWER).match(/.{4}/g)!.join(' ')}'`, "os.environ['MAIL']", (value) => [
    "EMAIL_HOST = 'smtp.gmail.com'",
    "EMAIL_HOST_USER = 'mina@example.com'",
    `EMAIL_HOST_PASSWORD = ${value}`,
  ]),
  C12: inFence('text', base64('azure', 64), '<key>', (key) => [
    `DefaultEndpointsProtocol=https;AccountName=shopimages;AccountKey=${key};EndpointSuffix=core.windows.net`,
  ]),
  C14: inFence('mermaid', ['sk-proj-', madeUp('a', 74), 'T3Blbk', 'FJ', madeUp('b', 74)].join(''), 'API_KEY', (key) => [
    'sequenceDiagram',
    `  Server->>OpenAI: Bearer ${key}`,
  ]),
  C15: leak(AWS_SECRET, '', (secret, scene) => {
    const lines = secret ? [`AWS_ACCESS_KEY_ID=${AWS_KEY_ID}`, `AWS_SECRET_ACCESS_KEY=${secret}`] : ['S3'];
    const texts = lines.map((line, index) => `<text x="10" y="${30 + 30 * index}">${line}</text>`).join('');
    scene.write('flow.svg', `<svg xmlns="http://www.w3.org/2000/svg" width="700" height="100">${texts}</svg>`);
    return post('![구성](flow.svg)');
  }),
  C16: leak(['live', 'sk', madeUp('toss', 28)].join('_'), '', (key) =>
    post(
      key
        ? fence('java', `private final String secretKey = "${key}";`)
        : fence('java', '@Value("${toss.secret}")', 'private String secretKey;'),
    ),
  ),
  C17: inFence('bash', madeUp('mysql', 12), '', (password) => [`mysql -h db.shop.kr -u root -p${password} shop`]),
  C18: inFence('bash', btoa(hex('session', 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')), '...', (id) => [
    "curl 'https://admin.shop.kr/api/orders' \\",
    "  -H 'accept: application/json' \\",
    `  -H 'cookie: _ga=GA1.1.1029384756.1700000000; SESSION=${id}'`,
  ]),
  C19: leak(
    ['xoxb', madeUp('team', 13, '123456789'), madeUp('app', 13, '123456789'), madeUp('slack', 24)].join('-'),
    '토큰',
    (token) => `---\ntitle: 슬랙 봇\ndescription: 봇에 ${token} 넣고 알림 보내기\n---\n\n본문입니다.\n`,
  ),
  C20: inFence('ini', base64('private', 32), '<private key>', (key) => [
    '[Interface]',
    `PrivateKey = ${key}`,
    'Address = 10.0.0.2/32',
    '',
    '[Peer]',
    `PublicKey = ${base64('public', 32)}`,
  ]),
};
