import * as l10n from '@vscode/l10n';
import pLimit from 'p-limit';
import type { Raster } from '../../images/convert/convert';
import { CONVERSION_LIMITS } from '../../images/convert/limits';
import { damaged } from '../../images/refusal';
import { ImageRefused } from '../../images/validate';
import type { Decoder } from '../model/host';

const MOST_KEPT_BYTES = 128 * 2 ** 20;
const KEPT_MS = 10 * 60_000;

/** Has the host decode one picture at a time, and keeps the latest results, so that a preview and a save share them. */
export class Converter {
  readonly #queue = pLimit(1);
  /** By the hash of the original, oldest first. Not on disk, where an agent could upload them unchecked. */
  readonly #kept = new Map<string, Uint8Array>();
  #forgetting: NodeJS.Timeout | undefined;

  constructor(private readonly decoder: Decoder) {}

  decode(raster: Raster, signal: AbortSignal): Promise<Uint8Array> {
    return this.#queue(async () => {
      const stop = new AbortController();
      const cancel = () => stop.abort(signal.reason);
      signal.throwIfAborted();
      signal.addEventListener('abort', cancel);
      const timer = setTimeout(() => stop.abort(tookTooLong()), CONVERSION_LIMITS.seconds * 1000);
      try {
        const converted = await this.decoder.convert(raster, stop.signal);
        if (!converted) throw damaged('undecodable');
        return converted;
      } catch (error) {
        throw stop.signal.aborted ? stop.signal.reason : error;
      } finally {
        clearTimeout(timer);
        signal.removeEventListener('abort', cancel);
      }
    });
  }

  async kept(hash: string, convert: () => Promise<Uint8Array | undefined>): Promise<Uint8Array | undefined> {
    const converted = this.#kept.get(hash) ?? (await convert());
    if (!converted) return undefined;
    let total = converted.length;
    this.#kept.delete(hash);
    for (const [other, { length }] of [...this.#kept].reverse())
      if ((total += length) > MOST_KEPT_BYTES) this.#kept.delete(other);
    this.#kept.set(hash, converted);
    clearTimeout(this.#forgetting);
    this.#forgetting = setTimeout(() => this.#kept.clear(), KEPT_MS).unref();
    return converted;
  }
}

const tookTooLong = () =>
  new ImageRefused(
    'image.too-complex',
    l10n.t('Converting the image took more than {0} seconds. Export it as JPEG or PNG.', CONVERSION_LIMITS.seconds),
  );
