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
