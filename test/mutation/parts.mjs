/** The modules that guard, and the tests that are run against their mutants. MUTATE chooses one part. */
const PARTS = {
  guards: {
    mutate: [
      'src/agent/{permissions,registry}.ts',
      'src/blog/write/{write-path,ownership,sweep,series}.ts',
      'src/velog/token.ts',
      'src/blog/{agent-limits,agent-paths,disk/workspace,sync/admit}.ts',
    ],
    tests: [
      'test/unit/guards/{tokens,paths,permissions,writes}.test.ts',
      'test/mutation/gates.test.ts',
      'test/unit/agent/{catalogue,files,writing}.test.ts',
      'test/unit/blog/{guards,saving}.test.ts',
      'test/unit/{checks/credentials,sync/publish,velog/sign-in}.test.ts',
    ],
  },
  validator: { mutate: ['src/images/**/*.ts'], tests: ['test/unit/images/!(properties).test.ts'] },
};

export const name = process.env.MUTATE ?? 'guards';
export const { mutate, tests } = PARTS[name];
