based_on: mean-and-spread
language: ja
title: バスの待ち時間
text: |
  朝のバスの待ち時間を << n >> 日間測りました。ここでは、分散は $n$ で割るものとします。

table:
  x: {label: 待ち時間（分）}

questions:
  - text: 平均値を求めなさい。
    answers:
      mean: {label: 平均値, unit: [分, min]}
  - text: 分散と標準偏差を求めなさい。
    answers:
      variance: {label: 分散, unit: [分², min²]}
      deviation: {label: 標準偏差, unit: [分, min]}
