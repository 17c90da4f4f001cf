import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { validateImage } from '../images/validate';
import type { UploadPurpose, VelogClient } from '../velog/client';
import { UPLOAD_LIMITS } from '../velog/rules';
import type { Account } from '../velog/session';
import { tokenFromPaste } from '../velog/token';
import { AGENT_CREATIONS, MAX_AGENT_UPLOAD_BYTES, tooLargeForAgent } from './agent-limits';
import type { Caller } from './caller';
import { Catalogue } from './catalogue/catalogue';
import { FileIndex } from './catalogue/file-index';
import { Standings } from './catalogue/standings';
import { Checker } from './check/checker';
import type { Clock } from './clock';
import type { Workspace } from './disk/workspace';
import { textsIn, type Finished } from './drawing/rendering';
import type { Studio } from './drawing/studio';
import { pictureInFile, pictureInText, whyNot, type Picture } from './images/picture';
import { UploadRecord } from './images/upload-record';
import { confirmOutsiders, Uploader } from './images/uploader';
import { visibilityOf } from './post';
import { Previewer } from './preview/previewer';
import { explain, explained, Problem } from './problem';
import { ProfileEditor, type ProfileChange, type ProfileCheck } from './profile-editor';
import { Comparer } from './pull/comparer';
import { PostFiles } from './pull/post-files';
import { Puller } from './pull/puller';
import { Restorer } from './pull/restorer';
import { Queue } from './queue';
import { Reader } from './read/reader';
import { History } from './store/history';
import { Pacer } from './store/pacer';
import { Releases } from './store/releases';
import { SyncRecords } from './store/sync-records';
import { FileSaver, type FileSave, type SavedFile } from './sync/file-saver';
import { Identity } from './sync/identity';
import { Surveyor } from './sync/surveyor';
import { Translator } from './sync/translator';
import { UnsentEdits } from './sync/unsent-edits';
import { AgentReads } from './write/agent-reads';
import { Committer } from './write/committer';
import { BodyPreparer } from './write/given-body';
import { sendableText } from './write/given-fields';
import { Intents } from './write/intents';
import { PostWriter, type PostWrite } from './write/post-writer';
import { confirmBackToDraft } from './write/public-questions';
import { confirmSecrets, refuseSecretsIn, secretsIn } from './write/secrets';
import { WritePath } from './write/write-path';

export interface Upload {
  purpose?: UploadPurpose;
  workspace: Workspace;
  caller: Caller;
}

export interface ImageUpload extends Upload {
  file: string;
  /** The person chose it in a file picker, so it may lie anywhere. */
  wasPicked: boolean;
}

/** All that can be done to a blog. One for each window, since it holds the locks. */
export class Blog {
  readonly history: History;
  readonly catalogue: Catalogue;
  readonly standings: Standings;
  readonly files: PostFiles;
  readonly restorer: Restorer;
  readonly checker: Checker;
  readonly previewer: Previewer;
  readonly #uploader: Uploader;
  readonly #writePath: WritePath;
  readonly #saver: FileSaver;
  readonly #writer: PostWriter;
  readonly #profile: ProfileEditor;

  constructor(
    private readonly client: VelogClient,
    private readonly storage: string,
    clock: Clock,
    readonly studio: Studio,
    translates: () => boolean,
  ) {
    const intents = new Intents(storage);
    const records = new SyncRecords(storage);
    const committer = new Committer(client, intents, records, clock);
    const identity = new Identity(client, records, intents, committer);
    const agentCreations = new Pacer(path.join(storage, 'agent-creation-times'), [AGENT_CREATIONS], clock);
    const history = (this.history = new History(storage));
    const [releases, index, turns] = [new Releases(storage), new FileIndex(), new Queue()];
    const catalogue = (this.catalogue = new Catalogue(client, clock));
    const translator = new Translator(client, records, history, index, catalogue, translates);
    const surveyor = new Surveyor(records, history, storage, translator);
    const comparer = new Comparer(surveyor, records, history, committer);
    const puller = new Puller(surveyor, comparer, records, history, clock);
    this.standings = new Standings(surveyor, records, catalogue, releases);
    this.files = new PostFiles(client, records, catalogue, puller, comparer, turns, index);
    this.restorer = new Restorer(surveyor, history, records, clock);
    this.checker = new Checker(client, surveyor, translator, storage);
    this.previewer = new Previewer(client, surveyor, translator);
    this.#uploader = new Uploader(client, new Pacer(path.join(storage, 'upload-times'), UPLOAD_LIMITS, clock), clock);
    this.#writePath = new WritePath(client, committer, history, agentCreations, clock, releases, catalogue, records);
    this.#saver = new FileSaver(
      this.#writePath,
      identity,
      this.#uploader,
      records,
      storage,
      studio,
      surveyor,
      comparer,
      translator,
      this.checker,
      this.files,
      turns,
    );
    const bodies = new BodyPreparer(surveyor, translator, this.#uploader, studio, storage);
    const unsentEdits = new UnsentEdits(this.files, records, surveyor);
    this.#writer = new PostWriter(this.#writePath, committer, intents, this.files, bodies, unsentEdits);
    this.#profile = new ProfileEditor(client, storage, clock);
  }

