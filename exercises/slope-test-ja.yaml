based_on: slope-test
language: ja
title: 肥料で収量は変わるか
text: |
  ジャガイモ畑の << n >> 区画に、それぞれ異なる量の肥料を与えました。最小二乗法で $y = ax + b$ をあてはめなさい。誤差は互いに独立で、分散の等しい正規分布に従うものとします。

table:
  x: {label: 肥料の量（g/m²）}
  y: {label: 収量（kg）}

questions:
  - text: 傾きとその標準誤差を求めなさい。
    answers:
      a: {label: 傾き $a$}
      se: {label: 傾きの標準誤差}
  - text: 「真の傾きは 0 である」という仮説を、有意水準 5% で両側検定しなさい。
    answers:
      t: {label: 検定統計量 $t$}
      p: {label: $p$ 値}
      conclusion:
        label: 結論
        choose:
          - 肥料が多いほど収量は増える
          - 肥料が多いほど収量は減る
          - 効果があるとはいえない
  - text: 傾きの 95% 信頼区間を求めなさい。
    answers:
      low: {label: 下限}
      high: {label: 上限}
