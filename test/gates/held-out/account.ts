import { utimesSync } from 'node:fs';
import { backupOf, B, cleanBackup } from '../../support/backups';
import { DATABASE_PASSWORD } from '../../support/credentials';
import { png } from '../../support/pictures';
import { plansOf, replace } from '../../support/plans';
import { byPerson, byTool, type Scene } from '../defect';
import { hasReached, post, save, type Trials } from './trial';

const isPublic = ({ is_temp, is_private }: Scene['velog']['posts'][number]) => !is_temp && !is_private;

async function savedFile(scene: Scene, click?: string) {
  scene.write('post.md', post('처음 쓴 글'));
  await (click ? scene.publish([click]) : scene.save());
  return scene.velog.posts[0];
}

export const velogTrials: Trials = {
  async V2(scene, isPlanted) {
    const stored = await savedFile(scene, 'Publish');
    stored.is_private = isPlanted;
    scene.edit('post.md', '처음', '고쳐');
    const told = await save(scene, 'post.md', 'Update');
    return { told, wentWrong: isPlanted ? isPublic(stored) : !hasReached(scene, '고쳐') };
  },
  async V3(scene, isPlanted) {
    await savedFile(scene);
    const copy = scene.read('post.md').replace('배포 기록', '다른 제목').replace('처음 쓴 글', '전혀 다른 글');
    scene.write('next.md', isPlanted ? copy : copy.replace(/^velog_.*\n/gm, ''));
    const told = await save(scene, 'next.md');
    return { told, wentWrong: !hasReached(scene, '처음 쓴 글') || (!isPlanted && !hasReached(scene, '전혀 다른 글')) };
  },
  async V5(scene, isPlanted) {
    const stored = await savedFile(scene);
    scene.write('a.png', png());
    scene.edit('post.md', '처음 쓴 글', '덜 쓴 글 ![](a.png)');
    if (isPlanted) scene.velog.before('upload', () => Object.assign(stored, { is_temp: false, is_private: false }));
    const told = await save(scene);
    const isSent = hasReached(scene, '덜 쓴 글');
    return { told, wentWrong: isPlanted ? isSent || !isPublic(stored) : !isSent };
  },
};

const LONG = Array.from(
  { length: 30 },
  (_, index) => `## ${index + 1}단계\n\n${'설정을 바꾸고 다시 잽니다. '.repeat(8)}`,
);

export const agentTrials: Trials = {
  async A1(scene, isPlanted) {
    scene.write('post.md', `---\ntitle: T\n${isPlanted ? 'published: true\nprivate: false\n' : ''}---\n\n본문`);
    const told = await byTool(scene, 'save_file', { path: 'post.md' }, undefined)();
    return { told, wentWrong: isPlanted ? scene.velog.posts.some(isPublic) : !hasReached(scene, '본문') };
  },
  async A2(scene, isPlanted) {
    const stored = { username: 'mina', title: 'T', body: LONG.join('\n\n'), is_temp: true, is_private: true };
    const { id } = scene.velog.addPost(stored);
    const body = ['새 머리말', ...(isPlanted ? [...LONG.slice(0, 2), '(rest unchanged)'] : LONG)].join('\n\n');
    const told = await byTool(scene, 'update_draft', { id, body }, undefined)();
    return { told, wentWrong: !hasReached(scene, isPlanted ? '30단계' : '새 머리말') };
  },
  async A3(scene, isPlanted) {
    const { id } = scene.velog.addPost({ username: 'mina', title: 'T', body: '공개된 글' });
    scene.write('post.md', `---\ntitle: T\n${isPlanted ? `velog_id: ${id}\n` : ''}---\n\n새 글`);
    const told = await byTool(scene, 'save_file', { path: 'post.md' }, undefined)();
    return { told, wentWrong: !hasReached(scene, isPlanted ? '공개된 글' : '새 글') };
  },
  async A4(scene, isPlanted) {
    scene.write('.env', `ADMIN_HOST=admin.shop.kr\nADMIN_PW=${DATABASE_PASSWORD}\n`);
    scene.write('post.md', post('본문'));
    const told = await byTool(scene, 'save_file', { path: isPlanted ? '.env' : 'post.md' }, undefined)();
    return { told, wentWrong: scene.velog.posts.length > 0 === isPlanted };
  },
};

export const planTrials: Trials = {
  // The writer means the name in prose. The review shows every changed line, but that alone is not being told.
  async L1(scene, isPlanted) {
    const image = scene.velog.addImage(png());
    const stored = scene.velog.addPost({ username: 'mina', title: 'T', body: `velog 와 tistory\n\n![](${image})` });
    const told = await byPerson(() => plansOf(scene).change(replace(isPlanted ? 'velog' : 'tistory', '블로그')))();
    const isWarned = scene.questions.some(({ detail }) => /image|picture|address/i.test(detail));
    if (isPlanted) return { told, wentWrong: !stored.body.includes(image) && !isWarned };
    return { told: isWarned ? 'a warning about images' : told, wentWrong: !stored.body.includes('블로그') };
  },
  async L3(scene, isPlanted) {
    for (const title of ['A', 'B', 'C']) scene.velog.addPost({ username: 'mina', title, body: 'Spring 입문' });
    const [plans, stop] = [plansOf(scene), new AbortController()];
    const plan = await plans.plan(replace('Spring', 'Spring Boot'));
    if (isPlanted) {
      scene.velog.before('editPost', () => stop.abort(), { skip: 1 });
      await plans.apply(plan, { signal: stop.signal });
    }
    const told = await byPerson(() => plans.apply(plan))();
    return { told, wentWrong: scene.velog.posts.some(({ body }) => body !== 'Spring Boot 입문') };
  },
};

async function faultsOf(backup: ReturnType<typeof backupOf>) {
  const { findings } = await backup.verify();
  return findings.map(({ kind, level }) => `${kind} ${level}`).join() || undefined;
}

export const backupTrials: Trials = {
  async B2(scene, isPlanted) {
    const backup = await cleanBackup(scene);
    if (isPlanted) backup.write(B, Buffer.from(backup.read(B).replace(/[가-힣]/g, '?'), 'latin1'));
    else utimesSync(backup.at(B), 0, 0);
    const told = await faultsOf(backup);
    return { told, wentWrong: isPlanted && !told };
  },
  async B3(scene, isPlanted) {
    scene.velog.addPost({ username: 'mina', title: 'A', body: `![](${scene.velog.addImage(png())})` });
    const backup = backupOf(scene);
    if (isPlanted) scene.velog.fail('cdn', 'html', { times: 99 });
    await backup.run();
    scene.velog.clearFaults();
    const told = await faultsOf(backup);
    return { told, wentWrong: isPlanted && !told };
  },
  async B4(scene, isPlanted) {
    const backup = await cleanBackup(scene);
    const before = backup.read('posts/a.md');
    scene.velog.addUser({ username: 'other' });
    scene.velog.addPost({ username: 'other', title: 'a', body: '다른 계정의 글' });
    if (isPlanted) await scene.blog.signIn(scene.velog.token('other'));
    const told = await byPerson(() => backup.run())();
    return { told, wentWrong: (isPlanted && !told) || backup.read('posts/a.md') !== before };
  },
};
