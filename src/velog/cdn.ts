import { isCdnAddress } from './addresses';
import { VelogError } from './error';
import { MAX_UPLOAD_BYTES } from './rules';
import { failureOf, type Wire } from './transport';

/** No such file, or a name that none can have. 403 is not here, since a firewall answers so too. */
export const isMissingPicture = (status: number | undefined) => [400, 404, 410, 414, 451].includes(status ?? 0);

/** Fetches a picture from Velog's CDN, once and with no cookie. */
export const download = (wire: Wire, address: string, timeoutMs: number, signal: AbortSignal): Promise<Buffer> =>
  get(wire, address, { timeoutMs, signal }, async (body) => {
    const chunks: Uint8Array[] = [];
    let length = 0;
    for await (const chunk of body as AsyncIterable<Uint8Array>) {
      if ((length += chunk.length) > 2 * MAX_UPLOAD_BYTES) throw new VelogError('refused', 'over 60 MiB');
      chunks.push(chunk);
    }
    if (length === 0) throw new VelogError('empty-reply');
    return Buffer.concat(chunks);
  });

export const findPicture = (wire: Wire, address: string, timeoutMs: number, signal: AbortSignal): Promise<void> =>
  get(wire, address, { timeoutMs, signal }, (body) => body.cancel());

async function get<Result>(
  wire: Wire,
  address: string,
  { timeoutMs, signal }: { timeoutMs: number; signal: AbortSignal },
  read: (body: ReadableStream) => Promise<Result>,
): Promise<Result> {
  if (!isCdnAddress(address)) throw new TypeError("Not an address on Velog's CDN.");
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const response = await (wire.fetch ?? fetch)(address, {
      redirect: 'manual',
      signal: AbortSignal.any([signal, timeout]),
    });
    const { status, headers, body } = response;
    wire.log(`Download GET ${address}: ${status}`);
    const isPage = headers.get('content-type')?.startsWith('text/html');
    if (status !== 200 || isPage || !body) {
      await body?.cancel();
      const isFinal = status >= 300 && status < 500 && status !== 429;
      throw new VelogError(isFinal ? 'refused' : 'strange-reply', `HTTP ${status}`, status);
    }
    return await read(body);
  } catch (error) {
    throw failureOf(error, timeout, signal);
  }
}

/** Asks for a picture that does not exist. The storage says so itself, where a firewall would send a page. */
export async function probeCdn(wire: Wire, timeoutMs: number, signal: AbortSignal): Promise<void> {
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const init = { redirect: 'manual', signal: AbortSignal.any([signal, timeout]) } as const;
    const { status, headers, body } = await (wire.fetch ?? fetch)(
      'https://velog.velcdn.com/images/connection-check.png',
      init,
    );
    await body?.cancel();
    const isPage = headers.get('content-type')?.startsWith('text/html');
    if (status !== 404 && (isPage || (status !== 403 && status !== 200)))
      throw new VelogError('strange-reply', `HTTP ${status}`, status);
  } catch (error) {
    throw failureOf(error, timeout, signal);
  }
}
