based_on: correlation
language: ja
title: 日照時間とアイスクリーム
text: |
  ある売店で、日照時間とアイスクリームの売れた箱数を << n >> 日間記録しました。ここでは、分散と共分散は $n$ で割るものとします。

table:
  x: {label: 日照時間}
  y: {label: 売れた箱数}

questions:
  - text: それぞれの平均値を求めなさい。
  - text: それぞれの分散と、共分散を求めなさい。
    answers:
      var_x: {label: $x$ の分散}
      var_y: {label: $y$ の分散}
      cov_xy: {label: 共分散}
  - text: 相関係数を求めなさい。
    answers:
      r: {label: 相関係数 $r$}
  - text: 箱数の分散のうち、回帰直線で説明できる割合（決定係数）を小数で求めなさい。
