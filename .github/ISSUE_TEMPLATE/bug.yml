name: 문제 신고 / Report a problem
description: Velog Writer가 실패하거나 잘못된 결과를 낼 때 / Velog Writer fails, or gives a wrong result
labels: [bug]
body:
  - type: markdown
    attributes:
      value: |
        이슈는 누구나 볼 수 있습니다. 토큰(`eyJ`로 시작합니다), 로그인 링크, 비공개 글은 붙여 넣지 마세요.

        Anyone can read an issue. Never paste a token (it starts with `eyJ`), a sign-in link or a private post.
  - type: textarea
    id: what-happened
    attributes:
      label: 무슨 일이 있었나요? / What happened?
      description: 한 일, 기대한 결과, 실제로 나온 메시지를 적어 주세요. / Say what you did, what you expected, and the message that you got.
    validations:
      required: true
  - type: textarea
    id: connection-report
    attributes:
      label: 연결 보고서 / Connection report
      description: |
        **Velog: 연결 확인**이나 `velog-writer doctor`를 실행하고 맨 끝의 보고서를 붙여 넣으세요. 보고서에는 토큰, 이름, 경로, 글 내용이 들어 있지 않습니다. 실행되지 않으면 그 오류와 버전을 적어 주세요.

        Run **Velog: Check Connection** or `velog-writer doctor`, and paste the report at its end. It holds no token, name, path or text of a post. If it does not run, give the error and your version.
      render: text
    validations:
      required: true
  - type: textarea
    id: example
    attributes:
      label: 예제 파일 / Example file
      description: 특정 글에서만 생긴다면, 문제가 재현되는 가장 짧은 마크다운을 붙여 넣으세요. / If it happens with one post, paste the shortest Markdown that shows it.
      render: markdown
