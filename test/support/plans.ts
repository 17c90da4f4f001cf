import type { EditRequest, FileToPlan, Review, Where } from '../../src/blog';
import type { Answer, Writer } from './writer';

interface Options {
  answers?: Answer[];
  signal?: AbortSignal;
  /** The titles that the person clears after a click on Review…. */
  leaveOut?: string[];
}

/** Plans as a person makes and applies them. `reviews` are what they were shown. */
export function plansOf(writer: Writer) {
  const reviews: Review[] = [];
  const caller = ({ answers = ['Apply'], signal, leaveOut = [] }: Options = {}) => ({
    ...writer.caller({ answers, signal }),
    review: {
      show: (review: Review) => Promise.resolve(void reviews.push(review)),
      choose: ({ posts }: Review) =>
        Promise.resolve(posts.flatMap(({ key, title }) => (leaveOut.includes(title) ? [] : key))),
    },
  });
  const apply = ({ id }: { id: string }, options?: Options) => writer.blog.applyPlan({ id, caller: caller(options) });
  const plan = (edit: EditRequest, where?: Where) => writer.blog.planEdits({ edit, where, caller: caller() });
  const planFiles = async (names: string[], publishes = true, how: Partial<FileToPlan> = { skipsDraft: true }) =>
    writer.blog.planFiles({
      files: names.map((name) => ({ file: writer.at(name), ...how })),
      publishes,
      caller: caller(),
    });
  return {
    ...{ reviews, caller, plan, planFiles, apply },
    change: async (edit: EditRequest, where?: Where, options?: Options) => apply(await plan(edit, where), options),
    async undo(options?: Options) {
      const { id } = await writer.blog.lastChange();
      return apply(await writer.blog.planUndo({ id, caller: caller() }), { answers: ['Undo'], ...options });
    },
  };
}

export const retag = (from: string, to: string): EditRequest => ({ kind: 'rename-tag', from, to });
export const replace = (from: string, to: string): EditRequest => ({ kind: 'replace', from, to });
