import * as l10n from '@vscode/l10n';
import type { Diagram } from './description';
import type { Finding, Part } from './findings';
import { idOf } from './graph';
import { nearestIcons } from './icon-names';

const short = (text: string) => {
  const letters = Array.from(text.replace(/\s+/g, ' '));
  return letters.length > 40 ? `${letters.slice(0, 39).join('')}…` : letters.join('');
};

function nameOf(
  { type, index }: Part,
  { nodes, edges = [], groups = [] }: Pick<Diagram, 'nodes' | 'edges' | 'groups'>,
): string {
  const [node, edge] = [nodes[index], edges[index] ?? {}];
  const ends = edge.from && edge.to ? `${short(edge.from)} → ${short(edge.to)}` : `edges[${index}]`;
  switch (type) {
    case 'node':
      return l10n.t('card {0} ("{1}")', node ? short(idOf(node, index)) : index, short(node?.title ?? ''));
    case 'edge':
      return l10n.t('arrow {0}', ends);
    case 'label':
      return l10n.t('label "{0}" of {1}', short(edge.label ?? ''), ends);
    case 'group':
      return l10n.t('group "{0}"', short(groups[index]?.name ?? ''));
  }
}

/** A finding in words that name its parts and what to change. */
export function wordsFor(
  { kind, parts, name = '' }: Finding,
  diagram: Pick<Diagram, 'nodes' | 'edges' | 'groups' | 'layout'>,
): string {
  const names = parts.slice(0, 5).map((part) => nameOf(part, diagram));
  const [one = '', other = ''] = names;
  const all = names.join(', ') + (parts.length > names.length ? ', …' : '');
  const room =
    diagram.layout === 'exact'
      ? l10n.t('Move the cards apart, or remove "layout: exact".')
      : l10n.t('Remove some lines or labels, or split the diagram.');
  switch (kind) {
    case 'over':
      return l10n.t('The text of {0} does not fit in it. Raise or remove its w and h, or shorten the text.', one);
    case 'compressed':
      return l10n.t('The {0} is so narrow that a word is cut in two. Raise or remove its w.', one);
    case 'badge':
      return l10n.t('The tag or icon of {0} does not fit in it. Shorten the tag, or raise or remove its w.', one);
    case 'collide':
      return l10n.t('The {0} overlaps {1}. {2}', one, other, room);
    case 'cross':
      return l10n.t('The {0} runs through {1}. Change or remove its points or sides. {2}', one, other, room);
    case 'own-card':
      return l10n.t(
        'The {0} runs through its own {1}. End its points on the border, or use from and to alone.',
        one,
        other,
      );
    case 'overlap':
      return l10n.t('The {0} runs on top of {1}. Change or remove their points. {2}', one, other, room);
    case 'diagonal':
      return l10n.t(
        'The {0} is slanted. Give each of its points the x or the y of the one before, or leave it room to be routed.',
        one,
      );
    case 'label':
    case 'label-on-line':
      return l10n.t('The {0} touches {1}. Shorten it, or change or remove its label_at. {2}', one, other, room);
    case 'group-title':
      return l10n.t('The title of {0} is covered by {1}. Shorten the name. {2}', one, other, room);
    case 'group-intruder':
      return l10n.t(
        'The {0} takes in {1}, which is not a member. Add it to members or move it out. Groups that share a card must nest.',
        one,
        other,
      );
    case 'unknown-node':
      if (parts[0]?.type === 'edge' && diagram.groups?.some((group) => group.name === name))
        return l10n.t(
          'The {0} names the group "{1}". A line joins two cards, so name one of its members.',
          one,
          short(name),
        );
      return l10n.t(
        'The {0} names "{1}", which is the id of no node. The ids are: {2}.',
        one,
        short(name),
        diagram.nodes.map(idOf).map(short).join(', ').slice(0, 300),
      );
    case 'missing-end':
      return l10n.t('The {0} has no "{1}". Give it from and to.', one, name);
    case 'duplicate-id':
      return l10n.t('The {0} has the same id as {1}. Give each its own.', one, other);
    case 'unplaced':
      return l10n.t('"layout: exact" needs x and y on every node. Add them to {0}, or remove the layout field.', all);
    case 'loose-points':
      return l10n.t(
        'The {0} has only points, which mean nothing without coordinates on every node. Give it from and to.',
        one,
      );
    case 'blank':
      return l10n.t('The picture is empty. Add what it should show under its first line.');
    case 'undrawable':
      return l10n.t(
        'The command line has no font for these characters: {0}. Replace or remove them, or draw the picture in VS Code, which can use the fonts of your system.',
        name,
      );
    case 'relaid-unclean':
      return l10n.t(
        "It was laid out automatically, because the given coordinates put these in each other's way: {0}.",
        all,
      );
    case 'relaid-small':
      return l10n.t(
        "It was laid out automatically, because the given coordinates make it too wide to read in Velog's column.",
      );
    case 'relaid-partial':
      return l10n.t('It was laid out automatically, because some nodes have no x and y: {0}.', all);
    case 'hints-ignored':
      return l10n.t('Sides, points and label_at need coordinates on the nodes, and were not used: {0}.', all);
    case 'empty-group':
      return l10n.t('The {0} holds no card, and was left out. List its members.', one);
    case 'unknown-plane':
      return l10n.t('The {0} names the plane "{1}", which is not in planes, so the first plane is used.', one, name);
    case 'unknown-icon': {
      const nearest = nearestIcons(name).join(', ');
      const advice = nearest
        ? l10n.t('The nearest names: {0}.', nearest)
        : l10n.t('Name its kind, such as {0}.', 'server, database, queue, cloud, api, user');
      return l10n.t('There is no icon "{0}", so {1} has a plain one. {2}', short(name), one, advice);
    }
  }
}
