based_on: car-price
language: ja
title: 中古車の価格
text: |
  ある中古車の価格を何週かにわたって調べました。調べ始めたときの価格は << start >> 万円でした。最小二乗法で、価格の変化に直線 $y = ax + b$ をあてはめなさい。

table:
  x: {label: 経過週数}
  price: {label: 価格（万円）}
  y: {label: 価格の変化（万円）}

questions:
  - text: 次の和を求めなさい。
  - text: 正規方程式を解きなさい。
  - text: 直線の式を書き、<< weeks >> 週後の価格を予測しなさい。
    answers:
      forecast:
        label: 価格
        unit: [万円, 万, "10,000 yen"]
        mistakes:
          change_only: {say: それは価格の変化です。最初の価格を足しましょう。}
          from_last_week: {say: 最後に観測した価格から延長しています。あてはめた直線を使いましょう。}
