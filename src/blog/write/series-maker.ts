import * as l10n from '@vscode/l10n';
import type { Overview, VelogClient } from '../../velog/client';
import { VelogError } from '../../velog/error';
import { explain, Problem } from '../problem';
import { brief } from '../wording';
import { freeSeriesSlug } from './series';

/** Creates one series, once. Whatever the reply, the next read shows whether it is there. */
export class SeriesMaker {
  #sent: { failure?: VelogError } | undefined;

  constructor(private readonly client: VelogClient) {}

  /** Call it for a series that the overview lacks. A second call means that the first did not work. */
  async make({ account, series }: Overview, name: string): Promise<void> {
    const state = l10n.t('The series was not created, and nothing was saved.');
    if (this.#sent?.failure) throw explain(this.#sent.failure, state);
    if (this.#sent) {
      const what = l10n.t('Velog does not list the series "{0}" that it has just created.', brief(name));
      throw new Problem('series.missing', { what, next: l10n.t('Try again in a moment.') });
    }
    this.#sent = {};
    await this.client.createSeries(account, name, freeSeriesSlug(name, series)).catch((failure: unknown) => {
      if (!(failure instanceof VelogError)) throw failure;
      this.#sent = { failure };
    });
  }
}
