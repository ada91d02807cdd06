based_on: standard-scores
language: ja
title: 3 種目の標準得点
text: |
  サークルのゲーム大会で 3 つの種目に出ました。どの種目も得点が高いほどよい成績です。種目ごとに得点の尺度が違うので、標準得点で比べます。

table:
  event: {label: 種目, values: [ボウリング, ダーツ, クイズ]}
  x: {label: あなたの得点}
  mu: {label: 全体の平均}
  sigma: {label: 標準偏差}

questions:
  - text: 各種目の標準得点 $z$ を求めなさい。
    answers:
      score:
        label: 標準得点
        mistakes:
          by_variance: {say: 分散で割っています。標準偏差で割りましょう。}
          unscaled: {say: それは平均からの偏差です。標準偏差で割りましょう。}
  - text: 全体と比べて最も成績がよかった種目はどれですか。
    answers:
      strongest:
        label: 最もよい種目
        choose:
          - ボウリング
          - ダーツ
          - クイズ
