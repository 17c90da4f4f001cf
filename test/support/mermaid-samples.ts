export const MERMAID_SAMPLES = {
  flowchart: `flowchart LR
  A[요청] --> B{캐시에 있나?}
  B -- 예 --> C([응답])
  B -- 아니오 --> D[(MySQL)]
  subgraph 백엔드
    D --> E[캐시에 저장]
  end
  E --> C`,
  sequence: `sequenceDiagram
  autonumber
  actor U as 사용자
  participant A as API 서버
  participant R as Redis
  U->>+A: POST /login
  A->>R: 세션 저장
  Note over A,R: TTL 30분
  alt 성공
    A-->>U: 200 OK
  else 실패
    A-->>-U: 401
  end`,
  state: `stateDiagram-v2
  direction LR
  [*] --> 대기
  대기 --> 실행: start()
  state 실행 {
    읽기 --> 쓰기
  }
  실행 --> [*]`,
  class: `classDiagram
  direction LR
  class Order {
    +Long id
    +cancel() void
  }
  Order "1" *-- "many" OrderLine : 포함
  Payment <|-- CardPayment
  Order --> Payment`,
  er: `erDiagram
  direction LR
  MEMBER ||--o{ ORDERS : "주문한다"
  MEMBER {
    bigint id PK
    varchar email "이메일"
  }`,
  gantt: `gantt
  title 출시 일정
  dateFormat YYYY-MM-DD
  section 개발
  설계 :done, a, 2026-01-01, 7d
  구현 :active, b, after a, 14d
  section 출시
  QA :crit, after b, 5d`,
  pie: `pie title 유입 경로
  "검색" : 62
  "직접" : 23
  "SNS" : 15`,
  git: `gitGraph
  commit
  branch feature
  commit
  checkout main
  merge feature`,
  mindmap: `mindmap
  root((캐시))
    전략
      Cache-Aside
    저장소
      Redis`,
  xy: `xychart-beta
  title "응답 시간"
  x-axis ["전", "후"]
  bar [820, 140]`,
  timeline: `timeline
  2024 : 입사
  2025 : 결제 팀 : 첫 장애`,
  wide: `flowchart LR
  A[코드 작성] --> B[커밋과 푸시] --> C[단위 테스트] --> D[이미지 빌드] --> E[스테이징 배포] --> F[E2E 테스트] --> G[운영 배포]`,
};

/** With `MERMAID_SAMPLES`, every type that Mermaid knows. */
export const RARER_MERMAID_SAMPLES = {
  journey: 'journey\n  title 배포\n  section 준비\n    빌드: 5: 나\n  section 출시\n    확인: 2: 나, 팀',
  quadrant:
    'quadrantChart\n  title 우선순위\n  x-axis 쉬움 --> 어려움\n  y-axis 작음 --> 큼\n  quadrant-1 계획\n  quadrant-2 지금\n  캐시: [0.3, 0.6]',
  requirement:
    'requirementDiagram\n  requirement fast {\n    id: 1\n    text: quick\n    risk: high\n    verifymethod: test\n  }\n  element api {\n    type: service\n  }\n  api - satisfies -> fast',
  c4: 'C4Context\n  title 시스템\n  Person(u, "사용자")\n  System(s, "블로그", "글을 보여 준다")\n  Rel(u, s, "읽는다")',
  sankey: 'sankey-beta\nSearch,Home,60\nSocial,Home,20\nHome,Post,80',
  block: 'block-beta\n  columns 3\n  A["웹"] space B["API"]\n  A -- "호출" --> B',
  packet: 'packet-beta\n  title UDP\n  0-15: "Source"\n  16-31: "Destination"',
  kanban: 'kanban\n  todo[할 일]\n    a[글쓰기]\n  done[끝]\n    b[그림]',
  architecture:
    'architecture-beta\n  group g(cloud)[Cloud]\n  service a(server)[API] in g\n  service d(database)[DB] in g\n  a:R -- L:d',
  radar: 'radar-beta\n  title 비교\n  axis a["속도"], b["비용"], c["운영"]\n  curve x["Redis"]{5, 3, 4}',
  treemap: 'treemap-beta\n"번들"\n  "앱": 30\n  "라이브러리": 70',
  treeView: 'treeView-beta\n  "src"\n    "index.ts"',
  venn: 'venn-beta\n  set A["프런트"]\n  set B["백엔드"]\n  union A,B["풀스택"]',
  ishikawa: 'ishikawa-beta\n  장애\n    코드\n      누수\n    운영\n      배포',
  wardley: 'wardley-beta\n  title Map\n  component App [0.8, 0.4]\n  component Cloud [0.3, 0.8]\n  App -> Cloud',
  cynefin: 'cynefin-beta\n  complex\n    "장애"\n  clear\n    "배포"',
  usecase: 'usecase-beta\n  actor User\n  Login("로그인")\n  User --> Login',
  agentflow: 'agentflow-beta\n  a["검색"] --> b["요약"]',
  eventmodeling: 'eventmodeling\n  tf 01 ui Cart\n  tf 02 cmd AddItem\n  tf 03 evt ItemAdded',
  railroad: 'railroad-ebnf-beta\n  list = "[" item "]" ;',
  swimlane: 'swimlane-beta LR\n  subgraph 손님\n    A[주문]\n  end\n  subgraph 가게\n    B[조리]\n  end\n  A --> B',
  json: 'json\n{ "name": "캐시", "ttl": 60, "tags": { "hot": true } }',
  yaml: 'yaml\nname: 캐시\nttl: 60',
  zenuml: 'zenuml\n  title Demo\n  Alice->John: Hello\n  John.save() {\n    return ok\n  }',
  info: 'info',
};
