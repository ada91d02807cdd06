based_on: normal-equations
language: ja
title: 正規方程式の導出
text: |
  点 $(x, y)$ と直線 $y = ax + b$ とのずれは $y - (ax + b)$ です。最小二乗法では、ずれの二乗の和 $E(a, b)$ が最小になるように $a$ と $b$ を決めます。

questions:
  - text: $E$ を $a$ と $b$ の式で表しなさい。
  - text: $E$ の偏導関数を求めなさい。
  - text: 偏導関数をそれぞれ 0 とおいて、2 つの正規方程式を書きなさい。
  - text: 正規方程式を解きなさい。
