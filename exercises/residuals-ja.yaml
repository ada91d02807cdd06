based_on: residuals
language: ja
title: 苗の成長と残差
text: |
  発芽した苗の高さを << n >> 回測りました。最小二乗法で直線 $y = ax + b$ をあてはめ、各測定値が直線からどれだけ離れているかを調べなさい。

table:
  x: {label: 発芽後の日数}
  y: {label: 高さ（mm）}

questions:
  - text: 傾きと切片を求めなさい。
    answers:
      a: {label: 傾き $a$}
      b: {label: 切片 $b$}
  - text: 各行の残差（測定値から予測値を引いた値）を求めなさい。
    answers:
      e: {label: 残差}
  - text: 残差平方和と決定係数を求めなさい。
    answers:
      squares: {label: 残差平方和}
