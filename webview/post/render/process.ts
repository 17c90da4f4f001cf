/** All that remark's files ask of Node. */
export const process = { cwd: () => '/', env: {} };
