import type { Size } from './geometry';
import type { Pixels } from './ground';
import { densityFor, MAX_FINDINGS } from './limits';
import type { Drawn, Reply } from './protocol';

/** A picture whose size is known, and for which no surface has been made yet. */
export interface Plan extends Size, Pick<Drawn, 'findings' | 'remarks' | 'layout' | 'textPx' | 'parts'> {
  /** Device pixels for each CSS pixel, if there is room for them. */
  density: number;
}

/** With whatever was found wrong only in painting it. */
export type Painted = Pick<Drawn, 'pngBase64'> & Partial<Pick<Drawn, 'findings'>>;

/** For an SVG file, which is painted before its size is known. */
export const svgPlan = (picture: Pixels | undefined): Plan => ({
  ...{ w: picture?.width ?? 1, h: picture?.height ?? 1, density: 1, textPx: 0 },
  findings: picture ? [] : [{ kind: 'blank', parts: [] }],
});

/** A fault in the writer's text. */
export class SourceError extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** Has the host paint a plan, unless it is too large. */
export async function replyFor(job: number, plan: Plan, paint: (density: number) => Promise<Painted>): Promise<Reply> {
  const { w: width, h: height, textPx, layout, parts } = plan;
  const density = densityFor(plan, plan.density);
  if (density === undefined) return { kind: 'too-large', job, width, height };
  const { pngBase64, findings: late = [] } = await paint(density);
  const findings = [...late, ...plan.findings].slice(0, MAX_FINDINGS);
  const remarks = plan.remarks?.slice(0, MAX_FINDINGS);
  return { kind: 'drawn', job, pngBase64, width, height, textPx, findings, remarks, layout, parts };
}

export const failedReply = (job: number, error: unknown): Reply => ({
  kind: 'failed',
  job,
  reason: (error instanceof Error ? error.message : String(error)).slice(0, 500),
  line: error instanceof SourceError ? error.line : undefined,
});
