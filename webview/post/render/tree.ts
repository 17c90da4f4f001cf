/** As much of remark's tree as is used here. */
export interface TreeNode {
  type: string;
  children?: TreeNode[];
  value?: string;
  label?: string;
  lang?: string | null;
  data?: { hProperties?: object };
  position?: { start: { line: number } };
}
