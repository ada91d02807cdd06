title: 中古車の価格
language: ja
text: |
  ある中古車の価格を何週かにわたって調べました。調べ始めたときの価格は << start >> 万円でした。最小二乗法で、価格の変化に直線 $y = ax + b$ をあてはめなさい。

given:
  start: 30
  weeks: 36

table:
  x: {label: 経過週数, values: [0, 4, 8, 20]}
  price: {label: 価格（万円）, values: [30, 31, 29, 28]}
  y: {label: 価格の変化（万円）, is: price - start}

fit: y = a*x + b

questions:
  - text: 次の和を求めなさい。
    answers:
      sum_x: sum(x)
      sum_y: sum(y)
      sum_xx: sum(x^2)
      sum_xy: sum(x*y)
  - text: 正規方程式を解きなさい。
    answers:
      a: a
      b: b
  - text: 直線の式を書き、<< weeks >> 週後の価格を予測しなさい。
    answers:
      line: model
      forecast:
        is: start + predict(weeks)
        label: 価格
        unit: [万円, 万, "10,000 yen"]
        mistakes:
          change_only:
            is: predict(weeks)
            say: それは価格の変化です。最初の価格を足しましょう。
          from_last_week:
            is: price[n] + a*(weeks - x[n])
            say: 最後に観測した価格から延長しています。あてはめた直線を使いましょう。

vary:
  start: {from: 30, to: 60, step: 5}
  weeks: {from: 28, to: 48, step: 4}
  x: {from: 0, to: 24, step: 2, first: 0, order: increasing}
  price: {from: start - 10, to: start + 4, first: start}
require:
  - a < 0
  - forecast > 0
  - r2 >= 0.5
