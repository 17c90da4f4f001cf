/** The modules that guard, and the tests that are run against their mutants. MUTATE chooses one part. */
const PARTS = {
  guards: {
    mutate: [
      'src/agent/{permissions,registry}.ts',
      'src/blog/push/{plan,refusals,sweep,series}.ts',
      'src/blog/remote/own-post.ts',
      'src/disk/paths.ts',
      'src/velog/token.ts',
      'src/blog/{model/agent-limits,workspace/{agent-paths,confine,workspace}}.ts',
    ],
    tests: [
      'test/unit/guards/{tokens,paths,permissions,writes}.test.ts',
      'test/mutation/gates.test.ts',
      'test/unit/agent/{catalogue,files,writing}.test.ts',
      'test/unit/blog/{guards,plan,saving}.test.ts',
      'test/unit/{checks/credentials,sync/publish,velog/sign-in}.test.ts',
    ],
  },
  validator: { mutate: ['src/images/**/*.ts'], tests: ['test/unit/images/!(properties).test.ts'] },
};

export const name = process.env.MUTATE ?? 'guards';
export const { mutate, tests } = PARTS[name];
