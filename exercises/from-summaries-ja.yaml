based_on: from-summaries
language: ja
title: 要約統計量から求める回帰直線
text: |
  << n >> 世帯の調査について、次の値だけがわかっています。1 日の暖房時間 $x$ の平均は << mean(x) >>、標準偏差は << sample_sd(x) >> です。1 日の電力使用量 $y$（kWh）の平均は << mean(y) >>、標準偏差は << sample_sd(y) >> です。相関係数は << corr(x, y) >> です。

questions:
  - text: 回帰直線 $y = ax + b$ を求めなさい。
    answers:
      a: {label: 傾き $a$}
      b: {label: 切片 $b$}
  - text: 電力使用量の分散のうち、直線で説明できる割合（決定係数）を小数で求めなさい。
  - text: ある世帯の暖房時間は << hours >> 時間、使用量は << used >> kWh でした。この世帯の予測値と残差を求めなさい。
    answers:
      predicted: {label: 予測値}
      miss: {label: 残差}
