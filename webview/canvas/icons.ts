import * as lucide from 'lucide';
import type { Icon } from '../../src/diagram/names';
import type { Shape } from '../../src/diagram/scene/shapes';

const DRAWINGS: Record<Icon, lucide.IconNode> = {
  alert: lucide.TriangleAlert,
  api: lucide.Plug,
  archive: lucide.Archive,
  arrow: lucide.ArrowRight,
  balancer: lucide.Split,
  bell: lucide.Bell,
  bolt: lucide.Zap,
  book: lucide.BookOpen,
  bot: lucide.Bot,
  branch: lucide.GitBranch,
  browser: lucide.AppWindow,
  bug: lucide.Bug,
  build: lucide.Hammer,
  cache: lucide.DatabaseZap,
  calendar: lucide.Calendar,
  card: lucide.CreditCard,
  cart: lucide.ShoppingCart,
  chart: lucide.ChartColumn,
  chat: lucide.MessageSquare,
  check: lucide.CircleCheck,
  clock: lucide.Clock,
  cloud: lucide.Cloud,
  code: lucide.Code,
  container: lucide.Container,
  cookie: lucide.Cookie,
  cpu: lucide.Cpu,
  cross: lucide.CircleX,
  database: lucide.Database,
  desktop: lucide.Monitor,
  disk: lucide.HardDrive,
  download: lucide.Download,
  file: lucide.FileText,
  filter: lucide.Funnel,
  firewall: lucide.BrickWall,
  folder: lucide.Folder,
  function: lucide.SquareFunction,
  gear: lucide.Settings,
  globe: lucide.Globe,
  image: lucide.Image,
  key: lucide.KeyRound,
  layers: lucide.Layers,
  link: lucide.Link,
  lock: lucide.Lock,
  log: lucide.ScrollText,
  mail: lucide.Mail,
  merge: lucide.GitMerge,
  mobile: lucide.Smartphone,
  monitor: lucide.Activity,
  network: lucide.Network,
  package: lucide.Package,
  queue: lucide.ListOrdered,
  retry: lucide.RefreshCw,
  rocket: lucide.Rocket,
  search: lucide.Search,
  server: lucide.Server,
  shield: lucide.ShieldCheck,
  sparkles: lucide.Sparkles,
  table: lucide.Table,
  terminal: lucide.SquareTerminal,
  test: lucide.FlaskConical,
  upload: lucide.Upload,
  user: lucide.User,
  users: lucide.Users,
  video: lucide.Video,
  webhook: lucide.Webhook,
  workflow: lucide.Workflow,
};

/** Lucide draws with strokes on a square of this side. */
const GRID = 24;

export function paintIcon(context: CanvasRenderingContext2D, { icon, box, colour }: Shape & { kind: 'icon' }): void {
  context.save();
  context.transform(box.w / GRID, 0, 0, box.h / GRID, box.x, box.y);
  Object.assign(context, { strokeStyle: colour, lineWidth: 2.1, lineCap: 'round', lineJoin: 'round' });
  context.setLineDash([]);
  for (const part of DRAWINGS[icon]) context.stroke(pathOf(part));
  context.restore();
}

function pathOf([tag, attributes]: lucide.IconNode[number]): Path2D {
  const number = (name: string) => Number(attributes[name] ?? 0);
  const { d = '', points = '' } = attributes;
  if (tag === 'path') return new Path2D(String(d));
  if (tag === 'line') return new Path2D(`M${number('x1')} ${number('y1')}L${number('x2')} ${number('y2')}`);
  if (tag === 'polyline' || tag === 'polygon') return new Path2D(`M${points}${tag === 'polygon' ? 'Z' : ''}`);
  const path = new Path2D();
  if (tag === 'rect') path.roundRect(number('x'), number('y'), number('width'), number('height'), number('rx'));
  else
    path.ellipse(
      number('cx'),
      number('cy'),
      number('r') || number('rx'),
      number('r') || number('ry'),
      0,
      0,
      2 * Math.PI,
    );
  return path;
}
