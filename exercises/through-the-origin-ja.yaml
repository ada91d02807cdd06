based_on: through-the-origin
language: ja
title: ばねの伸びと原点を通る直線
text: |
  ばねに << n >> 通りの荷重をかけて伸びを測りました。荷重がなければ伸びもないので、切片のない直線 $y = ax$ を最小二乗法であてはめなさい。

table:
  x: {label: 荷重（N）}
  y: {label: 伸び（mm）}

questions:
  - text: 次の和を求めなさい。
  - text: 傾きを求めなさい。
    answers:
      a: {label: 傾き $a$}
  - text: 荷重が << load >> N のときの伸びを、この直線で予測しなさい。
    answers:
      stretch: {label: 伸び}