  reader(signal: AbortSignal): Reader {
    return new Reader(this.client, signal);
  }

  /** For one MCP client. With an id it is remembered through a reload. */
  agentReads(clientId: string | undefined): AgentReads {
    return new AgentReads(this.storage, clientId);
  }

  get signedIn(): Account | undefined {
    return this.client.signedIn;
  }

  download(address: string, signal: AbortSignal): Promise<Buffer> {
    return explained(undefined, () => this.client.download(address, signal));
  }

  /** Fails when nobody is signed in. */
  account(): Account {
    try {
      return this.client.account();
    } catch (error) {
      throw explain(error);
    }
  }

  signIn(pasted: string, signal?: AbortSignal): Promise<Account> {
    return explained(undefined, async () => {
      const token = tokenFromPaste(pasted);
      const next = l10n.t('Copy the value of the refresh_token cookie from a browser that is signed in to Velog.');
      if (token === undefined) throw new Problem('token.malformed', { what: l10n.t('That is not a token.'), next });
      const account = await this.client.signIn(token, signal);
      if (account) return account;
      const what = l10n.t(
        'Velog did not accept that token. It starts with eyJ, and may have expired or be incomplete.',
      );
      throw new Problem('token.refused', { what, next });
    });
  }

  saveFile(request: FileSave): Promise<SavedFile> {
    return explained(l10n.t('The post was not saved.'), () => this.#saver.save(this.client.account(), request));
  }

  writePost(request: PostWrite) {
    return explained(l10n.t('The post was not saved.'), () => this.#writer.write(this.client.account(), request));
  }

  /** For a person. It changes who can see the post, and sends none of its file's edits. */
  async unpublish(id: string, caller: Caller) {
    const post = await this.files.read(id, caller.signal);
    if (visibilityOf(post) === 'private') await confirmBackToDraft(caller, post);
    return this.writePost({ content: {}, visibility: 'draft', existing: { id }, caller });
  }

  createSeries(name: string, caller: Caller) {
    const create = () => {
      refuseSecretsIn(name);
      return this.#writePath.createSeries(this.client.account(), sendableText(name), caller);
    };
    return explained(l10n.t('The series was not created.'), create);
  }

  editProfile(change: ProfileChange, caller: Caller, check?: ProfileCheck) {
    const edit = () => {
      refuseSecretsIn(textsIn(change));
      return this.#profile.edit(this.client.account(), change, caller, check);
    };
    return explained(l10n.t('The profile is unchanged.'), edit);
  }

  /** Resolves with the image's address. */
  uploadImage({ file, wasPicked, purpose, workspace, caller }: ImageUpload): Promise<string> {
    const state = l10n.t('It was not uploaded.');
    return explained(state, async () => {
      const account = this.client.account();
      const label = path.basename(file).normalize('NFC');
      const refuse = (error: unknown) => {
        throw new Problem('image.refused', { what: whyNot(label, error), state });
      };
      const [picture, bytes] = await pictureInFile(file, label).catch(refuse);
      if (caller.agent && bytes.length > MAX_AGENT_UPLOAD_BYTES) throw tooLargeForAgent(label);
      await validateImage(bytes).catch(refuse);
      const folder = workspace.folderOf(file) === undefined ? workspace.folders[0] : path.dirname(file);
      if (!wasPicked) await confirmOutsiders({ account, caller, pictures: [picture] }, workspace);
      return this.#upload(picture, folder, { purpose, workspace, caller });
    });
  }

  /** Resolves with the address of a picture that has passed its audit. */
  uploadDrawing({ png, label, words }: Finished, upload: Upload): Promise<string> {
    return explained(l10n.t('It was not uploaded.'), async () => {
      if (upload.caller.agent && png.length > MAX_AGENT_UPLOAD_BYTES) throw tooLargeForAgent(label);
      await confirmSecrets(upload.caller, secretsIn(words), { title: label, username: this.client.account().username });
      return this.#upload(pictureInText(png, label)[0], upload.workspace.folders[0], upload);
    });
  }

  async #upload(picture: Picture, folder: string | undefined, { purpose, workspace, caller }: Upload) {
    const account = this.client.account();
    const record = await UploadRecord.open(account.id, folder, workspace, this.storage);
    const [address = ''] = await this.#uploader.upload({ account, caller, record, purpose, pictures: [picture] });
    return address;
  }
}
