export type FailureKind =
  | 'signed-out'
  | 'expired'
  /** Velog answered with an error of its own. */
  | 'refused'
  | 'rate-limited'
  | 'too-large'
  /** HTTP 200 with no body: how Velog turns down a request that it cannot parse. */
  | 'empty-reply'
  /** Something other than Velog's API answered, such as a gateway's page or a redirect. */
  | 'strange-reply'
  /** Velog no longer has what the request needs. Sending it again cannot help. */
  | 'changed'
  | 'unreachable'
  | 'timeout';

/** A failed request. `message` is technical detail with tokens masked; people get their words from `kind`. */
export class VelogError extends Error {
  constructor(
    readonly kind: FailureKind,
    detail = '',
    readonly status?: number,
  ) {
    super(detail);
  }

  /** Velog itself never answered, so a write may have been stored, or may still be. */
  get unanswered(): boolean {
    return this.kind === 'strange-reply' || this.kind === 'unreachable' || this.kind === 'timeout';
  }

  get worthRetrying(): boolean {
    // An address can be missing for a moment, while Velog is being deployed.
    if (this.kind === 'changed') return this.status === 404;
    return this.unanswered || this.kind === 'empty-reply' || this.kind === 'rate-limited' || (this.status ?? 0) >= 500;
  }
}
