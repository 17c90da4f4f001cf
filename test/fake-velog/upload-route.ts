import { randomUUID } from 'node:crypto';
import { HOUR, MINUTE, timeOf } from './clock';
import { Refusal } from './errors';
import { CDN_HOST } from './hosts';
import { json, type Reply } from './reply';
import type { Received } from './request';
import { uuid } from './rules/database';
import type { Store, User } from './store';

const MAX_FILE_BYTES = 30 * 1024 * 1024;
const MAX_PER_MINUTE = 20;
const MAX_PER_HOUR = 101;

class FormError extends Error {
  override name = 'MulterError';
}

export async function answerUpload(request: Received, store: Store, user: User | undefined): Promise<Reply> {
  try {
    return json(200, { path: await upload(request, store, user) });
  } catch (error) {
    const { message, name } = error as Error;
    return json(error instanceof Refusal ? error.status : 500, { message, name });
  }
}

async function upload(request: Received, store: Store, user: User | undefined): Promise<string> {
  if (!user) throw new Refusal(401, 'Not logged in');
  const { fields, file } = await readForm(request);
  if (!file) throw new Refusal(400, 'Not found file');
  const { type, ref_id } = fields;
  if (type !== 'post' && type !== 'profile') throw new Refusal(400, 'Invalid type');
  if (isOverLimit(store, user)) throw new Refusal(429, 'is abused user');
  if (type === 'post' && ref_id !== undefined && store.postWithId(uuid(ref_id))?.fk_user_id !== user.id) {
    throw new Refusal(403, "Can't access the post");
  }
  const { username } = user;
  const url = `https://${CDN_HOST}/images/${username}/${type}/${randomUUID()}/image.${file.fileName.split('.').at(-1)}`;
  store.uploads.push({ username, url, ...file, fields, created_at: store.clock.stamp() });
  return url;
}

async function readForm({ headers, body }: Received) {
  const contentType = headers['content-type'] ?? '';
  const fields: Record<string, string> = {};
  let file: { fileName: string; bytes: Buffer } | undefined;
  if (!contentType.startsWith('multipart/form-data')) return { fields, file };

  const form = await new Response(new Uint8Array(body), { headers: { 'content-type': contentType } }).formData();
  for (const [name, value] of form) {
    if (typeof value === 'string') fields[name] = value;
    else if (name !== 'image' || file) throw new FormError('Unexpected field');
    else if (value.size > MAX_FILE_BYTES) throw new FormError('File too large');
    else file = { fileName: value.name, bytes: Buffer.from(await value.arrayBuffer()) };
  }
  return { fields, file };
}

function isOverLimit({ uploads, clock }: Store, user: User): boolean {
  const own = uploads.filter(({ username }) => username === user.username);
  const countWithin = (ms: number) => own.filter(({ created_at }) => timeOf(created_at) > clock.now() - ms).length;
  return countWithin(MINUTE) >= MAX_PER_MINUTE || countWithin(HOUR) >= MAX_PER_HOUR;
}
