import { element } from '../shared/dom';
import { absolute } from './addresses';
import { button } from './button';
import { send, words } from './host';
import { STAND_IN, type LocalPicture } from './protocol';

const CDN = 'https://velog.velcdn.com/';

interface Slot {
  address: string;
  image: HTMLImageElement;
  /** The image, or what stands in its place. */
  shown: HTMLElement;
  state?: unknown;
}

/** The only place where an image gets its `src`, and so the only way from this page to the network. */
export class Pictures {
  readonly #local = new Map<string, LocalPicture & { blob?: string }>();
  readonly #slots = new Set<Slot>();
  #allowed: ReadonlySet<string> = new Set();

  /** `image` must have no `src`. Returns what to put in the page. */
  place(address: string, image: HTMLImageElement): HTMLElement {
    const slot = { address, image, shown: image };
    this.#slots.add(slot);
    this.#fill(slot);
    return slot.shown;
  }

  receive({ bytes, ...picture }: LocalPicture): void {
    URL.revokeObjectURL(this.#local.get(picture.address)?.blob ?? '');
    this.#local.set(picture.address, {
      ...picture,
      blob: bytes && URL.createObjectURL(new Blob([new Uint8Array(bytes)])),
    });
    for (const slot of this.#slots) if (slot.address === picture.address) this.#fill(slot);
  }

  /** The stand-ins of the same bytes, which would all get one address. */
  twinsOf(standIn: string): string[] {
    const hash = this.#local.get(standIn)?.hash;
    return [...this.#local.values()].flatMap((other) =>
      hash !== undefined && other.hash === hash ? other.address : [],
    );
  }

  allow(addresses: readonly string[]): void {
    this.#allowed = new Set(addresses);
    for (const slot of this.#slots) this.#fill(slot);
  }

  /** Lets go of what the page no longer shows. */
  sweep(): void {
    for (const slot of this.#slots) if (!slot.shown.isConnected) this.#slots.delete(slot);
  }

  keepOnly(standIns: readonly string[]): void {
    const kept = new Set(standIns);
    for (const [address, { blob = '' }] of this.#local) {
      if (kept.has(address)) continue;
      URL.revokeObjectURL(blob);
      this.#local.delete(address);
    }
  }

  #fill(slot: Slot): void {
    const { address, image } = slot;
    const isLocal = address.startsWith(STAND_IN);
    const [local, url] = [this.#local.get(address), absolute(address)];
    const mayLoad = url?.protocol === 'https:' && (url.href.startsWith(CDN) || this.#allowed.has(address));
    const state = isLocal ? (local ?? 'waiting') : mayLoad;
    if (slot.state === state) return;
    slot.state = state;
    const show = (next: HTMLElement) => {
      if (next !== slot.shown) slot.shown.replaceWith(next);
      slot.shown = next;
    };
    const instead = (...parts: (Node | string)[]) => show(element('span', 'vp-placeholder', ...parts));
    const ask = (text: string, addresses: () => string[]) =>
      button(text, () => send({ kind: 'allow', addresses: addresses() }));
    const source = isLocal ? local?.blob : mayLoad && url.href;
    const name = element('span', 'vp-address', address);
    if (source) {
      image.onerror = () => instead(words.broken, isLocal ? '' : name);
      Object.assign(image, { referrerPolicy: 'no-referrer', src: source });
      show(image);
    } else if (isLocal) instead(local?.problem ?? words.loading, local?.isHeld ? ask(words.show, () => [address]) : '');
    else if (url?.protocol !== 'https:' || address === '') instead(words.broken, name);
    else {
      const waiting = () => [...this.#slots].flatMap((other) => (other.state === false ? other.address : []));
      const buttons = element(
        'span',
        '',
        ask(words.load, () => [address]),
        ask(words.loadAll, waiting),
      );
      instead(
        words.elsewhere.replace('{0}', () => url.host),
        name,
        buttons,
      );
    }
  }
}
