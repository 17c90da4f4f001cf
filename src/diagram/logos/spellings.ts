import { LOGOS, type Logo } from './sources';

const OTHER_NAMES: Partial<Record<Logo, string>> = {
  ...{ go: 'golang', typescript: 'ts', javascript: 'js', cpp: 'c++', csharp: 'c#', html: 'html5', css: 'css3' },
  ...{ spring: 'springframework springmvc springcloud springbatch', nodejs: 'node', nestjs: 'nest', nextjs: 'next' },
  ...{ rails: 'rubyonrails', dotnet: '.net asp.net', swagger: 'swaggerui', oauth: 'oauth2', react: 'reactnative' },
  ...{ reactquery: 'tanstackquery', tailwind: 'tailwindcss', sass: 'scss', apple: 'ios', postgresql: 'postgres' },
  ...{ mongodb: 'mongo', elasticsearch: 'elastic', docker: 'dockercompose dockerhub', kubernetes: 'k8s' },
  ...{ apache: 'httpd', githubactions: 'githubaction', gitlab: 'gitlabci', argocd: 'argo', junit: 'junit5' },
  ...{ opentelemetry: 'otel', aws: 'amazonwebservices', gcp: 'googlecloud googlecloudplatform' },
  ...{ 'aws-certificate-manager': 'acm', 'aws-elastic-beanstalk': 'beanstalk', 'aws-elb': 'alb nlb' },
  ...{ openai: 'chatgpt gpt', kakao: 'kakaotalk 카카오 카카오톡', naver: '네이버' },
};

/** What is left of a name without its case, spaces and punctuation: `Node.js` and `nodejs` are one. */
export const folded = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s._-]/g, '');

/** Every folded spelling of a logo. An AWS service goes without its `aws-` too, unless anyone's could be meant. */
export const LOGO_SPELLINGS: ReadonlyMap<string, Logo> = new Map(
  LOGOS.flatMap((logo) =>
    [
      logo,
      logo.replace(/^aws-(?!(api-gateway|iam|kms|sns|vpc|waf)$)/, ''),
      ...(OTHER_NAMES[logo]?.split(' ') ?? []),
    ].map((name) => [folded(name), logo] as const),
  ),
);

/** Also by a product's full name, such as `Apache Kafka`, `Amazon S3` or `Vue.js`. */
export function logoNamed(name: string): Logo | undefined {
  const key = folded(name);
  const exact = LOGO_SPELLINGS.get(key) ?? LOGO_SPELLINGS.get(key.replace(/(?<=.{3})js$/, ''));
  const [, maker, product = ''] = /^(aws|amazon|apache|google|microsoft|hashicorp)(.+)/.exec(key) ?? [];
  const isAmazon = maker === 'aws' || maker === 'amazon';
  const logo = (isAmazon ? LOGO_SPELLINGS.get(`aws${product}`) : undefined) ?? LOGO_SPELLINGS.get(product);
  // `Google Certificate Manager` is not Amazon's.
  return exact ?? (isAmazon || !logo?.startsWith('aws-') ? logo : undefined);
}
